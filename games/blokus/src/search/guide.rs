//! Blokus's priors and estimates for the tree search.

use teban_game::Seat;
use teban_search::{Cpu, Estimate, Guided, Model, Node};

use super::priors::Outlook;
use super::tuning::expected_points;
use crate::{Placement, Position};

/// A lead of this many points counts as clear.
const CLEAR_LEAD: f32 = 12.0;
/// The error of an estimated lead, for each square root of the cells that colours may yet cover.
const ERROR: f32 = 0.6;

/// The priors are flattened by this factor. They were fitted to the search's own choices, so at
/// full strength they would only confirm themselves.
const SHARPNESS: f32 = 0.5;

/// A position, with the model that judges it.
#[derive(Clone, Copy)]
pub struct Guide {
    pub position: Position,
    pub model: &'static Model,
    pub cpu: Cpu,
}

impl Node for Guide {
    type Move = Placement;

    fn push_moves(&self, moves: &mut Vec<Placement>) {
        self.position.push_moves(moves);
    }

    fn count_moves(&self) -> u64 {
        self.position.count_moves()
    }

    fn advance(&mut self, chosen: Placement) {
        self.position.advance(chosen);
    }

    fn move_text(&self, chosen: Placement) -> String {
        chosen.to_string()
    }
}

impl Guided for Guide {
    fn mover(&self) -> Option<Seat> {
        self.position.player(self.position.turn?)
    }

    fn push_priors(&self, is_root: bool, logits: &mut Vec<(Placement, f32)>) {
        let position = &self.position;
        let Some(colour) = position.turn else { return };
        // Small pieces are kept for the gaps that are left later.
        let least_size = if is_root { 1 } else { [5, 3, 1, 1][position.phase(colour)] };
        self.cpu.run(
            #[inline(always)]
            || {
                for size in [least_size, 1] {
                    if logits.is_empty() {
                        let hand = position.hand(colour).of_size_at_least(size);
                        position.visit_placements(colour, hand, |mv| logits.push((mv, 0.0)));
                    }
                }
                Outlook::of(position).weigh(self.model, logits);
                logits.iter_mut().for_each(|(_, logit)| *logit *= SHARPNESS);
            },
        );
    }

    fn estimate(&self) -> Estimate {
        let (position, variant) = (&self.position, self.position.variant());
        let points = expected_points(position, self.model, self.cpu);
        let mut scores = [None; 4];
        for colour in variant.colours() {
            if let Some(seat) =
                variant.owner(colour).filter(|seat| !position.withdrawn[seat.index()])
            {
                *scores[seat.index()].get_or_insert(0.0) += points[colour.index()];
            }
        }
        let error =
            if position.turn.is_some() { ERROR * position.open_cells().sqrt() } else { 0.0 };
        Estimate { seats: variant.seats().len(), scores, error, clear_lead: CLEAR_LEAD }
    }
}

impl Position {
    /// The free cells near the anchors of a seat's colours, on average over the seats.
    fn open_cells(&self) -> f32 {
        let near = self.variant().colours().map(|colour| {
            let free = self.vacant() - self.cells_of(colour).edges();
            (self.anchors(colour) & free).grown(&free).grown(&free).len()
        });
        let unplaced = self.variant().colours().map(|colour| 4 - self.phase(colour) as u32);
        let cells: u32 =
            near.zip(unplaced).map(|(near, unplaced)| near + 10 * unplaced * unplaced - 10).sum();
        cells as f32 / self.variant().seats().len() as f32
    }
}
