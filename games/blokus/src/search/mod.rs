//! Blokus's implementation of the search traits.

mod heuristic;
mod loops;
mod policy;

use teban_game::Seat;
use teban_search::{
    Analysis, Cpu, MAX_LEVEL, Node, Playout, Rng, Search, SearchLimits, monte_carlo,
};

use crate::{Placement, Position};

/// Level 1 plays the largest of this many random moves.
const BEGINNER_SAMPLES: usize = 2;
/// The simulations of each level from 2. They are divided by the number of colours, since more
/// colours make longer games.
const SIMULATIONS: [u64; MAX_LEVEL as usize - 1] = [16, 400, 6_000, 60_000];

impl Node for Position {
    type Move = Placement;

    fn push_moves(&self, moves: &mut Vec<Placement>) {
        self.push_moves_on(Cpu::best(), moves);
    }

    fn count_moves(&self) -> u64 {
        self.count_moves_on(Cpu::best())
    }

    fn advance(&mut self, chosen: Placement) {
        if let Some(colour) = self.turn {
            self.play_unchecked(colour, chosen);
        }
    }

    fn move_text(&self, chosen: Placement) -> String {
        chosen.to_string()
    }
}

impl Search for Position {
    fn divide(&self, depth: u32) -> Vec<(String, u64)> {
        teban_search::divide(self, depth)
    }

    fn playout(&self, rng: &mut Rng) -> Playout {
        let mut end = *self;
        end.uniform_playout(Cpu::best(), rng);
        let scores = [0, 1, 2, 3].map(|seat| end.score(Seat(seat)).into());
        let mut winners = [false; 4];
        end.leaders().for_each(|seat| winners[seat.index()] = true);
        Playout { scores, winners }
    }

    fn analyze(
        &self,
        limits: SearchLimits,
        lines: usize,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        monte_carlo(self, limits, lines, progress)
    }

    fn choose(&self, level: u8, mut limits: SearchLimits) -> Option<String> {
        let colour = self.turn?;
        if level <= 1 || self.count_placements(colour) == 1 {
            let mut rng = Rng::with_seed(limits.seed);
            let drawn =
                (0..BEGINNER_SAMPLES).filter_map(|_| self.random_placement(colour, &mut rng));
            return drawn.max_by_key(|mv| mv.piece().size()).map(|mv| mv.to_string());
        }
        let simulations = SIMULATIONS[usize::from(level.min(MAX_LEVEL)) - 2];
        limits.nodes = limits.nodes.min(simulations / self.variant().colours().len() as u64);
        let analysis = monte_carlo(self, limits, 1, &mut |_| ());
        analysis.candidates.into_iter().next()?.line.into_iter().next()
    }
}
