"""Whoever cannot tell two histories apart by the rules must get the same answers about both.

The test has no list of ways out. It makes every call that reflection lists, with every mix of the
values that it has for the request's fields.
"""

import itertools
import json
import re
import uuid
from contextlib import closing

import grpc
import pytest
import teban
import twins
from loaded import Leaky, loaded_service, script, variation

SAMPLE = ["kuhn_poker", "battleship", "goofspiel"]
GAMES = [*SAMPLE, "leduc_poker", "liars_dice", "hearts", "gin_rummy", "euchre", "hanabi"]
GAMES += ["first_sealed_auction"]
SCOPES = {"spectator": [], "feed": ["feed"], "host": ["host"], "secrets": ["feed", "secrets"]}
ENDINGS = ("AbortMatch", "Resign", "AdjudicateMatch")
# Times, places in the feed and the seed's hash differ between any two matches. A guest and a
# pseudonym are random.
INCIDENTAL = re.compile(
    "(.*_)?time|finished_before|cursor|positions|next_page_token|seed_hash|guest|pseudonym"
)
UUID = re.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
SECONDS = itertools.count(1)


def pytest_generate_tests(metafunc):
    if "game" in metafunc.fixturenames:
        metafunc.parametrize("game", GAMES if metafunc.config.getoption("--all-games") else SAMPLE)


@pytest.fixture(scope="module")
def address():
    with loaded_service([f"spiel_{game}" for game in GAMES]) as address:
        yield address


@pytest.fixture(scope="module")
def gateway(up, address):
    return up(address)


@pytest.fixture
def plant(monkeypatch):
    return lambda *leaks: monkeypatch.setattr(Leaky, "leaks", leaks)


