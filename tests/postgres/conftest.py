import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from processes import start  # noqa: F401
from servers import Postgres


@pytest.fixture(scope="module")
def base_dir() -> Iterator[Path]:
    """A folder that Postgres's user can enter, unlike pytest's."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


@pytest.fixture(scope="module")
def postgres(base_dir: Path) -> Iterator[Callable[..., Postgres]]:
    """Starts servers that end with the module's tests."""
    servers: list[Postgres] = []

    def start_server(*arguments: Any, **settings: Any) -> Postgres:
        servers.append(Postgres(base_dir, *arguments, **settings))
        return servers[-1]

    yield start_server
    for server in servers:
        server.stop()
