"""Runs teban and its peers, each of which prints one line of JSON."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

# None of the caller's settings may point a benchmark at a real server.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("TEBAN_", "OTEL_")) and name != "DATABASE_URL"
}


def run(*command: object, check: bool = True) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, env=ENVIRONMENT, check=False)
    if done.returncode and (check or not done.stdout):
        sys.exit(f"{Path(words[0]).name} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def report(*command: object, check: bool = True) -> dict[str, Any]:
    return dict(json.loads(run(*command, check=check)))


def cpu_seconds(root: int) -> float:
    """The CPU time of a process and its children, running or ended, as Linux reports it."""
    ticks = 0
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = stat.read_text().rsplit(")", 1)[1].split()
            if root in (int(stat.parent.name), int(fields[1])):
                ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


class Machine:
    def __init__(self, args: argparse.Namespace) -> None:
        self.programs: Path = args.programs
        self.peers: Path = args.peers
        self.vectors: Path = args.vectors
        self.seconds: int = args.seconds

    def teban(self, *words: object) -> dict[str, Any]:
        return report(self.programs / "teban", "--json", *words)

    def python(self, *words: object) -> dict[str, Any]:
        return report(self.peers / "python/bin/python", "-B", *words)

    @contextmanager
    def postgres(self) -> Iterator[tuple[str, int]]:
        """The URL and process of a temporary cluster with fsync on, which `teban up` keeps."""
        with tempfile.TemporaryDirectory() as folder:
            command = [str(self.programs / "teban"), "up", "--json", "--data-dir", folder]
            command += ["--listen", "127.0.0.1:0"]
            with subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=ENVIRONMENT
            ) as up:
                try:
                    assert up.stdout
                    started = json.loads(up.stdout.readline())
                    if "error" in started:
                        sys.exit(started["error"]["message"])
                    pid_file = Path(folder, "postgres/data/postmaster.pid")
                    yield started["database_url"], int(pid_file.read_text().split()[0])
                finally:
                    up.terminate()


@contextmanager
def database(cluster: str) -> Iterator[str]:
    """The URL of an empty database, so that no run pays for the clean-up of another."""
    name = f"bench_{uuid.uuid4().hex}"
    run("psql", "-X", cluster, "-c", f"CREATE DATABASE {name}", "-c", "CHECKPOINT")
    yield f"{cluster.rsplit('/', 1)[0]}/{name}"
    run("psql", "-X", cluster, "-c", f"DROP DATABASE {name} WITH (FORCE)")
