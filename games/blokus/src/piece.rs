use std::fmt;

pub(crate) const PIECES: usize = 21;

/// Each piece's name and its drawing in orientation 0, with `/` between rows.
const DRAWINGS: [(&str, &str); PIECES] = [
    ("1", "#"),
    ("2", "##"),
    ("I3", "###"),
    ("V3", "#./##"),
    ("I4", "####"),
    ("L4", "#../###"),
    ("T4", "###/.#."),
    ("Z4", "##./.##"),
    ("O", "##/##"),
    ("F", ".##/##./.#."),
    ("I5", "#####"),
    ("L5", "#.../####"),
    ("N", "##../.###"),
    ("P", "##/##/#."),
    ("T5", "###/.#./.#."),
    ("U", "#.#/###"),
    ("V5", "#../#../###"),
    ("W", "#../##./.##"),
    ("X", ".#./###/.#."),
    ("Y", ".#../####"),
    ("Z5", "##./.#./.##"),
];

/// One of the 21 polyominoes of one to five squares.
///
/// ```
/// use teban_blokus::Piece;
///
/// assert_eq!(Piece::named("l5").map(Piece::size), Some(5));
/// assert_eq!(Piece::all().map(Piece::size).sum::<u8>(), 89);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(u8);

impl Piece {
    /// The piece of one square.
    pub const MONOMINO: Self = Self(0);

    /// Every piece, smallest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..PIECES as u8).map(Self)
    }

    /// The piece with a name such as `L5`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|piece| piece.name().eq_ignore_ascii_case(name.trim()))
    }

    /// Its name, such as `L5`.
    pub fn name(self) -> &'static str {
        DRAWINGS[self.index()].0
    }

    /// How many squares it has.
    pub fn size(self) -> u8 {
        match self.0 {
            0 => 1,
            1 => 2,
            2..=3 => 3,
            4..=8 => 4,
            _ => 5,
        }
    }

    /// Its squares as (row, column) from the top left. Orientations 0 to 3 turn the drawing
    /// clockwise by that many quarters; 4 to 7 first mirror it left to right.
    pub(crate) fn squares(self, orientation: u8) -> Vec<(u8, u8)> {
        let drawing = DRAWINGS[self.index()].1;
        let mut squares = Vec::new();
        for (row, marks) in (0..).zip(drawing.split('/')) {
            let filled = (0..).zip(marks.bytes()).filter(|&(_, mark)| mark == b'#');
            squares.extend(filled.map(|(column, _)| (row, column)));
        }
        if orientation >= 4 {
            let right = squares.iter().map(|square| square.1).max().unwrap_or(0);
            squares.iter_mut().for_each(|square| square.1 = right - square.1);
        }
        for _ in 0..orientation % 4 {
            let bottom = squares.iter().map(|square| square.0).max().unwrap_or(0);
            squares.iter_mut().for_each(|square| *square = (square.1, bottom - square.0));
        }
        squares
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The pieces that a colour has yet to place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Hand(u32);

impl Hand {
    pub(crate) const FULL: Self = Self((1 << PIECES) - 1);

    pub(crate) fn remove(&mut self, piece: Piece) {
        self.0 &= !(1 << piece.0);
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn of_size_at_least(self, size: u8) -> Self {
        let smaller = Piece::all().take_while(|piece| piece.size() < size).count();
        Self(self.0 >> smaller << smaller)
    }

    pub(crate) fn placed_count(self) -> usize {
        PIECES - self.0.count_ones() as usize
    }

    /// The pieces that have left it.
    pub(crate) fn placed(self) -> impl Iterator<Item = Piece> {
        Self(Self::FULL.0 & !self.0).pieces()
    }

    pub(crate) fn pieces(mut self) -> impl Iterator<Item = Piece> {
        std::iter::from_fn(move || {
            let piece = Piece(self.0.trailing_zeros() as u8);
            self.0 &= self.0.checked_sub(1)?;
            Some(piece)
        })
    }
}
