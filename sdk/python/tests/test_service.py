"""The contract's corners, which `teban rules check` does not reach."""

import json
import random
from collections import Counter, defaultdict, deque, namedtuple
from fractions import Fraction

import pytest
import teban
from teban.engine.rules import Catalog
from teban.engine.service import Service
from teban.engine.states import checksum
from teban.rules.v1 import rules_pb2 as pb

from games import Auction, Card, Guess, Pig, Suit, Words

Square = namedtuple("Square", "x y")


def service(*games, earlier=()):
    return Service(Catalog(games, earlier))


def act(seat, text):
    return {"seat": seat, "action": {"text": text}}


def draw(*values):
    return {"chance": {"values": values}}


def judge(service, *steps, ignore_turn=False, **point):
    case = {"point": {"game": "words"} | point, "steps": steps, "ignore_turn": ignore_turn}
    return service.Judge(pb.JudgeRequest(cases=[case]), None).verdicts[0]


@pytest.mark.parametrize("has_secrets", [False, True])
def test_an_exception_fails_only_its_case_and_logs_no_secret(caplog, has_secrets):
    class Buggy(Words):
        secrets = has_secrets

        def apply(self, seat, action):
            assert action != "b", "ACE".lower() * 2

    lines = [act(0, "a"), act(1, "b")], [act(0, "a")]
    request = pb.JudgeRequest(cases=[{"point": {"game": "words"}, "steps": s} for s in lines])
    failed, fine = service(Buggy).Judge(request, None).verdicts
    assert (failed.violation.reason, len(failed.rulings)) == ("RULES_FAILED", 1)
    assert "aceace" in failed.violation.message and not fine.HasField("violation")
    assert "in apply" in caplog.text and ("aceace" in caplog.text) != has_secrets


def test_a_stored_step_is_not_judged():
    assert judge(service(Words), act(0, "b"), steps=[act(0, "a"), act(0, "c"), act(1, "d")]).rulings


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ([act(7, "roll")], "INVALID_SEAT"),
        ([act(1, "roll")], "NOT_YOUR_TURN"),
        ([act(0, "")], "MALFORMED_ACTION"),
        ([{"set_position": "x"}], "MALFORMED_ACTION"),
        ([draw(1)], "INVALID_CHANCE"),
        ([act(0, "roll"), draw(6)], "INVALID_CHANCE"),
        ([act(0, "roll"), act(0, "roll")], "NOT_YOUR_TURN"),
    ],
)
def test_a_step_that_is_not_due_is_refused(steps, reason):
    assert judge(service(Pig), *steps, game="pig").violation.reason == reason


def test_stored_draws_that_were_not_asked_for_are_an_invalid_line():
    for steps in [draw(1)], [act(0, "hold"), draw(1)], [act(0, "roll"), draw(1, 2)]:
        assert judge(service(Pig), game="pig", steps=steps).violation.reason == "INVALID_LINE"


def test_the_refusal_of_a_stored_step_tells_no_secret():
    class Stricter(Auction):
        def apply(self, seat, action):
            raise teban.Refusal("TOO_HIGH", f"{action} is too high")

    refusal = judge(service(Stricter), game="auction", steps=[act(0, "3")]).violation
    assert refusal.reason == "INVALID_LINE" and "3" not in refusal.message


def test_the_turn_is_ignored_only_without_secrets():
    assert judge(service(Words), act(1, "A"), ignore_turn=True).rulings[0].text == "a"
    hidden = judge(
        service(Guess), act(1, "HEARTS"), ignore_turn=True, game="guess", steps=[draw(0)] * 2
    )
    assert hidden.violation.reason == "NOT_YOUR_TURN"


def test_a_long_stored_line_applies_each_action_once_and_copies_once():
    calls = Counter()

    class Counted(Pig):
        def apply(self, seat, action):
            calls["apply"] += 1
            return super().apply(seat, action)

        def copy_state(self, other):
            calls["copy"] += 1
            super().copy_state(other)

    assert judge(service(Counted), game="pig", steps=[act(0, "roll"), draw(3)] * 2500).state.data
    assert calls == {"apply": 2500, "copy": 1}


def test_a_state_and_a_copy_keep_their_types_their_order_and_what_they_share():
    shared = [1]
    values = {
        "keys": {(1, 2): "t", 3: "i", Suit.SPADES: Card(Suit.HEARTS, 1), "z": None, "a": 1.0},
        "containers": [
            frozenset("a"),
            b"\0",
            deque([1], 3),
            Counter("aa"),
            defaultdict(list, a=[]),
        ],
        "others": [Square(1, 2), Fraction(1, 3), 2**70, "\ud800", teban.Outcome([1])],
        "shared": [shared, {"again": shared}],
    }

    class Rich(Words):
        def start(self):
            super().start()
            self.values = values

        def position(self):
            return ""

    rules = service(Rich)
    table = rules.states.table_at(pb.Point(game="words", state=judge(rules).state))
    loaded, copied = table.game.values, table.copy_of(table.game).values
    for kept in loaded, copied:
        assert repr(kept) == repr(values)
        assert kept["shared"][0] is kept["shared"][1]["again"]
    assert copied["shared"][0] is not loaded["shared"][0]


def test_an_unreadable_state_is_unknown_and_names_no_foreign_class():
    rules = service(Words)
    state = judge(rules).state
    forged = json.dumps(["standard", {}, [], None, ["list", 0, ["object", "subprocess.Popen"]]])
    texts = [b"[]", b"[" * 100_000, forged.encode()]
    for data in (
        b"",
        state.data[:-1],
        state.data.replace(b'"a"', b'"q"'),
        *(checksum(t) + t for t in texts),
    ):
        point = {"data": data, "revision": state.revision}
        assert judge(rules, state=point).violation.reason == "UNKNOWN_STATE"


def test_a_foreign_object_costs_only_the_state(caplog):
    class Foreign(Words):
        def start(self):
            super().start()
            self.thing = random.Random(1)

    assert "define `position`" in judge(service(Foreign), act(0, "a")).violation.message
    Foreign.position = lambda self: "".join(sorted(self.left))
    verdict = judge(service(Foreign), act(0, "a"))
    assert verdict.rulings and not verdict.HasField("state") and "save_state" in caplog.text


def test_a_match_is_judged_by_the_version_that_it_began_under():
    class Second(Words):
        version = "2"

        def legal(self, seat):
            return ["b"]

    rules = service(Second, earlier=[Words])
    assert rules.Start(pb.StartRequest(game="words"), None).rules_version == "2"
    old = judge(rules, act(0, "a"), rules_version="1")
    assert old.rulings and not judge(rules, act(0, "a"), rules_version="2").rulings
    assert judge(rules, state=old.state, rules_version="2").violation.reason == "UNKNOWN_STATE"
    with pytest.raises(ValueError, match="earlier"):
        service(Second, Words)


def test_an_old_gateway_gets_no_game_with_traits():
    start = service(Pig).Start(pb.StartRequest(game="pig", max_format=1), None)
    assert start.violation.reason == "GATEWAY_TOO_OLD"


def test_a_view_with_secrets_has_no_position_or_scores_of_its_own():
    request = pb.ViewRequest(point={"game": "guess", "steps": [draw(0)] * 2})
    view = service(Guess).View(request, None)
    assert (view.position.text, view.position.diagram, view.standing.scores) == ("", "", [])


def test_bots_are_listed_unless_they_could_only_guess():
    listed = service(Pig, Guess, Auction).listing.games
    assert [game.abilities.bot_levels for game in listed] == [5, 5, 0]
