"""The handlers of RulesService."""

import os
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from teban.engine.bots import Bot
from teban.engine.failures import FAILURES, violation_of
from teban.engine.judge import may_act, require_seat, rule, started
from teban.engine.rules import Catalog
from teban.engine.standing import standing_of
from teban.engine.states import States
from teban.engine.values import Refusal
from teban.engine.views import view_of
from teban.engine.workers import Workers
from teban.game.v1.game_pb2 import Action, Violation
from teban.rules.v1 import rules_pb2 as pb

R = TypeVar("R")
FORMAT_WITH_TRAITS = 2
# Each holds a thread. Any more play at random, so that a thread is always left for `Judge`.
MAX_WAITING_BOTS = 192
# A search stops this early, so that its answer arrives in time.
SEARCH_SHARE, MAX_SEARCH_SECONDS = 0.9, 600
# An answer that is this many seconds late is still better than a random one.
MAX_LATENESS = 0.1


class Service:
    def __init__(self, catalog: Catalog, workers: int = 0) -> None:
        """With no workers, or no `fork`, bots think in the handler's thread."""
        self.catalog, self.states = catalog, States(catalog)
        self.listing = pb.ListGamesResponse(games=[r.listing for r in catalog.current.values()])
        self.bot_places = threading.Semaphore(MAX_WAITING_BOTS)
        has_bots = any(rules.listing.abilities.bot_levels for rules in catalog.versions.values())
        can_fork = workers and has_bots and hasattr(os, "fork")
        self.workers = Workers(self.think_in_worker, workers) if can_fork else None

    def ListGames(self, request: pb.ListGamesRequest, context: Any) -> pb.ListGamesResponse:
        return self.listing

    def Start(self, request: pb.StartRequest, context: Any) -> pb.StartResponse:
        def start() -> pb.StartResponse:
            rules = self.catalog.find(request.game)
            setup = rules.setup(request.setup)
            if setup.variant.HasField("traits") and request.max_format < FORMAT_WITH_TRAITS:
                message = f"{request.game} needs a gateway that knows chance and secrets"
                raise Refusal("GATEWAY_TOO_OLD", f"{message}; upgrade teban")
            table = started(setup)
            return pb.StartResponse(
                setup=setup.message(),
                standing=standing_of(table),
                state=self.states.save(table),
                rules_version=rules.game.version,
            )

        return self.contain(request.game, start, pb.StartResponse)

    def Judge(self, request: pb.JudgeRequest, context: Any) -> pb.JudgeResponse:
        return pb.JudgeResponse(verdicts=[self.verdict(case, context) for case in request.cases])

    def verdict(self, case: pb.Case, context: Any) -> pb.Verdict:
        rulings: list[pb.Ruling] = []

        def judge() -> pb.Verdict:
            table = self.states.table_at(case.point)
            for step in case.steps:
                if context and not context.is_active():
                    raise Refusal("RULES_FAILED", "the caller has gone")
                rulings.append(rule(table, step, case.ignore_turn))
            return pb.Verdict(state=None if case.ignore_turn else self.states.save(table))

        verdict = self.contain(case.point.game, judge, pb.Verdict)
        verdict.rulings.extend(rulings)
        return verdict

    def Rebuild(self, request: pb.RebuildRequest, context: Any) -> pb.RebuildResponse:
        def rebuild() -> pb.RebuildResponse:
            return pb.RebuildResponse(state=self.states.save(self.states.table_at(request.point)))

        return self.contain(request.point.game, rebuild, pb.RebuildResponse)

    def ListLegalActions(
        self, request: pb.ListLegalActionsRequest, context: Any
    ) -> pb.ListLegalActionsResponse:
        def list_actions() -> pb.ListLegalActionsResponse:
            table = self.states.table_at(request.point)
            seat = request.seat if request.HasField("seat") else (table.to_move() or [0])[0]
            require_seat(table.setup, seat)
            if not may_act(table, seat, request.ignore_turn):
                return pb.ListLegalActionsResponse()
            return pb.ListLegalActionsResponse(
                actions=[Action(text=text) for text in table.legal(seat)],
                default_action=table.default_action(seat) or "",
            )

        return self.contain(request.point.game, list_actions, pb.ListLegalActionsResponse)

    def View(self, request: pb.ViewRequest, context: Any) -> pb.ViewResponse:
        def view() -> pb.ViewResponse:
            table = self.states.table_at(request.point)
            require_seat(table.setup, request.viewer)
            position, standing = view_of(
                table, request.viewer if request.HasField("viewer") else None
            )
            return pb.ViewResponse(position=position, standing=standing)

        return self.contain(request.point.game, view, pb.ViewResponse)

    def ChooseAction(
        self, request: pb.ChooseActionRequest, context: Any
    ) -> pb.ChooseActionResponse:
        arrival = time.monotonic()
        allowed = min(request.time.seconds + request.time.nanos / 1e9, MAX_SEARCH_SECONDS)
        deadline = arrival + SEARCH_SHARE * allowed

        def choose() -> pb.ChooseActionResponse:
            bot = Bot.asked(self.states, request)
            if allowed > 0 and bot.must_think() and self.bot_places.acquire(blocking=False):
                try:
                    if not self.workers:
                        return pb.ChooseActionResponse(action=bot.choose(deadline))
                    job = request.SerializeToString()
                    if answer := self.workers.run(job, deadline, arrival + allowed + MAX_LATENESS):
                        return pb.ChooseActionResponse.FromString(answer)
                finally:
                    self.bot_places.release()
            return pb.ChooseActionResponse(action=bot.guess())

        return self.contain(request.point.game, choose, pb.ChooseActionResponse)

    def think_in_worker(self, job: bytes, deadline: float) -> bytes:
        request = pb.ChooseActionRequest.FromString(job)

        def think() -> pb.ChooseActionResponse:
            return pb.ChooseActionResponse(action=Bot.asked(self.states, request).choose(deadline))

        return self.contain(request.point.game, think, pb.ChooseActionResponse).SerializeToString()

    def contain(self, game: str, work: Callable[[], R], response: Callable[..., R]) -> R:
        """The work's response, or one that holds only a violation."""
        try:
            return work()
        except FAILURES as error:
            return response(violation=self.violation(game, error))

    def violation(self, game: str, error: BaseException) -> Violation:
        versions = (rules for key, rules in self.catalog.versions.items() if key[0] == game)
        return violation_of(error, game, any(rules.has_secrets for rules in versions))

    def close(self) -> None:
        if self.workers:
            self.workers.close()
