"""Runs what the chart renders. Only addresses, file paths and secret references are resolved."""

import base64
import json
import re
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread
from urllib.request import urlopen

import pytest
from browser import check_page_and_json
from chart import (
    REPLAY,
    RETENTION,
    TRANSPORTS,
    WEBHOOK_SECRET,
    WEBHOOK_URL_SECRET,
    Object,
    merged,
    pod_of,
    render,
    selects,
)
from processes import (
    JWT_SECRET,
    MOVES,
    SERVICE_SECRET,
    Start,
    new_address,
    run,
    serving,
    token,
    write_certificates,
)


@dataclass
class Kubelet:
    folder: Path
    secrets: dict[str, str]
    # From a Service's NAME:PORT to a pod's ADDRESS:PORT.
    routes: dict[str, str]

    def mount(self, volume: Object) -> Path:
        if "persistentVolumeClaim" in volume:
            return self.folder / str(volume["persistentVolumeClaim"]["claimName"])
        source = self.folder / volume["secret"]["secretName"]
        target = Path(tempfile.mkdtemp(dir=self.folder))
        every_key = [{"key": file.name, "path": file.name} for file in source.iterdir()]
        for item in volume["secret"].get("items", every_key):
            shutil.copy(source / item["key"], target / item["path"])
        return target

    def launch(self, pod: Object, address: str, index: int = 0) -> tuple[list[str], dict[str, str]]:
        (container,) = pod["spec"]["containers"]
        volumes = {volume["name"]: self.mount(volume) for volume in pod["spec"]["volumes"] or []}
        env: dict[str, str] = {}

        def resolve(text: str) -> str:
            text = re.sub(r"\$\((\w+)\)", lambda found: env[found[1]], text)
            text = re.sub(r"(?<=://)[^,/]+", lambda found: self.routes[found[0]], text)
            for mount in container["volumeMounts"] or []:
                text = re.sub(f"^{mount['mountPath']}(?=/)", str(volumes[mount["name"]]), text)
            return text.replace("0.0.0.0", address)

        for variable in container["env"]:
            match variable:
                case {"name": name, "value": value}:
                    env[name] = resolve(value)
                case {"name": name, "valueFrom": {"secretKeyRef": {"name": "teban", "key": key}}}:
                    env[name] = self.secrets[key]
                case _:
                    field = variable["valueFrom"]["fieldRef"]["fieldPath"]
                    assert "['batch.kubernetes.io/job-completion-index']" in field
                    env[variable["name"]] = str(index)
        return [resolve(word) for word in container["command"] + container.get("args", [])], env


@pytest.fixture
def receiver() -> Iterator[tuple[str, list[str]]]:
    """A webhook's address, and the types of the messages that it has had."""
    types: list[str] = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            types.append(json.loads(self.rfile.read(int(self.headers["content-length"])))["type"])
            self.send_response(204)
            self.end_headers()

        def log_message(self, *_: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever).start()
        yield f"127.0.0.1:{server.server_port}", types
        server.shutdown()


