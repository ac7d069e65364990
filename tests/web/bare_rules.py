"""Connect Four on the bare contract, with no SDK, no states, no bot and no board."""

import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import grpc
from teban.game.v1.game_pb2 import Action, Game, Outcome, Position, Setup, Step, Variant, Violation
from teban.rules.v1 import rules_pb2 as pb
from teban.rules.v1 import rules_pb2_grpc as service

WIDTH, HEIGHT, DISCS = 7, 6, "XO"
VARIANT = Variant(id="standard", title="7 by 6", seats=list(DISCS))
GAME = Game(id="connect_four", title="Connect Four", rules_version="1", variants=[VARIANT])


class Board:
    def __init__(self, point: pb.Point) -> None:
        self.columns = {str(number + 1): "" for number in range(WIDTH)}
        self.mover = 0
        self.outcome: Outcome | None = None
        for step in point.steps:
            self.apply(step)

    def legal(self) -> list[str]:
        room = [name for name, discs in self.columns.items() if len(discs) < HEIGHT]
        return [] if self.outcome else room

    def refusal(self, step: Step) -> Violation | None:
        if self.outcome:
            return Violation(reason="GAME_OVER", message="the game is over")
        if step.HasField("withdrawal") or step.action.text in self.legal():
            return None
        if step.action.text in self.columns:
            return Violation(reason="COLUMN_FULL", message=f"column {step.action.text} is full")
        return Violation(reason="MALFORMED_ACTION", message="a move is 1 to 7", malformed=True)

    def apply(self, step: Step) -> None:
        if step.HasField("withdrawal"):
            self.outcome = Outcome(reason="WITHDRAWAL", winners=[1 - step.seat])
            return
        self.columns[step.action.text] += DISCS[step.seat]
        self.mover = 1 - step.seat
        # In one string, with a gap after each column, every line is a slice with a fixed stride.
        cells = "".join(discs.ljust(HEIGHT + 1) for discs in self.columns.values())
        strides = (1, HEIGHT, HEIGHT + 1, HEIGHT + 2)
        if any(DISCS[step.seat] * 4 in cells[at::by] for by in strides for at in range(by)):
            self.outcome = Outcome(reason="FOUR_IN_A_ROW", winners=[step.seat])
        elif not self.legal():
            self.outcome = Outcome(reason="BOARD_FULL")

    def standing(self) -> pb.Standing:
        return pb.Standing(
            position="/".join(self.columns.values()),
            seats_to_move=[] if self.outcome else [self.mover],
            scores=[float(seat in (self.outcome or Outcome()).winners) for seat in (0, 1)],
            outcome=self.outcome,
        )

    def diagram(self) -> str:
        stacks = [name + discs.ljust(HEIGHT, ".") for name, discs in self.columns.items()]
        return "\n".join(reversed([" ".join(row) for row in zip(*stacks, strict=True)]))


def judge(case: pb.Case) -> pb.Verdict:
    board, verdict = Board(case.point), pb.Verdict()
    for step in case.steps:
        if violation := board.refusal(step):
            return pb.Verdict(rulings=verdict.rulings, violation=violation)
        if step.HasField("action") and step.seat != board.mover and not case.ignore_turn:
            error = Violation(reason="NOT_YOUR_TURN", message=f"{DISCS[board.mover]} is to move")
            return pb.Verdict(rulings=verdict.rulings, violation=error)
        board.apply(step)
        verdict.rulings.add(text=step.action.text, standing=board.standing())
    return verdict


class Rules(service.RulesServiceServicer):
    def ListGames(self, request: pb.ListGamesRequest, context: Any) -> pb.ListGamesResponse:
        return pb.ListGamesResponse(games=[GAME])

    def Start(self, request: pb.StartRequest, context: Any) -> pb.StartResponse:
        given = request.setup
        if given.variant not in ("", VARIANT.id) or given.start_position or given.options.fields:
            message = "connect_four has one variant, one start and no options"
            return pb.StartResponse(violation=Violation(reason="INVALID_OPTION", message=message))
        setup, standing = Setup(variant=VARIANT.id), Board(pb.Point()).standing()
        return pb.StartResponse(setup=setup, standing=standing, rules_version=GAME.rules_version)

    def Judge(self, request: pb.JudgeRequest, context: Any) -> pb.JudgeResponse:
        return pb.JudgeResponse(verdicts=map(judge, request.cases))

    def ListLegalActions(
        self, request: pb.ListLegalActionsRequest, context: Any
    ) -> pb.ListLegalActionsResponse:
        board = Board(request.point)
        waits = request.HasField("seat") and request.seat != board.mover and not request.ignore_turn
        texts = [] if waits else board.legal()
        return pb.ListLegalActionsResponse(actions=[Action(text=text) for text in texts])

    def View(self, request: pb.ViewRequest, context: Any) -> pb.ViewResponse:
        board = Board(request.point)
        position = Position(text=board.standing().position, diagram=board.diagram())
        return pb.ViewResponse(position=position, standing=board.standing())


if __name__ == "__main__":
    server = grpc.server(ThreadPoolExecutor(4))
    service.add_RulesServiceServicer_to_server(Rules(), server)  # type: ignore[abstract]
    port = server.add_insecure_port(sys.argv[1] if sys.argv[1:] else "127.0.0.1:7801")
    server.start()
    print(f"serving on port {port}", flush=True)
    server.wait_for_termination()
