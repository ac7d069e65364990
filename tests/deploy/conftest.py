import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from processes import Program, new_address, start  # noqa: F401


@pytest.fixture
def database(tmp_path: Path) -> Iterator[str]:
    """The URL of an empty database."""
    address, folder = new_address(), tempfile.mkdtemp()
    options: dict[str, Any] = {"cwd": folder}
    if os.geteuid() == 0:
        shutil.chown(folder, "nobody")
        options["user"] = "nobody"
    initdb = f"initdb --no-sync --auth=trust --username=teban -E UTF8 --locale=C {folder}"
    subprocess.run(initdb.split(), check=True, stdout=subprocess.DEVNULL, **options)
    with open(f"{folder}/pg_hba.conf", "w") as rules:
        rules.write("host all all 127.0.0.0/8 trust\n")
    command = ["postgres", "-D", folder, "-h", address, "-p", "5432", "-k", ""]
    server = Program(tmp_path / "postgres.log", command, **options)
    try:
        server.wait_until(lambda: "ready to accept" in server.log.read_text())
        yield f"postgres://teban@{address}:5432/postgres"
    finally:
        server.process.send_signal(signal.SIGINT)
        server.process.wait()
        shutil.rmtree(folder)
