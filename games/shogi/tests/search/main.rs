//! Analysis, bots and the mate solver, through the search contract.

mod analysis;
mod bots;
mod mates;

use serde_json::Value;
use teban_game::{Game as _, Line, Seat, Setup, Step};
use teban_search::{Rng, Search, Searchable};
use teban_shogi::{Game, Position, Shogi};

const EVEN: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
const MAX_MOVES_SFEN: &str = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1";

fn search(sfen: &str) -> Box<dyn Search> {
    search_after(sfen, &[], "")
}

fn search_after(sfen: &str, options: &[(&str, Value)], moves: &str) -> Box<dyn Search> {
    let mut setup = Setup::default();
    setup.start_position = sfen.to_owned();
    setup.options.extend(options.iter().map(|(name, value)| (name.to_string(), value.clone())));
    let first = usize::from(sfen.contains(" w "));
    let step = |(ply, text): (usize, &str)| Step::Action {
        seat: Seat(((first + ply) % 2) as u8),
        text: text.to_owned(),
    };
    let steps = moves.split_whitespace().enumerate().map(step).collect();
    Shogi.search(&Line { setup: Shogi.resolve(&setup).unwrap(), steps }).unwrap()
}

/// The game after a line, every move of which must be legal.
fn played(sfen: &str, line: &[String]) -> Game {
    let mut game = Game::new(sfen.parse().unwrap());
    for text in line {
        game.perform(text.parse().unwrap())
            .unwrap_or_else(|error| panic!("{sfen} {line:?}: {error}"));
    }
    game
}

/// The positions of a random game, but for the last.
fn random_game(seed: u64) -> Vec<Position> {
    let (mut rng, mut game) = (Rng::with_seed(seed), Game::new(Position::even()));
    let mut positions = Vec::new();
    while let Some(chosen) = rng.choice(game.legal_moves()).filter(|_| positions.len() < 300) {
        positions.push(game.position().clone());
        game.perform(chosen).unwrap();
    }
    positions
}
