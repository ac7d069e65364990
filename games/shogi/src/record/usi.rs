//! USI's `position` command, one game a line.

use teban_game::{RecordError, Violation};

use super::builder::Builder;
use super::games::Games;
use super::losses::Losses;
use super::model::{Closing, Tree};
use super::{malformed, unsupported};
use crate::{Color, Move, Position};

pub(super) fn recognise(text: &str) -> bool {
    text.lines().any(is_game)
}

fn is_game(line: &str) -> bool {
    let is_board = |word: &str| {
        word.matches('/').count() >= 4
            && word.chars().all(|it| it.is_ascii_alphanumeric() || "/+".contains(it))
    };
    let mut words = line.split_whitespace().peekable();
    let mut skip = |keyword| words.next_if(|word| word.eq_ignore_ascii_case(keyword)).is_some();
    let [position, startpos, sfen, _] = ["position", "startpos", "sfen", "moves"].map(&mut skip);
    match (words.next(), words.next()) {
        _ if startpos || (position && sfen) => true,
        (Some(board), side) if is_board(board) => sfen || matches!(side, Some("b" | "w")),
        (Some(first), second) => {
            [first].into_iter().chain(second).all(|it| it.parse::<Move>().is_ok())
        }
        (None, _) => false,
    }
}

pub(super) fn read(text: &str, games: &mut Games) -> Result<(), RecordError> {
    let mut title = None;
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if line.is_empty() || line.starts_with('#') || line.starts_with("//") {
            continue;
        }
        if is_game(line) {
            games.require_room()?;
            let mut game = read_game(Some(number), line)?;
            let skipped = |title| format!("The line {title} is no USI and is skipped.");
            game.warnings.extend(title.take().map(skipped));
            games.push(game);
        } else if games.is_empty() && title.is_none() && !line.contains(" moves ") {
            title = Some(Violation::quote(line));
        } else {
            let quoted = Violation::quote(line);
            let message = format!("{quoted} is no game such as position startpos moves 7g7f");
            return Err(malformed(Some(number), message));
        }
    }
    if games.is_empty() { Err(malformed(None, "the file holds no game")) } else { Ok(()) }
}

fn read_game(line: Option<u32>, text: &str) -> Result<Tree, RecordError> {
    let mut words = text.split_whitespace().peekable();
    let mut skip = |keyword| words.next_if(|word| word.eq_ignore_ascii_case(keyword)).is_some();
    let [_, startpos, sfen] = ["position", "startpos", "sfen"].map(&mut skip);
    let start = if !startpos && (sfen || words.peek().is_some_and(|word| word.contains('/'))) {
        let mut fields: Vec<_> = words.by_ref().take(3).collect();
        fields.extend(words.next_if(|word| word.bytes().all(|it| it.is_ascii_digit())));
        if fields.first().is_some_and(|board| board.split('/').count() == 5) {
            return Err(unsupported(line, "5五将棋"));
        }
        let start = crate::sfen::read(&fields.join(" ")).and_then(|it| Position::playable(&it));
        start.map_err(|fault| RecordError::new(line, fault.into()))?
    } else {
        Position::even()
    };
    words.next_if(|word| word.eq_ignore_ascii_case("moves"));
    let mut builder = Builder::new(start);
    for word in words {
        match word.parse::<Move>() {
            Ok(mv) => builder.play(line, word, Ok(mv))?,
            Err(fault) => match closing(word, builder.turn()) {
                Some(closing) => builder.close(line, closing),
                None => {
                    let fault = Violation::malformed("MALFORMED_RECORD", fault.to_string());
                    builder.play(line, word, Err(fault))?;
                }
            },
        }
    }
    Ok(builder.finish(text))
}

/// The protocol has the first two words; some programs write the others.
fn closing(word: &str, turn: Color) -> Option<Closing> {
    Some(match &*word.to_ascii_lowercase() {
        "resign" => Closing::Resign { loser: turn },
        "win" => Closing::Declaration { winner: turn },
        "timeout" => Closing::TimeUp { loser: turn },
        "rep_draw" => Closing::Repetition,
        "draw" => Closing::Draw,
        "break" => Closing::Interrupted,
        _ => return None,
    })
}

pub(super) fn write(tree: &Tree, warnings: &mut Vec<String>) -> String {
    let mut losses = Losses::new("USI", tree, warnings);
    losses.left_out("names and headers", tree.headers.iter().any(|header| !header.1.is_empty()));
    losses.left_out("comments", tree.all_notes().any(|notes| notes.comments().next().is_some()));
    losses.left_out("times", tree.main_line().iter().any(|entry| entry.time.is_some()));
    losses.variations();
    losses.bookmarks();

    let mut steps: Vec<_> = tree.main_moves().map(|mv| mv.to_string()).collect();
    let first = tree.start.side_to_move();
    let turn = if steps.len().is_multiple_of(2) { first } else { !first };
    if let Some(stated) = tree.closing() {
        match ["resign", "win"].into_iter().find(|it| closing(it, turn).as_ref() == Some(stated)) {
            Some(word) => steps.push(word.to_owned()),
            None => losses.add("this game's ending", "it is left out"),
        }
    }
    let is_even = tree.start == Position::even();
    let start = if is_even { "startpos".to_owned() } else { format!("sfen {}", tree.start) };
    let moves = if steps.is_empty() { "" } else { " moves " };
    format!("position {start}{moves}{}\n", steps.join(" "))
}
