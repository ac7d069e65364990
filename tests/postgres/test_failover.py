"""Standbys: waiting on one, the metrics about them, and failing over to one under load."""

import itertools
import re
import signal
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.request import urlopen

import grpc
import pytest
from load import Load
from processes import MOVES, PORTS, Start, new_address, serving, start_services, token, wait_for
from servers import Postgres
from teban.game.v1.game_pb2 import Action
from teban.gateway.v1 import match_pb2 as api
from teban.log.v1.event_pb2 import Event, Seat

RULES = ["host all teban all trust"]
AUTH = (("authorization", f"Bearer {token('host', 'host')}"),)
TABLES = 8


def primary_and_standby(postgres: Callable[..., Postgres]) -> tuple[Postgres, Postgres]:
    """teban's role owns the database, and has no other privilege."""
    primary = postgres(RULES)
    primary.sql("CREATE USER teban", "ALTER DATABASE postgres OWNER TO teban")
    standby = postgres(RULES, primary)
    wait_for("streaming", lambda: "streaming" in primary.sql("TABLE pg_stat_replication"))
    return primary, standby


def make_synchronous(primary: Postgres) -> None:
    setting = "synchronous_standby_names = 'ANY 1 (standby)'"
    primary.sql(f"ALTER SYSTEM SET {setting}", "SELECT pg_reload_conf()")
    wait_for("a quorum", lambda: "quorum" in primary.sql("TABLE pg_stat_replication"))


def url(*servers: Postgres) -> str:
    return f"postgres://teban@{','.join(server.address for server in servers)}/postgres"


def test_history_waits_on_a_standby_until_it_is_promoted(
    postgres: Callable[..., Postgres], start: Start
) -> None:
    _, standby = primary_and_standby(postgres)
    address = new_address()
    history = start_services(start, address, url(standby), ["history"])[0]
    history.wait_until(lambda: "it is a standby" in history.log.read_text())
    assert serving(f"{address}:7702", "liveness") and not serving(f"{address}:7702")
    standby.sql("SELECT pg_promote()")
    history.wait_until(lambda: serving(f"{address}:7702"))


def test_the_metrics_tell_an_asynchronous_standby_from_a_synchronous_one(
    postgres: Callable[..., Postgres], start: Start
) -> None:
    primary, _ = primary_and_standby(postgres)

    def measure() -> dict[str, str]:
        address = new_address()
        history = start_services(start, address, url(primary), ["history"])[0]
        history.wait_until(lambda: serving(f"{address}:7702"))

        def gauges() -> dict[str, str]:
            with urlopen(f"http://{address}:9092/metrics", timeout=30) as page:
                pattern = r"^teban_database_(\w+)\S* (\d+)"
                return dict(re.findall(pattern, page.read().decode(), re.MULTILINE))

        history.wait_until(lambda: len(gauges()) == 2)
        return gauges()

    assert measure() == {"standbys": "1", "synchronous_replication": "0"}
    make_synchronous(primary)
    assert measure() == {"standbys": "1", "synchronous_replication": "1"}


def retry(call: Callable[..., Any], request: object) -> Any:
    """Retries with the same request id, as a client must."""
    deadline = time.monotonic() + 120
    while True:
        try:
            return call(request, metadata=AUTH, timeout=60)
        except grpc.RpcError as error:
            if error.code() != grpc.StatusCode.UNAVAILABLE or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def play(load: Load, table: int, answered: list[Event]) -> None:
    for number in itertools.count():
        seats = [Seat(player_id=f"{table}-{seat}") for seat in (0, 1)]
        create = api.CreateMatchRequest(request_id=f"{table}-{number}", game="shogi", seats=seats)
        match_id = retry(load.matches.CreateMatch, create).match.match_id
        for index, move in enumerate(MOVES):
            request = api.SubmitActionRequest(
                match_id=match_id, request_id=str(index), action=Action(text=move)
            )
            answered.append(retry(load.matches.SubmitAction, request).events[0])
            if load.stop.is_set():
                return


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_a_failover_to_a_synchronous_standby_loses_nothing_and_needs_no_restart(
    fault: int, postgres: Callable[..., Postgres], start: Start
) -> None:
    primary, standby = primary_and_standby(postgres)
    make_synchronous(primary)
    address = new_address()
    programs = start_services(start, address, url(primary, standby))
    wait_for("the services", lambda: all(serving(f"{address}:{port}") for port in PORTS.values()))
    load = Load(f"{address}:7700")
    answered: list[list[Event]] = [[] for _ in range(TABLES)]

    with ThreadPoolExecutor(TABLES) as pool:
        tables = [pool.submit(play, load, table, answered[table]) for table in range(TABLES)]

        def wait_for_moves(count: int) -> None:
            goals = [len(events) + count for events in answered]

            def is_reached() -> bool:
                for table in filter(lambda table: table.done(), tables):
                    table.result()
                return all(len(done) >= goal for done, goal in zip(answered, goals, strict=True))

            wait_for("moves at every table", is_reached)

        try:
            wait_for_moves(60)
            # The worst moment: the primary has committed moves that the standby will never get.
            standby.sql("ALTER SYSTEM SET primary_conninfo = ''", "SELECT pg_reload_conf()")
            senders = "SELECT count(*) FROM pg_stat_replication"
            wait_for("the standby to leave", lambda: primary.sql(senders) == "0")
            wait_for("a commit", lambda: "SyncRep" in primary.sql("TABLE pg_stat_activity"))
            primary.signal_all(fault)
            before = sum(map(len, answered))
            standby.sql("SELECT pg_promote()")
            promoted = time.monotonic()
            wait_for_moves(1)
            recovery = time.monotonic() - promoted
            wait_for_moves(60)
        finally:
            load.stop.set()
        for table in tables:
            table.result()

    moves = "SELECT match_id, version, action FROM events WHERE kind = 'action_accepted'"
    expected = [
        f"{event.match_id}|{event.version}|{event.action_accepted.action.text}"
        for event in itertools.chain(*answered)
    ]
    assert sorted(standby.sql(moves).splitlines()) == sorted(expected)
    assert all(program.process.poll() is None for program in programs)
    print(f"\n{before} moves before the failover and {len(expected) - before} after it,", end=" ")
    print(f"all stored once; every table moved {recovery:.1f} s after the promotion")
