import pytest
import teban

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
