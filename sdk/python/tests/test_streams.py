"""Streams, against a scripted gateway."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import teban
from fake_gateway import SILENCE, Code, Fail
from programs import wait_for
from teban.log.v1.event_pb2 import MATCH_STATUS_ACTIVE

CUT = Fail(Code.UNAVAILABLE)
END = {"events": [{"version": 9, "match_ended": {}}]}


def page(*versions):
    return {"events": [{"version": version} for version in versions], "cursor": str(versions[-1])}


def test_a_watch_resumes_after_a_break_a_silence_and_an_expired_token(gateway, connect):
    expired = Fail(Code.UNAUTHENTICATED, "TOKEN_EXPIRED")
    scripts = [page(1, 2), CUT], [CUT], [page(3), {}, SILENCE], [page(4), expired], [END]
    gateway.script("WatchMatch", *scripts)
    client = connect(gateway.address, ["new", "old"].pop, heartbeat_timeout=0.5)
    assert [event.version for event in client.watch_match(match_id="m")] == [1, 2, 3, 4, 9]
    assert [request.cursor for request in gateway.requests("WatchMatch")] == [
        "",
        "2",
        "2",
        "3",
        "4",
    ]
    assert gateway.tokens("WatchMatch") == ["old"] * 4 + ["new"]


def test_a_refusal_ends_a_stream_after_the_events_before_it(gateway, connect):
    gateway.script("WatchMatch", [page(1), Fail(Code.FAILED_PRECONDITION, "LOG_REWOUND")])
    watch = connect(gateway.address, "t").watch_match()
    assert next(watch).version == 1
    with pytest.raises(teban.Error, match="LOG_REWOUND"):
        next(watch)
    assert list(watch) == []


def test_a_players_watch_resumes_from_a_heartbeats_cursor_even_after_a_clean_end(gateway, connect):
    gateway.script("WatchPlayer", [{"cursor": "a"}], [{"cursor": "b", "events": [{}]}, SILENCE])
    assert next(connect(gateway.address, "t").watch_player()).cursor == "b"
    assert [request.cursor for request in gateway.requests("WatchPlayer")] == ["", "a"]


def test_the_feed_gives_each_new_cursor_and_stops_at_a_newer_format(gateway, connect):
    newer = {"cursor": "5", "events": [{"format": 2}, {"format": 3}]}
    gateway.script("ReadFeed", [page(1), {"cursor": "1"}, {"cursor": "2"}, CUT], [newer])
    feed = connect(gateway.address, "t").read_feed()
    assert [next(feed).cursor, next(feed).cursor] == ["1", "2"]
    with pytest.raises(teban.Error, match="has format 3"):
        next(feed)
    assert [(r.cursor, r.max_format) for r in gateway.requests("ReadFeed")] == [("", 2), ("2", 2)]


def test_a_feed_from_now_resumes_at_its_first_cursor_and_gives_pages_with_no_event(
    gateway, connect
):
    rest = [
        {"cursor": "7"},
        {"cursor": "8", "notices": [{}]},
        {"cursor": "9", "kept_results": [{}]},
    ]
    gateway.script("ReadFeed", [{"cursor": "7"}, CUT], rest)
    pages = connect(gateway.address, "t").read_feed(from_now=True)
    found = [(page.cursor, len(page.notices), len(page.kept_results)) for page in pages]
    assert found == [("7", 0, 0), ("8", 1, 0), ("9", 0, 1)]
    assert [(r.cursor, r.from_now) for r in gateway.requests("ReadFeed")] == [
        ("", True),
        ("7", True),
    ]


def test_a_seek_is_repeated_with_its_id(gateway, connect):
    gateway.script("FindMatch", [{}, CUT], [{}, {}, {"match": {"match_id": "m"}}])
    assert connect(gateway.address, "t").find_match(game="go").match_id == "m"
    first, second = gateway.requests("FindMatch")
    assert first == second and first.request_id


def test_a_job_is_retried_only_until_it_has_begun(gateway, connect):
    busy, progress = Fail(Code.RESOURCE_EXHAUSTED, "SIMULATION_BUSY", 0.01), {"move_count": 3}
    gateway.script("Review", [busy], [{}, progress, {}, {"done": True}], [progress, CUT])
    client = connect(gateway.address, "t")
    assert [message.done for message in client.review()] == [False, True]
    with pytest.raises(teban.Error, match="NO_ANSWER"):
        list(client.review())
    assert len(gateway.calls["Review"]) == 3


def test_closing_a_stream_wakes_its_reader_and_hangs_up(gateway, connect):
    gateway.script("WatchMatch", [page(1), SILENCE])
    watch = connect(gateway.address, "t").watch_match()
    next(watch)
    with ThreadPoolExecutor() as threads:
        rest = threads.submit(list, watch)
        wait_for(lambda: rest.running() or rest.done())
        watch.close()
        assert rest.result() == []
    [call] = gateway.calls["WatchMatch"]
    assert call.ended.wait(60)


def test_a_cancelled_wait_loses_no_event_and_a_cancelled_seek_hangs_up(gateway):
    release = threading.Event()
    gateway.script("WatchMatch", [page(1), release, page(2), END])
    gateway.script("FindMatch", [{}, SILENCE])

    async def fetch_token():
        return "t"

    async def main():
        async with teban.AsyncClient(gateway.address, fetch_token) as client:
            watch = client.watch_match()
            await anext(watch)
            with pytest.raises(asyncio.TimeoutError):
                await asyncio.wait_for(anext(watch), 0.05)
            release.set()
            assert [event.version async for event in watch] == [2, 9]
            seek = asyncio.create_task(client.find_match())
            [call] = await asyncio.to_thread(wait_for, lambda: gateway.calls["FindMatch"])
            seek.cancel()
            assert await asyncio.to_thread(call.ended.wait, 60)

    asyncio.run(main())
    assert gateway.tokens("WatchMatch") == ["t"]


def test_play_guards_its_move_and_goes_on_if_the_turn_has_ended(gateway, connect):
    turn = {"status": MATCH_STATUS_ACTIVE, "seats_to_move": [0, 1]}
    seats = [{"player_id": "bo"}, {"player_id": "ann"}]
    gateway.script("GetPlayers", {"players": [{"player_id": "ann"}]})
    gateway.script("WatchMatch", [{"events": [turn | {"match_created": {"seats": seats}}]}, END])
    gateway.script("GetMatch", {"match": turn | {"version": 4, "seats": seats}})
    gateway.script("ListLegalActions", {"actions": [{"text": "a"}, {"text": "b"}]})
    gateway.script("SubmitAction", Fail(Code.ABORTED, "TURN_ENDED"))
    connect(gateway.address, "t").play("m", lambda turn: turn.legal[-1])
    [move] = gateway.requests("SubmitAction")
    assert (move.seat, move.action.text, move.turn_version) == (1, "b", 4)


def test_play_reads_on_while_an_async_choice_waits_and_drops_a_turn_that_ends(gateway):
    turn, seats = {"status": MATCH_STATUS_ACTIVE, "seats_to_move": [0]}, [{"player_id": "ann"}] * 2
    is_asked, is_dropped, seen = threading.Event(), threading.Event(), []
    created = turn | {"version": 1, "match_created": {"seats": seats}}
    passed = {"version": 2, "action_accepted": {"seat": 0}}
    watch = [{"events": [created]}, is_asked, {"events": [passed]}, is_dropped, END]
    gateway.script("WatchMatch", watch)
    gateway.script("GetPlayers", {"players": seats})
    first, final = turn | {"version": 1, "seats": seats}, {"version": 9}
    gateway.script("GetMatch", {"match": first}, {"match": final})
    gateway.script("ListLegalActions", {"actions": [{"text": "a"}]})

    async def choose(turn):
        is_asked.set()
        try:
            await asyncio.Event().wait()
        finally:
            is_dropped.set()

    async def main():
        async with teban.AsyncClient(gateway.address, "t") as client:
            return await asyncio.wait_for(client.play("m", choose, seen.append), 30)

    assert asyncio.run(main()).version == 9
    assert [event.version for event in seen] == [1, 2, 9] and not gateway.calls["SubmitAction"]
