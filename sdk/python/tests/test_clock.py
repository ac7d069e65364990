from types import SimpleNamespace

import pytest
import teban
from google.protobuf.json_format import ParseDict
from teban.client import clock as module
from teban.gateway.v1.match_pb2 import Match


@pytest.fixture
def local(monkeypatch):
    local = SimpleNamespace(now=500.0, monotonic=lambda: local.now)
    monkeypatch.setattr(module, "time", local)
    return local


def match(control, *seats, status="ACTIVE", to_move=(0,)):
    fields = {
        "status": f"MATCH_STATUS_{status}",
        "seats_to_move": list(to_move),
        "time_control": control | {"lag_allowance": "1s"},
        "clocks": {"seats": list(seats), "elapsed": "3s"},
        "server_time": "2001-01-01T00:00:00Z" if status == "ACTIVE" else None,
    }
    return ParseDict(fields, Match())


@pytest.mark.parametrize(
    ("passed", "left"),
    [(0, (8, 30, 3)), (8, (0, 30, 3)), (18, (0, 20, 3)), (43, (0, 25, 2)), (99, (0, 0, 0))],
)
def test_main_time_runs_out_and_then_each_period(local, passed, left):
    clock = teban.Clock(match({"byoyomi": "30s"}, *[{"main": "10s", "periods": 3}] * 2))
    local.now += passed
    assert clock.now() == [teban.TimeLeft(*left, True), teban.TimeLeft(10, 30, 3, False)]


def test_a_pause_keeps_the_time_that_the_turn_has_used(local):
    clock = teban.Clock(match({}, {"main": "10s"}, status="PAUSED"))
    local.now += 100
    assert clock.now() == [teban.TimeLeft(8, 0, 0, False)]


def test_each_of_several_seats_has_its_own_turn(local):
    seats = {"main": "10s"}, {"main": "10s", "elapsed": "0s"}
    assert [seat.main for seat in teban.Clock(match({}, *seats, to_move=(0, 1))).now()] == [8, 10]


def test_days_per_move_are_one_period(local):
    [seat] = teban.Clock(match({"days_per_move": 1}, {"periods": 1})).now()
    assert (seat.byoyomi, seat.periods) == (86_398, 1)


def test_an_old_event_is_counted_from_the_servers_time(local):
    clock, event = teban.Clock(), teban.Event(time={"seconds": 1000}, seats_to_move=[0])
    ParseDict({"status": "MATCH_STATUS_ACTIVE", "clocks": {"seats": [{"main": "60s"}]}}, event)
    clock.update(event, teban.Event(time={"seconds": 1020}).time)
    local.now += 5
    clock.update(event)
    assert clock.now()[0].main == 35
