#!/usr/bin/env python3
"""Optimises each of simaple's jobs, and has simaple score the plan and two priority policies.

It fails if a plan is not playable, or if simaple gives it another total. With `--nodes` it checks
only that. Otherwise it also fails if a job gains under 20 % on simaple's policy, or if the median
job gains under 3 % on the "fair" policy: simaple's, with corrected names and the plan's skills.
"""

import argparse
import json
import math
import os
import re
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

# In per cent.
MIN_GAIN = 20
MIN_MEDIAN_FAIR_GAIN = 3


def output(*command: object) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(words)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


class Job:
    def __init__(self, name: str, args: argparse.Namespace, folder: Path) -> None:
        self.name, self.args, self.folder = name, args, folder
        self.plan = folder / f"{name}.simaple"

    def teban(self, command: str, *flags: object) -> dict[str, Any]:
        fight = ("--fight-ms", self.args.fight_ms)
        printed = output(self.args.teban, "--json", "skills", command, self.name, *fight, *flags)
        return dict(json.loads(printed))

    def oracle(self, command: str, *words: object) -> str:
        python, script = self.args.simaple / "bin/python", self.args.vectors / "skills/oracle.py"
        return output(python, "-B", script, command, self.name, *words)

    def score(self, plan: Path) -> float:
        return float(json.loads(self.oracle("run", plan, "--summary"))["total_damage"])

    def optimize(self) -> None:
        nodes = self.args.nodes
        budget = ("--nodes", nodes) if nodes else ("--seconds", self.args.seconds)
        self.found = self.teban("optimize", *budget, "--with-items", "--out", self.plan)
        self.teban("run", self.plan, "--playable")

    def checked_total(self, plan: Path, claimed: float) -> float:
        total = self.score(plan)
        if not math.isclose(total, claimed, rel_tol=1e-9):
            sys.exit(f"{plan.name}: teban gives {claimed}, and simaple {total}")
        return total

    def total(self) -> float:
        return self.checked_total(self.plan, self.found["total_damage"])

    def baseline(self) -> float:
        plan = self.folder / f"{self.name}.baseline.simaple"
        plan.write_text(self.oracle("priority-plan", self.args.fight_ms), "utf-8")
        return self.checked_total(plan, self.found["baseline_damage"])

    def fair_lists(self) -> list[list[str]]:
        """simaple's corrected list, with the plan's other skills inserted at each position."""
        kit = json.loads((self.args.vectors / f"skills/kits/{self.name}.json").read_bytes())
        params = {
            skill["name"]: skill["params"]
            for skill in kit["components"]
            if "use" in skill["reducers"]
        }
        by_letters = {name.replace(" ", "").removesuffix("VI"): name for name in params}
        corrected = (
            name if name in params else by_letters.get(name.replace(" ", ""))
            for name in kit["priority"]
        )
        listed = [name for name in dict.fromkeys(corrected) if name]
        used = dict.fromkeys(re.findall(r'^CAST "(.*)"', self.found["plan"], re.MULTILINE))
        added = [name for name in params if name in used and name not in listed]
        timed = ("cooldown_duration", "lasting_duration")
        fillers = [name for name in added if not any(params[name].get(key) for key in timed)]
        added = [name for name in added if name not in fillers]
        return [
            base[:index] + added + base[index:] + fillers
            for base in (listed, [name for name in listed if name in used])
            for index in range(len(base) + 1)
        ]

    def fair(self) -> float:
        """The best of those lists."""
        changes, plan = (self.folder / f"{self.name}.fair.{ext}" for ext in ("kit", "simaple"))

        def run(skills: list[str]) -> float:
            names = ", ".join(f'"{name}"' for name in skills)
            changes.write_text(f"priority {{ {names} }}\n", "utf-8")
            return float(self.teban("run", "--with", changes, "--out", plan)["total_damage"])

        return self.checked_total(plan, run(max(self.fair_lists(), key=run)))

    def gains(self) -> tuple[float, float]:
        total = self.total()
        return (total / self.baseline() - 1) * 100, (total / self.fair() - 1) * 100


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    target = Path(os.environ.get("CARGO_TARGET_DIR", "target"))
    parser.add_argument("--teban", type=Path, default=target / "debug/teban")
    for name, meaning in [("vectors", "the conformance data"), ("simaple", "simaple's venv")]:
        given = os.environ.get(f"TEBAN_{name.upper()}")
        parser.add_argument(f"--{name}", type=Path, default=given, required=not given, help=meaning)
    parser.add_argument("--fight-ms", type=int, default=360_000)
    parser.add_argument("--seconds", type=float, default=30, help="the search time for each job")
    parser.add_argument("--nodes", type=int, help="search this many, and check only totals")
    return parser.parse_args()


def main() -> None:
    args = arguments()
    names = sorted(path.stem for path in args.vectors.glob("skills/kits/*.json"))
    if not names:
        sys.exit(f"{args.vectors} has no skills/kits")
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [Job(name, args, Path(folder)) for name in names]
        for job in jobs:
            job.optimize()
            print(f"{job.name}: {job.found['nodes']} fights tried", file=sys.stderr)
        if args.nodes:
            print(f"simaple agrees on {len(list(pool.map(Job.total, jobs)))} playable plans")
            return
        gains, fair_gains = zip(*pool.map(Job.gains, jobs), strict=True)

    print(f"{'job':12}{'over the policy':>18}{'with the same skills':>23}")
    for name, gain, fair_gain in zip(names, gains, fair_gains, strict=True):
        print(f"{name:12}{gain:+16.1f} %{fair_gain:+21.1f} %")
    median = statistics.median(fair_gains)
    print(f"{'median':12}{statistics.median(gains):+16.1f} %{median:+21.1f} %")
    if min(gains) < MIN_GAIN or median < MIN_MEDIAN_FAIR_GAIN:
        sys.exit(f"short of {MIN_GAIN} % for each job, or a median of {MIN_MEDIAN_FAIR_GAIN} %")


if __name__ == "__main__":
    main()
