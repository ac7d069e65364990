//! Seeded random games.

use std::collections::HashSet;

use teban_search::Rng;
use teban_shogi::{Game, Handicap, Kind, Move, Position, Source, Square};

fn positions(seed: u64) -> Vec<Position> {
    let mut rng = Rng::with_seed(seed);
    let mut game = Game::new(rng.choice(Handicap::ALL).unwrap().position());
    let mut positions = Vec::new();
    while let Some(chosen) = rng.choice(game.legal_moves()).filter(|_| positions.len() < 300) {
        game.perform(chosen).unwrap();
        positions.push(game.position().clone());
    }
    positions
}

fn every_possible_move() -> Vec<Move> {
    let sources = Square::all().map(Source::Board).chain(Kind::ALL.map(Source::Hand));
    let moves = |from| {
        Square::all().flat_map(move |to| [false, true].map(|promote| Move { from, to, promote }))
    };
    sources.flat_map(moves).collect()
}

#[test]
fn legal_moves_agree_with_validate_on_every_possible_move() {
    let possible = every_possible_move();
    for position in (0..12).flat_map(positions) {
        let valid = possible.iter().copied().filter(|&mv| position.validate(mv).is_ok());
        let legal = position.legal_moves();
        assert_eq!(valid.collect::<HashSet<_>>(), legal.iter().copied().collect(), "{position}");
        assert_eq!(
            teban_search::perft(&position, 1),
            legal.iter().collect::<HashSet<_>>().len() as u64
        );
    }
}

#[test]
fn every_position_of_a_game_is_read_back_from_its_sfen() {
    for position in (12..40).flat_map(positions) {
        assert_eq!(position.to_string().parse(), Ok(position));
    }
}
