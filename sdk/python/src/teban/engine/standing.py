"""What a table shows: its outcome, scores and position."""

from teban.engine.plain import json_text
from teban.engine.shapes import optional_text, read_scores, read_seats, wrong_shape
from teban.engine.table import Table
from teban.engine.values import Outcome
from teban.game.v1 import game_pb2 as pb
from teban.rules.v1.rules_pb2 import Standing


def result_of(table: Table) -> tuple[Outcome | None, list[float]]:
    """The outcome, in which no seat that withdrew wins, and the scores."""
    seats = table.setup.seats
    stayers = [seat for seat in seats if seat not in table.withdrawn]
    outcome = Outcome(stayers, "WITHDRAWAL") if table.is_abandoned() else table.own_outcome()
    scores = scores_of(table, outcome)
    winners: list[int] = []
    if outcome:
        if not isinstance(outcome.reason, str):
            raise wrong_shape("an outcome's reason", 'a string, like "CHECKMATE"', outcome.reason)
        named = read_seats(outcome.winners, "an outcome's winners", seats)
        winners = [seat for seat in stayers if seat in named]
        if named and not winners:
            ranks = scores or [0.0] * len(seats)
            best = max(ranks[seat] for seat in stayers)
            winners = [seat for seat in stayers if ranks[seat] == best]
    scores = [float(seat in winners) for seat in seats] if scores is None else scores
    return outcome and Outcome(winners, outcome.reason, scores), scores


def scores_of(table: Table, outcome: Outcome | None) -> list[float] | None:
    if outcome and outcome.scores is not None:
        return read_scores(outcome.scores, "an outcome's scores", table.setup.seats)
    if table.has_started and (scores := table.rules.scores(table.game)) is not None:
        return read_scores(scores, "what `scores` returns", table.setup.seats)
    return None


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
    text = optional_text(table.rules.position(table.game), "what `position` returns")
    if text is not None:
        return text
    try:
        return json_text({"state": table.rules.save_state(table.game), "turn": table.game.turn})
    except (TypeError, RecursionError) as error:
        advice = "define `position`, or `save_state` and `load_state`"
        raise TypeError(f"{table.rules.__name__}'s state is not data ({error}); {advice}") from None
