//! A position as grids, rows and labels, which the web page and the terminal can draw.

/// A grid, a row of items, or a label alone. A board is a list of them, from top to bottom.
///
/// ```
/// use teban_game::{Color, Item, Section};
///
/// let cells = (0..9).map(|square| match square {
///     4 => Item::disc("X").colored(Color::Red),
///     _ => Item::cell("").plays([square.to_string()]),
/// });
/// let board = [Section::grid(3, cells), Section::label("O is to move")];
/// assert_eq!(board[0].items[0].actions, ["0"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// A line of text above the items.
    pub label: String,
    /// A row from left to right, or a grid's cells by rows from the top left.
    pub items: Vec<Item>,
    /// A grid's width, from 1 to 64. It is 0 in a row.
    pub columns: u8,
    /// In a grid, none or one for each column.
    pub column_labels: Vec<String>,
    /// In a grid, none or one for each row, from the top.
    pub row_labels: Vec<String>,
    /// A grid's cells are light and dark in turn.
    pub checkered: bool,
}

impl Section {
    /// A line of text.
    pub fn label(text: impl Into<String>) -> Self {
        Self::row(text, [])
    }

    /// Items side by side, such as a hand of cards, under a label that may be empty.
    pub fn row(label: impl Into<String>, items: impl IntoIterator<Item = Item>) -> Self {
        Self { label: label.into(), items: items.into_iter().collect(), ..Self::default() }
    }

    /// Cells by rows from the top left. Their number must be a multiple of `columns`.
    pub fn grid(columns: u8, cells: impl IntoIterator<Item = Item>) -> Self {
        Self { columns, ..Self::row("", cells) }
    }
}

/// A cell, a piece, a card, a die or a button.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// What it shows, in at most 64 bytes.
    pub text: String,
    /// How it is drawn.
    pub shape: Shape,
    /// The colour of a disc, or of the text of any other shape.
    pub color: Option<Color>,
    /// The actions that it takes part in. See [`plays`](Self::plays).
    pub actions: Vec<String>,
    /// It stands out, as the last move might.
    pub highlighted: bool,
}

impl Item {
    /// Text alone. With no text, it is an empty cell.
    pub fn cell(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// A round piece.
    pub fn disc(text: impl Into<String>) -> Self {
        Self { shape: Shape::Disc, ..Self::cell(text) }
    }

    /// A playing card. With no text, it is face down.
    pub fn card(text: impl Into<String>) -> Self {
        Self { shape: Shape::Card, ..Self::cell(text) }
    }

    /// A die. The texts `1` to `6` are drawn as pips, and with no text it is hidden.
    pub fn die(text: impl Into<String>) -> Self {
        Self { shape: Shape::Die, ..Self::cell(text) }
    }

    /// A button.
    pub fn button(text: impl Into<String>) -> Self {
        Self { shape: Shape::Button, ..Self::cell(text) }
    }

    /// Gives it a colour.
    #[must_use]
    pub fn colored(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Links it to actions in canonical text. Those that are not legal are ignored.
    ///
    /// A click keeps the actions that all the items clicked so far share, and plays when one is
    /// left. So link a move to both of its squares.
    #[must_use]
    pub fn plays(self, actions: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { actions: actions.into_iter().map(Into::into).collect(), ..self }
    }
}

/// How an item is drawn. [`Item`] has a constructor for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the constructors describe them")]
pub enum Shape {
    #[default]
    Cell = 0,
    Disc = 1,
    Card = 2,
    Die = 3,
    Button = 4,
}

/// An item's colour. A front end picks the shade.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Color {
    Black = 1,
    White = 2,
    Red = 3,
    Yellow = 4,
    Green = 5,
    Blue = 6,
    Purple = 7,
    Orange = 8,
}
