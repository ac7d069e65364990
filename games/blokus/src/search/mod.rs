//! Blokus's implementation of the search traits.

mod guide;
mod inputs;
pub mod levels;
mod loops;
mod priors;
mod reach;
pub mod tuning;

use teban_game::Seat;
use teban_search::{Analysis, Cpu, MonteCarlo, Node, Playout, Rng, Search, SearchLimits};

use self::guide::Guide;
use crate::{Placement, Position};

/// It lets a seed vary the choice among moves that are nearly equal.
const ANALYSIS_NOISE: f32 = 0.3;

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

impl Search for Guide {
    fn divide(&self, depth: u32) -> Vec<(String, u64)> {
        teban_search::divide(&self.position, depth)
    }

    fn playout(&self, rng: &mut Rng) -> Playout {
        let mut end = self.position;
        end.uniform_playout(self.cpu, rng);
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
        MonteCarlo { position: self, noise: ANALYSIS_NOISE }.analyze(limits, lines, progress)
    }

    fn choose(&self, level: u8, mut limits: SearchLimits) -> Option<String> {
        let (simulations, noise) = levels::handicap(self.position.variant(), level);
        limits.nodes = if self.count_moves() > 1 { limits.nodes.min(simulations) } else { 0 };
        let analysis = MonteCarlo { position: self, noise }.analyze(limits, 1, &mut |_| ());
        analysis.candidates.into_iter().next()?.line.into_iter().next()
    }
}

impl Position {
    /// Prepares to search it. Like `teban-search`, this is not stable.
    pub fn search(&self) -> impl Search + use<> {
        Guide { position: *self, model: tuning::model(self.variant()), cpu: Cpu::best() }
    }
}
