"""Programs that the tests start on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import grpc
from teban.rules.v1.rules_pb2_grpc import RulesServiceStub

ROOT = Path(__file__).parents[3]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def run(*command, **options):
    done = subprocess.run(
        command, capture_output=True, text=True, check=False, timeout=300, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def channel(address):
    return grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)])


@contextmanager
def serving(script, *args, python=sys.executable, **env):
    """Runs a rules service. Its process has the `address`, and a stub as `rules`."""
    command, env = [python, script, *args], os.environ | {"TEBAN_LISTEN": "127.0.0.1:0"} | env
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            process.address = f"127.0.0.1:{process.stdout.readline().split()[-1]}"
            with channel(process.address) as opened:
                process.rules = RulesServiceStub(opened)
                yield process
        finally:
            process.terminate()


class Up:
    """`teban up`, with a port kept for a rules service."""

    def __init__(self, folder):
        self.env = os.environ | {"TEBAN_DATA_DIR": str(folder / "data")}
        self.rules_address = f"127.0.0.1:{free_port()}"
        self.start("127.0.0.1:0")

    def start(self, address):
        command = ["teban", "up", "--json", "--listen", address, "--rules", self.rules_address]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, env=self.env)
        self.address = json.loads(self.process.stdout.readline())["url"].removeprefix("http://")

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        self.process.communicate()

    def token(self, player, *scopes):
        return run(
            "teban", "token", player, *(f"--scope={s}" for s in scopes), env=self.env
        ).strip()

    def wait_for_game(self, game):
        wait_for(lambda: game in run("teban", "games", env=self.env))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
