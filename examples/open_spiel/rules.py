"""OpenSpiel's games as one teban rules service: python rules.py [ADDRESS [GAME...]]"""

import json
import sys
from bisect import bisect_right
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any

import grpc
import grpc_tools.protoc  # noqa: F401  (It lets Python import .proto files from sys.path.)
import pyspiel

sys.path.append(str(Path(__file__).resolve().parents[2] / "proto"))

from teban.game.v1 import game_pb2 as teban
from teban.rules.v1 import rules_pb2 as pb
from teban.rules.v1 import rules_pb2_grpc as service

VERSION = "2.0.2"
TYPE = pyspiel.GameType
# Outcomes of unequal probability share out a uniform number below this. A seed is one too.
RESOLUTION = 1 << 30
# These games draw their own numbers, from a parameter that teban's first draw supplies.
SEEDS = {
    "deep_sea": "seed",
    "negotiation": "rng_seed",
    "stones_and_gems": "rng_seed",
    "tarok": "rng_seed",
}
# README.md says why some are left out.
GAMES = {
    f"spiel_{kind.short_name}": kind
    for kind in pyspiel.registered_games()
    if kind.default_loadable
    and kind.short_name not in ("bridge_uncontested_bidding", "crossword")
    and kind.dynamics != TYPE.Dynamics.MEAN_FIELD
}


@lru_cache(maxsize=256)
def load(name: str, seed: int | None = None) -> Any:
    return pyspiel.load_game(name, {} if seed is None else {SEEDS[name]: seed})


def is_open(kind: Any) -> bool:
    """Whether everyone may see the whole state. A seed would tell the future, so it is secret."""
    return (
        kind.short_name not in SEEDS and kind.information != TYPE.Information.IMPERFECT_INFORMATION
    )


def traits(kind: Any) -> teban.Traits:
    secrets = not is_open(kind) or kind.dynamics == TYPE.Dynamics.SIMULTANEOUS
    chance = kind.short_name in SEEDS or kind.chance_mode != TYPE.ChanceMode.DETERMINISTIC
    return teban.Traits(chance=chance, secrets=secrets, reveal_at_end=secrets)


