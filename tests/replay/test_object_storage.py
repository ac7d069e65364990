"""Exports and checkpoints in SeaweedFS, through its S3 API."""

import json
import random
import signal
import subprocess
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import duckdb
import pytest
from own_server import Server, wait_for
from pyspark.sql import SparkSession
from seaweed import BUCKET, Seaweed

GAMES = 800
WIN_RATES = """
    SELECT opening, count(*), avg(CAST(won AS INT))
    FROM matches JOIN seats USING (match_id) WHERE seat = 0 GROUP BY opening"""

Start = Callable[..., subprocess.Popen[bytes]]


@pytest.fixture(scope="module")
def games(server: Server, tmp_path_factory: pytest.TempPathFactory) -> list[list[str]]:
    """Imports four feed pages of games of pawn moves, which the side to move resigns."""
    rng, games = random.Random(1), []
    for _ in range(GAMES):
        black, white = ([*rng.sample("123", 3), *rng.sample("456789", 6)] for _ in range(2))
        turns = zip(black, white, strict=True)
        moves = [move for b, w in turns for move in [f"{b}g{b}f", f"{w}c{w}d"]]
        games.append(moves[: rng.randint(15, 18)])
    file = tmp_path_factory.mktemp("games") / "games.usi"
    file.write_text("".join(f"position startpos moves {' '.join(g)} resign\n" for g in games))
    server.teban("match", "import", file)
    return games


def events_of(games: list[list[str]]) -> int:
    return sum(len(moves) + 2 for moves in games)


@pytest.fixture
def start(server: Server, seaweed: Seaweed, tmp_path: Path) -> Iterator[Start]:
    """Starts commands, and checks afterwards that they made no local file."""
    jobs = []

    def start(*args: str) -> subprocess.Popen[bytes]:
        command = ["teban", *args, "--json", *server.here]
        pipes: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
        jobs.append(subprocess.Popen(command, cwd=tmp_path, env=seaweed.env, **pipes))
        return jobs[-1]

    yield start
    for job in jobs:
        job.kill()
        job.wait()
    assert list(tmp_path.iterdir()) == []


def result(job: subprocess.Popen[bytes], status: int = 0) -> Any:
    output = job.communicate(timeout=120)[0]
    assert job.returncode == status, output
    return json.loads(output)


def duck(seaweed: Seaweed, folder: str, extension: str = "parquet") -> duckdb.DuckDBPyConnection:
    database = duckdb.connect(config={"autoinstall_known_extensions": False})
    database.register_filesystem(seaweed.files)
    for table in ["events", "matches", "seats"]:
        database.sql(f"CREATE VIEW {table} AS FROM 's3://{BUCKET}/{folder}/{table}/*.{extension}'")
    return database


def assert_each_event_once(database: duckdb.DuckDBPyConnection, games: list[list[str]]) -> None:
    counts = "count(*), count(DISTINCT (match_id, version)), count(DISTINCT feed_position)"
    assert database.sql(f"SELECT {counts} FROM events").fetchall() == [(events_of(games),) * 3]
    assert database.sql("SELECT count(*) FROM matches").fetchall() == [(len(games),)]


def spark_rows(seaweed: Seaweed, folder: str, query: str, scratch: Path) -> list[tuple[Any, ...]]:
    """pyspark comes without Hadoop's S3 connector, so it reads the bucket through SFTP."""
    settings: dict[str, Any] = {
        "spark.master": "local[1]",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.shuffle.partitions": "1",
        "spark.sql.warehouse.dir": str(scratch),
        "spark.hadoop.fs.sftp.impl": "org.apache.hadoop.fs.sftp.SFTPFileSystem",
    }
    with SparkSession.builder.config(map=settings).getOrCreate() as spark:
        for table in ["matches", "seats"]:
            spark.read.parquet(f"{seaweed.sftp_url}/{folder}/{table}").createTempView(table)
        return [tuple(row) for row in spark.sql(query).collect()]


