//! Finding a colour's moves: listed, counted, or one at random.

use teban_search::Rng;

use crate::bitboard::Bitboard;
use crate::contact::{Contacts, FreeCells, TABLES};
use crate::piece::Hand;
use crate::{Cell, Colour, Placement, Position};

impl Position {
    /// Every placement that a colour could make if it were its turn, in canonical order.
    ///
    /// ```
    /// use teban_blokus::{Colour, Position, Variant};
    ///
    /// assert_eq!(Position::new(Variant::Classic).placements(Colour::FIRST).len(), 58);
    /// ```
    pub fn placements(&self, colour: Colour) -> Vec<Placement> {
        let mut placements = Vec::new();
        self.push_placements(colour, &mut placements);
        placements.sort_unstable();
        placements
    }

    /// How many [`placements`](Self::placements) a colour has, without listing them.
    #[inline(always)]
    pub fn count_placements(&self, colour: Colour) -> u32 {
        self.moves_by_anchor(colour).map(|(_, contacts)| contacts.len()).sum()
    }

    /// Whether a colour has no placement, which stays so for the rest of the game.
    pub fn is_blocked(&self, colour: Colour) -> bool {
        self.moves_by_anchor(colour).all(|(_, contacts)| contacts.is_empty())
    }

    /// One of a colour's [`placements`](Self::placements), each as likely as any other.
    ///
    /// Like `teban-search`, whose generator it takes, this is not stable.
    pub fn random_placement(&self, colour: Colour, rng: &mut Rng) -> Option<Placement> {
        self.sample_placement(colour, &mut Bitboard::default(), rng)
    }

    /// `exhausted` collects the anchors that have no move. Free cells and pieces only decrease, so
    /// such an anchor never has one again, and the colour's later samples skip it.
    #[inline(always)]
    pub(crate) fn sample_placement(
        &self,
        colour: Colour,
        exhausted: &mut Bitboard,
        rng: &mut Rng,
    ) -> Option<Placement> {
        let (mut total, mut chosen) = (0, None);
        for (anchor, contacts) in self.moves_by_anchor_except(*exhausted, colour, self.hand(colour))
        {
            let count = contacts.len();
            exhausted.0[usize::from(anchor.y)] |= u32::from(count == 0) << anchor.x;
            total += count;
            // Reservoir sampling: this anchor takes over with its share of the moves seen so far.
            let draw = rng.u32(..total.max(1));
            if draw < count {
                chosen = Some((anchor, contacts, draw));
            }
        }
        let (anchor, contacts, draw) = chosen?;
        Some(TABLES.placement(contacts.nth(draw)?, anchor))
    }

    #[inline(always)]
    pub(crate) fn push_placements(&self, colour: Colour, placements: &mut Vec<Placement>) {
        self.visit_placements(colour, self.hand(colour), |placement| placements.push(placement));
    }

    /// Visits the placements of some of a colour's pieces.
    #[inline(always)]
    pub(crate) fn visit_placements(
        &self,
        colour: Colour,
        pieces: Hand,
        mut visit: impl FnMut(Placement),
    ) {
        let tables = &*TABLES;
        for (anchor, contacts) in self.moves_by_anchor_except(Bitboard::default(), colour, pieces) {
            contacts.for_each_index(|index| visit(tables.placement(index, anchor)));
        }
    }

    /// Each anchor, which is a cell where the colour can join a piece, with the ways to cover it.
    #[inline(always)]
    fn moves_by_anchor(&self, colour: Colour) -> impl Iterator<Item = (Cell, Contacts)> {
        self.moves_by_anchor_except(Bitboard::default(), colour, self.hand(colour))
    }

    #[inline(always)]
    fn moves_by_anchor_except(
        &self,
        exhausted: Bitboard,
        colour: Colour,
        pieces: Hand,
    ) -> impl Iterator<Item = (Cell, Contacts)> {
        let tables = &*TABLES;
        let free = self.vacant() - self.cells_of(colour).edges();
        let in_hand = tables.of_hand(pieces);
        let mut free_cells = FreeCells::new(&free);
        (self.anchors(colour) & (free - exhausted)).cells().map(move |anchor| {
            let contacts = tables.fitting(in_hand, &free_cells, anchor);
            // Every placement over this anchor is now known, so later anchors must not repeat it.
            free_cells.remove(anchor);
            (anchor, contacts)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    #[test]
    fn skipping_exhausted_anchors_loses_no_move() {
        for seed in 0..200 {
            let (mut position, mut rng) = (Position::new(Variant::Classic), Rng::with_seed(seed));
            let mut exhausted = [Bitboard::default(); 4];
            while let Some(colour) = position.turn() {
                let exhausted = &mut exhausted[colour.index()];
                let counts = position
                    .moves_by_anchor_except(*exhausted, colour, position.hand(colour))
                    .map(|(_, ways)| ways.len());
                assert_eq!(counts.sum::<u32>(), position.count_placements(colour));
                let placement = position.sample_placement(colour, exhausted, &mut rng).unwrap();
                position.play(placement).unwrap();
            }
            assert_ne!(exhausted, [Bitboard::default(); 4]);
        }
    }
}
