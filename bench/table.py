"""Times teban beside its peers, then runs the growth trial. It fails if a goal is missed."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from contests import CONTESTS, Row
from machine import Machine, report

PARTS = [*CONTESTS, "growth"]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    for name in ("programs", "peers", "vectors"):
        parser.add_argument(f"--{name}", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--only", action="append", choices=PARTS, help="may be repeated")
    parser.add_argument("--rounds", type=positive, default=3, help="the median counts")
    parser.add_argument("--seconds", type=positive, default=10, help="for each run of a server")
    return parser.parse_args()


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("expected 1 or more")
    return int(text)


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def print_row(rounds: Sequence[Row]) -> bool:
    """Prints the medians of a row's rounds, and tells whether it meets its goal."""
    work, beside, _, _, goal, less_is_better = rounds[0]
    ours, theirs = median(row.ours for row in rounds), median(row.theirs for row in rounds)
    ratio = median(row.ours / row.theirs for row in rounds)
    is_met = goal is None or (ratio < goal if less_is_better else ratio >= goal)
    stated = "" if goal is None else f"{'under ' * less_is_better}{figure(goal)}"
    cells = [work, beside, *map(figure, (ours, theirs, ratio)), stated + ", missed" * (not is_met)]
    print(f"| {' | '.join(cells)} |", flush=True)
    return is_met


def main() -> None:
    args = arguments()
    machine, parts = Machine(args), args.only or PARTS
    goals_met: list[bool] = []
    print("| Work | Beside | teban | The other | Ratio | Goal |\n|---|---|---|---|---|---|")
    for contest in (CONTESTS[name] for name in parts if name in CONTESTS):
        rounds = [list(contest(machine)) for _ in range(args.rounds)]
        goals_met += map(print_row, zip(*rounds, strict=True))
    if "growth" in parts:
        trial = (machine.programs / "teban-trials", "growth", "--seconds", args.seconds)
        growth = report(*trial, check=False)
        print(f"\n{json.dumps(growth, indent=2)}")
        goals_met.append(growth["passed"])
    if not all(goals_met):
        sys.exit("a goal was missed")


if __name__ == "__main__":
    main()
