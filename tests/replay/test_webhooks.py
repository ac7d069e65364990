"""`teban replay forward`, against a receiver that uses the official Standard Webhooks package."""

import base64
import json
import os
import re
import secrets
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import pytest
import teban
from own_server import Server, wait_for
from standardwebhooks import Webhook, WebhookVerificationError

PAGE = (Path(__file__).parents[2] / "docs/webhooks.md").read_text()
OLD_SECRET, SECRET, OTHER_SECRET = (
    f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}" for _ in range(3)
)
HANG = 0


@dataclass
class Post:
    path: str
    headers: dict[str, str]
    body: bytes
    time: float

    def message(self) -> Any:
        return Webhook(SECRET).verify(self.body, self.headers)


class Receiver(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.posts: list[Post] = []
        # The status and headers of the next answers. After them it answers 204.
        self.answers: list[tuple[int, dict[str, str]]] = []

    def ids(self) -> list[str]:
        return [post.headers["webhook-id"] for post in self.posts]

    def types(self) -> list[str]:
        return [post.message()["type"] for post in self.posts]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: Receiver

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["content-length"]))
        status, headers = self.server.answers.pop(0) if self.server.answers else (204, {})
        self.server.posts.append(Post(self.path, dict(self.headers), body, time.monotonic()))
        if status != HANG:
            self.send_response(status)
            for name, value in {"content-length": "0", **headers}.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *_: Any) -> None:
        pass


@pytest.fixture
def receiver() -> Iterator[Receiver]:
    with Receiver() as receiver:
        threading.Thread(target=receiver.serve_forever, args=[0.02], daemon=True).start()
        yield receiver
        receiver.shutdown()


Forward = Callable[..., subprocess.Popen[str]]


@pytest.fixture
def forward(server: Server, receiver: Receiver, tmp_path: Path) -> Iterator[Forward]:
    """Starts runs that share a checkpoint, which begins where the log ended before the test."""
    jobs = []
    env = os.environ | {
        "TEBAN_URL": f"http://{server.address}",
        "TEBAN_TOKEN": server.feed_token,
        "TEBAN_WEBHOOK_SECRET": f"{OLD_SECRET} {SECRET}",
        "TEBAN_WEBHOOK_URL": f"http://studio:hush1@127.0.0.1:{receiver.server_port}/hush2?key=hush3",
        "NO_PROXY": "127.0.0.1",
    }

    def forward(*flags: str) -> subprocess.Popen[str]:
        command = [
            "teban",
            "replay",
            "forward",
            "--json",
            "--from-now",
            "--checkpoint=saved",
            *flags,
        ]
        with (tmp_path / "stderr").open("a") as log:
            pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": log}
            jobs.append(subprocess.Popen(command, cwd=tmp_path, env=env, text=True, **pipes))
        return jobs[-1]

    assert result(forward("--once"))["messages"] == 0
    yield forward
    for job in jobs:
        job.kill()
        job.wait()
    for file in ["stderr", "saved"]:
        text = (tmp_path / file).read_text()
        assert "hush" not in text and SECRET.removeprefix("whsec_") not in text


def result(job: subprocess.Popen[str], status: int = 0) -> Any:
    output = job.communicate(timeout=60)[0]
    assert job.returncode == status and "hush" not in output, output
    return json.loads(output)


def begin(server: Server, game: str = "shogi") -> str:
    seats = [teban.Seat(player_id=player) for player in ["ann", "bo"]]
    return str(server.host.create_match(game=game, seats=seats).match.match_id)


def test_every_entry_arrives_in_order_and_signed_by_each_secret(
    server: Server, receiver: Receiver, forward: Forward
) -> None:
    server.play("cy", "bo", labels={"old": "1"})
    server.play("cy", "bo")
    server.expire("old=1")
    pseudonym = server.erase("cy")
    assert result(forward("--once")) == {"messages": len(receiver.posts), "retries": 0}

    assert list(dict.fromkeys(receiver.types())) == [
        "kept_result",
        "event.match_created",
        "event.action_accepted",
        "event.seat_withdrew",
        "event.match_ended",
        "notice.matches_removed",
        "notice.player_erased",
    ]
    messages = [post.message() for post in receiver.posts]
    positions = [int(message["position"]) for message in messages]
    assert positions == sorted(set(positions)) and len(set(receiver.ids())) == len(positions)
    assert messages[0]["data"]["player_ids"] == [pseudonym, "bo"]
    assert messages[-1]["data"]["player_erased"]["done"]

    first = receiver.posts[0]
    assert first.headers["authorization"] == f"Basic {base64.b64encode(b'studio:hush1').decode()}"
    assert Webhook(OLD_SECRET).verify(first.body, first.headers) == messages[0]
    with pytest.raises(WebhookVerificationError):
        Webhook(OTHER_SECRET).verify(first.body, first.headers)


