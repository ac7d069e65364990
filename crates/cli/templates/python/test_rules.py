import rules
import teban


def test_three_in_a_row_wins() -> None:
    match = teban.Playtest(rules.MyGame)
    for square in "a1", "a2", "b1", "b2", "c1":
        match.act(square)
    assert match.outcome == teban.Outcome([0], "THREE_IN_A_ROW", scores=[1, 0])


def test_the_rules_keep_the_contract() -> None:
    teban.check(rules.MyGame)
