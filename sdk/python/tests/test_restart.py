"""Through a real `teban up`."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import teban
from forms import AsyncForm, SyncForm


def test_both_forms_play_through_a_kill_with_nothing_lost_or_doubled(shared_up):
    up, chosen, seen = shared_up, [], ([], [])
    is_midway, is_killed = threading.Event(), threading.Event()

    def choose(turn):
        chosen.append(turn.legal[turn.match.version % len(turn.legal)])
        # Each form has a move to send while the server is down.
        if len(chosen) in (5, 12):
            is_midway.set()
            assert is_killed.wait(60)
            is_killed.clear()
        return chosen[-1]

    with SyncForm() as sync, AsyncForm() as asynchronous, ThreadPoolExecutor() as threads:
        clients = [form.guest(up.address) for form in (sync, asynchronous)]
        seats = [teban.Seat(player_id=client.player_id) for client in clients]
        match_id = clients[0].create_match(game="blokus", variant="duo", seats=seats).match.match_id
        plays = [
            threads.submit(c.play, match_id, choose, s.append)
            for c, s in zip(clients, seen, strict=True)
        ]
        for _ in clients:
            assert is_midway.wait(60)
            is_midway.clear()
            up.stop(signal.SIGKILL)
            is_killed.set()
            up.start(up.address)
        finals = [play.result() for play in plays]
        stored = list(clients[0].watch_match(match_id=match_id))
    for final in finals:
        assert (final.version, final.outcome) == (len(stored), stored[-1].match_ended.outcome)
    assert seen == (stored, stored)
    assert [event.version for event in stored] == list(range(1, len(stored) + 1))
    assert [event.action_accepted.action.text for event in stored[1:-1]] == chosen