class Table:
    """An OpenSpiel state, with the sealed choices of a simultaneous move and any withdrawal."""

    def __init__(self, point: pb.Point) -> None:
        self.kind = GAMES[point.game]
        self.is_open = is_open(self.kind)
        saved = json.loads(point.state.data or "[null, [], {}, null]")
        self.seed, moves, self.chosen, self.leaver = saved
        self.begin()
        for move in moves:
            self.advance(move)
        for step in point.steps:
            self.apply(step)

    def begin(self) -> None:
        # A game that draws its own numbers keeps its generator, so it cannot be shared.
        loader = load if self.seed is None else load.__wrapped__
        self.state = loader(self.kind.short_name, self.seed).new_initial_state()
        self.seats = range(self.state.num_players())
        self.moves: list[int | list[int]] = []

    def advance(self, move: int | list[int]) -> None:
        if self.kind.short_name == "morpion_solitaire":
            self.state.legal_actions()  # It finds a move in the list that it made last.
        (self.state.apply_actions if isinstance(move, list) else self.state.apply_action)(move)
        self.moves.append(move)

    def save(self) -> pb.State:
        saved = [self.seed, self.moves, self.chosen, self.leaver]
        return pb.State(data=json.dumps(saved).encode(), revision=VERSION)

    def is_over(self) -> bool:
        return self.leaver is not None or self.state.is_terminal()

    def bounds(self) -> list[int]:
        if self.is_over():
            return []
        if self.kind.short_name in SEEDS and self.seed is None:
            return [RESOLUTION]
        odds = (
            [odds for _, odds in self.state.chance_outcomes()]
            if self.state.is_chance_node()
            else []
        )
        return [len(odds) if len(set(odds)) == 1 else RESOLUTION] if odds else []

    def to_move(self) -> list[int]:
        if self.is_over() or self.bounds():
            return []
        if not self.state.is_simultaneous_node():
            return [self.state.current_player()]
        waiting = (seat for seat in self.seats if str(seat) not in self.chosen)
        return [seat for seat in waiting if self.state.legal_actions(seat)]

    def legal(self, seat: int) -> dict[str, int]:
        """Each action's text and number. The number is added to a name that is not unique."""
        actions: dict[str, int] = {}
        for action in self.state.legal_actions(seat) if seat in self.to_move() else []:
            name = " ".join(self.state.action_to_string(seat, action).split())
            actions[name if name and name not in actions else f"{name}#{action}"] = action
        return actions

    def apply(self, step: teban.Step) -> str:
        """Returns what everyone may be told, if the game hides nothing but simultaneous moves."""
        if step.HasField("withdrawal"):
            self.leaver = step.seat
            return ""
        if step.HasField("chance"):
            return self.draw(step.chance.values[0])
        action = self.legal(step.seat)[step.action.text]
        if not self.state.is_simultaneous_node():
            self.advance(action)
            return step.action.text
        self.chosen[str(step.seat)] = [action, step.action.text]
        if self.to_move():
            return ""
        chosen, self.chosen = [self.chosen.get(str(seat), [0, "-"]) for seat in self.seats], {}
        self.advance([action for action, _ in chosen])
        return " | ".join(text for _, text in chosen)

    def draw(self, value: int) -> str:
        if self.kind.short_name in SEEDS and self.seed is None:
            self.seed = value
            self.begin()
            return ""
        outcomes = self.state.chance_outcomes()
        if self.bounds() == [RESOLUTION]:
            limits = list(accumulate(odds for _, odds in outcomes))
            value = bisect_right(limits, value / RESOLUTION * limits[-1])
        name: str = self.state.action_to_string(pyspiel.PlayerId.CHANCE, outcomes[value][0])
        self.advance(outcomes[value][0])
        return name

    def seen_by(self, seat: int | None) -> str:
        """OpenSpiel's names of actions often hold secrets, so a seat gets only its observation."""
        if self.is_open:
            return str(self.state)
        if seat is None or not self.moves and self.seed is None:
            return ""
        if self.kind.provides_observation_string:
            return str(self.state.observation_string(seat))
        return str(self.state.information_state_string(seat))

    def rule(self, step: teban.Step) -> pb.Ruling:
        hidden_from = [] if self.is_open else self.seats
        before = [self.seen_by(seat) for seat in hidden_from]
        told = self.apply(step)
        ruling = pb.Ruling(text=step.action.text, standing=self.standing())
        ruling.public_text = told if self.is_open else ""
        for seat in hidden_from:
            if (seen := self.seen_by(seat)) != before[seat]:
                ruling.notes.add(seats=[seat]).detail["observation"] = seen
        return ruling

    def refusal(self, step: teban.Step) -> teban.Violation | None:
        if self.is_over():
            return teban.Violation(reason="GAME_OVER", message="the game is over")
        if not step.HasField("action") or step.action.text in self.legal(step.seat):
            return None
        if step.seat not in self.to_move():
            return teban.Violation(reason="NOT_YOUR_TURN", message="another seat is to move")
        return teban.Violation(reason="ILLEGAL_ACTION", message="that is not a legal action")

    def standing(self) -> pb.Standing:
        position = f"{self.state}\n{self.seed} {sorted(self.chosen.items())} {self.leaver}"
        standing = pb.Standing(
            position=position, seats_to_move=self.to_move(), chance=self.bounds()
        )
        if self.leaver is not None:
            # OpenSpiel cannot play on without a seat.
            winners = [seat for seat in self.seats if seat != self.leaver]
            standing.outcome.CopyFrom(teban.Outcome(reason="WITHDRAWAL", winners=winners))
        elif self.is_over():
            standing.scores[:] = scores = self.state.returns()
            is_won = max(scores) > min(scores) or max(scores) > 0
            winners = [seat for seat in self.seats if is_won and scores[seat] == max(scores)]
            standing.outcome.CopyFrom(teban.Outcome(reason="FINISHED", winners=winners))
        return standing


