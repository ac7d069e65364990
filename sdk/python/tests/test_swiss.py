"""examples/swiss."""

import random
import re
import subprocess
import sys
from collections import Counter

import pytest
import swiss
import teban
from programs import ROOT, run

FOLDER = ROOT / "examples/swiss"


@pytest.mark.parametrize("count", [2, 5, 8, 33])
def test_no_pair_or_bye_is_repeated_and_leaders_meet(count):
    entrants, rng = [swiss.Entrant(str(name)) for name in range(count)], random.Random(count)
    for _ in range((count - 1).bit_length()):
        pairs, bye = swiss.pair_round(entrants)
        playing = [entrant for pair in pairs for entrant in pair]
        assert Counter(playing + [bye] * (count % 2)) == Counter(entrants)
        assert count != 8 or all(first.points == second.points for first, second in pairs)
        if bye:
            assert not bye.had_bye
            bye.had_bye = True
        for pair in pairs:
            assert pair[0] not in pair[1].opponents
            swiss.record(pair, [rng.randrange(2)], "WON")
    assert count != 2 or swiss.pair_round(entrants) is None


def test_the_readmes_run_goes_on_from_a_killed_one_and_doubles_no_match(shared_up):
    up, token = shared_up, shared_up.token("director", "host")
    [block] = re.findall(r"```sh\n(.*?)```", (FOLDER / "README.md").read_text(), re.DOTALL)
    commands = block.split("requirements.txt\n")[1].replace("localhost:7700", up.address)
    command = [sys.executable, *re.search("python (swiss.py.*)", commands)[1].split()]
    options = {"cwd": FOLDER, "env": up.env | {"TEBAN_TOKEN": token, "TEBAN_URL": up.address}}
    with teban.Client.guest(up.address) as stranger:
        labels = {"tournament": "spring", "round": "1", "table": "1"}
        stranger.create_match(game="shogi", seats=[{}, {}], labels=labels)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as first:
        next(line for line in first.stdout if line.startswith("round 2"))
        first.kill()

    output = run("bash", "-euc", commands, cwd=FOLDER, env=up.env)
    standings = re.findall(r"^ +\d  \w+ +([\d.]+)", output, re.MULTILINE)
    assert len(standings) == 5 and sum(map(float, standings)) == 9
    with teban.Client(up.address, token) as host:
        matches = host.list_matches(labels={"tournament": "spring"}, creator="director").matches
    assert len({frozenset((m.labels["first"], m.labels["second"])) for m in matches}) == 6
    assert len(matches) == 6 and all(match.outcome.reason for match in matches)
    other = subprocess.run([*command, "--minutes=5"], capture_output=True, check=False, **options)
    assert other.returncode == 1 and b"other entrants or terms" in other.stderr


def test_the_search_for_a_pairing_gives_up():
    """Only pairs within each of two odd groups are left, which backtracking is slow to find out."""
    entrants = [swiss.Entrant(str(name)) for name in range(42)]
    for index, entrant in enumerate(entrants):
        entrant.opponents = entrants[1 - index % 2 :: 2]
    assert swiss.pair_round(entrants) is None
