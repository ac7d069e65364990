"""A `teban up` for one file's tests, which may erase and expire without troubling the others."""

import json
import subprocess
import time

import pytest
import teban


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


class Server:
    def __init__(self, folder):
        self.here = ["--data-dir", folder / "data"]
        self.start("127.0.0.1:0")
        self.feed_token = self.teban("token", "reader", "--scope=feed")["token"]
        self.host = teban.Client(self.address, self.teban("token", "host", "--scope=host")["token"])

    def start(self, address):
        command = ["teban", "up", "--json", "--listen", address, *self.here]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE)
        self.address = json.loads(self.process.stdout.readline())["url"].removeprefix("http://")

    def stop(self):
        self.process.terminate()
        self.process.communicate()

    def teban(self, *args):
        command = ["teban", *args, "--json", *self.here]
        return json.loads(subprocess.check_output(command, stdin=subprocess.DEVNULL, timeout=60))

    def play(self, *players, **terms):
        """A finished match of shogi, with two moves."""
        seats = [teban.Seat(player_id=player) for player in players]
        match_id = self.host.create_match(game="shogi", seats=seats, **terms).match.match_id
        for seat, move in enumerate(["7g7f", "3c3d"]):
            self.host.submit_action(match_id=match_id, seat=seat, action={"text": move})
        self.host.resign(match_id=match_id, seat=0)
        return match_id

    def erase(self, player):
        return self.teban("player", "erase", player)["pseudonym"]

    def expire(self, label):
        self.teban("match", "expire", "--finished-before=0s", f"--label={label}")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    with server.host:
        yield server
    server.stop()
