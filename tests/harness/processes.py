"""Programs on loopback, each at an address of its own, as in a cluster."""

import base64
import hmac
import itertools
import json
import random
import secrets
import shutil
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import grpc
import pytest

DEPLOY = Path(__file__).parents[2] / "deploy"
PORTS = {"gateway": 7700, "rules": 7701, "history": 7702, "simulation": 7703}
# A game of shogi that ends by repetition.
MOVES = ["7g7f", "3c3d", *["5i5h", "5a5b", "5h5i", "5b5a"] * 3]
SERVICE_SECRET = secrets.token_hex(16)
JWT_SECRET = secrets.token_hex(32)

# At random, so that two runs can share a machine.
_network = f"127.{random.randint(1, 254)}.{random.randint(1, 254)}"
_hosts = itertools.count(1)


def new_address() -> str:
    return f"{_network}.{next(_hosts)}"


def wait_for(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)


def run(*command: str | Path, **options: Any) -> str:
    found = [shutil.which(command[0]) or command[0], *command[1:]]
    done = subprocess.run(
        found, check=False, capture_output=True, text=True, timeout=300, **options
    )
    if done.returncode != 0:
        raise CommandFailed(f"{command[0]}: {done.stderr}{done.stdout[-2000:]}")
    return str(done.stdout)


class CommandFailed(Exception):
    """A command failed."""


class Program:
    def __init__(self, log: Path, command: list[str], **options: Any) -> None:
        self.log = log
        found = [shutil.which(command[0]) or command[0], *command[1:]]
        with log.open("w") as output:
            self.process = subprocess.Popen(found, stdout=output, stderr=output, **options)

    def wait_until(self, condition: Callable[[], object]) -> None:
        wait_for(self.log.stem, lambda: self.process.poll() is not None or condition())
        assert self.process.poll() is None, self.log.read_text()[-4000:]


Start = Callable[..., Program]


@pytest.fixture
def start(tmp_path: Path) -> Iterator[Start]:
    """Starts programs that end with the test."""
    programs: list[Program] = []

    def start(command: list[str], **options: Any) -> Program:
        log = tmp_path / f"{command[0]}-{len(programs)}.log"
        programs.append(Program(log, command, **options))
        return programs[-1]

    yield start
    for program in reversed(programs):
        program.process.kill()
        program.process.wait()


def start_services(
    start: Start, address: str, database: str, services: Iterable[str] = PORTS, **settings: str
) -> list[Program]:
    """Starts one replica of each service at its usual port. Its metrics port is 1,390 higher."""
    env = {
        "TEBAN_SERVICE_SECRET": SERVICE_SECRET,
        "TEBAN_JWT_SECRET": JWT_SECRET,
        "TEBAN_DATABASE_URL": database,
        **{f"TEBAN_{name.upper()}_URL": f"http://{address}:{port}" for name, port in PORTS.items()},
        **settings,
    }

    def start_one(service: str) -> Program:
        own, metrics = (f"{address}:{PORTS[service] + offset}" for offset in (0, 1390))
        return start([f"teban-{service}", "--listen", own, "--metrics-listen", metrics], env=env)

    return list(map(start_one, services))


def serving(target: str, service: str = "") -> bool:
    """A gRPC probe, as a kubelet makes it. Both messages have one field."""
    request = bytes([0x0A, len(service)]) + service.encode()
    with grpc.insecure_channel(target, [("grpc.enable_http_proxy", 0)]) as channel:
        check: Any = channel.unary_unary("/grpc.health.v1.Health/Check")
        try:
            return bool(check(request, timeout=5) == b"\x08\x01")
        except grpc.RpcError:
            return False


def token(player: str, scope: str) -> str:
    def encode(data: bytes) -> str:
        return base64.urlsafe_b64encode(data).decode().rstrip("=")

    claims = {"sub": player, "scope": scope, "exp": int(time.time()) + 3600}
    signed = ".".join(encode(json.dumps(part).encode()) for part in ({"alg": "HS256"}, claims))
    return f"{signed}.{encode(hmac.digest(JWT_SECRET.encode(), signed.encode(), 'sha256'))}"


def write_certificates(folder: Path, addresses: list[str]) -> None:
    """Writes ca.crt, and the tls.crt and tls.key that it signs."""
    new = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
    names = ",".join(f"IP:{address}" for address in addresses)
    run(*f"{new} -subj /CN=ca -keyout ca.key -out ca.crt".split(), cwd=folder)
    leaf = f"""{new} -subj /CN=teban -keyout tls.key -out tls.crt -CA ca.crt -CAkey ca.key
        -addext basicConstraints=CA:FALSE -addext subjectAltName={names}"""
    run(*leaf.split(), cwd=folder)
