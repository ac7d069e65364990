"""What an author's methods and calls mean."""

import itertools
from collections import Counter

import pytest
import teban
from teban.engine.draws import Choice, Shuffle

from games import THREE, Auction, Card, Guess, Pig, Suit, Words


def refused(act, *args):
    with pytest.raises(teban.Refusal) as raised:
        act(*args)
    return raised.value.reason


@pytest.mark.parametrize("game", [Pig, Auction, Guess, Words])
def test_a_game_passes_the_check(game):
    report = teban.check(game, games=3, max_moves=12)
    assert all(variant["moves"] for variant in report["variants"])
    assert all(bool(variant["twins"]) == game.secrets for variant in report["variants"])
    assert report["warnings"] == []


def test_the_check_gives_the_moves_and_the_authors_traceback():
    class Buggy(Words):
        def outcome(self):
            return None if 1 / (len(self.left) - 5) else teban.Outcome()

    with pytest.raises(teban.CheckFailed, match=r"(?s)after: \w, \w\n.*1 / \(len") as raised:
        teban.check(Buggy)
    assert isinstance(raised.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize("method", ["view", "policy"])
def test_the_check_tries_the_seats_views_and_the_bot(method):
    def fail(_, seat, *level):
        return [] if seat is None else {}["missing"]

    buggy = type("Buggy", (Words,), {method: classmethod(fail)})
    with pytest.raises(teban.CheckFailed, match="KeyError: 'missing'"):
        teban.check(buggy, games=1)


def test_the_check_finds_a_view_that_shows_another_seats_card():
    class Leaky(Guess):
        def view(self, seat):
            return teban.View(text=str(self.cards), detail=super().view(seat).detail)

    with pytest.raises(teban.CheckFailed, match="LEAK"):
        teban.check(Leaky)


def test_the_check_says_where_it_looks_for_the_program(monkeypatch):
    monkeypatch.setenv("TEBAN_BIN", "/no/teban")
    with pytest.raises(FileNotFoundError, match="/no/teban.*TEBAN_BIN"):
        teban.check(Pig)


def test_a_draw_is_a_step_of_its_own_with_a_public_text():
    match = teban.Playtest(Pig)
    action, draw = match.act(" ROLL ", draws=[5])
    assert (action.text, action.standing.chance, action.standing.seats_to_move) == ("roll", [6], [])
    assert (draw.public_text, draw.effects["face"], match.game.at_stake) == ("rolled 5", 5, 5)
    assert match.to_move == [0]


def test_each_draw_tells_only_what_came_after_it():
    match = teban.Playtest(Guess, draws=[Card(Suit.SPADES, 2), Card(Suit.HEARTS, 1)])
    told = [(r.public_text, [note.seats for note in r.notes]) for r in match.rulings]
    assert told == [("dealt to a", [[0]]), ("dealt to b", [[1]])]
    assert match.view(0).detail["card"]["suit"] == "SPADES"
    assert "SPADES" not in str(match.view(1)) + str(match.view())


def test_a_shuffle_of_more_than_one_draws_bounds_takes_several():
    class Big(Words):
        chance = True

        def start(self):
            super().start()
            self.deck = list(range(1500))
            self.shuffle(self.deck)

    match = teban.Playtest(Big, draws=[[1499, 7]])
    assert len(match.rulings) == 2 and match.game.deck[:3] == [1499, 7, 0]


def test_every_order_and_weight_has_its_share_of_the_values():
    shuffle, choice = Shuffle(list("abcd")), Choice(list("abc"), [3, 0, 1])
    orders = {"".join(shuffle.result(v)) for v in itertools.product(*map(range, shuffle.bounds))}
    assert len(orders) == 24
    assert Counter(choice.result([value]) for value in range(*choice.bounds)) == {"a": 3, "c": 1}
    assert list(Choice(list("ab"), [0.25, 0.75]).limits) == [1 << 28, 1 << 30]


@pytest.mark.parametrize(("trait", "call"), [("chance", ("roll", 6)), ("secrets", ("tell", 0, {}))])
def test_a_call_without_its_trait_says_what_to_declare(trait, call):
    class Undeclared(Words):
        def apply(self, seat, action):
            getattr(self, call[0])(*call[1:])

    with pytest.raises(TypeError, match=f"declare `{trait} = True`"):
        teban.Playtest(Undeclared).act("a")


def test_simultaneous_moves_are_hidden_until_the_last():
    match = teban.Playtest(Auction)
    assert match.act("2", 1)[0].public_text == "" and match.to_move == [0, 2]
    assert refused(match.act, "3", 1) == "NOT_YOUR_TURN"
    match.act("1", 2)
    assert match.withdraw(0)[0].public_text == "[(1, 2), (2, 1)]"
    assert match.to_move == [1, 2]
    match.withdraw(1)
    assert match.outcome == teban.Outcome([2], "WITHDRAWAL", [0, 1, 0])


def test_a_leavers_turns_are_played_within_the_step_before():
    match = teban.Playtest(Pig, "three")
    match.withdraw(1)
    rulings = match.act("hold", draws=[4, 1])
    assert [r.standing.seats_to_move for r in rulings] == [[], [], [2]]
    assert rulings[0].effects["banked"] == 0
    assert rulings[2].effects["played_for_withdrawn"][0]["effects"]["face"] == 1
    assert refused(match.act, "roll", 1) == "ALREADY_WITHDRAWN"


def test_a_leaver_who_would_win_yields_to_the_best_score():
    class Holding(Pig):
        def default_action(self, seat):
            return "hold"

    match = teban.Playtest(Holding, "three")
    match.game.banked, match.game.at_stake = [11, 2, 3], 5
    match.withdraw(0)
    assert match.outcome == teban.Outcome([2], "GOAL", [16, 2, 3])


def test_a_leaver_who_never_ends_its_turn_is_an_error_and_no_hang():
    class Endless(Words):
        variants = (THREE,)

        def apply(self, seat, action):
            self.turn = seat

    with pytest.raises(RuntimeError, match="default_action"):
        teban.Playtest(Endless).withdraw(0)


def test_a_leaver_who_draws_without_end_gets_the_same_advice():
    with pytest.raises(RuntimeError, match="256 draws.*default_action"):
        teban.Playtest(Pig, "three").withdraw(0, draws=[2] * 256)


def test_without_scores_the_rest_share_a_leavers_win():
    class Race(Words):
        variants = (THREE,)

        def outcome(self):
            return None if "a" in self.left else teban.Outcome([0])

    match = teban.Playtest(Race)
    match.withdraw(0)
    assert match.outcome.winners == [1, 2]


def test_a_leavers_announcement_names_it_until_it_draws():
    class Loud(Words):
        variants, chance, secrets = (THREE,), True, True

        def apply(self, seat, action):
            self.announce(action)
            if seat == 1:
                self.announce(f"got {self.roll(6)}")

    match = teban.Playtest(Loud)
    match.withdraw(1)
    action, draw = match.act("c", draws=[4])
    assert (action.public_text, draw.public_text) == ("c; played for b: a", "got 4")
    assert [dict(entry) for entry in draw.effects["played_for_withdrawn"]] == [{"seat": 1}]


def test_a_leavers_long_run_is_cut_to_the_contracts_limits():
    class Long(Words):
        variants, secrets, count = (THREE,), True, 0

        def apply(self, seat, action):
            self.count += 1
            self.turn = int(self.count == 1000)
            self.announce("é" * 20)
            self.tell(1, {"text": "x" * 100})
            return {"text": "x" * 500}

    [ruling] = teban.Playtest(Long).withdraw(0)
    assert 7 << 10 < ruling.effects.ByteSize() <= 8 << 10
    assert 3 << 10 < len(ruling.public_text.encode()) <= 4 << 10
    assert 28 << 10 < sum(note.ByteSize() for note in ruling.notes) <= 32 << 10


@pytest.mark.parametrize("call", [("tell", 0, {}), ("announce", "hello")])
def test_what_start_tells_goes_with_its_first_draw_and_needs_one(call):
    class Roles(Words):
        secrets = True

        def start(self):
            super().start()
            getattr(self, call[0])(*call[1:])
            if self.chance:
                self.roll(6)

    with pytest.raises(TypeError, match="put that in `view`"):
        teban.Playtest(Roles)
    Roles.chance = True
    [draw] = teban.Playtest(Roles).rulings
    assert draw.notes or draw.public_text == "hello"


def test_the_check_warns_of_a_card_game_that_forgets_secrets():
    class Forgot(Words):
        chance = True

        def start(self):
            super().start()
            self.deck = self.shuffled(range(20))

        def view(self, seat):
            return teban.row([teban.card()])

    with pytest.warns(UserWarning, match="POSSIBLE_LEAK"):
        teban.check(Forgot, games=3)


def test_letter_case_is_ignored_only_if_that_leaves_one_action():
    match = teban.Playtest(Words)
    match.game.left = {"Bb", "bb", "c"}
    assert refused(match.act, "BB") == "ILLEGAL_ACTION"
    assert [match.act(text)[0].text for text in ("C", " bb", "BB")] == ["c", "bb", "Bb"]
    assert refused(match.act, "c") == "GAME_OVER"


def test_an_attribute_may_have_the_name_of_a_method():
    class Race(Words):
        def start(self):
            super().start()
            self.position, self.scores, self.options = 3, [1, 2], ["x"]

    assert '"options":["x"],' in teban.Playtest(Race).view().text


def test_options_have_their_defaults_types():
    match = teban.Playtest(Pig, options={"goal": "30", "fast": "True"})
    assert match.game.options == {"goal": 30, "fast": True, "die": "d6"}
    for wrong in {"goal": "x"}, {"goal": 1.5}, {"goal": 0}, {"die": "d8"}, {"die": []}, {"x": 1}:
        assert refused(teban.Playtest, Pig, "", wrong) == "INVALID_OPTION"
    assert refused(teban.Playtest, Pig, "four") == "UNKNOWN_VARIANT"


@pytest.mark.parametrize(
    ("declared", "advice"),
    [
        ({"id": "My Game"}, "`id`"),
        ({"seats": 2}, "`seats`"),
        ({"version": 2}, "`version`"),
        ({"seats": [0, 1]}, "`seats`"),
        ({"secrets": (True,)}, "`secrets`"),
        ({"title": ("Words",)}, "`title`"),
        ({"variants": ["small"]}, "`variants`"),
        ({"options": ["size"]}, "`options`"),
        ({"options": {"size": teban.Option("s", choices="sml")}}, "choices"),
        ({"turn": 1}, "`start`"),
        ({"options": {"size": None}}, "default"),
        ({"sample": lambda self, known: self}, "classmethod"),
    ],
)
def test_a_wrong_declaration_says_what_to_change(declared, advice):
    with pytest.raises(TypeError, match=advice):
        teban.Playtest(type("Wrong", (Words,), declared))


def test_a_grid_is_its_cells_by_rows():
    grid = teban.grid([["a", teban.disc(color="red", action="x")], [teban.die(3), teban.card()]])
    assert (grid.columns, [item.text for item in grid.items]) == (2, ["a", "", "3", ""])
    assert (grid.items[1].actions, grid.items[1].color, grid.items[1].shape) == (["x"], 3, 1)
    with pytest.raises(ValueError, match="one length"):
        teban.grid([["a"], ["b", "c"]])
    with pytest.raises(ValueError, match="pink"):
        teban.disc(color="pink")
