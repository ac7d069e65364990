//! When each seat's turn began. A turn goes on through other seats' actions, and through draws.

use serde::{Deserialize, Serialize};
use teban_proto::log::v1::MatchStatus;
use teban_proto::log::v1::event::Kind;

use crate::{Match, Refusal, Seat, Version};

/// The seats that are to move, each with the start of its turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Turns<T>(Vec<(Seat, T)>);

impl<T: Copy> Turns<T> {
    pub const NONE: Self = Self(Vec::new());

    pub fn start_of(&self, seat: Seat) -> Option<T> {
        self.iter().find(|&(mover, _)| mover == seat).map(|(_, start)| start)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Seat, T)> {
        self.0.iter().copied()
    }

    /// Takes in an event, after which these seats are to move. If none is, a draw comes next.
    pub fn follow(&mut self, kind: &Kind, to_move: &[Seat], now: T) {
        self.0.retain(|(seat, _)| match kind {
            Kind::TakenBack(_) | Kind::MatchEnded(_) => false,
            Kind::ActionAccepted(accepted) if accepted.seat == seat.0 => false,
            _ => to_move.is_empty() || to_move.contains(seat),
        });
        for &seat in to_move {
            if self.start_of(seat).is_none() {
                self.0.push((seat, now));
            }
        }
    }
}

impl Match {
    pub(crate) fn note_turns(&mut self, kind: &Kind) {
        let version = self.version();
        self.turn_versions.follow(kind, &self.to_move, version);
        if self.clocks.is_some() && self.status() == MatchStatus::Active {
            self.turn_times.follow(kind, &self.to_move, self.time);
        } else {
            self.turn_times = Turns::NONE;
        }
    }

    /// Checks that the turn which a seat had at a version still goes on.
    pub(crate) fn require_same_turn(&self, seat: Seat, version: Version) -> Result<(), Refusal> {
        match self.turn_versions.start_of(seat) {
            Some(start) if (start..=self.version()).contains(&version) => Ok(()),
            _ => Err(Refusal::TurnEnded { seat }),
        }
    }
}
