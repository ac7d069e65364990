"""A real API server, whose namespace `games` holds pods to the restricted standard."""

import json
import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import yaml
from chart import Object, merged
from processes import CommandFailed, Program, new_address, run, write_certificates

VECTORS = os.environ.get("TEBAN_VECTORS")
STUB_CRD = Path(__file__).with_name("grpcroutes.yaml")


def definitions() -> list[Object]:
    """The upstream definitions, with the stand-in for GRPCRoute unless they have that too."""
    if not VECTORS:
        return []
    upstream = sorted(Path(VECTORS, "crds").glob("*.yaml"))
    assert upstream, "TEBAN_VECTORS has no crds/*.yaml"
    found = [yaml.load(file.read_text(), yaml.CSafeLoader) for file in upstream]
    if not any(crd["spec"]["names"]["kind"] == "GRPCRoute" for crd in found):
        print(f"\nGRPCRoute is checked against {STUB_CRD.name}, not against its upstream schema")
        found.append(yaml.safe_load(STUB_CRD.read_text()))
    # A group under k8s.io is refused without this.
    approval = {"metadata": {"annotations": {"api-approved.kubernetes.io": "unapproved, a test"}}}
    return [merged(approval, crd) for crd in found]


@dataclass
class Cluster:
    folder: Path

    def kubectl(self, command: str, objects: list[Object] | None = None) -> str:
        # Not a List, which kubectl would validate by itself and not leave to the server.
        items = "\n".join(json.dumps(item) for item in objects or [])
        flags = ["--kubeconfig=config", "--cache-dir=cache"]
        return run("kubectl", *flags, *command.split(), input=items, cwd=self.folder)

    def get(self, what: str) -> list[Object]:
        return list(json.loads(self.kubectl(f"get {what} -o json"))["items"])

    def helm(self, *command: str | Path, values: Object | None = None) -> str:
        flags = ["--kubeconfig=config", "--namespace=games", "--timeout=120s"]
        if values is not None:
            flags += ["-f", "-"]
        env = {**os.environ, "KUBECACHEDIR": "cache"}
        return run("helm", *command, *flags, input=json.dumps(values), cwd=self.folder, env=env)

    def ready(self) -> bool:
        try:
            return self.kubectl("get --raw /readyz") == "ok"
        except CommandFailed:
            return False


@contextmanager
def running_cluster(folder: Path) -> Iterator[Cluster]:
    address, password = new_address(), secrets.token_hex(16)
    write_certificates(folder, [address])
    (folder / "tokens").write_text(f"{password},admin,1,system:masters\n")
    (folder / "config").touch(0o600)
    (folder / "config").write_text(f"""
        clusters:
          - name: test
            cluster: {{server: "https://{address}:6443", certificate-authority: ca.crt}}
        users: [{{name: test, user: {{token: "{password}"}}}}]
        contexts: [{{name: test, context: {{cluster: test, user: test, namespace: games}}}}]
        current-context: test
    """)
    clients, peers = f"http://{address}:2379", f"http://{address}:2380"
    etcd = f"""etcd --listen-client-urls={clients} --advertise-client-urls={clients}
        --listen-peer-urls={peers} --initial-advertise-peer-urls={peers}
        --initial-cluster=default={peers}"""
    api_server = f"""kube-apiserver --etcd-servers={clients} --bind-address={address}
        --advertise-address={address} --endpoint-reconciler-type=none --token-auth-file=tokens
        --tls-cert-file=tls.crt --tls-private-key-file=tls.key --service-account-issuer=teban
        --service-account-key-file=tls.crt --service-account-signing-key-file=tls.key
        --service-cluster-ip-range=10.0.0.0/16 --authorization-mode=RBAC"""
    with ExitStack() as stack:
        for command in (etcd.split(), api_server.split()):
            program = Program(folder / f"{command[0]}.log", command, cwd=folder)
            stack.callback(program.process.wait)
            stack.callback(program.process.kill)
        cluster = Cluster(folder)
        program.wait_until(cluster.ready)
        labels = {"pod-security.kubernetes.io/warn": "restricted"}
        games = {
            "apiVersion": "v1",
            "kind": "Namespace",
            "metadata": {"name": "games", "labels": labels},
        }
        cluster.kubectl("create -f -", [games, *definitions()])
        if VECTORS:
            cluster.kubectl("wait --for=condition=Established --timeout=60s crd --all")
        yield cluster
