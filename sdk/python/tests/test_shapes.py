"""What an author gives is read as it is meant, or refused by name. It is never misread."""

import pytest
import teban

from games import Words


def playtest(**declared):
    return teban.Playtest(type("Trial", (Words,), declared))


def returning(method, value):
    return playtest(**{method: lambda *_: value})


def test_a_dict_of_scores_is_read_by_seat():
    scores = {1: 7, 0: 50}
    assert returning("scores", scores).act("a")[0].standing.scores == [50, 7]
    assert returning("outcome", teban.Outcome([0], "WON", scores)).outcome.scores == [50, 7]


@pytest.mark.parametrize("scores", [{50, 7}, {0: 5}, {"a": 1, "b": 2}, "12", b"12", 3, [1, None]])
def test_scores_of_another_shape_are_refused(scores):
    with pytest.raises(TypeError, match="`scores`.*each seat"):
        returning("scores", scores).act("a")
    with pytest.raises(TypeError, match="outcome's scores"):
        returning("outcome", teban.Outcome([0], "WON", scores)).view()
    with pytest.raises(TypeError, match="scores of `view`"):
        playtest(secrets=True, view=lambda *_: teban.View(scores=scores)).view()


def test_winners_may_come_from_a_generator():
    assert returning("outcome", teban.Outcome(iter([1]))).outcome.winners == [1]


@pytest.mark.parametrize("seats", [{0: False, 1: True}, [False, True], "a", ["a"], b"\0"])
def test_only_numbers_name_seats(seats):
    with pytest.raises(TypeError, match="winners"):
        returning("outcome", teban.Outcome(seats)).view()
    with pytest.raises(TypeError, match="`tell`"):
        playtest(secrets=True, apply=lambda game, *_: game.tell(seats, {})).act("a")
    with pytest.raises(TypeError, match="`turn`"):
        playtest().game.turn = seats


@pytest.mark.parametrize(
    ("method", "value"),
    [("legal", "zy"), ("legal", None), ("legal", [1]), ("refusal", "no"), ("canonical", 1)],
)
def test_a_method_that_returns_the_wrong_kind_is_named(method, value):
    with pytest.raises(TypeError, match=f"`{method}`"):
        returning(method, value).act("z")


def test_weights_are_matched_to_their_items():
    def drawn(items, weights):
        def apply(game, *_):
            return {"item": game.choice(items, weights)}

        return playtest(chance=True, apply=apply).act("a")[-1].effects["item"]

    assert drawn({0, 1}, {1: 0, 0: 5}) == 0
    for items, weights in ({0, 1}, [1, 2]), ([0, 1], {1, 2}), ([0, 1], {0: 1}):
        with pytest.raises(TypeError, match="weights"):
            drawn(items, weights)


def test_one_string_is_one_action_or_location():
    assert teban.cell(actions="ab").actions == ["ab"]
    assert teban.Refusal("TAKEN", "it is taken", "a1").locations == ["a1"]


def test_a_view_is_forgiving_where_its_meaning_is_plain():
    assert returning("view", "a b\nc d").view().diagram == "a b\nc d"
    grid = teban.grid([[0, None, teban.cell(action=0, actions=[2, 1])]], 7, column_labels=range(3))
    assert [item.text for item in grid.items] == ["0", "", ""]
    assert (grid.label, grid.column_labels) == ("7", ["0", "1", "2"])
    assert grid.items[2].actions == ["0", "1", "2"]
    assert returning("view", teban.View(grid)).view().board.sections == [grid]
    assert returning("view", ["Hi", grid]).view().board.sections == [teban.label("Hi"), grid]


@pytest.mark.parametrize(
    "view",
    [
        lambda: None,
        lambda: {"board": 1},
        lambda: [teban.button("x")],
        lambda: [[0, 1]],
        lambda: teban.View(text=[1]),
        lambda: teban.grid([0, 1]),
        lambda: teban.grid([[0, 1]], column_labels="abc"),
        lambda: teban.grid([range(65)]),
        lambda: teban.row([[0]]),
        lambda: teban.row({"a1": "X"}),
        lambda: teban.row([teban.cell(action=(0, 1))]),
        lambda: teban.row(["x" * 65]),
    ],
)
def test_any_other_view_is_an_error_that_names_it(view):
    with pytest.raises((TypeError, ValueError), match="`view`"):
        playtest(view=lambda *_: view()).view()
