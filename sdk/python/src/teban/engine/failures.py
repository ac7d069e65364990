"""Keeps a bug in a game from failing other matches, and from writing a secret to the log."""

import logging
import traceback

from teban.engine.values import Refusal
from teban.game.v1.game_pb2 import Violation

log = logging.getLogger("teban")
# A game that calls `sys.exit` has failed too.
FAILURES = (Exception, SystemExit)


def violation_of(error: BaseException, game: str, has_secrets: bool) -> Violation:
    if isinstance(error, Refusal):
        return error.violation()
    name = type(error).__name__
    if has_secrets:
        frames = "".join(traceback.format_tb(error.__traceback__)).rstrip()
        log.error("%s raised %s, whose text may hold a secret:\n%s", game, name, frames)
    else:
        log.error("%s failed", game, exc_info=error)
    return failed(error)


def failed(error: BaseException) -> Violation:
    text = f"{type(error).__name__}: {error}"[:500].encode(errors="replace").decode()
    return Violation(reason="RULES_FAILED", message=f"the game failed while judging this: {text}")
