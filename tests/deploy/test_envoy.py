"""Runs compose.yaml's programs behind Envoy with envoy.yaml. Only addresses are changed."""

import json
import re
import statistics
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from urllib.request import urlopen

import pytest
from browser import check_page_and_json
from dns_server import DnsServer
from load import Load
from processes import (
    DEPLOY,
    JWT_SECRET,
    PORTS,
    SERVICE_SECRET,
    CommandFailed,
    Program,
    Start,
    new_address,
    run,
    serving,
    wait_for,
)

SECRETS = {
    "TEBAN_SERVICE_SECRET": SERVICE_SECRET,
    "TEBAN_JWT_SECRET": JWT_SECRET,
    "POSTGRES_PASSWORD": "unused",
}
METHODS = {
    "gateway": "SubmitAction",
    "rules": "Judge",
    "history": "Append",
    "simulation": "RunPlayouts",
}
TABLES = 8


def compose(env: dict[str, str]) -> Any:
    file = DEPLOY / "compose.yaml"
    flags = ["--env-file", "/dev/null", "config", "--format", "json"]
    return json.loads(run("docker-compose", "-f", file, *flags, env=env))["services"]


def calls(service: str, address: str) -> int:
    with urlopen(f"http://{address}:9090/metrics", timeout=30) as page:
        pattern = rf'^teban_\w+_total{{.*\b{METHODS[service]}".*}} (\d+)'
        return sum(map(int, re.findall(pattern, page.read().decode(), re.MULTILINE)))


@pytest.fixture
def dns() -> Iterator[DnsServer]:
    with DnsServer(new_address()) as server:
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("secret", SECRETS)
def test_compose_has_no_default_secret(secret: str) -> None:
    with pytest.raises(CommandFailed, match=secret):
        compose({name: value for name, value in SECRETS.items() if name != secret})


def test_a_rolling_restart_under_load_fails_no_move_and_drops_no_event(
    database: str, start: Start, dns: DnsServer, tmp_path: Path
) -> None:
    services, proxy = compose(SECRETS), new_address()
    programs: dict[str, Program] = {}

    def add_replica(service: str) -> None:
        address = new_address()
        env = {"TEBAN_LISTEN": f"{address}:{PORTS[service]}"}
        for name, value in services[service]["environment"].items():
            value = value.replace("0.0.0.0", address).replace("//envoy:", f"//{proxy}:")
            env[name] = database if value.startswith("postgres://") else value
        programs[address] = start(services[service]["command"], env=env)
        dns.addresses.setdefault(service, []).append(address)
        programs[address].wait_until(lambda: serving(env["TEBAN_LISTEN"]))

    for service in PORTS:
        for _ in range(services[service]["deploy"]["replicas"]):
            add_replica(service)
    config = tmp_path / "envoy.yaml"
    resolver = {
        "@type": "type.googleapis.com/envoy.extensions.network.dns_resolver.cares.v3"
        ".CaresDnsResolverConfig",
        "resolvers": [
            {
                "socket_address": dict(
                    zip(("address", "port_value"), dns.server_address, strict=True)
                )
            }
        ],
    }
    config.write_text((DEPLOY / "envoy.yaml").read_text().replace("0.0.0.0", proxy))
    overlay = {"typed_dns_resolver_config": {"name": "dns", "typed_config": resolver}}
    flags = ["--disable-hot-restart", "--config-yaml", json.dumps(overlay)]
    envoy = start(["envoy", "--config-path", str(config), *flags])
    envoy.wait_until(lambda: all(serving(f"{proxy}:{port}") for port in PORTS.values()))

    check_page_and_json(f"http://{proxy}:7700")

    load = Load(f"{proxy}:7700")
    with ThreadPoolExecutor(TABLES) as pool:
        tables = [pool.submit(load.play, table) for table in range(TABLES)]

        def all_take_traffic() -> bool:
            for table in tables:
                if table.done():
                    table.result()
            return all(
                calls(service, address) for service in PORTS for address in dns.addresses[service]
            )

        try:
            wait_for("traffic at every replica", all_take_traffic)
            for _ in range(2):
                for service, addresses in dns.addresses.items():
                    old = programs[addresses[0]].process
                    old.terminate()
                    assert old.wait(int(services[service]["stop_grace_period"].rstrip("s"))) == 0
                    del addresses[0]
                    add_replica(service)
                wait_for("traffic at the new replicas", all_take_traffic)
        finally:
            load.stop.set()
        for table in tables:
            table.result()

    moves = len(load.latencies)
    stored = run("psql", "-XAt", database, "-c", "SELECT count(*) FROM events")
    assert int(stored) == len(load.watched)
    assert load.resumes, "no watch was open during a restart"
    centiles = statistics.quantiles(load.latencies, n=100)
    print(f"\n8 restarts: {moves} moves, none failed;", end=" ")
    print(f"median {centiles[49] * 1e3:.0f} ms, 99th centile {centiles[98] * 1e3:.0f} ms")
    print(f"{len(load.watched)} of {int(stored)} events watched, {len(load.resumes)} resumes")
    for service, addresses in dns.addresses.items():
        print(
            f"{service}: {METHODS[service]} by replica",
            [calls(service, address) for address in addresses],
        )
