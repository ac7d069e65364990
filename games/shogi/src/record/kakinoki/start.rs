//! The start position, from the lines above the moves.

use teban_game::{RecordError, Violation};

use super::diagram;
use super::line::Line;
use crate::notation::kanji;
use crate::record::{malformed, unsupported};
use crate::{Color, Handicap, Position, Setup};

/// The position that `head` sets up. `first` is the line that follows it.
pub(super) fn read(head: &[(u32, Line)], first: Option<Line>) -> Result<Position, RecordError> {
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
            return Ok(position);
        }
        setup = position.setup();
    } else {
        diagram::read_board(&rows, &mut setup)?;
        match first {
            Some(Line::Numbered(number, _)) => setup.ply = number.clamp(1, 1_000_000) as u32,
            Some(Line::Moves(text)) => turn = turn.or(text.chars().next().and_then(kanji::side)),
            _ => {}
        }
    }
    setup.side_to_move = turn.unwrap_or(setup.side_to_move);
    fill_hands(&hands, &mut setup)?;
    let line = rows.first().map(|row| row.0).or(hands.first().map(|hand| hand.0));
    Position::playable(&setup).map_err(|fault| RecordError::new(line, fault.into()))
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
        let numeral = |it| {
            kanji::digit(it).and_then(|it| kanji::NUMERALS.get(usize::from(it).checked_sub(1)?))
        };
        let name = name.replace("10", "十").replace(['ち', '車'], "");
        name.chars().map(|it| numeral(it).copied().unwrap_or(it)).collect()
    };
    let all = || Handicap::ALL.iter().copied();
    let spelt = key(name);
    all()
        .find(|it| it.japanese() == name)
        .or_else(|| all().find(|it| key(it.japanese()) == spelt))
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
