"""A host's calls that take data out of the log, against a real gateway."""

import pytest
import teban
from programs import Up


@pytest.fixture
def host(connect, tmp_path):
    with Up(tmp_path) as up:
        yield connect(up.address, up.token("host", "host"))


def test_a_feed_from_now_hears_of_an_erasure_and_an_expiry(host):
    seats = [teban.Seat(player_id="ann"), teban.Seat(player_id="bo")]
    match_id = host.create_match(game="shogi", seats=seats, rated=True).match.match_id
    for seat, move in enumerate(["7g7f", "3c3d"]):
        host.submit_action(match_id=match_id, seat=seat, action={"text": move})
    host.resign(match_id=match_id, seat=0)
    feed = host.read_feed(from_now=True, follow=True)
    assert not next(feed).events

    assert [match.match_id for match in host.export_player(player_id="ann").matches] == [match_id]
    erasure = host.erase_player(player_id="ann")
    while not erasure.done:
        erasure = host.erase_player(player_id="ann", pseudonym=erasure.pseudonym)
    notices = (notice for page in feed for notice in page.notices)
    done = next(notice for notice in notices if notice.player_erased.done)
    assert done.player_erased.pseudonym == erasure.pseudonym

    assert host.expire_matches(age={"seconds": 0}).matches == 1
    assert next(notices).matches_removed.match_ids == [match_id]
    feed.close()
    with pytest.raises(teban.Error, match="MATCH_REMOVED"):
        host.get_match(match_id=match_id)
    [result] = [result for page in host.read_feed() for result in page.kept_results]
    assert result.player_ids == [erasure.pseudonym, "bo"]
