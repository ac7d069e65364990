//! USI's `position` command, which may be wrapped over several lines.

use teban_game::{RecordError, Violation};

use super::builder::Builder;
use super::games::GameSink;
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
            && word.chars().all(|c| c.is_ascii_alphanumeric() || "/+".contains(c))
    };
    let mut words = line.split_whitespace().peekable();
    let mut skip = |keyword| words.next_if(|word| word.eq_ignore_ascii_case(keyword)).is_some();
    let [position, startpos, sfen, _] = ["position", "startpos", "sfen", "moves"].map(&mut skip);
    match (words.next(), words.next()) {
        _ if startpos || (position && sfen) => true,
        (Some(board), side) if is_board(board) => sfen || matches!(side, Some("b" | "w")),
        (Some(first), second) => {
            [first].into_iter().chain(second).all(|word| word.parse::<Move>().is_ok())
        }
        (None, _) => false,
    }
}

fn begins_game(line: &str) -> bool {
    is_game(line) || line.eq_ignore_ascii_case("position")
}

/// Whether a line begins with a position, and not with moves.
fn is_head(line: &str) -> bool {
    begins_game(line)
        && words(line).next().is_none_or(|word| word.parse::<Move>().is_err())
        && !line.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("moves"))
}

/// A line's words, less a leading `moves`.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().skip_while(|word| word.eq_ignore_ascii_case("moves"))
}

/// How many of a line's moves are legal from a position, and how many it has.
fn try_moves(mut position: Position, line: &str) -> (usize, usize) {
    let moves = || words(line).map_while(|word| word.parse::<Move>().ok());
    (moves().take_while(|&mv| position.perform(mv).is_ok()).count(), moves().count())
}

/// Whether a line of moves is a game by itself. Its last move may be a foul.
fn stands_alone(line: &str) -> bool {
    let (legal, all) = try_moves(Position::even(), line);
    legal > 0 && legal + 1 >= all
}

pub(super) fn read(text: &str, games: &mut GameSink) -> Result<(), RecordError> {
    let is_remark = |line: &str| line.is_empty() || line.starts_with('#') || line.starts_with("//");
    let mut lines =
        (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !is_remark(line)).peekable();
    let mut title = lines.next_if(|(_, line)| !begins_game(line) && !line.contains(" moves "));
    // A list of openings has a game on each line, though two of its lines may also join up.
    let is_list = lines.clone().all(|(_, line)| is_head(line) || stands_alone(line));
    while let Some((number, line)) = lines.next() {
        if !begins_game(line) {
            let quoted = Violation::quote(line);
            let message = format!("{quoted} is not a game such as position startpos moves 7g7f");
            return Err(malformed(Some(number), message));
        }
        games.check_limit()?;
        let mut source = line.to_owned();
        // Even a position may be wrapped.
        while is_cut_short(&source)
            && let Some((_, rest)) = lines.next()
        {
            source.extend([" ", rest]);
        }
        let mut builder = read_first_line(Some(number), &source)?;
        let is_wrapped = is_head(line) || !is_list;
        // A blank line separates two games, unless the whole file is double-spaced.
        let (mut last, mut is_single_spaced) = (number, false);
        while let Some((number, line)) = lines.next_if(|&(number, line)| {
            continues_game(&builder, line, is_wrapped && !(is_single_spaced && number > last + 1))
        }) {
            (last, is_single_spaced) = (number, is_single_spaced || number == last + 1);
            read_moves(&mut builder, Some(number), words(line).skip_while(is_move_number))?;
            source.extend([" ", line]);
        }
        if let Some((next, line)) = lines.peek().filter(|(_, line)| !is_head(line))
            && fits(&builder, line)
        {
            builder.warn(format!(
                "Line {next} is read as another game, though it could continue this one; begin \
                 each game with position startpos moves."
            ));
        }
        if let Some((_, title)) = title.take() {
            builder
                .warn(format!("The line {} is not USI and is skipped.", Violation::quote(title)));
        }
        games.push(builder.finish(&source));
    }
    if games.is_empty() { Err(malformed(None, "the file holds no game")) } else { Ok(()) }
}

/// Whether a line ends before its position does. An SFEN needs a board, a side and hands.
fn is_cut_short(line: &str) -> bool {
    let mut from_sfen =
        line.split_whitespace().skip_while(|word| !word.eq_ignore_ascii_case("sfen"));
    line.eq_ignore_ascii_case("position")
        || from_sfen.next().is_some() && from_sfen.nth(2).is_none()
}

fn is_move_number(word: &&str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit()) || word.eq_ignore_ascii_case("moves")
}

/// Whether a line belongs to the game above it.
fn continues_game(builder: &Builder, line: &str, is_wrapped: bool) -> bool {
    let is_game_word =
        |word: &str| word.parse::<Move>().is_ok() || closing(word, Color::Black).is_some();
    let is_moves = match words(line).find(|word| !is_move_number(word)) {
        Some(word) => is_game_word(word),
        None => builder.depth() == 0,
    };
    is_moves && !builder.is_closed() && (!stands_alone(line) || is_wrapped && fits(builder, line))
}

/// Whether all of a line's moves are legal after the game so far.
fn fits(builder: &Builder, line: &str) -> bool {
    let (legal, all) = try_moves(builder.position().clone(), line);
    legal == all && all > 0 && !builder.is_closed() && !builder.is_after_foul()
}

fn read_first_line(line: Option<u32>, text: &str) -> Result<Builder, RecordError> {
    let mut words = text.split_whitespace().peekable();
    let mut skip = |keyword| words.next_if(|word| word.eq_ignore_ascii_case(keyword)).is_some();
    let [_, startpos, sfen] = ["position", "startpos", "sfen"].map(&mut skip);
    let start = if !startpos && (sfen || words.peek().is_some_and(|word| word.contains('/'))) {
        let mut fields: Vec<_> = words.by_ref().take(3).collect();
        fields.extend(words.next_if(|word| word.bytes().all(|byte| byte.is_ascii_digit())));
        position(line, &fields.join(" "))?
    } else {
        Position::even()
    };
    words.next_if(|word| word.eq_ignore_ascii_case("moves"));
    let mut builder = Builder::new(start);
    read_moves(&mut builder, line, words)?;
    Ok(builder)
}

/// The start position in an SFEN.
pub(super) fn position(line: Option<u32>, sfen: &str) -> Result<Position, RecordError> {
    if sfen.split_whitespace().next().is_some_and(|board| board.split('/').count() == 5) {
        return Err(unsupported(line, "5五将棋"));
    }
    let start = crate::sfen::read(sfen).and_then(|setup| Position::playable(&setup));
    start.map_err(|fault| RecordError::new(line, fault.into()))
}

fn read_moves<'a>(
    builder: &mut Builder,
    line: Option<u32>,
    words: impl Iterator<Item = &'a str>,
) -> Result<(), RecordError> {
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
    Ok(())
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
        let is_stated = |word: &&str| closing(word, turn).as_ref() == Some(stated);
        match ["resign", "win"].into_iter().find(is_stated) {
            Some(word) => steps.push(word.to_owned()),
            None => losses.add("this game's ending", "it is left out"),
        }
    }
    let is_even = tree.start == Position::even();
    let start = if is_even { "startpos".to_owned() } else { format!("sfen {}", tree.start) };
    let moves = if steps.is_empty() { "" } else { " moves " };
    format!("position {start}{moves}{}\n", steps.join(" "))
}
