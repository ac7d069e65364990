"""Whole games through the gateway, each seat with its own token."""

import json
import random
import subprocess
from pathlib import Path

import pyspiel
import pytest
import rules
import teban
from google.protobuf.json_format import ParseDict
from teban.log.v1.event_pb2 import Event

# Plain, with chance, with unequal odds, with secrets, with both, simultaneous, and self-seeded.
SAMPLE = "tic_tac_toe pig 2048 dark_hex hearts hanabi goofspiel matrix_rps negotiation tarok"


def pytest_generate_tests(metafunc):
    if "game" in metafunc.fixturenames:
        sample = [f"spiel_{name}" for name in SAMPLE.split()]
        wants_all = metafunc.config.getoption("--all-games")
        metafunc.parametrize("game", sorted(rules.GAMES) if wants_all else sample)


@pytest.fixture(scope="module")
def services(serve):
    return serve(), serve("spiel_pig")


@pytest.fixture(scope="module")
def gateway(up, services):
    return up(*services)


def test_all_but_six_of_the_games_are_listed(gateway):
    games = gateway.call(gateway.token("reader"), "ListGames")["games"]
    known = {kind.short_name for kind in pyspiel.registered_games() if kind.default_loadable}
    missing = known - {game["id"].removeprefix("spiel_") for game in games}
    assert len(known) == 113
    assert {name.split("_")[0] for name in missing} == {"bridge", "crossword", "mfg"}
    assert len(missing) == 6


def test_only_the_games_with_perfect_information_have_bots_that_search(gateway):
    games = gateway.call(gateway.token("reader"), "ListGames")["games"]
    levels = {game["id"]: game["abilities"]["bot_levels"] for game in games}
    for game, kind in rules.GAMES.items():
        is_perfect = kind.information == rules.TYPE.Information.PERFECT_INFORMATION
        assert levels[game] == (5 if is_perfect and kind.short_name not in rules.SEEDS else 1), game


def test_a_bot_takes_a_win():
    match = teban.Playtest(rules.game_class("spiel_tic_tac_toe"))
    for action in "x(0,0)", "o(1,0)", "x(0,1)", "o(1,1)":
        match.act(action)
    assert match.choose(3) == "x(0,2)"


def test_a_bot_searches_simultaneous_moves_without_seeing_the_other_choice():
    def choice_after(other):
        match = teban.Playtest(rules.game_class("spiel_oshi_zumo"))
        match.act(match.legal(0)[other], 0)
        return match.choose(2, 1)

    assert choice_after(1) == choice_after(30)


def test_a_game_is_played_to_its_end_and_verifies(gateway, game):
    count = rules.load(rules.GAMES[game].short_name).num_players()
    players = [f"{game}-{seat}" for seat in range(count)]
    tokens, rng = [gateway.token(player) for player in players], random.Random(game)
    seats = [{"player_id": player} for player in players]
    host = gateway.token("host", "host")
    last = gateway.call(host, "CreateMatch", game=game, seats=seats)["match"]
    match = {"match_id": last["match_id"]}
    while last["seats_to_move"]:
        token = tokens[rng.choice(last["seats_to_move"])]
        action = rng.choice(gateway.call(token, "ListLegalActions", **match)["actions"])
        guard = {"turn_version": last["version"], "entropy": str(rng.random())}
        last = gateway.call(token, "SubmitAction", **match, **guard, action=action)["events"][-1]
    assert last["match_ended"]["outcome"]["reason"] == "FINISHED"
    job = gateway.token("job", "feed")
    [verified] = gateway.call(job, "VerifyMatches", match_ids=[match["match_id"]])["matches"]
    assert verified == {**match, "events": last["version"], "removed": False}
    if rules.game_class(game).chance:
        public = gateway.teban("match", "verify", match["match_id"], "--as=anyone", "--json")
        assert public.returncode == 0 and not json.loads(public.stdout)["judged"], public.stderr
        check_draws_as_the_manual_says(gateway, match)


def check_draws_as_the_manual_says(gateway, match):
    manual, code = Path(__file__).parents[2] / "docs/chance-and-secrets.md", {}
    exec(manual.read_text().split("```python")[1].split("```")[0], code)  # noqa: S102
    [watch] = [method for method in gateway.methods if method.name == "WatchMatch"]
    answers = gateway.messages(gateway.token("anyone"), watch, match)
    events = [ParseDict(event, Event()) for answer in answers for event in answer["events"]]
    seed = events[-1].match_ended.seed
    code["check"](match["match_id"], seed, events[1:])
    if any(max(event.chance_drawn.bounds, default=0) == rules.SEED_COUNT for event in events):
        with pytest.raises(AssertionError):
            code["check"](match["match_id"], bytes(32), events[1:])


def check(*arguments):
    command = ["teban", "rules", "check", "--json", "--games=2", "--max-moves=20", *arguments]
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


@pytest.mark.parametrize("name", ["pig", "leduc_poker", "goofspiel"])
def test_rules_check_finds_no_fault(services, name):
    report = check(services[0], f"--game=spiel_{name}")
    assert (report["faults"], report["warnings"]) == ([], [])
    assert report["variants"][0]["draws"] > 0
    assert (report["variants"][0]["twins"] > 0) == (name != "pig")


def test_a_clash_of_ids_is_reported_with_both_services(gateway, services):
    [clash] = check(*services, "--game=spiel_nim")["faults"]
    gateway.call(gateway.token("reader"), "ListGames")
    [line] = [line for line in gateway.log().splitlines() if "is hidden" in line]
    assert clash["reason"] == "ID_CLASH"
    for report in clash["message"], line:
        assert all(word in report for word in (*services, "spiel_pig")), report


@pytest.mark.parametrize("command", ["playouts", "analyze"])
def test_a_listed_game_is_not_said_to_be_unknown(gateway, command):
    refusal = gateway.teban(command, "spiel_nim").stderr
    assert "NOT_SEARCHABLE" in refusal and "spiel_nim" in refusal, refusal
