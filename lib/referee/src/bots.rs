//! Seats that bots play.

use std::time::Duration;

use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{self as log, MatchStatus};

use crate::assistance::is_rated_by_host;
use crate::clock::Clocks;
use crate::decide::Decision;
use crate::draft::Draft;
use crate::{Halt, Match, Refusal, Seat, Version};

/// Under the time after which other gateways think too.
const MAX_THINKING_TIME: Duration = Duration::from_secs(2);

/// A bot's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BotTurn {
    /// Its seat.
    pub seat: Seat,
    /// Its level.
    pub level: i32,
    /// How long it may think. Its clock is charged no more, however late its move is.
    pub thinking_time: Duration,
    /// The version at which its turn began, if other seats are to move too.
    pub shared_since: Option<Version>,
}

impl Match {
    /// The turns of the bots that should be thinking.
    pub fn bot_turns(&self) -> impl Iterator<Item = BotTurn> {
        let can_move = self.status() == MatchStatus::Active && !self.size.is_full();
        let turns =
            self.turn_versions.iter().filter(move |&(seat, _)| can_move && self.is_bot(seat));
        turns.map(|(seat, start)| BotTurn {
            seat,
            level: self.seats()[seat.index()].bot_level,
            thinking_time: thinking_time(self.clocks.as_ref(), seat),
            shared_since: (self.to_move().len() > 1).then_some(start),
        })
    }

    pub(crate) fn is_bot(&self, seat: Seat) -> bool {
        self.seats().get(seat.index()).is_some_and(|seat| seat.bot_level > 0)
    }
}

pub(crate) fn thinking_time(clocks: Option<&Clocks>, seat: Seat) -> Duration {
    clocks.map_or(MAX_THINKING_TIME, |clocks| clocks.bot_budget(seat).min(MAX_THINKING_TIME))
}

impl Draft {
    pub fn seat_bot(&mut self, seat: Seat, bot_level: i32) {
        let Some(before) = self.seats.get(seat.index()) else { return };
        self.change_seat(seat, log::Seat { bot_level, ..before.clone() }, Kind::BotChanged);
    }
}

impl Decision<'_> {
    pub fn seat_bot(&mut self, named: Option<Seat>, level: i32) -> Result<(), Halt> {
        let (state, caller) = (self.state, self.caller);
        let named = named.map(|seat| state.require_seat(seat)).transpose()?;
        let seat = match named.filter(|&seat| state.holder(seat).is_empty()) {
            // Once play has begun, a player cannot weaken an opponent.
            Some(seat) if !caller.is_host || level == 0 => {
                if !caller.is_host && state.creator() != caller.player.as_str() {
                    state.own_seat(caller, None)?;
                }
                self.require_status(&[MatchStatus::Open])?;
                // A host's own bots stay, and it chooses the opponents that it rates.
                if state.created().by_host && state.is_bot(seat)
                    || is_rated_by_host(state.created())
                {
                    caller.require_host()?;
                }
                if level == 0 {
                    state.require_fair_opening(caller, seat)?;
                }
                seat
            }
            _ => state.own_seat(caller, named)?,
        };
        self.require_status(&[MatchStatus::Open, MatchStatus::Active, MatchStatus::Paused])?;
        self.require_in_play(seat)?;
        if level > 0 && !state.holder(seat).is_empty() {
            state.require_assistance(caller)?;
        }
        self.require_below_seat_change_limit()?;
        if state.seats()[seat.index()].bot_level == level {
            return Err(Refusal::BotUnchanged { seat }.into());
        }
        self.interrupt_bot(seat)?;
        self.draft.seat_bot(seat, level);
        Ok(())
    }

    /// A bot's delay is not charged, but a player could think in it. So one who steps into their
    /// bot's turn pays for all of it, and may not if their flag would have fallen.
    pub fn interrupt_bot(&mut self, seat: Seat) -> Result<(), Refusal> {
        let turn = self.state.turn_times.start_of(seat);
        let turn = turn.filter(|_| self.state.is_bot(seat) && !self.caller.is_host);
        let (Some(start), Some(clocks)) = (turn, &mut self.draft.clocks) else {
            return Ok(());
        };
        let added = clocks.run_to(seat, self.moment.uptime_since(start));
        self.draft.credited = self.draft.credited.saturating_sub(added);
        if clocks.since_flag(seat).is_some() { Err(Refusal::BotMustMove { seat }) } else { Ok(()) }
    }
}
