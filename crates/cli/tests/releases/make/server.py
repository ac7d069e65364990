"""A release's `teban up`, called over plain HTTP, and a record of the calls."""

import json
import os
import struct
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]

HOST = "host"
AUDITOR = "auditor"
SCOPES = {HOST: ["host"], AUDITOR: ["feed", "secrets"]}


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.05)


class Server:
    def __init__(self, programs: Path, data_dir: Path, rules_urls: list[str]) -> None:
        self.program = programs / "teban"
        self.environment = {"PATH": os.environ["PATH"], "TEBAN_DATA_DIR": str(data_dir)}
        self.tokens: dict[str, str] = {}
        self.writes: list[Json] = []
        rules = [f"--rules={url}" for url in rules_urls]
        self.process = subprocess.Popen(
            [self.program, "--json", "up", "--listen=127.0.0.1:0", *rules],
            env=self.environment,
            stdout=subprocess.PIPE,
        )
        assert self.process.stdout
        announcement = json.loads(self.process.stdout.readline())
        self.url: str = announcement["url"]
        self.database_url: str = announcement["database_url"]

    def command(self, *arguments: str | Path) -> Json:
        line = [self.program, "--json", *arguments]
        answer: Json = json.loads(subprocess.check_output(line, env=self.environment))
        return answer

    def call(self, caller: str, method: str, request: Json) -> Json:
        body = self.post(caller, method, "application/json", json.dumps(request).encode())
        answer: Json = json.loads(body)
        return answer

    def write(self, caller: str, method: str, **request: Any) -> Json:
        """Makes a call of MatchService, and records what a retry of it must answer."""
        if method not in ("Rematch", "ImportMatch"):
            request["requestId"] = f"request-{len(self.writes)}"
        answer = self.call(caller, f"MatchService/{method}", request)
        if "match" in answer:
            on_retry: Json = {"match": {"matchId": answer["match"]["matchId"]}}
        elif "matches" in answer:
            ids = [imported["matchId"] for imported in answer["matches"]]
            on_retry = {"matches": [{"matchId": id, "alreadyImported": True} for id in ids]}
        else:
            on_retry = {"version": answer["version"], "serverTime": answer["serverTime"]}
        self.writes.append(exchange(caller, f"MatchService/{method}", request, on_retry))
        return answer

    def get(self, match_id: str, version: int | None = None) -> Json:
        request = {"matchId": match_id, "version": version}
        match: Json = self.call(HOST, "MatchService/GetMatch", request)["match"]
        return match

    def feed(self) -> list[Json]:
        pages = self.stream(AUDITOR, "FeedService/ReadFeed", {"maxFormat": 2})
        return [event for page in pages for event in page.get("events", [])]

    def stream(self, caller: str, method: str, request: Json) -> list[Json]:
        body = json.dumps(request).encode()
        framed = struct.pack(">BI", 0, len(body)) + body
        frames = self.post(caller, method, "application/connect+json", framed)
        messages: list[Json] = []
        while frames:
            end = 5 + struct.unpack(">I", frames[1:5])[0]
            messages.append(json.loads(frames[5:end]))
            frames = frames[end:]
        if "error" in messages[-1]:
            raise RuntimeError(f"{method}: {messages[-1]}")
        return messages[:-1]

    def post(self, caller: str, method: str, content_type: str, body: bytes) -> bytes:
        if caller not in self.tokens:
            scopes = [f"--scope={scope}" for scope in SCOPES.get(caller, [])]
            created = self.command("token", caller, *scopes)
            self.tokens[caller] = created["token"]
        headers = {"authorization": f"Bearer {self.tokens[caller]}", "content-type": content_type}
        request = urllib.request.Request(f"{self.url}/teban.gateway.v1.{method}", body, headers)
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                request
            ) as reply:
                return bytes(reply.read())
        except urllib.error.HTTPError as error:
            raise RuntimeError(f"{method} {body[:200]!r}: {error.read().decode()}") from error


def exchange(caller: str, method: str, request: Json, answer: Json) -> Json:
    return {"caller": caller, "method": method, "request": request, "answer": answer}
