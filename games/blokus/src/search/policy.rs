//! Blokus's priors and playout policy.

use teban_game::Seat;
use teban_search::{Cpu, Guided, Node, Rng};

use super::heuristic::Heuristic;
use crate::bitboard::Bitboard;
use crate::cell::MAX_SIDE;
use crate::contact::{FreeCells, TABLES};
use crate::{Cell, Colour, Placement, Position};

/// A playout's move is the best of this many samples, each at a different corner. With more,
/// playouts are too alike, and a long search learns only their bias.
const SAMPLES: usize = 2;
/// The share of a playout's moves that may be of any size, as a small piece often slips through.
const ANY_SIZE: f32 = 0.3;
const SHAPE_COUNT: usize = 91;

impl Guided for Position {
    const KEYS: usize = 4 * SHAPE_COUNT * MAX_SIDE * MAX_SIDE;
    const CLEAR_LEAD: f32 = 12.0;

    fn mover(&self) -> Option<Seat> {
        self.player(self.turn?)
    }

    fn push_priors(&self, priors: &mut Vec<(Placement, f32)>) {
        let Some(colour) = self.turn else { return };
        let (heuristic, mut placements) = (Heuristic::new(self, colour), Vec::new());
        self.push_moves(&mut placements);
        priors.extend(placements.into_iter().map(|mv| (mv, heuristic.merit(mv).exp())));
    }

    fn key(&self, chosen: Placement) -> u32 {
        key(self.turn.unwrap_or(Colour::FIRST), chosen)
    }

    fn play_out(&mut self, rng: &mut Rng, keys: &mut Vec<u32>) {
        self.guided_playout(Cpu::best(), rng, keys);
    }

    fn seats(&self) -> usize {
        self.variant().seats().len()
    }

    fn final_score(&self, seat: Seat) -> Option<f32> {
        (!self.withdrawn[seat.index()]).then(|| self.score(seat) as f32)
    }
}

fn key(colour: Colour, placement: Placement) -> u32 {
    let [shape, x, y] = placement.to_bytes().map(usize::from);
    (((colour.index() * MAX_SIDE + y) * MAX_SIDE + x) * SHAPE_COUNT + shape) as u32
}

impl Position {
    pub(super) fn guided_playout(&mut self, cpu: Cpu, rng: &mut Rng, keys: &mut Vec<u32>) {
        let mut anchors = Vec::new();
        self.play_to_end(
            cpu,
            #[inline(always)]
            |position, colour, exhausted| {
                let placement = position.sample_guided(colour, exhausted, &mut anchors, rng)?;
                keys.push(key(colour, placement));
                Some(placement)
            },
        );
    }

    /// Samples a piece, usually one of the largest that fit, at each of a few corners, and keeps
    /// the one with the most merit. `exhausted` collects the corners at which nothing fits.
    #[inline(always)]
    fn sample_guided(
        &self,
        colour: Colour,
        exhausted: &mut Bitboard,
        anchors: &mut Vec<Cell>,
        rng: &mut Rng,
    ) -> Option<Placement> {
        let (tables, heuristic) = (&*TABLES, Heuristic::new(self, colour));
        let (in_hand, free_cells) =
            (tables.of_hand(self.hand(colour)), FreeCells::new(&heuristic.free));
        anchors.clear();
        anchors.extend((heuristic.anchors - *exhausted).cells());
        let (mut best, mut samples, is_any_size) = (None, 0, rng.f32() < ANY_SIZE);
        while samples < SAMPLES && !anchors.is_empty() {
            let anchor = anchors.swap_remove(rng.usize(..anchors.len()));
            let fitting = tables.fitting(in_hand, &free_cells, anchor);
            let choices = if is_any_size { fitting } else { tables.largest(fitting) };
            let Some(index) = choices.nth(rng.u32(..choices.len().max(1))) else {
                exhausted.insert(anchor);
                continue;
            };
            let placement = tables.placement(index, anchor);
            let merit = heuristic.merit(placement);
            if best.is_none_or(|(_, best_merit)| merit > best_merit) {
                best = Some((placement, merit));
            }
            samples += 1;
        }
        best.map(|(placement, _)| placement)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    #[test]
    fn the_playout_policy_moves_legally_and_gives_up_only_when_blocked() {
        assert_eq!(crate::shape::SHAPES.len(), SHAPE_COUNT);
        for (seed, variant) in (0..80).zip(Variant::ALL.into_iter().cycle()) {
            let mut rng = Rng::with_seed(seed);
            Position::new(variant).play_to_end(Cpu::best(), |position, colour, exhausted| {
                let drawn = position.sample_guided(colour, exhausted, &mut Vec::new(), &mut rng);
                match drawn {
                    Some(placement) => position.check(colour, placement).unwrap(),
                    None => assert!(position.is_blocked(colour)),
                }
                drawn
            });
        }
    }
}
