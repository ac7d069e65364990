"""The comparisons. Each function is one round, in which teban and its peers take turns."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from machine import Machine, cpu_seconds, database, report


class Row(NamedTuple):
    work: str
    beside: str
    ours: float
    theirs: float
    goal: float | None
    less_is_better: bool = False


PERFTS = [
    ("start", "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1", 5),
    ("matsuri", "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1", 4),
    ("593 moves", "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1", 3),
]


def live(machine: Machine) -> Iterator[Row]:
    command = ("bench", "moves", "--seconds", machine.seconds, "--rate=0")
    ours = machine.teban(*command)
    with machine.postgres() as (cluster, server), database(cluster) as url:
        before = cpu_seconds(server)
        inserts = report("bash", machine.peers / "pgbench_insert.sh", url, machine.seconds)
        insert_cpu = (cpu_seconds(server) - before) * 1e6 / machine.seconds
    rate = inserts["inserts_per_s"]
    seen, answered = (
        machine.teban(*command, "--matches=1", "--workload", workload)["peak"]["p50_ms"]
        for workload in ("live", "bare")
    )
    work, cpu = "CPU of a live move in µs", sum(ours["cpu_microseconds"].values())
    yield Row(work, "an insert of pgbench", cpu, insert_cpu / rate, 1.5, True)
    yield Row("Live moves a second", "pgbench", ours["per_second"], rate, None)
    work = "Median ms until the opponent sees a live move, one match alone"
    yield Row(work, "a bare move's answer", seen, answered, 1.5, True)


def moves(machine: Machine) -> Iterator[Row]:
    timed = ("--seconds", machine.seconds)
    boardgame = ("node", machine.peers / "boardgame_io/bench.js", *timed)
    with machine.postgres() as (cluster, _):

        def ours(*flags: object) -> dict[str, Any]:
            with database(cluster) as url:
                command = ("bench", "moves", "--workload=bare", *timed, "--rate=0")
                return machine.teban(*command, "--database-url", url, *flags)

        def stored(*flags: object) -> dict[str, Any]:
            with database(cluster) as url:
                return report(*boardgame, "--db", url, *flags)

        on_postgres = stored()["moves_per_s"]
        in_memory = report(*boardgame)["moves_per_s"]
        rate = ours()["per_second"]
        with database(cluster) as url:
            inserts = report("bash", machine.peers / "pgbench_insert.sh", url, machine.seconds)
        apart = ours("--connections", 256)["per_second"]
        alone, peer_alone = ours("--matches", 1)["peak"], stored("--matches", 1)

    work = "Bare moves a second"
    yield Row(work, "boardgame.io on Postgres", rate, on_postgres, 20)
    yield Row(work, "boardgame.io in memory", rate, in_memory, 1.5)
    yield Row(work, "pgbench", rate, inserts["inserts_per_s"], 1)
    work += ", a connection a match"
    yield Row(work, "boardgame.io on Postgres", apart, on_postgres, None)
    yield Row(work, "boardgame.io in memory", apart, in_memory, None)
    work = "Median ms of a bare move, one match alone"
    yield Row(work, "boardgame.io on Postgres", alone["p50_ms"], peer_alone["p50_ms"], 0.5, True)


def perft(machine: Machine) -> Iterator[Row]:
    for name, sfen, depth in PERFTS:
        ours = machine.teban("perft", "shogi", depth, "--position", sfen)
        theirs = report(machine.peers / "target/release/haitaka_perft", sfen, depth)
        if ours["nodes"] != theirs["nodes"]:
            sys.exit(f"{name}: teban counts {ours['nodes']}, and haitaka {theirs['nodes']}")
        speeds = (side["nodes"] / side["seconds"] / 1e6 for side in (ours, theirs))
        work = f"Perft, {name}, depth {depth}: million nodes a second"
        yield Row(work, "haitaka 0.3.2", next(speeds), next(speeds), 1)


def records(machine: Machine) -> Iterator[Row]:
    script, seconds = Path(__file__).with_name("cshogi_records.py"), machine.seconds / 4
    for kind, goal in [("kif", 3), ("csa", 1)]:
        theirs = machine.python(script, machine.vectors / "shogi/records", kind, seconds)
        ours = machine.teban("bench", "records", "--seconds", seconds, *theirs["files"])
        work = f"{kind.upper()} records a second, of {len(theirs['files'])} files"
        yield Row(work, "cshogi 1.1.0", ours["per_second"], theirs["per_second"], goal)


def playouts(machine: Machine) -> Iterator[Row]:
    theirs = machine.python(machine.peers / "blokus_rl_playouts.py", max(1, machine.seconds // 4))
    one, two = on_threads(machine, "playouts")
    work = "Blokus playouts a second"
    yield Row(work, "blokus-rl 0.4.0", one, theirs["playouts_per_s"], 30)
    yield Row(f"{work}, two threads", "one thread", two, one, 1.8)


def skills(machine: Machine) -> Iterator[Row]:
    files = sorted(machine.vectors.glob("skills/plans/*.long.*"))
    plans = {plan.name.split(".")[0]: plan for plan in files}
    oracle = machine.vectors / "skills/oracle.py"
    timings = [machine.python(oracle, "time", job, plan) for job, plan in plans.items()]
    for (job, plan), timing in zip(plans.items(), timings, strict=True):
        if machine.teban("skills", "run", job, plan)["operations"] != timing["operation_count"]:
            sys.exit(f"{plan.name}: teban and simaple count different operations")
    operations = sum(timing["operation_count"] for timing in timings)
    theirs = operations / sum(timing["run_cpu_s"] for timing in timings)
    flags = [word for job, plan in plans.items() for word in ("--plan", job, plan)]
    one, two = on_threads(machine, "skills", *flags)
    work = "Skill operations a second"
    yield Row(work, "simaple 0.4.2", one, theirs, 1000)
    yield Row(f"{work}, two threads", "one thread", two, one, 1.8)


def on_threads(machine: Machine, *workload: object) -> list[float]:
    """The rates on one thread and on two, from short alternating runs, as the speed drifts."""
    timed = ("bench", *workload, "--seconds", machine.seconds / 10, "--threads")
    turns = [[machine.teban(*timed, threads)["per_second"] for threads in (1, 2)] for _ in range(5)]
    return [median(rates) for rates in zip(*turns, strict=True)]


CONTESTS: dict[str, Callable[[Machine], Iterator[Row]]] = {
    contest.__name__: contest for contest in (live, moves, perft, records, playouts, skills)
}