class Rules(service.RulesServiceServicer):
    table = Table

    def __init__(self, ids: list[str]) -> None:
        self.listing = pb.ListGamesResponse()
        for game_id in ids:
            kind = GAMES[game_id]
            game = self.listing.games.add(id=game_id, title=kind.long_name, rules_version=VERSION)
            seats = [f"player {seat}" for seat in range(load(kind.short_name).num_players())]
            game.variants.add(id="default", title="Default", seats=seats, traits=traits(kind))

    def ListGames(self, request: pb.ListGamesRequest, context: Any) -> pb.ListGamesResponse:
        return self.listing

    def Start(self, request: pb.StartRequest, context: Any) -> pb.StartResponse:
        given, answer = request.setup, pb.StartResponse()
        if request.max_format < 2 and traits(GAMES[request.game]) != teban.Traits():
            answer.violation.reason = "GATEWAY_TOO_OLD"
            answer.violation.message = "this game needs a gateway that knows chance and secrets"
        elif given.variant not in ("", "default") or given.start_position or given.options.fields:
            answer.violation.reason = "INVALID_OPTION"
            answer.violation.message = "this game has one variant, one start and no options"
        else:
            answer.setup.variant, answer.rules_version = "default", VERSION
            answer.standing.CopyFrom(self.table(pb.Point(game=request.game)).standing())
        return answer

    def Judge(self, request: pb.JudgeRequest, context: Any) -> pb.JudgeResponse:
        return pb.JudgeResponse(verdicts=map(self.judge, request.cases))

    def judge(self, case: pb.Case) -> pb.Verdict:
        if violation := unknown_state(case.point):
            return pb.Verdict(violation=violation)
        table, rulings = self.table(case.point), list[pb.Ruling]()
        for step in case.steps:
            if violation := table.refusal(step):
                return pb.Verdict(rulings=rulings, violation=violation)
            rulings.append(table.rule(step))
        return pb.Verdict(rulings=rulings, state=table.save())

    def Rebuild(self, request: pb.RebuildRequest, context: Any) -> pb.RebuildResponse:
        if violation := unknown_state(request.point):
            return pb.RebuildResponse(violation=violation)
        return pb.RebuildResponse(state=self.table(request.point).save())

    def ListLegalActions(
        self, request: pb.ListLegalActionsRequest, context: Any
    ) -> pb.ListLegalActionsResponse:
        if violation := unknown_state(request.point):
            return pb.ListLegalActionsResponse(violation=violation)
        table = self.table(request.point)
        seats = [request.seat] if request.HasField("seat") else table.to_move()[:1]
        actions = [teban.Action(text=text) for seat in seats for text in table.legal(seat)]
        return pb.ListLegalActionsResponse(actions=actions)

    def View(self, request: pb.ViewRequest, context: Any) -> pb.ViewResponse:
        if violation := unknown_state(request.point):
            return pb.ViewResponse(violation=violation)
        table = self.table(request.point)
        seen = table.seen_by(request.viewer if request.HasField("viewer") else None)
        position = teban.Position(text=seen, diagram=seen)
        return pb.ViewResponse(position=position, standing=table.standing())


def unknown_state(point: pb.Point) -> teban.Violation | None:
    if point.HasField("state") and point.state.revision != VERSION:
        return teban.Violation(reason="UNKNOWN_STATE", message="send the whole line")
    return None


def serve(rules: Rules, address: str) -> None:
    server = grpc.server(ThreadPoolExecutor(4), options=[("grpc.max_receive_message_length", -1)])
    service.add_RulesServiceServicer_to_server(rules, server)
    port = server.add_insecure_port(address)
    server.start()
    print(f"serving {len(rules.listing.games)} games on port {port}", flush=True)
    server.wait_for_termination()


if __name__ == "__main__":
    if unknown := set(sys.argv[2:]) - GAMES.keys():
        sys.exit(f"there is no game {min(unknown)}; an id is like spiel_kuhn_poker")
    # The calls for record files are optional.
    served = Rules(sys.argv[2:] or sorted(GAMES))  # type: ignore[abstract]
    serve(served, sys.argv[1] if sys.argv[1:] else "127.0.0.1:7801")
