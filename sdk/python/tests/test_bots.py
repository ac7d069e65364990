import pytest
import teban
from teban.engine.search import reward

from games import Card, Guess, Pig, Suit, Words


def test_a_bot_searches_through_chance():
    match = teban.Playtest(Pig)
    match.game.banked, match.game.at_stake = [0, 11], 12
    assert match.choose(3) == "hold"


def test_a_bot_with_secrets_goes_by_the_odds_and_not_by_the_hidden_card():
    for hidden in Card(Suit.HEARTS, 2), Card(Suit.SPADES, 1):
        assert teban.Playtest(Guess, draws=[Card(Suit.HEARTS, 1), hidden]).choose(3) == "SPADES"


@pytest.mark.parametrize("ends", [True, False])
def test_a_lone_seat_plays_for_its_score_even_if_no_playout_ends(ends):
    class Solo(Words):
        seats = ("only",)

        def start(self):
            self.first = None

        def legal(self, seat):
            return ["1000", "3000", "2000"]

        def apply(self, seat, action):
            self.first = self.first or int(action)

        def outcome(self):
            return teban.Outcome() if ends and self.first else None

        def scores(self):
            return [self.first or 0]

    assert teban.Playtest(Solo).choose(2) == "3000"


def test_the_choice_follows_from_the_seed():
    choices = [[teban.Playtest(Words, seed=seed).choose(1) for seed in range(8)] for _ in "ab"]
    assert choices[0] == choices[1] and len(set(choices[0])) > 1


def test_a_policy_gets_the_level_and_must_choose_a_legal_action():
    class ByLevel(Guess):
        @classmethod
        def policy(cls, known, level):
            return [known.legal[0], "CLUBS"][level - 1]

    assert teban.Playtest(ByLevel).choose(1) == "HEARTS"
    with pytest.raises(ValueError, match="CLUBS"):
        teban.Playtest(ByLevel).choose(2)


class Pennies(teban.Game):
    """Seat 0 may take a draw, or pick a number and win unless seat 1 picks the same."""

    id, seats, secrets = "pennies", ("a", "b"), True

    def start(self):
        self.picks, self.turn = {}, [0, 1]

    def legal(self, seat):
        return [*"12345", "draw"] if seat == 0 else [*"12345"]

    def apply(self, seat, action):
        self.picks[seat] = action

    def outcome(self):
        if len(self.picks) < 2:
            return None
        own, other = self.picks[0], self.picks[1]
        return teban.Outcome([] if own == "draw" else [int(own == other)])

    @classmethod
    def sample(cls, known):
        game = cls.blank(known)
        game.start()
        return game


def test_a_bot_does_not_expect_a_simultaneous_move_to_be_answered():
    assert "draw" not in [teban.Playtest(Pennies, seed=seed).choose(4, 0) for seed in range(5)]


def test_a_search_gives_no_turn_to_a_seat_that_withdrew():
    movers = set()

    class Quit(Words):
        seats, secrets = ("a", "b", "c"), True

        def apply(self, seat, action):
            movers.add(seat)
            super().apply(seat, action)

        def withdraw(self, seat):
            pass

        @classmethod
        def sample(cls, known):
            assert known.withdrawn == (1,)
            game = cls.blank(known)
            game.start()
            return game

    match = teban.Playtest(Quit)
    match.withdraw(1)
    match.choose(2)
    assert movers == {0, 2}


@pytest.mark.parametrize(
    ("winners", "scores", "rewards"),
    [
        ([0], [10, 5, 0], [1, 0.1, 0]),
        ([0, 1], [3, 3, 3], [0.5, 0.5, 0]),
        ([], [1, 0], [0.6, 0.4]),
        ([], [], [0.5, 0.5]),
        (None, [10, 5, 0], [1, 0.5, 0]),
        ([], [42], [42]),
    ],
)
def test_a_fifth_of_the_reward_is_for_the_score(winners, scores, rewards):
    outcome = None if winners is None else teban.Outcome(winners)
    assert [reward(outcome, scores, seat) for seat in range(len(rewards))] == pytest.approx(rewards)
