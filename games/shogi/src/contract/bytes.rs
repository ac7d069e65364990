//! A game as the opaque state that the gateway caches: a line of text, then the history.

use crate::history::PositionKey;
use crate::sfen::read_setup;
use crate::{Color, DeclarationRule, Ending, Game, Outcome, Position, Rules};

pub fn encode(game: &Game) -> Vec<u8> {
    let Rules { declaration, handicap_credit, max_moves, repetition } = game.rules;
    let points_24 = declaration == DeclarationRule::Points24;
    let (credit, max_moves) = (handicap_credit.unwrap_or(0), max_moves.unwrap_or(0));
    let last_move = game.last_move.map_or("-".to_owned(), |last| last.to_string());
    let ending = game.outcome.map_or("-", |outcome| outcome.ending.reason());
    let winner = game.outcome.and_then(|outcome| outcome.winner).map_or(2, |won| won as usize);
    let position = &game.position;
    let line = format!(
        "{points_24} {credit} {max_moves} {repetition} {last_move} {ending} {winner} {position}\n"
    );
    let mut bytes = line.into_bytes();
    bytes.extend(game.history.iter().flat_map(|key| key.0.to_le_bytes()));
    bytes
}

pub fn decode(bytes: &[u8]) -> Option<Game> {
    let (line, history) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')?);
    let fields: Vec<_> = str::from_utf8(line).ok()?.split(' ').take(12).collect();
    let [points_24, credit, max_moves, repetition, last_move, ending, winner, sfen @ ..] =
        &fields[..]
    else {
        return None;
    };
    let rules = Rules {
        declaration: if points_24.parse().ok()? {
            DeclarationRule::Points24
        } else {
            DeclarationRule::Points27
        },
        handicap_credit: Some(credit.parse().ok()?),
        max_moves: Some(max_moves.parse().ok()?).filter(|&moves| moves > 0),
        repetition: repetition.parse().ok()?,
    };
    let winner = Color::ALL.get(winner.parse::<usize>().ok()?).copied();
    let ending = Ending::ALL.into_iter().find(|known| known.reason() == *ending);
    Some(Game {
        // Unchecked, since a stored move that a later rule forbids may have led here.
        position: Position::unchecked(&read_setup(sfen).ok()?),
        rules,
        history: history[1..]
            .as_chunks()
            .0
            .iter()
            .map(|&word| PositionKey(u64::from_le_bytes(word)))
            .collect(),
        last_move: last_move.parse().ok(),
        outcome: ending.map(|ending| Outcome { ending, winner }),
    })
}
