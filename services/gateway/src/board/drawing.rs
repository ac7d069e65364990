//! Lays a board out for a monospaced font.

use teban_proto::game::v1::{Board, Color, Item, Section, Shape};
use unicode_width::UnicodeWidthStr;

/// A row of items goes on in the next line after this many columns.
const LINE_WIDTH: usize = 80;

/// A run of text, and the item that it shows, if any.
pub struct Span<'a> {
    /// It has no control character.
    pub text: String,
    /// A terminal can take its colour from this.
    pub item: Option<&'a Item>,
}

impl<'a> Span<'a> {
    fn plain(text: &str) -> Self {
        Self { text: text.replace(char::is_control, " "), item: None }
    }

    fn of(item: &'a Item) -> Self {
        let text = match (item.shape(), &*item.text) {
            (Shape::Unspecified, "") => ".".to_owned(),
            (Shape::Disc, "") => disc(item.color()).to_owned(),
            (Shape::Card, "") => "[##]".to_owned(),
            (Shape::Die, "") => "[?]".to_owned(),
            (Shape::Unspecified | Shape::Disc, text) => text.to_owned(),
            (Shape::Card | Shape::Die, text) => format!("[{text}]"),
            (Shape::Button, text) => format!("<{text}>"),
        };
        Self { item: Some(item), ..Self::plain(&text) }
    }
}

/// Discs with no text must differ without colour too.
fn disc(color: Color) -> &'static str {
    match color {
        Color::Unspecified | Color::Black => "●",
        Color::White => "○",
        Color::Red => "R",
        Color::Yellow => "Y",
        Color::Green => "G",
        Color::Blue => "B",
        Color::Purple => "P",
        Color::Orange => "O",
    }
}

/// The lines of a board.
pub fn draw_board(board: &Board) -> Vec<Vec<Span<'_>>> {
    let mut lines = Vec::new();
    for section in &board.sections {
        if !section.label.is_empty() {
            lines.push(vec![Span::plain(&section.label)]);
        }
        lines.extend(match usize::try_from(section.columns) {
            Ok(columns @ 1..) => grid(section, columns),
            _ => row(&section.items),
        });
    }
    lines
}

fn row(items: &[Item]) -> Vec<Vec<Span<'_>>> {
    let (mut lines, mut used) = (Vec::<Vec<_>>::new(), 0);
    for span in items.iter().map(Span::of) {
        let width = span.text.width();
        match lines.last_mut() {
            Some(line) if used + 1 + width <= LINE_WIDTH => {
                used += 1 + width;
                line.extend([Span::plain(" "), span]);
            }
            _ => {
                used = width;
                lines.push(vec![span]);
            }
        }
    }
    lines
}

fn grid(section: &Section, columns: usize) -> Vec<Vec<Span<'_>>> {
    let labels = section.column_labels.iter().map(|label| Span::plain(label));
    let heading = (!section.column_labels.is_empty()).then(|| ("", labels.collect()));
    let rows = section.items.chunks(columns).enumerate().map(|(index, items)| {
        let label = section.row_labels.get(index).map_or("", String::as_str);
        (label, items.iter().map(Span::of).collect())
    });
    let rows: Vec<(Span, Vec<Span>)> =
        heading.into_iter().chain(rows).map(|(label, cells)| (Span::plain(label), cells)).collect();
    let margin = rows.iter().map(|(label, _)| label.text.width()).max().unwrap_or(0);
    let cells = rows.iter().flat_map(|(_, cells)| cells);
    let cell_width = cells.map(|cell| cell.text.width()).max().unwrap_or(0);
    let align = |(label, cells): (Span<'static>, Vec<_>)| {
        let label = (margin > 0).then_some((label, margin));
        let spans = label.into_iter().chain(cells.into_iter().map(|cell| (cell, cell_width)));
        let padded = spans.enumerate().flat_map(|(index, (span, width))| {
            let gap = usize::from(index > 0) + width - span.text.width();
            [Span::plain(&" ".repeat(gap)), span]
        });
        padded.collect()
    };
    rows.into_iter().map(align).collect()
}
