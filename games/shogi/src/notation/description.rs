//! What a notation says of a move.

use std::cmp::Ordering;

use crate::{Color, Kind, Position, Square};

/// A move as written, before the board is consulted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Description {
    pub(crate) side: Option<Color>,
    /// The piece before the move.
    pub(super) kind: Kind,
    pub(super) origin: Origin,
    /// `None` for the last move's destination.
    pub(super) to: Option<Square>,
    pub(super) promote: bool,
    pub(super) flank: Option<Flank>,
    pub(super) direction: Option<Direction>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Origin {
    Square(Square),
    Hand,
    Board,
    /// The board if a piece there reaches the square, and otherwise the hand.
    Unstated,
}

/// Where a piece comes from, as the mover sees it: 左, 右 or 直.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Flank {
    Left,
    Right,
    Straight,
}

/// Which way it goes: 上, 引 or 寄.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Direction {
    Forward,
    Back,
    Sideways,
}

impl Flank {
    /// Where `from` lies, seen from `other`.
    pub fn of(side: Color, from: Square, other: Square) -> Self {
        match (from.file().cmp(&other.file()), side) {
            (Ordering::Equal, _) => Self::Straight,
            (Ordering::Greater, Color::Black) | (Ordering::Less, Color::White) => Self::Left,
            _ => Self::Right,
        }
    }
}

impl Direction {
    pub fn of(side: Color, from: Square, to: Square) -> Self {
        match to.rank_for(side).cmp(&from.rank_for(side)) {
            Ordering::Less => Self::Forward,
            Ordering::Greater => Self::Back,
            Ordering::Equal => Self::Sideways,
        }
    }
}

impl Description {
    pub(super) fn new(kind: Kind, origin: Origin, to: Option<Square>, promote: bool) -> Self {
        Self { side: None, kind, origin, to, promote, flank: None, direction: None }
    }
}

/// What tells the piece on `from` from the like pieces that also reach `to`.
pub(super) fn distinguish(
    position: &Position,
    kind: Kind,
    from: Square,
    to: Square,
) -> (Option<Flank>, Option<Direction>) {
    let side = position.side_to_move();
    let others = || position.reaching(kind, to).filter(|&other| other != from);
    let Some(rival) = others().next() else { return (None, None) };
    let (flank, direction) = (Flank::of(side, from, to), Direction::of(side, from, to));
    if others().all(|other| Direction::of(side, other, to) != direction) {
        return (None, Some(direction));
    }
    if matches!(kind, Kind::Horse | Kind::Dragon) {
        return (Some(Flank::of(side, from, rival)), None);
    }
    let shared = others().any(|other| Flank::of(side, other, to) == flank);
    (Some(flank), (shared && flank != Flank::Straight).then_some(direction))
}
