//! The checks that turn a [`Setup`] into a [`Position`].

use teban_game::Violation;

use crate::{Color, Kind, Piece, Position, Setup, Square};

/// Why text or a setup is not a valid position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidPosition(pub(crate) String);

impl From<InvalidPosition> for Violation {
    fn from(invalid: InvalidPosition) -> Self {
        Self::malformed("INVALID_POSITION", invalid.0)
    }
}

impl TryFrom<Setup> for Position {
    type Error = InvalidPosition;

    fn try_from(setup: Setup) -> Result<Self, InvalidPosition> {
        let position = Self::playable(&setup)?;
        position.irregularity().map_or(Ok(position), |problem| Err(InvalidPosition(problem)))
    }
}

impl Position {
    /// A position that can be played from, even if no game could reach it. Some real records start
    /// from one.
    pub(crate) fn playable(setup: &Setup) -> Result<Self, InvalidPosition> {
        let position = Self::unchecked(setup);
        let problem = (Color::ALL.into_iter().find_map(|color| extra_king(&position, color)))
            .or_else(|| too_many_pieces(setup))
            .or_else(|| impossible_check(&position));
        problem.map_or(Ok(position), |problem| Err(InvalidPosition(problem)))
    }

    /// Why no game could reach a playable position, if none could.
    pub(crate) fn irregularity(&self) -> Option<String> {
        let two_pawns = || Color::ALL.into_iter().find_map(|color| two_pawns(self, color));
        dead_piece(&self.setup()).or_else(two_pawns)
    }
}

fn extra_king(position: &Position, color: Color) -> Option<String> {
    match position.pieces(color, Kind::King).len() {
        _ if position.hand(color).count(Kind::King) > 0 => {
            Some(format!("{color} has a king in hand"))
        }
        kings @ 2.. => Some(format!("{color} has {kings} kings")),
        _ => None,
    }
}

fn too_many_pieces(setup: &Setup) -> Option<String> {
    let mut counts = Kind::ALL.into_iter().zip(setup.material());
    let (kind, count) = counts.find(|&(kind, count)| count > kind.count_in_set().into())?;
    Some(format!("there are {count} {kind}s, and a set has {}", kind.count_in_set()))
}

fn dead_piece(setup: &Setup) -> Option<String> {
    let is_dead =
        |(square, piece): &(Square, Piece)| square.rank_for(piece.color) <= piece.kind.dead_ranks();
    let (square, Piece { color, kind }) = setup.pieces().find(is_dead)?;
    Some(format!("{color}'s {kind} on {square} could never move"))
}

fn two_pawns(position: &Position, color: Color) -> Option<String> {
    let pawns = || position.pieces(color, Kind::Pawn).squares();
    let (one, other) =
        pawns().zip(pawns().skip(1)).find(|(one, other)| one.file() == other.file())?;
    Some(format!("{color} has two unpromoted pawns on file {}, at {one} and {other}", one.file()))
}

fn impossible_check(position: &Position) -> Option<String> {
    let mover = position.side_to_move();
    if let Some(attacker) = position.checkers(!mover).first() {
        return Some(format!("{} is in check from {attacker}, yet {mover} is to move", !mover));
    }
    let checks = position.checkers(mover).len();
    (checks > 2)
        .then(|| format!("{mover} is in check from {checks} pieces, and a move gives at most two"))
}
