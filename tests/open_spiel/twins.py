"""Finds two histories that one seat cannot tell apart.

A step is (seat, action's text), or (None, OpenSpiel's outcome) for a draw.
"""

import random

import rules


class Table:
    """The example's game, stopped at each chance node so that a history can name the outcome."""

    def __init__(self, game_id):
        self.game = rules.game_class(game_id)()
        self.game.load_state([None, [], {}, None])
        self.game.play = lambda move, _: self.game.advance(move)
        self.game.go_to_a_turn = lambda: None
        self.seats, self.seen_by = self.game.seats, self.game.seen_by

    def to_move(self):
        return [] if self.game.state.is_chance_node() else self.game.to_move()

    def legal(self, seat):
        return self.game.legal(seat) if seat in self.to_move() else []


def choices(table, seat):
    if seat is not None:
        return table.legal(seat)
    state = table.game.state
    return [outcome for outcome, _ in state.chance_outcomes()] if state.is_chance_node() else []


def take(table, seat, choice):
    if seat is None:
        table.game.advance(choice)
    else:
        table.game.apply(seat, choice)


def replay(game, history, viewer):
    """The table after a history, and what a seat knew at every prefix; None if it is not legal."""
    table, known = Table(game), []
    for seat, choice in history:
        if choice not in choices(table, seat):
            return None, None
        take(table, seat, choice)
        own = choice if seat == viewer else None
        known.append((own, table.to_move(), table.seen_by(viewer), table.legal(viewer)))
    return table, known


def play_to_a_turn(game, rng):
    """A random history with an action in it, and a seat that is then to move."""
    table, history, actions = Table(game), [], rng.randint(1, 5)
    while not table.game.state.is_terminal():
        seat = rng.choice(table.to_move() or [None])
        if seat is not None and (actions := actions - 1) < 0:
            return history, seat
        history.append((seat, rng.choice(choices(table, seat))))
        take(table, *history[-1])
    return play_to_a_turn(game, rng)


def vary(game, history, rng):
    """Changes one step, or swaps two."""
    twin, at, other = list(history), *(rng.randrange(len(history)) for _ in range(2))
    seat = history[at][0]
    if history[other][0] == seat and rng.random() < 0.5:
        twin[at], twin[other] = twin[other], twin[at]
    else:
        twin[at] = (seat, rng.choice(choices(replay(game, history[:at], 0)[0], seat)))
    return twin


def find(game, seed):
    """Two histories that end in different positions, and the seat that is to move in both."""
    rng = random.Random(seed)
    for _ in range(100):
        history, viewer = play_to_a_turn(game, rng)
        table, known = replay(game, history, viewer)
        for twin in (vary(game, history, rng) for _ in range(20)):
            other, also_known = replay(game, twin, viewer)
            if also_known == known and other.game.position() != table.game.position():
                return history, twin, viewer
    raise AssertionError(f"{game} has no twins")
