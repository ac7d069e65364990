//! A position that describes itself as data: its limits, and its drawing in text.

mod drawing;

use teban_proto::game::v1::{Board, Position, Section};

pub use self::drawing::{Span, draw_board};

const MAX_SECTIONS: usize = 256;
const MAX_ITEMS: usize = 4096;
const MAX_COLUMNS: i32 = 64;
const MAX_LABEL_BYTES: usize = 1024;
const MAX_TEXT_BYTES: usize = 64;

/// Why a front end could not draw this board.
pub fn board_fault(board: &Board) -> Option<&'static str> {
    let items: usize = board.sections.iter().map(|section| section.items.len()).sum();
    if board.sections.len() > MAX_SECTIONS || items > MAX_ITEMS {
        return Some("a board may have 256 sections and 4,096 items");
    }
    board.sections.iter().find_map(section_fault)
}

fn section_fault(section: &Section) -> Option<&'static str> {
    let Section { label, items, columns, column_labels, row_labels, .. } = section;
    if !(0..=MAX_COLUMNS).contains(columns) {
        return Some("a grid must have 1 to 64 columns");
    }
    let columns = columns.unsigned_abs() as usize;
    let rows = items.len().checked_div(columns).unwrap_or(0);
    let mut texts = items.iter().map(|item| &item.text).chain(column_labels).chain(row_labels);
    Some(if columns > 0 && rows * columns != items.len() {
        "each row of a grid must have an item in every column"
    } else if ![0, columns].contains(&column_labels.len()) || ![0, rows].contains(&row_labels.len())
    {
        "a grid must label all its columns or none, and all its rows or none"
    } else if label.len() > MAX_LABEL_BYTES {
        "a section's label may have 1,024 bytes"
    } else if texts.any(|text| text.len() > MAX_TEXT_BYTES) {
        "an item's text, and a column's or a row's label, may have 64 bytes"
    } else {
        return None;
    })
}

/// Checks a position's board, and draws it for the clients that show only diagrams.
pub fn complete(position: &mut Position) -> Result<(), &'static str> {
    let Some(board) = &position.board else { return Ok(()) };
    board_fault(board).map_or(Ok(()), Err)?;
    if position.diagram.is_empty() {
        let text = |line: Vec<Span>| line.into_iter().map(|span| span.text).collect::<String>();
        position.diagram = draw_board(board).into_iter().map(text).collect::<Vec<_>>().join("\n");
    }
    Ok(())
}

#[cfg(test)]
mod tests;
