//! The inner loops of search, each compiled for every set of instructions.

use teban_search::{Cpu, Rng};

use crate::bitboard::Bitboard;
use crate::{Placement, Position};

impl Position {
    pub(super) fn push_moves_on(&self, cpu: Cpu, moves: &mut Vec<Placement>) {
        let Some(colour) = self.turn else { return };
        cpu.run(
            #[inline(always)]
            || self.push_placements(colour, moves),
        );
    }

    pub(super) fn count_moves_on(&self, cpu: Cpu) -> u64 {
        let Some(colour) = self.turn else { return 0 };
        cpu.run(
            #[inline(always)]
            || self.count_placements(colour).into(),
        )
    }

    /// Plays random moves to the end. A colour that is blocked is not asked again.
    pub(super) fn uniform_playout(&mut self, cpu: Cpu, rng: &mut Rng) {
        let Some(mut colour) = self.turn else { return };
        let variant = self.variant();
        let (mut playing, mut exhausted) = ([false; 4], [Bitboard::default(); 4]);
        variant.colours().for_each(|each| playing[each.index()] = self.player(each).is_some());
        cpu.run(
            #[inline(always)]
            || {
                while playing.contains(&true) {
                    if playing[colour.index()] {
                        match self.sample_placement(colour, &mut exhausted[colour.index()], rng) {
                            Some(placement) => self.place(colour, placement),
                            None => playing[colour.index()] = false,
                        }
                    }
                    colour = variant.after(colour);
                }
            },
        );
        self.turn = None;
    }
}

#[cfg(test)]
mod tests {
    use teban_search::Guided;

    use super::*;
    use crate::Variant;
    use crate::search::{Guide, tuning};

    #[test]
    fn every_set_of_instructions_gives_what_the_portable_one_does() {
        let results = |start: Position, cpu, seed| {
            let (mut moves, mut priors, mut end) = (vec![], vec![], start);
            start.push_moves_on(cpu, &mut moves);
            end.uniform_playout(cpu, &mut Rng::with_seed(seed));
            let guide = Guide { position: start, model: tuning::model(start.variant()), cpu };
            guide.push_priors(true, &mut priors);
            (moves, start.count_moves_on(cpu), end, priors, guide.estimate())
        };
        for (seed, variant) in (0..20).zip(Variant::ALL.into_iter().cycle()) {
            let (mut position, mut rng) = (Position::new(variant), Rng::with_seed(seed));
            while position.turn.is_some() {
                let portable = results(position, Cpu::PORTABLE, seed);
                Cpu::all().for_each(|cpu| assert!(results(position, cpu, seed) == portable));
                position.play(rng.choice(portable.0).unwrap()).unwrap();
            }
        }
    }
}
