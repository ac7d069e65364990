"""Runs `teban rules check` on games, from their author's tests."""

import json
import os
import shutil
import subprocess
import traceback
import warnings
from collections.abc import Mapping
from typing import Any

from teban.engine.game import Game
from teban.engine.options import text_of
from teban.engine.server import Server
from teban.engine.values import Refusal

UNREPEATABLE = ("NOT_REPEATABLE", "REBUILD_DIFFERS")
USUAL_CAUSES = (
    "The usual causes are the module `random`, the time, a change to a list that is not the "
    "state's own, a change to the state outside `apply`, and a loop over a set that is not sorted."
)


class CheckFailed(AssertionError):
    """A game breaks the contract. Its cause is the game's own exception, if there was one."""

    def __init__(self, message: str, faults: list[dict[str, Any]]) -> None:
        super().__init__(message)
        self.faults = faults


def check(
    *classes: type[Game],
    games: int = 10,
    max_moves: int = 200,
    seed: int = 1,
    variant: str | None = None,
    options: Mapping[str, Any] | None = None,
) -> dict[str, Any]:
    """Plays seeded random games of each variant, and looks for faults and leaks.

        def test_the_game_keeps_the_contract():
            teban.check(Pig)

    It returns the JSON report of `teban rules check`, whose warnings also become Python's.

    Raises:
        CheckFailed: With each fault, the moves that led to it, and the game's own traceback.
        FileNotFoundError: The program is neither at `TEBAN_BIN` nor on `PATH`.
    """
    command = [program(), "rules", "check", "--json", f"--games={games}", f"--seed={seed}"]
    command += [f"--max-moves={max_moves}", *([f"--variant={variant}"] if variant else [])]
    command += [f"--option={name}={text_of(value)}" for name, value in (options or {}).items()]
    errors: list[BaseException] = []

    def keep_first(error: BaseException) -> None:
        # A state that `load_state` could not read is refused, with the failure as the cause.
        cause = error.__cause__ if isinstance(error, Refusal) else error
        if cause and not errors and (cause is error or error.args[0] == "UNKNOWN_STATE"):
            errors.append(cause)

    with Server(*classes, workers=0) as server:
        server._service.on_failure = keep_first
        done = subprocess.run(
            [*command, server.address], capture_output=True, check=False, encoding="utf-8"
        )
    try:
        report: dict[str, Any] = json.loads(done.stdout)
    except ValueError:
        report = {}
    for warning in report.get("warnings", []):
        warnings.warn(describe(warning), stacklevel=2)
    faults = report.get("faults", [])
    if done.returncode == 0 and not errors:
        return report
    parts = [describe(fault) for fault in faults]
    if done.returncode != 0 and not faults:
        parts.append(done.stderr.strip() or done.stdout.strip())
    if any(fault["reason"] in UNREPEATABLE for fault in faults):
        parts.append(USUAL_CAUSES)
    parts += ["".join(traceback.format_exception(error)) for error in errors]
    raise CheckFailed("\n".join(parts), faults) from (errors[0] if errors else None)


def program() -> str:
    name = os.environ.get("TEBAN_BIN") or "teban"
    if found := shutil.which(name):
        return found
    raise FileNotFoundError(
        f"check needs the program {name}; install teban and put it on PATH, or set TEBAN_BIN to it"
    )


def describe(finding: dict[str, Any]) -> str:
    where = " ".join(filter(None, [finding.get("game"), finding.get("variant")]))
    moves = f"\n  after: {', '.join(finding['actions'])}" if finding.get("actions") else ""
    return f"{where or 'the list of games'}: {finding['message']} ({finding['reason']}){moves}"
