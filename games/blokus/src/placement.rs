use std::cmp::Ordering;
use std::fmt;

use teban_game::Violation;

use crate::cell::list;
use crate::shape::{SHAPES, Shape};
use crate::{Cell, Piece};

/// A piece at a place on the board: a move. Its text is its cells, as in `f9,e10,f10`.
///
/// ```
/// let placement: teban_blokus::Placement = "e10 f10 f9".parse()?;
/// assert_eq!(placement.piece().name(), "V3");
/// assert_eq!(placement.to_string(), "f9,e10,f10");
/// # Ok::<(), teban_game::Violation>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    /// An index into [`SHAPES`].
    shape: u8,
    /// The bottom left of the box around the piece.
    origin: Cell,
}

impl Placement {
    pub(crate) const fn new(shape: u8, origin: Cell) -> Self {
        Self { shape, origin }
    }

    /// The placement that covers these cells, given in any order.
    ///
    /// # Errors
    ///
    /// `NOT_A_PIECE` unless they are one to five different cells joined by their edges.
    pub fn covering(cells: &[Cell]) -> Result<Self, Violation> {
        let mut cells = cells.to_vec();
        cells.sort();
        if let Some(pair) = cells.windows(2).find(|pair| pair[0] == pair[1]) {
            let message = format!("{} is not a piece: it has {} twice", list(&cells), pair[0]);
            return Err(Violation::new("NOT_A_PIECE", message).at([pair[0]]));
        }
        let x = cells.iter().map(|cell| cell.x).min().unwrap_or(0);
        let y = cells.first().map_or(0, |cell| cell.y);
        let offsets: Vec<_> =
            cells.iter().map(|cell| Cell { x: cell.x - x, y: cell.y - y }).collect();
        let shape = SHAPES.iter().position(|shape| shape.cells == offsets).ok_or_else(|| {
            let rule = "a piece is one to five squares joined by their edges";
            Violation::new("NOT_A_PIECE", format!("{} is not a piece: {rule}", list(&cells)))
                .at(&cells)
        })?;
        Ok(Self::new(shape as u8, Cell { x, y }))
    }

    /// The piece that is placed.
    pub fn piece(self) -> Piece {
        self.shape().piece
    }

    /// The lowest orientation, from 0 to 7, in which the piece looks like this.
    pub fn orientation(self) -> u8 {
        self.shape().orientation
    }

    /// The top left of the box around the piece, which the piece need not cover.
    pub fn top_left(self) -> Cell {
        Cell { x: self.origin.x, y: self.origin.y + self.shape().extent.y }
    }

    /// The covered cells in canonical order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Cell { x, y } = self.origin;
        self.shape().cells.iter().map(move |cell| Cell { x: x + cell.x, y: y + cell.y })
    }

    pub(crate) fn push_text(self, text: &mut String) {
        for cell in self.cells() {
            cell.push_name(text);
            text.push(',');
        }
        text.pop();
    }

    pub(crate) fn to_bytes(self) -> [u8; 3] {
        [self.shape, self.origin.x, self.origin.y]
    }

    pub(crate) fn from_bytes([shape, x, y]: [u8; 3]) -> Option<Self> {
        let extent = SHAPES.get(usize::from(shape))?.extent;
        Cell::new(x.checked_add(extent.x)?, y.checked_add(extent.y + 1)?)?;
        Some(Self::new(shape, Cell { x, y }))
    }

    fn shape(self) -> &'static Shape {
        &SHAPES[usize::from(self.shape)]
    }
}

impl Ord for Placement {
    fn cmp(&self, other: &Self) -> Ordering {
        self.cells().cmp(other.cells())
    }
}

impl PartialOrd for Placement {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.push_text(&mut text);
        f.pad(&text)
    }
}
