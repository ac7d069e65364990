"""Runs a Swiss tournament. Its only state is its labelled matches, so it may be run again."""

import argparse
import hashlib
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field

import teban
from teban.gateway.v1.match_pb2 import CreateMatchRequest, ListMatchesRequest, Match


@dataclass(eq=False)
class Entrant:
    name: str
    bot_level: int = 0
    points: float = 0
    first_moves: int = 0
    had_bye: bool = False
    opponents: list["Entrant"] = field(default_factory=list)

    def seat(self) -> teban.Seat:
        return teban.Seat(player_id="" if self.bot_level else self.name, bot_level=self.bot_level)

    def buchholz(self) -> float:
        return sum(opponent.points for opponent in self.opponents)


Pair = tuple[Entrant, Entrant]
# Backtracking can take years. This counts tries and not time, so that a rerun finds the same.
MAX_TRIES = 100_000


def pair_off(ranked: list[Entrant], tries: Iterator[int]) -> list[Pair] | None:
    """Each gets the best opponent that they have not met, and that leaves the rest a pairing."""
    if not ranked:
        return []
    best, *rest = ranked
    for other in rest:
        if other not in best.opponents:
            if next(tries, None) is None:
                return None
            pairs = pair_off([entrant for entrant in rest if entrant is not other], tries)
            if pairs is not None:
                pair = (other, best) if other.first_moves < best.first_moves else (best, other)
                return [pair, *pairs]
    return None


def pair_round(entrants: list[Entrant]) -> tuple[list[Pair], Entrant | None] | None:
    """The pairs and the bye. They follow from the results alone, so a rerun finds the same."""
    ranked = sorted(entrants, key=lambda entrant: -entrant.points)
    byes = [entrant for entrant in reversed(ranked) if not entrant.had_bye]
    for bye in byes if len(ranked) % 2 else [None]:
        playing = [entrant for entrant in ranked if entrant is not bye]
        if pairs := pair_off(playing, iter(range(MAX_TRIES))):
            return pairs, bye
    return None


def record(pair: Pair, winners: list[int], reason: str) -> None:
    pair[0].first_moves += 1
    for seat, entrant in enumerate(pair):
        entrant.opponents.append(pair[1 - seat])
        if winners:
            entrant.points += (seat in winners) / len(winners)
        elif reason != "ABORTED":
            entrant.points += 0.5


class Tournament:
    def __init__(self, client: teban.Client, terms: CreateMatchRequest) -> None:
        """`terms` holds what all its matches share."""
        self.client, self.terms, self.name = client, terms, terms.labels["tournament"]
        self.stored = {(m.labels["round"], m.labels["table"]): m for m in self.list_matches()}
        if any(match.labels["terms"] != terms.labels["terms"] for match in self.stored.values()):
            sys.exit(f"{self.name} began with other entrants or terms; give those, or a new name")

    def list_matches(self) -> list[Match]:
        # Any player may put this label on a match of their own, so the creator counts too.
        request = ListMatchesRequest(
            labels={"tournament": self.name}, creator=self.client.player_id
        )
        matches: list[Match] = []
        while True:
            page = self.client.list_matches(request)
            matches += page.matches
            request.page_token = page.next_page_token
            if not request.page_token:
                return matches

    def match_id(self, number: int, table: int, pair: Pair) -> str:
        if stored := self.stored.get((str(number), str(table))):
            return stored.match_id
        # If another run creates it first, the same request id gets that run's match.
        request = CreateMatchRequest(
            request_id=digest(self.name, number, table),
            seats=[entrant.seat() for entrant in pair],
            labels={"round": str(number), "table": str(table)},
        )
        request.labels.update(first=pair[0].name, second=pair[1].name)
        request.MergeFrom(self.terms)
        return self.client.create_match(request).match.match_id

    def play_round(self, number: int, pairs: list[Pair]) -> None:
        ids = [self.match_id(number, table, pair) for table, pair in enumerate(pairs, 1)]
        for (first, second), match_id in zip(pairs, ids, strict=True):
            print(f"round {number}: {first.name} against {second.name} in {match_id}", flush=True)
        for pair, match_id in zip(pairs, ids, strict=True):
            *_, last = self.client.watch_match(match_id=match_id)
            record(pair, list(last.match_ended.outcome.winners), last.match_ended.outcome.reason)

    def run(self, entrants: list[Entrant], rounds: int) -> None:
        for number in range(1, rounds + 1):
            if not (paired := pair_round(entrants)):
                print(f"round {number}: found no pairing without a repeat, so the tournament ends")
                return
            pairs, bye = paired
            if bye:
                bye.points, bye.had_bye = bye.points + 1, True
                print(f"round {number}: {bye.name} has a bye", flush=True)
            self.play_round(number, pairs)


def print_standings(entrants: list[Entrant]) -> None:
    width = max(len("entrant"), *(len(entrant.name) for entrant in entrants))
    print(f"\nrank  {'entrant':{width}}  points  Buchholz")
    ranked = sorted(entrants, key=lambda entrant: (-entrant.points, -entrant.buchholz()))
    for rank, entrant in enumerate(ranked, 1):
        print(f"{rank:4}  {entrant.name:{width}}  {entrant.points:6.1f}  {entrant.buchholz():8.1f}")


def terms_of(client: teban.Client, args: argparse.Namespace) -> CreateMatchRequest:
    terms = CreateMatchRequest(game=args.game, variant=args.variant, allow_takebacks=False)
    if not args.variant:
        games = [game for game in client.list_games().games if game.id == args.game]
        for_two = (v.id for game in games for v in game.variants if len(v.seats) == 2)
        terms.variant = next(for_two, "")
    # An entrant who stays away loses on time, so that every round ends.
    terms.time_control.main.FromSeconds(round(args.minutes * 60))
    entrants = [(entrant.name, entrant.bot_level) for entrant in args.entrants]
    terms.labels["tournament"] = args.name
    terms.labels["terms"] = digest(args.game, terms.variant, args.minutes, entrants)
    return terms


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def entrant(text: str) -> Entrant:
    bot = re.fullmatch("(.+)=([1-9][0-9]?)", text)
    return Entrant(bot[1], int(bot[2])) if bot else Entrant(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="the tournament's name, which labels its matches")
    parser.add_argument(
        "entrants", nargs="+", type=entrant, help="player ids, or NAME=LEVEL for a bot, best first"
    )
    parser.add_argument("--game", default="blokus")
    parser.add_argument("--variant", help="by default, the game's first with two seats")
    parser.add_argument("--rounds", type=int, help="by default, enough to leave one unbeaten")
    parser.add_argument("--minutes", type=float, default=10.0, help="each seat's time")
    args = parser.parse_args()
    if not 2 <= len(args.entrants) == len({entrant.name for entrant in args.entrants}):
        parser.error("give at least two entrants, each with a name of its own")
    if not (token := os.environ.get("TEBAN_TOKEN")):
        parser.error("set TEBAN_TOKEN to a token with the scope `host`")
    try:
        with teban.Client(os.environ.get("TEBAN_URL", "localhost:7700"), token) as client:
            tournament = Tournament(client, terms_of(client, args))
            tournament.run(args.entrants, args.rounds or (len(args.entrants) - 1).bit_length())
    except teban.Error as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    print_standings(args.entrants)


if __name__ == "__main__":
    main()
