"""Finds a game's own code: its digest, and the classes that its state may hold."""

import hashlib
import secrets
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

from teban.engine.values import Outcome

STANDARD_LIBRARY = sysconfig.get_path("stdlib")
LIBRARY_FOLDERS = {"site-packages", "dist-packages"}


class Source:
    """The games' own packages, this one, and every loaded module that is not a library's."""

    def __init__(self, games: Iterable[type]) -> None:
        defining = {base.__module__ for game in games for base in game.__mro__}
        packages = {top_level(name) for name in defining} - sys.stdlib_module_names
        files = {
            name: Path(file)
            for name, module in list(sys.modules.items())
            if isinstance(file := getattr(module, "__dict__", {}).get("__file__"), str)
            and (top_level(name) in packages or not is_library(Path(file)))
        }
        # Code with no file, as in a notebook, is taken to differ in each process.
        sourceless = {name for name in defining if top_level(name) in packages} - files.keys()
        digests = [*map(digest_of, set(files.values())), *(secrets.token_hex() for _ in sourceless)]
        self.digest = hashlib.sha256("".join(sorted(digests)).encode()).hexdigest()
        own = {name for name in files.keys() | sourceless if top_level(name) != "teban"}
        self.classes = classes_in(own)
        self.names = {kind: name for name, kind in self.classes.items()}


def top_level(module: str) -> str:
    return module.partition(".")[0]


def is_library(file: Path) -> bool:
    is_standard = str(file).startswith(STANDARD_LIBRARY)
    return is_standard or not LIBRARY_FOLDERS.isdisjoint(file.parts)


def digest_of(file: Path) -> str:
    try:
        return hashlib.sha256(file.read_bytes()).hexdigest()
    except OSError:
        return secrets.token_hex()


def classes_in(modules: set[str]) -> dict[str, type]:
    """Of two classes with one name, the later counts: `dataclass(slots=True)` leaves a twin."""
    found: dict[str, type] = {"Outcome": Outcome}
    pending: list[type] = [object]
    for kind in pending:
        subclasses: list[type] = type.__subclasses__(kind)
        pending.extend(sub for sub in subclasses if sub.__bases__[0] is kind)
        if isinstance(module := vars(kind).get("__module__"), str) and module in modules:
            found[f"{module}.{kind.__qualname__}"] = kind
    return found
