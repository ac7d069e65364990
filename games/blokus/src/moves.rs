//! Finding a colour's moves: listed, counted, or one at random.

use teban_search::Rng;

use crate::bitboard::Bitboard;
use crate::contact::{Contacts, Room, TABLES};
use crate::{Cell, Colour, Placement, Position};

impl Position {
    /// Every placement that a colour could make if it were its turn, in canonical order.
    pub fn placements(&self, colour: Colour) -> Vec<Placement> {
        let mut placements = Vec::new();
        self.push_placements(colour, &mut placements);
        placements.sort_unstable();
        placements
    }

    /// How many [`placements`](Self::placements) a colour has, without listing them.
    #[inline(always)]
    pub fn count_placements(&self, colour: Colour) -> u32 {
        self.openings(colour).map(|(_, contacts)| contacts.len()).sum()
    }

    /// Whether a colour has no placement, which stays so for the rest of the game.
    pub fn is_blocked(&self, colour: Colour) -> bool {
        self.openings(colour).all(|(_, contacts)| contacts.is_empty())
    }

    /// One of a colour's [`placements`](Self::placements), each as likely as any other.
    ///
    /// Like `teban-search`, whose generator it takes, this is not stable.
    pub fn random_placement(&self, colour: Colour, rng: &mut Rng) -> Option<Placement> {
        self.draw_placement(colour, &mut Bitboard::default(), rng)
    }

    /// `spent` gathers the anchors that added no move. Room and pieces only dwindle, so they never
    /// will, and the colour's later draws in the same game skip them.
    #[inline(always)]
    pub(crate) fn draw_placement(
        &self,
        colour: Colour,
        spent: &mut Bitboard,
        rng: &mut Rng,
    ) -> Option<Placement> {
        let (mut total, mut chosen) = (0, None);
        for (anchor, contacts) in self.openings_but(*spent, colour) {
            let count = contacts.len();
            spent.0[usize::from(anchor.y)] |= u32::from(count == 0) << anchor.x;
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
        let tables = &*TABLES;
        for (anchor, contacts) in self.openings(colour) {
            contacts.for_each_index(|index| placements.push(tables.placement(index, anchor)));
        }
    }

    /// Each cell through which the colour can join a piece, and the ways to lay one over it.
    #[inline(always)]
    fn openings(&self, colour: Colour) -> impl Iterator<Item = (Cell, Contacts)> {
        self.openings_but(Bitboard::default(), colour)
    }

    #[inline(always)]
    fn openings_but(
        &self,
        spent: Bitboard,
        colour: Colour,
    ) -> impl Iterator<Item = (Cell, Contacts)> {
        let tables = &*TABLES;
        let free = self.vacant() - self.cells_of(colour).edges();
        let in_hand = tables.of_hand(self.hand(colour));
        let mut room = Room::new(&free);
        (self.anchors(colour) & (free - spent)).cells().map(move |anchor| {
            let contacts = tables.fitting(in_hand, &room, anchor);
            // Every placement over this anchor is now known, so later anchors must not repeat it.
            room.remove(anchor);
            (anchor, contacts)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    #[test]
    fn skipping_spent_anchors_loses_no_move() {
        for seed in 0..200 {
            let (mut position, mut rng) = (Position::new(Variant::Classic), Rng::with_seed(seed));
            let mut spent = [Bitboard::default(); 4];
            while let Some(colour) = position.turn() {
                let spent = &mut spent[colour.index()];
                let counts = position.openings_but(*spent, colour).map(|(_, ways)| ways.len());
                assert_eq!(counts.sum::<u32>(), position.count_placements(colour));
                position.play(position.draw_placement(colour, spent, &mut rng).unwrap()).unwrap();
            }
            assert_ne!(spent, [Bitboard::default(); 4]);
        }
    }
}
