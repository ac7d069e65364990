//! The board diagram and the hands.

use teban_game::{RecordError, Violation};

use crate::notation::kanji;
use crate::record::{malformed, unsupported};
use crate::{Color, Hand, Kind, Piece, Position, Setup, Square};

/// Puts the rows, each with its line number, on the board.
pub(super) fn read_board(rows: &[(u32, &str)], setup: &mut Setup) -> Result<(), RecordError> {
    let first = rows.first().map(|row| row.0);
    let files = rows.first().map_or(0, |row| cells(row.1).count());
    if files != 9 && rows.len() > 2 && rows.iter().all(|row| cells(row.1).count() == files) {
        return Err(unsupported(first, &format!("{files}x{} board", rows.len())));
    }
    if rows.len() != 9 {
        return Err(malformed(first, format!("the diagram has {} ranks, not 9", rows.len())));
    }
    for (&(line, row), rank) in rows.iter().zip(1..) {
        let broken = || {
            let row = Violation::quote(row);
            malformed(Some(line), format!("{row} is not the nine squares of rank {rank}"))
        };
        let label =
            row.split_once('|').and_then(|(_, end)| kanji::digit(end.trim().chars().next()?));
        if cells(row).count() != 9 || label.is_some_and(|label| label != rank) {
            return Err(broken());
        }
        let squares = (1..=9).rev().filter_map(|file| Square::new(file, rank));
        for (square, (color, letter)) in squares.zip(cells(row)) {
            if !matches!(letter, '・' | '･') {
                setup[square] =
                    Some(Piece { color, kind: kanji::kind(letter).ok_or_else(broken)? });
            }
        }
    }
    Ok(())
}

fn cells(row: &str) -> impl Iterator<Item = (Color, char)> {
    let mut letters =
        row.chars().take_while(|&c| c != '|').filter(|&c| !c.is_whitespace() && c != '^');
    std::iter::from_fn(move || match letters.next()? {
        'v' | 'V' => Some((Color::White, letters.next()?)),
        letter => Some((Color::Black, letter)),
    })
}

/// Reads `飛　金三　歩十八`.
pub(super) fn read_hand(text: &str) -> Option<Hand> {
    let mut hand = Hand::default();
    let mut rest = if matches!(text, "なし" | "無し") { "" } else { text };
    while let Some(letter) = rest.chars().next() {
        let kind = kanji::kind(letter).filter(|kind| Kind::IN_HAND.contains(kind))?;
        rest = &rest[letter.len_utf8()..];
        let end = rest.find(|c| c != '十' && kanji::digit(c).is_none()).unwrap_or(rest.len());
        let count = match rest[..end].chars().take(3).collect::<Vec<_>>()[..] {
            [] => 1,
            ['十'] => 10,
            ['十', ones] => 10 + kanji::digit(ones)?,
            [ones] => kanji::digit(ones)?,
            [tens, ones] => 10 * kanji::digit(tens)? + kanji::digit(ones)?,
            _ => return None,
        };
        hand.add(kind, count);
        rest = rest[end..].trim_start();
    }
    Some(hand)
}

pub(super) fn write(position: &Position, names: [&str; 2]) -> String {
    const RULE: &str = "+---------------------------+\n";
    let hand = |side: Color| {
        format!("{}の持駒：{}\n", names[side as usize], write_hand(position.hand(side)))
    };
    let mut text = hand(Color::White) + "  ９ ８ ７ ６ ５ ４ ３ ２ １\n" + RULE;
    for (rank, numeral) in (1..).zip(kanji::NUMERALS) {
        text.push('|');
        for square in (1..=9).rev().filter_map(|file| Square::new(file, rank)) {
            text.extend(match position.piece_at(square) {
                Some(piece) => [[" ", "v"][piece.color as usize], kanji::letter(piece.kind)],
                None => [" ", "・"],
            });
        }
        text.extend(['|', numeral, '\n']);
    }
    text + RULE + &hand(Color::Black) + names[position.side_to_move() as usize] + "番\n"
}

fn write_hand(hand: Hand) -> String {
    let held = |(kind, count): (Kind, u8)| {
        let mut text = kanji::name(kind).to_owned();
        text.extend((count >= 10).then_some('十'));
        if count > 1 && count != 10 {
            text.push(kanji::NUMERALS[usize::from(count % 10) - 1]);
        }
        text
    };
    if hand.is_empty() {
        "なし".to_owned()
    } else {
        hand.iter().map(held).collect::<Vec<_>>().join("　")
    }
}
