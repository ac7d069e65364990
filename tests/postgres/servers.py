"""Postgres servers on loopback, each at an address of its own."""

import os
import shutil
import signal
import subprocess
from pathlib import Path
from typing import Any

from processes import Program, new_address, run

BINARIES = Path(os.environ["TEBAN_NEWEST_POSTGRES"])
PSQL = BINARIES / "psql"
# Postgres refuses to run as root.
AS_OWNER: dict[str, Any] = {"user": "nobody"} if os.geteuid() == 0 else {}
# These rules let in the tests themselves and the standbys.
ADMIN_RULES = ["local all admin trust", "local replication admin trust"]


def chown_to_postgres(path: Path) -> None:
    if AS_OWNER:
        shutil.chown(path, AS_OWNER["user"])


class Postgres:
    """A new cluster, or a standby of `primary`. Its socket is in `folder`."""

    def __init__(
        self,
        base_dir: Path,
        rules: list[str],
        primary: "Postgres | None" = None,
        **settings: object,
    ) -> None:
        self.address = new_address()
        self.folder = base_dir / self.address
        self.folder.mkdir()
        chown_to_postgres(self.folder)
        data = self.folder / "data"
        if primary:
            source = f"host={primary.folder} user=admin application_name=standby"
            flags = ["--write-recovery-conf", "--checkpoint=fast", "--no-sync", "-d", source]
            run(BINARIES / "pg_basebackup", "-D", data, *flags, cwd="/", **AS_OWNER)
        else:
            flags = ["--no-sync", "--auth=trust", "-U", "admin", "-E", "UTF8", "--locale=C"]
            run(BINARIES / "initdb", "-D", data, *flags, cwd="/", **AS_OWNER)
        (data / "pg_hba.conf").write_text("\n".join([*ADMIN_RULES, *rules, ""]))
        command = [str(BINARIES / "postgres"), "-D", str(data), "-k", str(self.folder)]
        command += ["-h", self.address, "-p", "5432"]
        command += [f"--{name}={value}" for name, value in settings.items()]
        log = self.folder / "postgres.log"
        self.program = Program(log, command, cwd="/", **AS_OWNER)
        self.program.wait_until(lambda: "ready to accept" in log.read_text())

    def sql(self, *statements: str) -> str:
        commands = [f"--command={statement}" for statement in statements]
        conninfo = f"host={self.folder} port=5432 user=admin dbname=postgres"
        return run(PSQL, "-XAtq", "-v", "ON_ERROR_STOP=1", conninfo, *commands, env={}).strip()

    def signal_all(self, number: int) -> None:
        """Each of the server's processes leads a group of its own."""
        parent = self.program.process.pid
        if self.program.process.poll() is None:
            os.kill(parent, signal.SIGSTOP)
            children = Path(f"/proc/{parent}/task/{parent}/children").read_text().split()
            for process in [*map(int, children), parent]:
                os.kill(process, number)

    def stop(self) -> None:
        self.signal_all(signal.SIGCONT)
        self.program.process.send_signal(signal.SIGQUIT)
        self.program.process.wait()


def try_command(*command: str | Path, env: dict[str, str]) -> tuple[bool, str]:
    """Returns whether a command succeeded, and its stderr."""
    found = [shutil.which(command[0]) or command[0], *command[1:]]
    done = subprocess.run(found, check=False, capture_output=True, text=True, timeout=60, env=env)
    return done.returncode == 0, done.stderr
