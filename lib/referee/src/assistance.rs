//! When players may have the help of analysis and bots.

use std::collections::HashSet;

use teban_proto::log::v1::{self as log, MatchCreated, MatchStatus};

use crate::seats::is_open;
use crate::{Caller, Match, Refusal, Seat, Terms};

/// Whether two or more people hold these seats, or may come to.
pub(crate) fn is_between_people(seats: &[log::Seat]) -> bool {
    let players = seats.iter().map(|seat| &seat.player_id).filter(|id| !id.is_empty());
    players.collect::<HashSet<_>>().len() + seats.iter().filter(|seat| is_open(seat)).count() > 1
}

/// Whether a bot plays a seat that is a person's.
pub(crate) fn is_assisted(seat: &log::Seat) -> bool {
    !seat.player_id.is_empty() && seat.bot_level > 0
}

/// Whether a host asked for the match to be rated, even if the only opponents are bots.
pub(crate) fn is_rated_by_host(created: &MatchCreated) -> bool {
    created.by_host && created.rated == Some(true)
}

fn refuse_if(is_forbidden: bool, caller: &Caller) -> Result<(), Refusal> {
    if is_forbidden && !caller.is_host { Err(Refusal::AssistanceNotAllowed) } else { Ok(()) }
}

impl Match {
    /// Checks that a caller may analyse or fork the match, or have a bot play their seat in it.
    /// This must be its newest version.
    pub fn require_assistance(&self, caller: &Caller) -> Result<(), Refusal> {
        refuse_if(self.status() != MatchStatus::Finished && self.forbids_help(self.seats()), caller)
    }

    /// Checks that a caller may open a seat. Otherwise a lone player could hand one seat to a bot,
    /// and then open another to a stranger.
    pub(crate) fn require_fair_opening(&self, caller: &Caller, seat: Seat) -> Result<(), Refusal> {
        let mut seats = self.seats().to_vec();
        seats[seat.index()] = log::Seat::default();
        let has_bot =
            |seat: &log::Seat| is_assisted(seat) && seat.player_id == caller.player.as_str();
        refuse_if(seats.iter().any(has_bot) && self.forbids_help(&seats), caller)
    }

    fn forbids_help(&self, seats: &[log::Seat]) -> bool {
        let created = self.created();
        !created.allow_assistance && (is_between_people(seats) || is_rated_by_host(created))
    }
}

impl Terms {
    /// Checks that the creator may have any bot that is to play a person's seat from the start.
    pub fn require_assistance(&self, creator: &Caller) -> Result<(), Refusal> {
        let has_bot = self.seats.iter().any(is_assisted);
        refuse_if(has_bot && !self.allow_assistance && is_between_people(&self.seats), creator)
    }
}
