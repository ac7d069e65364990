//! The start position, from the lines above the moves.

use teban_game::{RecordError, Violation};

use super::diagram;
use super::line::Line;
use crate::notation::{kanji, take_japanese};
use crate::record::{malformed, unsupported};
use crate::{Color, Handicap, Position, Setup};

/// The position that `head` sets up, and the number of its first move. `first` is the next line.
pub(super) fn read(
    head: &[(u32, Line)],
    first: Option<Line>,
) -> Result<(Position, usize), RecordError> {
    let (mut rows, mut hands, mut name, mut turn) = (Vec::new(), Vec::new(), None, None);
    for &(number, line) in head {
        match line {
            Line::Row(row) => rows.push((number, row)),
            Line::Hand(side, text) => hands.push((number, side, text)),
            Line::Turn(side) => turn = Some(side),
            Line::Header("手合割", "") => {}
            Line::Header("手合割", text) if is_variant(text) => {
                return Err(unsupported(Some(number), text));
            }
            Line::Header("手合割", text) if name.is_some_and(|(_, earlier)| earlier != text) => {
                return Err(malformed(Some(number), "手合割 is given twice, and differently"));
            }
            Line::Header("手合割", text) => name = Some((number, text)),
            _ => {}
        }
    }
    let mut setup = Setup::default();
    if rows.is_empty() {
        let position = name.map_or(Ok(Handicap::EVEN), handicap)?.position();
        if hands.is_empty() && turn.is_none() {
            return Ok((position, 1));
        }
        setup = position.setup();
    } else {
        diagram::read_board(&rows, &mut setup)?;
    }
    setup.side_to_move = turn.unwrap_or(setup.side_to_move);
    fill_hands(&hands, &mut setup)?;
    let mut first_number = 1;
    match first.filter(|_| !rows.is_empty()) {
        Some(Line::Numbered(number, text)) => {
            first_number = number.clamp(1, 1_000_000);
            let is_handicap = head.iter().any(|(_, line)| matches!(line, Line::Header("上手", _)));
            // In a handicap game the odd numbers are white's.
            if turn.is_none() && is_whites(&setup, text, number.is_multiple_of(2) != is_handicap) {
                // Such a number only says whose turn it is.
                setup.side_to_move = Color::White;
            } else {
                setup.ply = first_number as u32;
            }
        }
        Some(Line::Moves(text)) if turn.is_none() => {
            setup.side_to_move = text.chars().next().and_then(kanji::side).unwrap_or(Color::Black);
        }
        _ => {}
    }
    let line = rows.first().map(|row| row.0).or(hands.first().map(|hand| hand.0));
    let position = Position::playable(&setup).map_err(|fault| RecordError::new(line, fault.into()));
    Ok((position?, first_number))
}

/// Whether a first move is white's. Its number decides if either side could make it.
fn is_whites(setup: &Setup, text: &str, is_numbered_as_whites: bool) -> bool {
    let can_make = |side| {
        let mut setup = setup.clone();
        setup.side_to_move = side;
        let position = Position::playable(&setup).ok()?;
        position.validate(take_japanese(text)?.0.resolve(&position, None).ok()?).ok()
    };
    can_make(Color::White).is_some() && (is_numbered_as_whites || can_make(Color::Black).is_none())
}

/// Some variants have the usual board, so their name counts for more than a diagram.
fn is_variant(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["将棋", "しょうぎ", "shogi"].iter().any(|end| name.ends_with(end))
        && !["詰将棋", "詰め将棋", "本将棋"].contains(&&*name)
}

fn handicap((line, name): (u32, &str)) -> Result<Handicap, RecordError> {
    if name == "その他" || name.starts_with('詰') {
        return Err(malformed(
            Some(line),
            format!("手合割 {} needs a diagram", Violation::quote(name)),
        ));
    }
    let key = |name: &str| -> String {
        let numeral = |c| {
            kanji::digit(c)
                .and_then(|digit| kanji::NUMERALS.get(usize::from(digit).checked_sub(1)?))
        };
        let name = name.replace("10", "十").replace(['ち', '車'], "");
        name.chars().map(|c| numeral(c).copied().unwrap_or(c)).collect()
    };
    let all = || Handicap::ALL.iter().copied();
    let normalised = key(name);
    all()
        .find(|start| start.japanese() == name)
        .or_else(|| all().find(|start| key(start.japanese()) == normalised))
        .ok_or_else(|| unsupported(Some(line), name))
}

fn fill_hands(hands: &[(u32, Color, &str)], setup: &mut Setup) -> Result<(), RecordError> {
    let mut takes_the_rest = None;
    for &(line, side, text) in hands {
        if matches!(text, "残り全部" | "残り駒全部" | "残り") {
            takes_the_rest = Some(side);
            continue;
        }
        setup.hands[side as usize] = diagram::read_hand(text).ok_or_else(|| {
            let text = Violation::quote(text);
            malformed(Some(line), format!("{text} is not a hand such as 飛　金三　歩十八"))
        })?;
    }
    if let Some(side) = takes_the_rest {
        setup.give_the_rest(side);
    }
    Ok(())
}
