//! The events that follow from the passing of time.

use std::time::Duration;

use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{self as log, Event, MatchStatus, OutageCredited};

use crate::draft::Draft;
use crate::{Caller, Evidence, Halt, Match, Moment, Seat, Time, reason};

impl Match {
    /// The events that were due at the moment's `arrival` with nobody asking, if any.
    pub fn wake(&self, moment: Moment, mut evidence: Evidence) -> Result<Vec<Event>, Halt> {
        let mut draft = Draft::after(self, None, moment);
        let has_come = |time: Option<Time>| time.is_some_and(|time| time <= moment.arrival);
        if draft.size.is_full() && draft.status == MatchStatus::Active {
            if draft.clocks.is_some() {
                draft.end(reason::TOO_LONG, Vec::new(), evidence.scores()?);
            }
        } else if let Some((seats, ago)) = draft.first_flags() {
            // The turns that these flags end are charged up to their fall.
            draft.wait = ago;
            if draft.eligibility.named().is_empty() {
                draft.time_out(&seats, &mut evidence)?;
            } else {
                // Whoever was named for a seat may not even know of the match.
                draft.end(reason::ABORTED, Vec::new(), evidence.scores()?);
            }
        } else if draft.has_expired() {
            draft.end(reason::EXPIRED, Vec::new(), evidence.scores()?);
        } else if has_come(draft.takeover_time) {
            let level = self.created().takeover.unwrap_or_default().bot_level;
            self.to_move().iter().for_each(|&seat| draft.seat_bot(seat, level));
        } else if !draft.has_bot_to_move()
            && (has_come(self.due_time()) || has_come(self.wake_time))
        {
            draft.push(Kind::OutageCredited(OutageCredited {}));
        }
        Ok(draft.events)
    }

    /// Whether a flag had fallen, or the match had expired, at the moment's `arrival`.
    pub fn is_overdue(&self, moment: Moment) -> bool {
        Draft::after(self, None, moment).is_overdue()
    }

    /// Whether anything in it falls due with time, so that outages bear on it.
    pub fn is_timed(&self) -> bool {
        match self.status() {
            MatchStatus::Active => self.clocks.is_some() || self.created().takeover.is_some(),
            status => status == MatchStatus::Open,
        }
    }

    /// Whether a move that arrived from a caller at a time was for a timed turn that still runs.
    pub fn awaits_move(&self, caller: &Caller, arrival: Time) -> bool {
        let is_theirs = |seat| caller.is_host || self.holder(seat) == caller.player.as_str();
        self.turn_times.iter().any(|(seat, start)| start < arrival && is_theirs(seat))
    }

    /// The clocks at a moment, and when a flag falls or the match expires.
    pub fn clocks_at(&self, moment: Moment) -> (Option<log::Clocks>, Option<Time>) {
        let draft = Draft::after(self, None, moment);
        (draft.recorded_clocks(), draft.due_time().map(|time| time.max(draft.time)))
    }
}

impl Draft {
    pub fn is_overdue(&self) -> bool {
        self.has_expired() || self.first_flags().is_some()
    }

    fn has_expired(&self) -> bool {
        let has_come = |time: Time| time.plus(self.wait) <= self.time;
        self.status == MatchStatus::Open && self.expire_time.is_some_and(has_come)
    }

    /// The seats whose flags fell first, and how long ago, if that was before the request arrived.
    /// A bot is only ever late through teban's fault.
    fn first_flags(&self) -> Option<(Vec<Seat>, Duration)> {
        let clocks = self.running_clocks()?;
        let timed = (0..).map(Seat).zip(self.seats.iter());
        let timed =
            timed.filter(|(seat, holder)| holder.bot_level == 0 && self.to_move.contains(&seat.0));
        let flags = timed.filter_map(|(seat, _)| Some((seat, clocks.since_flag(seat)?)));
        let first = flags.clone().map(|(_, ago)| ago).max().filter(|&ago| ago >= self.wait)?;
        Some((flags.filter(|&(_, ago)| ago == first).map(|(seat, _)| seat).collect(), first))
    }
}
