"""examples/connect_four. Its pinned answers are those of the example before it had an SDK."""

import hashlib
import json
import runpy
import sys
from pathlib import Path

import teban
from google.protobuf.json_format import MessageToDict
from programs import ROOT, run, serving
from teban.rules.v1 import rules_pb2 as pb

EXAMPLE = ROOT / "examples/connect_four/rules.py"
PINNED = json.loads(Path(__file__).with_name("connect_four.json").read_text())


def answer(rules, line):
    """A line has a column for each move, and `w` or `W` where seat 0 or 1 withdraws."""
    steps = [
        {"seat": "wW".index(c), "withdrawal": {}}
        if c in "wW"
        else {"seat": n % 2, "action": {"text": c}}
        for n, c in enumerate(line)
    ]
    point = {"game": "connect_four", "setup": {"variant": "standard"}, "rules_version": "1"}
    [verdict] = rules.Judge(pb.JudgeRequest(cases=[{"point": point, "steps": steps}])).verdicts
    rulings = [MessageToDict(ruling) for ruling in verdict.rulings]
    return {
        "last": rulings[-1]["standing"],
        "refusal": [verdict.violation.reason, verdict.violation.malformed],
        "digest": hashlib.sha256(json.dumps(rulings, sort_keys=True).encode()).hexdigest()[:16],
    }


def test_matches_that_are_already_stored_are_judged_as_they_were():
    with serving(EXAMPLE, "127.0.0.1:0") as service:
        assert {line: answer(service.rules, line) for line in PINNED} == PINNED
        [game] = service.rules.ListGames(pb.ListGamesRequest()).games
        [variant] = game.variants
    assert (game.id, game.rules_version, variant.id) == ("connect_four", "1", "standard")
    assert variant.seats == ["X", "O"] and not variant.HasField("traits")


def test_it_has_a_board_in_at_most_60_lines():
    match = teban.Playtest(runpy.run_path(EXAMPLE)["ConnectFour"])
    match.act("2")
    [grid] = match.view().board.sections
    assert (grid.columns, grid.items[36].text, grid.items[1].actions) == (7, "X", ["2"])
    assert len(EXAMPLE.read_text().splitlines()) <= 60


def test_level_3_beats_level_1():
    assert "won 4," in run(sys.executable, ROOT / "sdk/python/measure/strength.py", "--games=4")