class Trial:
    """One history as a match, with players of its own, and all that each viewer is told of it."""

    def __init__(self, gateway, game, seat, seats):
        self.gateway, self.game, self.seat = gateway, game, seat
        self.suffix = uuid.uuid4().hex
        self.players = [f"seat{seat}-{self.suffix}" for seat in range(seats)]
        self.tokens = {"opponent": gateway.token(self.players[seat])}
        for name, scopes in SCOPES.items():
            self.tokens[name] = gateway.token(f"{name}-{self.suffix}", *scopes)
        self.told = {viewer: [] for viewer in self.tokens}
        # A new player's stream begins at the end of the log, and the feed takes its cursor too.
        self.cursor = gateway.call(self.tokens["feed"], "WatchPlayer")["cursor"]

    def play(self, history):
        """The host moves for the other seats, so that its answers are compared too."""
        script.extend(choice for seat, choice in history if seat is None)
        seats = [{"player_id": player} for player in self.players]
        # With assistance, forks and simulations get as far as the guard on secrets.
        terms = {"game": self.game, "seats": seats, "allow_assistance": True}
        terms["labels"] = {"trial": self.suffix}
        self.id = self.call("opponent", "CreateMatch", **terms)["match"]["match_id"]
        for player in self.players[: self.seat] + self.players[self.seat + 1 :]:
            self.call("host", "JoinMatch", match_id=self.id, player_id=player)
        for number, (seat, text) in enumerate(step for step in history if step[0] is not None):
            move = {"seat": seat, "action": {"text": text}, "request_id": str(number)}
            for _ in "first", "repeat":
                viewer = "opponent" if seat == self.seat else "host"
                self.call(viewer, "SubmitAction", match_id=self.id, **move)
        assert not script

    def call(self, viewer, name, **request):
        answer = self.gateway.call(self.tokens[viewer], name, **request)
        self.told[viewer].append((name, self.plain(answer)))
        return answer

    def ask_everything(self, actions, refused_actions):
        """Asks in mid-game, then ends the match, asks again, and at last erases the opponent."""
        methods = [method for method in self.gateway.methods if not method.client_streaming]
        skipped = {method.name for method in self.gateway.methods} - {m.name for m in methods}
        assert skipped == {"ServerReflectionInfo"}
        endings = [method for method in methods if method.name in ENDINGS]
        erasure = [method for method in methods if method.name == "ErasePlayer"]
        others = [method for method in methods if method not in endings + erasure]
        for method in others + endings + others + erasure:
            version = self.gateway.call(self.tokens["feed"], "GetMatch", match_id=self.id)
            self.version = version["match"]["version"]
            texts = refused_actions if method.name == "SubmitAction" else actions
            for viewer, request in itertools.product(self.tokens, self.requests(method, texts)):
                # It only shows that the twins differ, and must not fork or create anything.
                if viewer != "secrets" or method.name.startswith(("Watch", "Read", "Get")):
                    answer = self.plain([request, self.ask(viewer, method, request)])
                    self.told[viewer].append((method.name, answer))

    def requests(self, method, actions):
        versions = [None, 1, self.version // 2 + 1, self.version - 1]
        values = {
            "match_id": [self.id],
            "match_ids": [[self.id]],
            "subject": [{"match_id": self.id}],
            "game": [self.game],
            "seat": [None, self.seat, (self.seat + 1) % len(self.players)],
            "version": versions,
            "to_version": versions,
            "action": [{"text": text} for text in actions],
            "ignore_turn": [False, True],
            "include_detail": [True],
            "player_id": [self.players[self.seat]],
            "my_turn": [False, True],
            "max_format": [2],
            "budget": [{"nodes": 1}],
            "cursor": [self.cursor if method.name != "WatchMatch" else ""],
        }
        if method.name == "ExpireMatches":
            values |= {"age": ["0s"], "labels": [{"trial": self.suffix}], "dry_run": [True]}
        if method.name == "ExportPlayer":
            # The twins differ in the secrets of the other seats.
            values["player_id"] = self.players
        names = [name for name in values if name in method.input_type.fields_by_name]
        mixes = itertools.product(*(values[name] for name in names))
        return [dict(zip(names, mix, strict=True)) for mix in mixes]

    def ask(self, viewer, method, request):
        """Joins a stream's events, which may be split anywhere, and takes an erasure to its end."""
        if method.name == "FindMatch":
            # No two seeks have the same clock, or whether they met would be a matter of timing.
            request = {**request, "time_control": {"main": f"{next(SECONDS)}s"}}
        try:
            with closing(self.gateway.messages(self.tokens[viewer], method, request)) as messages:
                answer = next(messages)
                while method.server_streaming and not self.is_complete(answer):
                    answer["events"] += next(messages)["events"]
            while method.name == "ErasePlayer" and not answer["done"]:
                repeat = {**request, "pseudonym": answer["pseudonym"]}
                answer = self.gateway.call(self.tokens[viewer], method.name, **repeat)
            return answer
        except grpc.RpcError as error:
            details = dict(error.trailing_metadata()).get("grpc-status-details-bin")
            return [error.code().name, error.details(), repr(details)]

    def is_complete(self, answer):
        events = [event.get("event", event) for event in answer.get("events", [])]
        versions = [event["version"] for event in events if event["match_id"] == self.id]
        return "events" not in answer or self.version in versions

    def plain(self, answer):
        def strip(value):
            if isinstance(value, dict):
                return {k: strip(v) for k, v in value.items() if not INCIDENTAL.fullmatch(k)}
            return [strip(item) for item in value] if isinstance(value, list) else value

        return UUID.sub("ID", json.dumps(strip(answer), sort_keys=True)).replace(self.suffix, "")


def differences(gateway, name):
    """The calls through which each viewer can tell two twins of a game apart."""
    game = f"spiel_{name}"
    *histories, seat = twins.find(game, seed=1)
    tables = [twins.replay(game, history, seat)[0] for history in histories]
    # The other seats' own actions, in either twin, are the likeliest to be answered differently.
    legal = {text for table in tables for mover in table.to_move() for text in table.legal(mover)}
    tried = {text for mover, text in set(histories[0]) ^ set(histories[1]) if mover is not None}
    refused = [*sorted(tried - legal), "nonsense", "crash"]
    trials = []
    for history in histories:
        trials.append(trial := Trial(gateway, game, seat, len(tables[0].seats)))
        trial.play(history)
        trial.ask_everything([min(legal), *refused], refused)
    pairs = {viewer: zip(*(t.told[viewer] for t in trials), strict=True) for viewer in trial.told}
    return {viewer: {a[0]: (a, b) for a, b in both if a != b} for viewer, both in pairs.items()}


def test_no_call_tells_twins_apart(gateway, game):
    found = differences(gateway, game)
    assert {"WatchMatch", "ReadFeed", "GetMatch"} <= found.pop("secrets").keys()
    assert found == {"opponent": {}, "spectator": {}, "feed": {}, "host": {}}
    log = gateway.log()
    assert "SubmitAction" in log and "for the seat only" not in log and "for nobody" not in log


def test_a_players_export_shows_a_host_only_what_a_spectator_sees(gateway):
    history, _, seat = twins.find("spiel_kuhn_poker", seed=1)
    trial = Trial(gateway, "spiel_kuhn_poker", seat, 2)
    trial.play(history)
    trial.call("opponent", "Resign", match_id=trial.id)
    trial.tokens["both"] = gateway.token("both", "host", "secrets")

    def exported(viewer):
        answer = gateway.call(trial.tokens[viewer], "ExportPlayer", player_id=trial.players[seat])
        [match] = answer["matches"]
        return match["events"], match["secrets_withheld"]

    def watched(viewer):
        [watch] = [method for method in gateway.methods if method.name == "WatchMatch"]
        pages = gateway.messages(trial.tokens[viewer], watch, {"match_id": trial.id})
        return [event for page in pages for event in page["events"]]

    assert watched("spectator") != watched("opponent")
    assert exported("host") == (watched("spectator"), True)
    assert exported("both") == (watched("opponent"), False)


def test_a_planted_leak_tells_them_apart(gateway, plant):
    plant("text", "view")
    for calls in differences(gateway, "kuhn_poker").values():
        assert {"WatchMatch", "GetMatch"} <= calls.keys()


@pytest.mark.parametrize(
    ("leak", "name"),
    [
        ("text", "leduc_poker"),
        ("text", "goofspiel"),
        ("view", "leduc_poker"),
        ("scores", "euchre"),
        ("notes", "leduc_poker"),
        ("refusal", "leduc_poker"),
    ],
)
def test_rules_check_finds_a_planted_leak(plant, leak, name):
    plant(leak)
    with pytest.raises(teban.CheckFailed) as failure:
        teban.check(variation(Leaky, f"spiel_{name}"), max_moves=6)
    assert [fault["reason"] for fault in failure.value.faults] == ["LEAK"]
