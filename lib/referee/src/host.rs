//! What only a host may do.

use std::collections::BTreeSet;

use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{MatchPaused, MatchResumed, MatchStatus, TimeAdded};

use crate::decide::{ACTIVE, Decision, IN_PLAY};
use crate::terms::positive_duration;
use crate::time::stored;
use crate::{Halt, Refusal, Seat, reason};

impl Decision<'_> {
    pub fn pause(&mut self) -> Result<(), Halt> {
        self.caller.require_host()?;
        self.require_status(ACTIVE)?;
        self.require_below_size_limit()?;
        self.draft.status = MatchStatus::Paused;
        self.draft.push(Kind::MatchPaused(MatchPaused {}));
        Ok(())
    }

    pub fn resume(&mut self) -> Result<(), Halt> {
        self.caller.require_host()?;
        self.require_status(&[MatchStatus::Paused])?;
        self.draft.status = MatchStatus::Active;
        self.draft.push(Kind::MatchResumed(MatchResumed {}));
        Ok(())
    }

    pub fn add_time(&mut self, seat: Seat, amount: prost_types::Duration) -> Result<(), Halt> {
        self.caller.require_host()?;
        let (seat, amount) = (self.state.require_seat(seat)?, positive_duration("amount", amount)?);
        self.require_status(IN_PLAY)?;
        self.require_in_play(seat)?;
        self.require_below_size_limit()?;
        self.draft.clocks.as_mut().ok_or(Refusal::NoClocks)?.add(seat, amount);
        self.draft.push(Kind::TimeAdded(TimeAdded { seat: seat.0, amount: Some(stored(amount)) }));
        Ok(())
    }

    pub fn adjudicate(&mut self, winners: &[Seat]) -> Result<(), Halt> {
        self.caller.require_host()?;
        let winners = winners.iter().map(|&seat| Ok(self.state.require_seat(seat)?.0));
        let winners = winners.collect::<Result<BTreeSet<_>, Refusal>>()?;
        self.require_status(IN_PLAY)?;
        self.draft.end(
            reason::ADJUDICATION,
            winners.into_iter().collect(),
            self.evidence.scores()?,
        );
        Ok(())
    }
}
