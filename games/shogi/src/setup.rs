use std::ops::{Index, IndexMut};

use crate::{Color, Hand, Kind, Piece, Square};

/// An arrangement of pieces that nothing has checked. Index it by [`Square`].
///
/// ```
/// use teban_shogi::{Color, Kind, Piece, Position, Setup, Square};
///
/// let mut setup = Setup::default();
/// setup["5a".parse::<Square>()?] = Some(Piece { color: Color::White, kind: Kind::King });
/// assert_eq!(Position::try_from(setup.clone())?.to_string(), "4k4/9/9/9/9/9/9/9/9 b - 1");
///
/// setup.hands[0].add(Kind::Rook, 3);
/// let error = Position::try_from(setup).unwrap_err();
/// assert_eq!(error.to_string(), "there are 3 rooks, and a set has 2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
