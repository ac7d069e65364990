"""Plays seeded games of Connect Four between two levels of bot, with the seats alternating."""

import argparse
import runpy
from collections import Counter
from pathlib import Path

import teban

EXAMPLE = Path(__file__).parents[3] / "examples/connect_four/rules.py"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--levels", type=int, nargs=2, default=[3, 1])
    args = parser.parse_args()
    game, results = runpy.run_path(str(EXAMPLE))["ConnectFour"], Counter[str]()
    for seed in range(args.games):
        match, seat = teban.Playtest(game, seed=seed), seed % 2
        while not (outcome := match.outcome):
            match.act(match.choose(args.levels[match.to_move != [seat]]))
        results["won" if seat in outcome.winners else "lost" if outcome.winners else "drew"] += 1
    counts = f"won {results['won']}, drew {results['drew']} and lost {results['lost']}"
    print(f"level {args.levels[0]} {counts} against level {args.levels[1]}")


if __name__ == "__main__":
    main()
