//! One game of the search against a baseline in every other seat.

use std::time::{Duration, Instant};

use fastrand::Rng;
use teban_blokus::{Placement, Position, Variant};
use teban_game::Seat;
use teban_search::{Search, SearchLimits};

use super::{greedy, uct};
use crate::Result;

#[derive(Clone, Copy)]
pub enum Rival {
    Greedy,
    Uct,
}

/// The thinking of one side.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub moves: u64,
    pub simulations: u64,
    pub time: Duration,
}

pub struct Game {
    /// The search's score less its best rival's.
    pub lead: i64,
    pub search: Work,
    pub rival: Work,
}

/// The game's number chooses the search's seat and, with `seed`, seeds all randomness.
pub fn play(
    variant: Variant,
    rival: Rival,
    time: Duration,
    seed: u64,
    number: u64,
) -> Result<Game> {
    let own = Seat((number % variant.seats().len() as u64) as u8);
    let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..).wrapping_add(number)).fork();
    let mut position = Position::new(variant);
    let mut game = Game { lead: 0, search: Work::default(), rival: Work::default() };
    while let Some(colour) = position.turn() {
        let start = Instant::now();
        let stop = || start.elapsed() >= time;
        let (work, chosen) = match rival {
            _ if position.player(colour) == Some(own) => {
                (&mut game.search, search(&position, &mut rng, &stop))
            }
            Rival::Greedy => (&mut game.rival, greedy::choose(&position, &mut rng).zip(Some(0))),
            Rival::Uct => (&mut game.rival, uct::choose(&position, &mut rng, &stop)),
        };
        let (placement, simulations) = chosen.ok_or_else(|| format!("no move in {position}"))?;
        work.moves += 1;
        work.simulations += simulations;
        work.time += start.elapsed();
        position.play(placement)?;
    }
    let best = variant.seats().filter(|&seat| seat != own).map(|seat| position.score(seat)).max();
    game.lead = i64::from(position.score(own)) - i64::from(best.unwrap_or(0));
    Ok(game)
}

fn search(position: &Position, rng: &mut Rng, stop: &dyn Fn() -> bool) -> Option<(Placement, u64)> {
    let analysis =
        position.analyze(SearchLimits::new(rng.u64(..), u64::MAX).until(stop), 1, &mut |_| ());
    Some((analysis.candidates.first()?.line.first()?.parse().ok()?, analysis.nodes))
}
