//! The inner loops of search, each compiled for every set of instructions.

use teban_search::{Cpu, Rng};

use crate::bitboard::Bitboard;
use crate::{Colour, Placement, Position};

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

    pub(super) fn uniform_playout(&mut self, cpu: Cpu, rng: &mut Rng) {
        self.play_to_end(
            cpu,
            #[inline(always)]
            |position, colour, exhausted| position.sample_placement(colour, exhausted, rng),
        );
    }

    /// Plays to the end with the moves that `sample` returns. `None` shows that a colour is
    /// blocked, so it is not asked again. Each colour has a set of exhausted anchors for `sample`
    /// to update.
    pub(super) fn play_to_end(
        &mut self,
        cpu: Cpu,
        mut sample: impl FnMut(&Self, Colour, &mut Bitboard) -> Option<Placement>,
    ) {
        let Some(mut colour) = self.turn else { return };
        let variant = self.variant();
        let (mut playing, mut exhausted) = ([false; 4], [Bitboard::default(); 4]);
        variant.colours().for_each(|each| playing[each.index()] = self.player(each).is_some());
        cpu.run(
            #[inline(always)]
            || {
                while playing.contains(&true) {
                    if playing[colour.index()] {
                        match sample(self, colour, &mut exhausted[colour.index()]) {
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
    use super::*;
    use crate::Variant;

    #[test]
    fn every_set_of_instructions_gives_what_the_portable_one_does() {
        let results = |start: Position, cpu, seed| {
            let (mut moves, mut keys, [mut uniform, mut guided]) = (vec![], vec![], [start; 2]);
            start.push_moves_on(cpu, &mut moves);
            uniform.uniform_playout(cpu, &mut Rng::with_seed(seed));
            guided.guided_playout(cpu, &mut Rng::with_seed(seed), &mut keys);
            (moves, start.count_moves_on(cpu), uniform, guided, keys)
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
