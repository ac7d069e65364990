"""Runs `teban rules check` on games, from their author's tests."""

import json
import os
import shutil
import subprocess
import time
import traceback
import warnings
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, cast

from teban.engine.bots import Bot
from teban.engine.failures import FAILURES, failed
from teban.engine.game import Game
from teban.engine.options import text_of
from teban.engine.rules import Catalog
from teban.engine.server import Server
from teban.engine.service import Service
from teban.engine.values import Refusal
from teban.game.v1.game_pb2 import Violation
from teban.rules.v1 import rules_pb2 as pb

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


class CheckedService(Service):
    """It keeps the game's exceptions, and also tries what the command does not ask for."""

    def __init__(self, catalog: Catalog, workers: int) -> None:
        super().__init__(catalog, workers)
        self.errors: list[BaseException] = []
        self.bot_errors: list[BaseException] = []

    def violation(self, game: str, error: BaseException) -> Violation:
        if not isinstance(error, Refusal):
            self.errors.append(error)
            return failed(error)
        if error.reason == "UNKNOWN_STATE" and error.__cause__:
            self.errors.append(error.__cause__)
        return error.violation()

    def ListLegalActions(
        self, request: pb.ListLegalActionsRequest, context: Any
    ) -> pb.ListLegalActionsResponse:
        with suppress(*FAILURES):  # The call itself fails in the same way.
            table = self.states.table_at(request.point)
            for seat in table.to_move():
                self.View(pb.ViewRequest(point=request.point, viewer=seat), context)
        return super().ListLegalActions(request, context)

    def ChooseAction(
        self, request: pb.ChooseActionRequest, context: Any
    ) -> pb.ChooseActionResponse:
        """A search meets most bugs first. The check goes on, to meet them with the moves known."""
        deadline = time.monotonic() + request.time.ToMilliseconds() / 1000
        try:
            return pb.ChooseActionResponse(action=Bot.asked(self.states, request).choose(deadline))
        except FAILURES as error:
            self.bot_errors.append(error)
            return pb.ChooseActionResponse()


class CheckedServer(Server):
    _service_type = CheckedService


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
    with CheckedServer(*classes, workers=0) as server:
        done = subprocess.run(
            [*command, server.address], capture_output=True, check=False, encoding="utf-8"
        )
    service = cast(CheckedService, server._service)
    errors = (service.errors or service.bot_errors)[:1]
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
    if errors and not faults:
        parts.append("The game failed in a seat's view, or in a bot's choice.")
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