def test_duckdb_and_pyspark_give_the_win_rates_of_an_export_by_two_killed_partitions(
    games: list[list[str]],
    seaweed: Seaweed,
    start: Start,
    tmp_path_factory: pytest.TempPathFactory,
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    def export(index: int) -> subprocess.Popen[bytes]:
        out = f"--out=s3://{BUCKET}/rates"
        return start("replay", "export", out, f"--partition={index}/2", "--part-events=1")

    def kill_when_there(jobs: dict[str, subprocess.Popen[bytes]]) -> bool:
        files = " ".join(seaweed.files.find(f"{BUCKET}/rates"))
        for name in [name for name in jobs if name in files]:
            job = jobs.pop(name)
            job.kill()
            assert job.wait() == -signal.SIGKILL
        return not jobs

    # Each is killed while it moves a part into the tables, and again when it has drafted another.
    for name in ["events/p{}-000000.parquet", "p{}-000001"]:
        jobs = {name.format(index): export(index) for index in range(2)}
        wait_for(lambda jobs=jobs: kill_when_there(jobs))
    added = [result(job)["events"] for job in [export(0), export(1)]]
    assert min(added) > 0 and sum(added) < events_of(games), "they were not killed on the way"
    assert seaweed.files.glob(f"{BUCKET}/rates/.*.draft") == []

    played = Counter(" ".join(moves[:2]) for moves in games)
    won = Counter(" ".join(moves[:2]) for moves in games if len(moves) % 2 == 1)
    expected = sorted((opening, n, won[opening] / n) for opening, n in played.items())
    database = duck(seaweed, "rates")
    assert_each_event_once(database, games)
    assert sorted(database.sql(WIN_RATES).fetchall()) == expected
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    scratch = tmp_path_factory.mktemp("spark")
    assert sorted(spark_rows(seaweed, "rates", WIN_RATES, scratch)) == expected

    expire = ["match", "expire", "--finished-before=0s", "--dry-run"]
    assert result(start(*expire, f"--exported-to=s3://{BUCKET}/rates"))["matches"] == GAMES


def test_a_second_run_takes_over_and_the_first_adds_nothing_more(
    games: list[list[str]], seaweed: Seaweed, start: Start
) -> None:
    export = ["replay", "export", f"--out=S3://{BUCKET}/twice/", "--format=jsonl"]
    first = start(*export, "--part-events=1")
    # Until the gateway has answered it once, a job that is frozen for long gives up on that.
    wait_for(lambda: "events/p0-000000" in " ".join(seaweed.files.find(f"{BUCKET}/twice")))
    first.send_signal(signal.SIGSTOP)
    assert result(start(*export))["events"] > 0
    first.send_signal(signal.SIGCONT)
    assert "taken it over" in result(first, 1)["error"]["message"]

    assert_each_event_once(duck(seaweed, "twice", "jsonl"), games)
    sizes = seaweed.files.du(f"{BUCKET}/twice/events", total=False).values()
    assert max(sizes) > 5 << 20, "no part was uploaded in several chunks"
    assert result(start(*export, "--partition=0/2"), 1)["error"]["reason"] == "INVALID_CHECKPOINT"


def test_a_checkpoint_can_be_an_object(
    games: list[list[str]], seaweed: Seaweed, start: Start
) -> None:
    def run(job: str, *flags: str) -> Any:
        checkpoint = f"--checkpoint=s3://{BUCKET}/jobs/{job}.json"
        return result(start("replay", job, "--partition=0/16", checkpoint, *flags))

    matches = run("verify")["matches"]
    assert 0 < matches < len(games)
    assert not seaweed.files.exists(f"{BUCKET}/jobs/verify.json")
    assert [run("verify", "--incremental")["matches"] for _ in range(2)] == [matches, 0]
    assert [run("stats")["matches"] for _ in range(2)] == [matches, matches]
    assert json.loads(seaweed.files.cat(f"{BUCKET}/jobs/stats.json"))["cursor"]


def test_wrong_keys_are_an_error(
    seaweed: Seaweed, start: Start, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setitem(seaweed.env, "AWS_SECRET_ACCESS_KEY", "another-dummy")
    error = result(start("replay", "export", f"--out=s3://{BUCKET}/denied"), 1)["error"]
    assert error["reason"] == "IO_ERROR"
    assert f"s3://{BUCKET}/denied" in error["message"] and "another-dummy" not in error["message"]
