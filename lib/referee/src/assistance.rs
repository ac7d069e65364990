//! When players may have the help of analysis and bots.

use std::collections::HashSet;

use teban_proto::log::v1::{self as log, MatchStatus};

use crate::seats::is_open;
use crate::{Caller, Match, Refusal, Terms};

/// Whether two or more people hold these seats, or may come to.
pub(crate) fn is_between_people(seats: &[log::Seat]) -> bool {
    let players = seats.iter().map(|seat| &seat.player_id).filter(|id| !id.is_empty());
    players.collect::<HashSet<_>>().len() + seats.iter().filter(|seat| is_open(seat)).count() > 1
}

/// Whether a bot plays a seat that is a person's.
pub(crate) fn is_assisted(seat: &log::Seat) -> bool {
    !seat.player_id.is_empty() && seat.bot_level > 0
}

fn require_allowed(caller: &Caller, by_terms: bool, seats: &[log::Seat]) -> Result<(), Refusal> {
    let is_allowed = caller.is_host || by_terms || !is_between_people(seats);
    if is_allowed { Ok(()) } else { Err(Refusal::AssistanceNotAllowed) }
}

impl Match {
    /// Checks that a caller may analyse or fork the match, or have a bot play their seat in it.
    /// This must be its newest version.
    pub fn require_assistance(&self, caller: &Caller) -> Result<(), Refusal> {
        self.require_assistance_among(caller, self.seats())
    }

    pub(crate) fn require_assistance_among(
        &self,
        caller: &Caller,
        seats: &[log::Seat],
    ) -> Result<(), Refusal> {
        let is_over = self.status() == MatchStatus::Finished;
        require_allowed(caller, is_over || self.created().allow_assistance, seats)
    }
}

impl Terms {
    /// Checks that the creator may have any bot that is to play a person's seat from the start.
    pub fn require_assistance(&self, creator: &Caller) -> Result<(), Refusal> {
        let needs_none = !self.seats.iter().any(is_assisted);
        require_allowed(creator, needs_none || self.allow_assistance, &self.seats)
    }
}
