//! The positions and moves that an arena's games begin with.

use std::path::Path;

use teban_game::{Decoded, Game, Legacy, Setup};

use crate::failure::{Failure, Result};
use crate::position::{LocalGame, actions_of};
use crate::record_files;

pub struct Opening {
    /// Its line in the file.
    pub line: Option<usize>,
    pub setup: Setup,
    pub moves: Vec<String>,
    pub seat_to_move: i32,
}

impl Opening {
    pub fn judge(game: &dyn Game, setup: &Setup, moves: &[String]) -> Result<Self> {
        let mut local = LocalGame::start(game, setup)?;
        local.play(moves)?;
        let seat = local.state.standing().seats_to_move.first().copied();
        let seat = seat.ok_or_else(|| Failure::new("GAME_OVER", "the game is over already"))?;
        let moves = actions_of(&local.line);
        Ok(Self { line: None, setup: setup.clone(), moves, seat_to_move: seat.into() })
    }
}

/// Every line is judged, so that a bad one does not end a run halfway.
pub fn read(path: &Path, game: &dyn Game, setup: &Setup) -> Result<Vec<Opening>> {
    let bytes = record_files::read(path).map_err(|fault| fault.in_file(path))?;
    let text = Decoded::new(&bytes, Legacy::Japanese).text;
    let mut openings = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let Some((position, moves)) = split(line) else { continue };
        let mut setup = setup.clone();
        if !position.is_empty() {
            setup.start_position = position;
        }
        let opening = Opening::judge(game, &setup, &moves)
            .map_err(|failure| failure.at(format!("{}:{number}", path.display())))?;
        openings.push(Opening { line: Some(number), ..opening });
    }
    if openings.is_empty() {
        return Err(Failure::new("NO_OPENINGS", "the file has no opening").at(path.display()));
    }
    Ok(openings)
}

/// Splits a line into its position, which is empty for the standard start, and its moves. Returns
/// `None` if the line has neither.
fn split(line: &str) -> Option<(String, Vec<String>)> {
    let line = line.split('#').next()?.split("//").next()?;
    // Concatenated files have byte order marks in the middle.
    let line = line.replace('\u{feff}', "").replace(", ", ",");
    let words: Vec<_> = line.split_whitespace().take_while(|word| !word.starts_with(';')).collect();
    words.first()?;
    let mut words = &words[..];
    for keyword in ["position", "sfen", "startpos"] {
        words = words.strip_prefix(&[keyword]).unwrap_or(words);
    }
    // Positions of both games have slashes. The only moves that do are like Blokus's `V3/1@a20`.
    let has_position = words.first().is_some_and(|word| word.contains('/') && !word.contains('@'));
    let end = words.iter().position(|&word| word == "moves").unwrap_or(words.len());
    let (position, moves) = words.split_at(if has_position { end } else { 0 });
    let moves = moves.strip_prefix(&["moves"]).unwrap_or(moves);
    let moves = moves.strip_suffix(&["resign"]).unwrap_or(moves);
    Some((position.join(" "), moves.iter().map(|&word| word.to_owned()).collect()))
}
