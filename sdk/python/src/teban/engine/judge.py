"""Judges new steps, and carries out stored ones."""

from collections.abc import Iterable

from teban.engine.dealer import fits, wrong_draw
from teban.engine.rules import Setup
from teban.engine.shapes import optional_text, wrong_shape
from teban.engine.standing import standing_of
from teban.engine.table import Move, Table
from teban.engine.values import Refusal
from teban.game.v1.game_pb2 import Step
from teban.rules.v1.rules_pb2 import Ruling

LISTED_IN_A_REFUSAL = 10


def started(setup: Setup) -> Table:
    table = Table(setup)
    table.run(Move("start"), [])
    return table


def follow(table: Table, steps: Iterable[Step], move: Move | None) -> None:
    """Each move is run once, with all its draws, and on a copy only if more may be due."""
    draws: list[list[int]] = []
    for step in steps:
        if step.HasField("chance"):
            if move is None:
                if not table.pending:
                    raise wrong_draw()
                move, draws = table.pending.move, table.pending.draws.copy()
            draws.append(list(step.chance.values))
            continue
        if move:
            table.run(move, draws, may_wait=step.HasField("withdrawal"))
        move, draws = move_of(table, step), []
        require_no_draw_due(table, move)
    if move:
        table.run(move, draws)


def rule(table: Table, step: Step, ignore_turn: bool = False) -> Ruling:
    """Carries out a step, or raises the `Refusal`."""
    if table.is_over():
        raise Refusal("GAME_OVER", "the game is over")
    text, draws = "", []
    if step.HasField("chance"):
        if not table.pending or not fits(step.chance.values, table.pending.bounds):
            raise Refusal("INVALID_CHANCE", "that is not the draw that is due", malformed=True)
        move, draws = table.pending.move, [*table.pending.draws, list(step.chance.values)]
    else:
        move = move_of(table, step)
        require_no_draw_due(table, move)
        if move.seat in table.withdrawn:
            raise Refusal("ALREADY_WITHDRAWN", f"{name_of(table, move.seat)} has withdrawn")
    if step.HasField("action"):
        if not may_act(table, move.seat, ignore_turn):
            raise Refusal("NOT_YOUR_TURN", f"{name_of(table, move.seat)} is not to move")
        text = legal_form(table, move.seat, move.action)
        if ignore_turn:
            return Ruling(text=text)
        move = move._replace(action=text)
    report = table.run(move, draws, is_told=True)
    assert report
    # Without secrets, an action is its own public text.
    is_shown = bool(text) and not table.setup.has_secrets
    return Ruling(
        text=text,
        effects=report.effects(),
        standing=standing_of(table),
        public_text="" if is_shown else report.public_text(),
        notes=report.notes(),
    )


def may_act(table: Table, seat: int, ignore_turn: bool) -> bool:
    """With `ignore_turn` it may give the seat the turn, so the table must not be kept."""
    to_move = table.to_move()
    if seat in to_move:
        return True
    if not (ignore_turn and to_move) or table.setup.has_secrets or seat in table.withdrawn:
        return False
    table.game.turn = [*to_move, seat] if isinstance(table.game.turn, list) else seat
    return True


def legal_form(table: Table, seat: int, typed: str) -> str:
    legal = table.actions(seat)
    if typed in legal:
        return typed
    if not typed.strip():
        raise Refusal("MALFORMED_ACTION", "an action of this game needs its text")
    text = table.rules.canonical(table.game, seat, typed.strip())
    text = optional_text(text, "what `canonical` returns") or typed.strip()
    if text in legal:
        return text
    legal, folded = table.legal(seat), text.casefold()
    if len(alike := {action for action in legal if action.casefold() == folded}) == 1:
        return alike.pop()
    examples = ", ".join(legal[:LISTED_IN_A_REFUSAL] + ["..."] * (len(legal) > LISTED_IN_A_REFUSAL))
    refusal = table.rules.refusal(table.game, seat, text)
    if refusal is not None and not isinstance(refusal, Refusal):
        raise wrong_shape("what `refusal` returns", "a teban.Refusal or None", refusal)
    raise refusal or Refusal("ILLEGAL_ACTION", f"{text[:100]!r} is not legal now; try {examples}")


def move_of(table: Table, step: Step) -> Move:
    require_seat(table.setup, step.seat)
    if step.HasField("action"):
        return Move("action", step.seat, step.action.text)
    if step.HasField("withdrawal"):
        return Move("withdrawal", step.seat)
    raise Refusal("MALFORMED_ACTION", "this game has only actions, withdrawals and draws")


def require_seat(setup: Setup, seat: int) -> None:
    if seat not in setup.seats:
        message = f"there is no seat {seat}; the last is {setup.seats[-1]}"
        raise Refusal("INVALID_SEAT", message, malformed=True)


def require_no_draw_due(table: Table, move: Move) -> None:
    """A withdrawal that leaves only one seat needs no draw."""
    is_last = move.kind == "withdrawal" and len(table.setup.seats) - len(table.withdrawn) <= 2
    if table.pending and not is_last:
        raise Refusal("NOT_YOUR_TURN", "a draw is due first")


def name_of(table: Table, seat: int) -> str:
    return table.setup.variant.seats[seat]