@pytest.mark.parametrize("transport", ["plain", "tls"])
def test_the_charts_pods_migrate_play_replay_and_expire(
    transport: str, start: Start, database: str, receiver: tuple[str, list[str]], tmp_path: Path
) -> None:
    settings = {"simulation": {"settings": {"TEBAN_MAX_PLAYOUTS": 1_000_000}}}
    # Each run tries one of the two ways to give the webhook its URL.
    target_url = (
        {"url": "http://studio.example/in"}
        if transport == "tls"
        else {"urlSecret": WEBHOOK_URL_SECRET}
    )
    values = merged(TRANSPORTS[transport], REPLAY, RETENTION, settings)
    values["replay"]["webhooks"]["results"] = {"secret": WEBHOOK_SECRET, **target_url}
    objects = render(values)
    deployments = {
        item["metadata"]["name"]: pod_of(item) for item in objects if item["kind"] == "Deployment"
    }
    webhook = deployments.pop("teban-webhook-results")
    pods = {new_address(): pod for pod in deployments.values()}
    jobs = {
        item["metadata"]["name"]: item for item in objects if item["kind"] in ("Job", "CronJob")
    }
    routes = {}
    for service in (item for item in objects if item["kind"] == "Service"):
        (address,) = (at for at, pod in pods.items() if selects(service["spec"]["selector"], pod))
        (port,) = service["spec"]["ports"]
        ports = {entry["name"]: entry for entry in pods[address]["spec"]["containers"][0]["ports"]}
        target = ports[port["targetPort"]]["containerPort"]
        routes[f"{service['metadata']['name']}:{port['port']}"] = f"{address}:{target}"
    (tmp_path / "data").mkdir()
    (tmp_path / "tls").mkdir()
    write_certificates(tmp_path / "tls", list(pods))
    secrets = {
        "service-secret": SERVICE_SECRET,
        "jwt-secret": JWT_SECRET,
        "database-url": database,
        "feed-token": token("replay", "feed"),
        "host-token": token("expiry", "host"),
        "webhook-url": f"http://{receiver[0]}/in",
        "webhook-secret": f"whsec_{base64.b64encode(bytes(32)).decode()}",
    }
    kubelet = Kubelet(tmp_path, secrets, routes | {"studio.example": receiver[0]})

    command, env = kubelet.launch(pod_of(jobs.pop("teban-migration")), new_address())
    run(*command, env=env)
    assert run("psql", "-XAt", database, "-c", "SELECT count(*) FROM events") == "0\n"

    programs = {}
    for address, pod in pods.items():
        command, env = kubelet.launch(pod, address)
        programs[address] = start(command, env=env)
    for address, pod in pods.items():
        for kind in ("startupProbe", "livenessProbe", "readinessProbe"):
            probe = pod["spec"]["containers"][0][kind]["grpc"]
            check = f"{address}:{probe['port']}", probe.get("service", "")
            programs[address].wait_until(partial(serving, *check))

    client = {"TEBAN_URL": f"http://{routes['teban-gateway:7700']}"}
    if transport == "tls":
        client["TEBAN_URL"] = client["TEBAN_URL"].replace("http", "https")
        client["TEBAN_TLS_CA"] = str(tmp_path / "tls/ca.crt")
        assert not any(serving(target) for target in routes.values())
    client["TEBAN_TOKEN"] = token("host", "host")
    check_page_and_json(client["TEBAN_URL"], tmp_path / "tls/ca.crt")

    def teban(command: str) -> Object:
        return dict(json.loads(run("teban", *command.split(), "--json", env=client)))

    match = teban("match create shogi --player=ann --player=bo --label=pool=blitz")["match_id"]
    assert teban(f"playouts --match {match} --count 10")["playouts"] == 10
    for action in MOVES:
        teban(f"match act {match} {action}")

    def matches_of(job: Object) -> int:
        matches = 0
        for index in range(job["spec"].get("jobTemplate", job)["spec"].get("completions", 1)):
            command, env = kubelet.launch(pod_of(job), new_address(), index)
            matches += json.loads(run(*command, env=env))["matches"]
        return matches

    guests, blitz = jobs.pop("teban-expire-guests"), jobs.pop("teban-expire-blitz")
    assert [matches_of(job) for job in jobs.values()] == [1, 1, 1]
    assert list(tmp_path.glob("data/tables/events/*.parquet"))
    (audit,) = (job for name, job in jobs.items() if "audit" in name)
    assert matches_of(audit) == 0

    command, env = kubelet.launch(webhook, new_address())
    forward = start(command, env=env)
    forward.wait_until(lambda: "event.match_ended" in receiver[1])
    unexported = teban("match create shogi --player=ann --player=bo --label=pool=blitz")["match_id"]
    teban(f"match abort {unexported}")
    assert [matches_of(guests), matches_of(blitz)] == [0, 1]
    assert [left["match_id"] for left in teban("match list")["matches"]] == [unexported]
    forward.wait_until(lambda: "notice.matches_removed" in receiver[1])

    for address, pod in pods.items():
        meta = pod["metadata"]["annotations"]
        url = f"http://{address}:{meta['prometheus.io/port']}{meta['prometheus.io/path']}"
        with urlopen(url, timeout=10) as page:
            assert b"teban_" in page.read()
