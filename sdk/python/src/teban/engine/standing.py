"""What a table shows: its outcome, scores, position and views."""

import math
from collections.abc import Sequence

from teban.engine.plain import in_order, json_text, to_struct
from teban.engine.table import Table
from teban.engine.values import Outcome, View
from teban.game.v1 import game_pb2 as pb
from teban.rules.v1.rules_pb2 import Standing


def result_of(table: Table) -> tuple[Outcome | None, list[float]]:
    """The outcome, in which no seat that withdrew wins, and the scores."""
    seats = table.setup.seats
    stayers = [seat for seat in seats if seat not in table.withdrawn]
    outcome = Outcome(stayers, "WITHDRAWAL") if table.is_abandoned() else table.own_outcome()
    scores = outcome.scores if outcome else None
    if scores is None and table.has_started:
        scores = table.rules.scores(table.game)
    scores = None if scores is None else checked_scores(table, scores)
    winners: list[int] = []
    if outcome:
        if not hasattr(outcome.winners, "__iter__") or set(outcome.winners) - set(seats):
            raise ValueError(f"an outcome's winners must be a list of seats: {outcome.winners!r}")
        winners = [seat for seat in stayers if seat in outcome.winners]
        if outcome.winners and not winners and scores:
            best = max(scores[seat] for seat in stayers)
            winners = [seat for seat in stayers if scores[seat] == best]
    scores = [float(seat in winners) for seat in seats] if scores is None else scores
    return outcome and Outcome(winners, outcome.reason, scores), scores


def checked_scores(table: Table, scores: Sequence[float]) -> list[float]:
    if len(scores) not in (0, len(table.setup.seats)) or not all(map(math.isfinite, scores)):
        raise ValueError("scores must be a finite number for each seat")
    return [float(score) for score in scores]


def standing_of(table: Table) -> Standing:
    outcome, scores = result_of(table)
    standing = Standing(position=position_of(table), scores=scores)
    if outcome:
        standing.outcome.CopyFrom(pb.Outcome(reason=outcome.reason, winners=outcome.winners))
    elif table.pending:
        standing.chance.extend(table.pending.bounds)
    else:
        standing.seats_to_move.extend(table.turn())
    return standing


def position_of(table: Table) -> str:
    """That of the last whole state."""
    if not table.has_started:
        return ""
    if (text := table.rules.position(table.game)) is not None:
        return text
    try:
        return json_text({"state": table.rules.save_state(table.game), "turn": table.game.turn})
    except (TypeError, RecursionError) as error:
        advice = "define `position`, or `save_state` and `load_state`"
        raise TypeError(f"{table.rules.__name__}'s state is not data ({error}); {advice}") from None


def view_of(table: Table, viewer: int | None) -> tuple[pb.Position, Standing]:
    shown = table.rules.view(table.game, viewer) if table.has_started else View()
    if not isinstance(shown, View):
        shown = View([shown] if isinstance(shown, pb.Section) else shown)
    has_secrets, standing = table.setup.has_secrets, standing_of(table)
    text = shown.text
    if text is None:
        text = "" if has_secrets else position_of(table)
    sections = in_order(shown.sections)
    position = pb.Position(
        text=text,
        diagram=shown.diagram or ("" if sections else text),
        detail=None if shown.detail is None else to_struct(shown.detail, "a view's detail"),
        board=pb.Board(sections=sections) if sections else None,
    )
    if has_secrets and not standing.HasField("outcome"):
        standing.scores[:] = [] if shown.scores is None else checked_scores(table, shown.scores)
    return position, standing
