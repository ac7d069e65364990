"""A rules service as a whole program."""

import argparse
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterable
from typing import Any

from teban.engine.game import Game
from teban.engine.server import Server

DEFAULT_ADDRESS = "127.0.0.1:7801"


def serve(
    *games: type[Game],
    earlier: Iterable[type[Game]] = (),
    address: str | None = None,
    secret: str | None = None,
    workers: int | None = None,
    args: list[str] | None = None,
) -> None:
    """Serves the games until SIGINT or SIGTERM. The other arguments are those of `Server`.

        if __name__ == "__main__":
            teban.serve(Pig)

    Unless it is given an `address`, it reads `[ADDRESS] [--secret SECRET]` from `args` or the
    command line. The defaults are `TEBAN_LISTEN` or 127.0.0.1:7801, and `TEBAN_EXTRA_RULES_SECRET`.

    A script that calls it is first started again with `PYTHONHASHSEED=0`, if it lacks that.
    """
    fix_hash_seed(sys._getframe(1).f_globals)
    given = parser().parse_args([] if address and args is None else args)
    secret = secret or given.secret or os.environ.get("TEBAN_EXTRA_RULES_SECRET")
    address = address or given.address or os.environ.get("TEBAN_LISTEN") or DEFAULT_ADDRESS
    stopping = threading.Event()
    if threading.current_thread() is threading.main_thread():
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, lambda *_: stopping.set())
    try:
        server = Server(*games, address=address, earlier=earlier, secret=secret, workers=workers)
    except OSError as error:
        sys.exit(str(error))
    with server:
        what = ", ".join(game.id for game in games) if len(games) <= 3 else f"{len(games)} games"
        advice = f"To play, run this in another terminal: teban up --rules {server.address}"
        print(f"serving {what} on port {server.port}\n{advice}\n", end="", flush=True)
        # A signal that reaches another thread is handled only when this one wakes.
        while not stopping.wait(0.2):
            pass


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="Serves games to a teban gateway.")
    parser.add_argument(
        "address", nargs="?", help=f"HOST:PORT [default: TEBAN_LISTEN, or {DEFAULT_ADDRESS}]"
    )
    parser.add_argument(
        "--secret", help="what callers must send [default: TEBAN_EXTRA_RULES_SECRET, or none]"
    )
    return parser


def fix_hash_seed(caller: dict[str, Any]) -> None:
    """A set of strings has another order in each process, unless Python starts with one seed.

    A deck that is built from a set would then be dealt differently after a restart.
    """
    is_script = (
        caller.get("__name__") == "__main__"
        and "__file__" in caller
        and os.path.isfile(sys.argv[0])
    )
    is_alone = threading.active_count() == 1 and sys.gettrace() is None
    is_child = multiprocessing.parent_process() is not None
    can_restart = is_script and is_alone and not is_child and os.name == "posix"
    if can_restart and os.environ.get("PYTHONHASHSEED") != "0":
        sys.stdout.flush()
        arguments = [sys.executable, *sys.orig_argv[1:]]
        # Workers never use gRPC, and with its fork handlers a restarted fork server often dies.
        environment = {"GRPC_ENABLE_FORK_SUPPORT": "0", **os.environ, "PYTHONHASHSEED": "0"}
        os.execve(sys.executable, arguments, environment)
