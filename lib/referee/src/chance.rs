//! Draws, which are stored in the same append as the event that made them due.

use teban_proto::game::v1::{Chance, Step, step};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{ChanceDrawn, Event, MatchStatus};
use teban_proto::rules::v1::{Ruling, Standing};

use crate::contract::step_fault;
use crate::draft::Draft;
use crate::{Evidence, Fault, Halt, Match, Moment, PlayerId, position_digest};

/// The most draws that may follow one another. It is enough to deal any deck card by card.
pub const MAX_DRAWS_IN_A_ROW: usize = 256;
/// The answer to one call holds them all.
const MAX_CHAIN_BYTES: usize = 1 << 20;

impl Match {
    /// The draws with which a new match begins, if it is active and its rules ask for any.
    pub fn deal(
        &self,
        creator: Option<&PlayerId>,
        moment: Moment,
        mut evidence: Evidence,
    ) -> Result<Vec<Event>, Halt> {
        let mut draft = Draft::after(self, creator, moment);
        draft.deal(&mut evidence)?;
        Ok(draft.events)
    }
}

impl Draft {
    /// Makes the first draws once the match is active.
    pub fn deal(&mut self, evidence: &mut Evidence) -> Result<(), Halt> {
        if self.status == MatchStatus::Active && !self.chance.is_empty() {
            self.settle(Standing::default(), evidence)?;
        }
        Ok(())
    }

    /// Draws until a seat is to move, or ends the match. `standing` is that of the last step.
    pub fn settle(&mut self, mut standing: Standing, evidence: &mut Evidence) -> Result<(), Halt> {
        let (first, bytes) = (self.events.len(), self.size.bytes());
        while let Some(inputs) = self.draw_inputs.as_ref().filter(|_| !self.chance.is_empty()) {
            if self.events.len() - first == MAX_DRAWS_IN_A_ROW
                || self.size.bytes() - bytes > MAX_CHAIN_BYTES
            {
                return Err(
                    Fault::Rules("at most 256 draws, of 1 MiB, may follow one another").into()
                );
            }
            let values = inputs.draw(&self.seed, &self.chance);
            let kind = || Some(step::Kind::Chance(Chance { values: values.clone() }));
            let ruling = evidence.ruling(|| Step { seat: 0, kind: kind() })?;
            standing = self.accept_draw(values, ruling)?;
        }
        self.end_if_over(standing);
        Ok(())
    }

    pub fn accept_draw(&mut self, values: Vec<u32>, ruling: Ruling) -> Result<Standing, Fault> {
        if let Some(fault) = step_fault(&ruling, self.seats.len(), self.traits) {
            return Err(Fault::Rules(fault));
        }
        let bounds = std::mem::take(&mut self.chance);
        let standing = self.follow(ruling.standing)?;
        self.push(Kind::ChanceDrawn(ChanceDrawn {
            values,
            bounds,
            public_text: ruling.public_text,
            effects: ruling.effects.filter(|effects| !effects.is_empty()),
            notes: ruling.notes,
            position_digest: position_digest(&standing.position),
            is_secret: self.traits.secrets,
        }));
        Ok(standing)
    }
}
