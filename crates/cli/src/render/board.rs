//! A game's board or diagram, in colour.

use anstyle::{AnsiColor, Style};
use teban_gateway::{Span, draw_board};
use teban_proto::game::v1::{Board, Color, Item};

use super::text::{FAINT, Text};

pub fn data_board(board: &Board) -> Text {
    let paint =
        |text: Text, span: Span| text.styled(span.item.map_or(Style::new(), style), span.text);
    let line = |text: Text, spans: Vec<Span>| spans.into_iter().fold(text, paint).end_line();
    draw_board(board).into_iter().fold(Text::new(), line)
}

/// Black and white keep the terminal's own colour, since one of them is its background.
fn style(item: &Item) -> Style {
    let style = match item.color() {
        Color::Unspecified | Color::Black | Color::White => Style::new(),
        Color::Red => piece(AnsiColor::Red),
        Color::Yellow => piece(AnsiColor::BrightYellow),
        Color::Green => piece(AnsiColor::Green),
        Color::Blue => piece(AnsiColor::BrightBlue),
        Color::Purple => piece(AnsiColor::Magenta),
        Color::Orange => piece(AnsiColor::Yellow),
    };
    if item.highlighted { style.underline() } else { style }
}

/// Other games are drawn without colour, and so are lines that are not rows of the board.
pub fn board(game: &str, diagram: &str) -> Text {
    let row = |line| match game {
        "blokus" => blokus_row(line),
        "shogi" => shogi_row(line),
        _ => None,
    };
    diagram.lines().fold(Text::new(), |text, line| match row(line) {
        Some(row) => text.append(row).end_line(),
        None => text.line(line),
    })
}

/// A row starts with its rank's number.
fn blokus_row(line: &str) -> Option<Text> {
    let style = |cell| match cell {
        'B' => piece(AnsiColor::BrightBlue),
        'Y' | 'O' => piece(AnsiColor::Yellow),
        'R' => piece(AnsiColor::Red),
        'G' => piece(AnsiColor::Green),
        'P' => piece(AnsiColor::Magenta),
        '.' => FAINT,
        _ => Style::new(),
    };
    let paint = |text: Text, cell: char| text.styled(style(cell), cell.to_string());
    let is_row = line.trim_start().starts_with(|first: char| first.is_ascii_digit());
    is_row.then(|| line.chars().fold(Text::new(), paint))
}

/// A row has its cells between bars. White is in lower case, and `+` marks a promoted piece.
fn shogi_row(line: &str) -> Option<Text> {
    let (before, rest) = line.split_once('|')?;
    let (cells, after) = rest.rsplit_once('|')?;
    let paint = |text: Text, cell: &str| {
        let name = cell.trim_start();
        let style = if name.ends_with(|letter: char| letter.is_ascii_uppercase()) {
            piece(AnsiColor::Cyan)
        } else if name.ends_with(|letter: char| letter.is_ascii_lowercase()) {
            piece(AnsiColor::Yellow)
        } else {
            FAINT
        };
        let style = if name.starts_with('+') { style.underline() } else { style };
        text.plain(&cell[..cell.len() - name.len()]).styled(style, name)
    };
    let cells = cells.split_inclusive(|last| last != ' ' && last != '+');
    Some(cells.fold(Text::new().plain(before).plain("|"), paint).plain("|").plain(after))
}

fn piece(colour: AnsiColor) -> Style {
    colour.on_default().bold()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_of_data_has_its_colours_and_sends_the_terminal_no_command() {
        let red = Item { text: "X\x1b[2J".to_owned(), color: Color::Red.into(), ..Item::default() };
        let section = teban_proto::game::v1::Section { items: vec![red], ..Default::default() };
        let painted = data_board(&Board { sections: vec![section] }).to_string();
        assert!(painted.contains(&format!("{}X [2J", piece(AnsiColor::Red))), "{painted:?}");
    }

    #[test]
    fn a_shogi_row_colours_each_side_and_keeps_its_text() {
        let row = "| . P+p . . . . . k|b";
        let painted = board("shogi", row).to_string();
        assert_eq!(anstream::adapter::strip_str(&painted).to_string(), format!("{row}\n"));
        let (black, white) = (piece(AnsiColor::Cyan), piece(AnsiColor::Yellow));
        for cell in [format!("{black}P"), format!("{white}k"), format!("{}+p", white.underline())] {
            assert!(painted.contains(&cell), "{painted:?}");
        }
    }
}
