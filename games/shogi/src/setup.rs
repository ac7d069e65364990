use std::ops::{Index, IndexMut};

use teban_game::Violation;

use crate::{Color, Hand, Kind, Piece, Position, Square};

/// An arrangement of pieces that nothing has checked. Index it by [`Square`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    board: [Option<Piece>; 81],
    /// Black's hand and white's.
    pub hands: [Hand; 2],
    /// Whose turn it is.
    pub side_to_move: Color,
    /// The number of the next move.
    pub ply: u32,
}

/// Why text or a setup is no position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidPosition(pub(crate) String);

impl From<InvalidPosition> for Violation {
    fn from(invalid: InvalidPosition) -> Self {
        Self::malformed("INVALID_POSITION", invalid.0)
    }
}

impl Default for Setup {
    /// An empty board, with black to make the first move.
    fn default() -> Self {
        Self { board: [None; 81], hands: Default::default(), side_to_move: Color::Black, ply: 1 }
    }
}

impl Index<Square> for Setup {
    type Output = Option<Piece>;

    fn index(&self, square: Square) -> &Option<Piece> {
        &self.board[square.index()]
    }
}

impl IndexMut<Square> for Setup {
    fn index_mut(&mut self, square: Square) -> &mut Option<Piece> {
        &mut self.board[square.index()]
    }
}

impl Setup {
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        Square::all().filter_map(|square| Some((square, self[square]?)))
    }

    /// How many there are of each unpromoted kind, on the board or in hand, promoted or not.
    pub(crate) fn material(&self) -> [u32; 8] {
        let held = |index: usize| {
            self.hands.iter().map(|hand| u32::from(hand.count(Kind::ALL[index]))).sum()
        };
        let mut counts: [u32; 8] = std::array::from_fn(held);
        self.pieces().for_each(|(_, piece)| counts[piece.kind.unpromoted() as usize] += 1);
        counts
    }

    /// Adds to a side's hand all of the set that is neither on the board nor held.
    pub(crate) fn give_the_rest(&mut self, side: Color) {
        let used = self.material();
        for kind in Kind::IN_HAND {
            let rest = u32::from(kind.count_in_set()).saturating_sub(used[kind as usize]);
            self.hands[side as usize].add(kind, rest as u8);
        }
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
    /// A position that can be played from, even if no game could reach it. Real records start so.
    pub(crate) fn playable(setup: &Setup) -> Result<Self, InvalidPosition> {
        let position = Self::unchecked(setup);
        let problem = (Color::ALL.into_iter().find_map(|color| spare_king(&position, color)))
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

fn spare_king(position: &Position, color: Color) -> Option<String> {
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
