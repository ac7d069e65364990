"""SeaweedFS on loopback, with dummy keys and no telemetry."""

import json
import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest
import s3fs

KEY, SECRET, BUCKET = "dummy-key", "dummy-secret", "teban"
SERVERS = ["master", "volume", "filer", "s3"]
PORTS = ["sftp.port", *(f"{part}.port{kind}" for part in SERVERS for kind in ["", ".grpc"])]
FLAGS = """server -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false
    -master.raftHashicorp -master.electionTimeout=1s -master.volumeSizeLimitMB=100
    -volume.max=20 -volume.minFreeSpace=0 -filer -filer.localSocket=filer.sock
    -s3 -s3.config=s3.json -s3.port.iceberg=0 -s3.localSocket=s3.sock
    -sftp -sftp.userStoreFile=sftp.json -sftp.sshPrivateKey=host.key -sftp.localSocket=sftp.sock"""


def free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        servers = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [server.getsockname()[1] for server in servers]


class Seaweed:
    def __init__(self, folder: Path) -> None:
        ports = dict(zip(PORTS, free_ports(len(PORTS)), strict=True))
        endpoint = f"http://127.0.0.1:{ports['s3.port']}"
        self.sftp_url = f"sftp://{KEY}:{SECRET}@127.0.0.1:{ports['sftp.port']}/buckets/{BUCKET}"
        self.env = {
            name: value for name, value in os.environ.items() if not name.startswith("AWS_")
        }
        self.env |= {
            "AWS_ENDPOINT": endpoint,
            "AWS_ACCESS_KEY_ID": KEY,
            "AWS_SECRET_ACCESS_KEY": SECRET,
        }
        self.files = s3fs.S3FileSystem(
            key=KEY,
            secret=SECRET,
            endpoint_url=endpoint,
            client_kwargs={"region_name": "us-east-1"},
            use_listings_cache=False,
        )
        write_users(folder)
        self.log = folder / "weed.log"
        with self.log.open("w") as log:
            command = [
                "weed",
                "-logtostderr",
                *FLAGS.split(),
                *(f"-{n}={p}" for n, p in ports.items()),
            ]
            self.process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
        self.ports = ports

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + 120
        while not all(is_listening(self.ports[name]) for name in ["s3.port", "sftp.port"]):
            assert self.process.poll() is None, self.log.read_text()[-4000:]
            assert time.monotonic() < deadline, self.log.read_text()[-4000:]
            time.sleep(0.1)
        self.files.mkdir(BUCKET)

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        for part in SERVERS:
            port = self.ports[f"{part}.port.grpc"]
            Path(f"/tmp/seaweedfs-{part}-grpc-{port}.sock").unlink(missing_ok=True)


def write_users(folder: Path) -> None:
    keys = [{"accessKey": KEY, "secretKey": SECRET}]
    identity = {"name": "test", "credentials": keys, "actions": ["Admin", "Read", "Write", "List"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    user = {"Username": KEY, "Password": SECRET, "HomeDir": "/", "Permissions": {"/": ["*"]}}
    (folder / "sftp.json").write_text(json.dumps([user]))
    new_key = "openssl ecparam -genkey -name prime256v1 -noout -out host.key"
    subprocess.run(new_key.split(), cwd=folder, check=True)


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def seaweed(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Seaweed]:
    store = Seaweed(tmp_path_factory.mktemp("seaweed"))
    try:
        store.wait_until_ready()
        yield store
    finally:
        store.stop()