def test_the_documented_receiver_tells_each_player_once_of_their_turn(
    server: Server, receiver: Receiver, forward: Forward
) -> None:
    names: dict[str, Any] = {}
    exec(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)[0], names)  # noqa: S102

    def told(*command: str) -> list[str]:
        """Each is a new run, which has not seen the match's earlier events."""
        receiver.posts.clear()
        server.teban("match", *command)
        result(forward("--once"))
        notices = [names["notices"](SECRET, post.body, post.headers) for post in receiver.posts]
        return [notice.split(":")[0] for some in notices for notice in some]

    match_id = begin(server)
    assert told("act", match_id, "7g7f") == ["ann", "bo"]
    assert told("takeback", match_id, "--seat=0") == []
    assert receiver.posts[0].message()["players_to_move"] == ["bo"]
    assert told("accept", match_id, "--seat=1") == ["ann"]
    assert told("act", match_id, "2g2f") == ["bo"]
    assert told("pause", match_id) == []
    assert told("resume", match_id) == ["bo"]
    assert told("fork", match_id, "--player=cat", "--player=dog") == ["dog"]
    assert told("resign", match_id, "--seat=1") == []


def test_a_refused_message_is_repeated_under_its_id_and_410_stops_before_it(
    server: Server, receiver: Receiver, forward: Forward
) -> None:
    server.play("ann", "bo")
    elsewhere = {"location": f"http://127.0.0.1:{receiver.server_port}/elsewhere"}
    receiver.answers = [
        (200, {}),
        (429, {"retry-after": "2"}),
        (307, elsewhere),
        (HANG, {}),
        (410, {}),
    ]
    assert result(forward("--once", "--timeout=1s"), 1)["error"]["reason"] == "WEBHOOK_GONE"
    assert receiver.posts[2].time - receiver.posts[1].time >= 2
    assert result(forward("--once"))["messages"] == 4

    assert receiver.ids()[1:6] == [receiver.ids()[1]] * 5 and len(set(receiver.ids())) == 5
    assert len({post.body for post in receiver.posts[1:6]}) == 1
    assert {post.path for post in receiver.posts} == {"/hush2?key=hush3"}


def test_a_killed_run_is_resumed_with_the_message_that_was_in_flight(
    server: Server, receiver: Receiver, forward: Forward
) -> None:
    server.play("ann", "bo")
    receiver.answers = [(200, {}), (200, {}), (HANG, {})]
    job = forward()
    wait_for(lambda: len(receiver.posts) == 3)
    job.kill()
    job.wait()
    result(forward("--once"))
    assert len(set(receiver.ids())) == 5 and receiver.ids().count(receiver.ids()[2]) == 2


def test_only_the_named_kinds_are_sent_and_secrets_stay_hidden(
    server: Server, receiver: Receiver, forward: Forward
) -> None:
    begin(server, "liars_dice")
    result(forward("--once", "--kind=chance_drawn"))
    assert set(receiver.types()) == {"event.chance_drawn"}
    draws = [post.message()["data"]["chance_drawn"] for post in receiver.posts]
    secret = [draw for draw in draws if draw["is_secret"]]
    assert secret and all(draw["values"] == draw["notes"] == [] for draw in secret)
    assert len(receiver.posts[-1].message()["turn_begins_for"]) == 1


def test_it_outlasts_the_gateway_and_stops_cleanly(
    server: Server, receiver: Receiver, forward: Forward, tmp_path: Path
) -> None:
    server.stop()
    job = forward()
    wait_for(lambda: "UNREACHABLE" in (tmp_path / "stderr").read_text())
    server.start(server.address)
    server.play("ann", "bo")
    wait_for(lambda: len(receiver.posts) == 5)
    server.stop()
    server.start(server.address)
    receiver.answers = [(200, {})] * 4 + [(HANG, {})]
    server.play("ann", "bo")
    wait_for(lambda: len(receiver.posts) == 10)
    job.terminate()
    assert result(job)["messages"] == 9
    assert result(forward("--once"))["messages"] == 1
    assert len(set(receiver.ids())) == 10
