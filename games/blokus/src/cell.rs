use std::fmt;

/// The side of the largest board.
pub(crate) const MAX_SIDE: usize = 20;

/// A square, such as `a20`. Cells sort in canonical order: by rank, then by column.
///
/// ```
/// use teban_blokus::Cell;
///
/// assert_eq!(Cell::new(4, 10).unwrap().to_string(), "e10");
/// assert_eq!(Cell::new(0, 21), None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Rows above the bottom one.
    pub(crate) y: u8,
    /// Columns right of the leftmost one.
    pub(crate) x: u8,
}

impl Cell {
    /// The cell in a column counted from 0 and a rank counted from 1, if a board has one.
    pub fn new(column: u8, rank: u8) -> Option<Self> {
        let y = rank.checked_sub(1)?;
        (usize::from(column.max(y)) < MAX_SIDE).then_some(Self { x: column, y })
    }

    /// The column, from 0 on the left.
    pub fn column(self) -> u8 {
        self.x
    }

    /// The rank, from 1 at the bottom.
    pub fn rank(self) -> u8 {
        self.y + 1
    }

    /// Appends the name without `fmt`, because a position's text names hundreds of cells.
    pub(crate) fn push_name(self, text: &mut String) {
        text.push(char::from(b'a' + self.x));
        if self.rank() >= 10 {
            text.push(char::from(b'0' + self.rank() / 10));
        }
        text.push(char::from(b'0' + self.rank() % 10));
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.x), self.rank())
    }
}

/// Names joined by commas, as in a move.
pub(crate) fn list(cells: &[impl ToString]) -> String {
    cells.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
}
