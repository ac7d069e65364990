import json
import subprocess
import sys
from pathlib import Path

import pytest
from gateway import Gateway

EXAMPLE = Path(__file__).parents[2] / "examples" / "open_spiel"
sys.path.append(str(EXAMPLE))


def pytest_addoption(parser):
    parser.addoption("--all-games", action="store_true", help="play every game, not a sample")


@pytest.fixture(scope="session")
def start():
    """Starts a program that ends with the tests, and returns the first line that it prints."""
    programs = []

    def start(*command, **options):
        programs.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options))
        return programs[-1].stdout.readline()

    yield start
    for program in reversed(programs):
        program.terminate()
        program.wait()


@pytest.fixture(scope="session")
def serve(start):
    """Starts the example as its README does, and returns its address."""

    def serve(*games):
        line = start(sys.executable, "rules.py", "127.0.0.1:0", *games, cwd=EXAMPLE)
        return f"127.0.0.1:{line.split()[-1]}"

    return serve


@pytest.fixture(scope="session")
def up(start, tmp_path_factory):
    """Starts `teban up` with these rules services, and with every level of its log in a file."""

    def up(*rules):
        folder = tmp_path_factory.mktemp("up")
        command = ["env", "TEBAN_LOG=teban=trace", "teban", "up", "--json"]
        command += ["--listen", "127.0.0.1:0", "--data-dir", folder / "data"]
        with (folder / "log").open("w") as log:
            ready = start(*command, *(f"--rules={url}" for url in rules), stderr=log)
        return Gateway(json.loads(ready)["url"].removeprefix("http://"), folder)

    return up
