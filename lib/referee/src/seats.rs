//! Joining, declining, leaving and aborting.

use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{self as log, MatchStatus, SeatChanged};

use crate::decide::Decision;
use crate::draft::Draft;
use crate::time::duration;
use crate::{Halt, MAX_MATCH_BYTES, Match, PlayerId, Refusal, Seat, reason};

/// Players who keep joining and leaving must not use up the events that the game needs.
pub(crate) const MAX_SEAT_CHANGES: u32 = 1000;

pub(crate) fn are_filled(seats: &[log::Seat]) -> bool {
    seats.iter().all(|seat| !is_open(seat) && !seat.invited)
}

/// Whether a match waits only for players who were invited.
pub fn are_reserved(seats: &[log::Seat]) -> bool {
    seats.iter().any(|seat| seat.invited) && !seats.iter().any(is_open)
}

pub(crate) fn is_open(seat: &log::Seat) -> bool {
    seat.player_id.is_empty() && seat.bot_level == 0
}

impl Match {
    /// Whether its terms let a player who has agreed to play abort or leave it before the first move.
    pub fn allows_abort(&self) -> bool {
        !self.created().by_host || self.created().allow_abort
    }

    /// The seats that a player named for someone else, who has not moved yet.
    pub fn unconfirmed_seats(&self) -> &[Seat] {
        self.eligibility.named()
    }

    /// Whether a seat's player was invited or named for it, and has not agreed to play.
    fn awaits_consent(&self, seat: Seat) -> bool {
        self.seats()[seat.index()].invited || self.unconfirmed_seats().contains(&seat)
    }
}

impl Draft {
    /// An open match starts with the change that fills its last seat.
    pub fn change_seat(&mut self, seat: Seat, to: log::Seat, kind: fn(SeatChanged) -> Kind) {
        let mut seats = self.seats.to_vec();
        seats[seat.index()] = to;
        if self.status == MatchStatus::Open && are_filled(&seats) {
            self.status = MatchStatus::Active;
        }
        self.seats = seats.as_slice().into();
        self.push(kind(SeatChanged { seat: seat.0, seats }));
    }
}

impl Decision<'_> {
    pub fn join(&mut self, seat: Option<Seat>, player: Option<&PlayerId>) -> Result<(), Halt> {
        let player = player.unwrap_or(&self.caller.player);
        if *player != self.caller.player {
            self.caller.require_host()?;
        }
        self.require_status(&[MatchStatus::Open])?;
        self.require_below_seat_change_limit()?;
        // Or the first to move could wind their clock back for ever.
        if !self.caller.is_host && self.state.leavers.iter().any(|id| id == player.as_str()) {
            return Err(Refusal::HasLeft.into());
        }
        for seat in self.seats_for(player, seat)? {
            let taken = log::Seat { player_id: player.to_string(), ..log::Seat::default() };
            self.draft.change_seat(seat, taken, Kind::SeatTaken);
        }
        Ok(())
    }

    fn seats_for(&self, player: &PlayerId, named: Option<Seat>) -> Result<Vec<Seat>, Refusal> {
        let all = || (0..).map(Seat).zip(self.state.seats());
        let is_reserved = |seat: &log::Seat| seat.invited && seat.player_id == player.as_str();
        if let Some(seat) = named {
            let found = &self.state.seats()[self.state.require_seat(seat)?.index()];
            // At a host's table, nobody helps themselves to a second hand.
            if let Some(seat) = self.state.seat_of(player)
                && is_open(found)
                && self.state.created().by_host
                && !self.caller.is_host
            {
                return Err(Refusal::AlreadySeated { seat });
            }
            let is_free = is_open(found) || is_reserved(found);
            return if is_free { Ok(vec![seat]) } else { Err(Refusal::SeatTaken { seat }) };
        }
        let kept: Vec<_> =
            all().filter(|(_, seat)| is_reserved(seat)).map(|(seat, _)| seat).collect();
        if !kept.is_empty() {
            return Ok(kept);
        }
        if let Some(seat) = self.state.seat_of(player) {
            return Err(Refusal::AlreadySeated { seat });
        }
        let (open, _) = all().find(|(_, seat)| is_open(seat)).ok_or(Refusal::MatchFull)?;
        Ok(vec![open])
    }

    pub fn decline(&mut self, named: Option<Seat>) -> Result<(), Halt> {
        let seat = self.state.own_seat(self.caller, named)?;
        let seat = self.declinable_seat().filter(|_| named.is_none()).unwrap_or(seat);
        self.require_unpaused()?;
        if !self.state.awaits_consent(seat) {
            return Err(Refusal::NotInvited { seat }.into());
        }
        self.call_off()
    }

    pub fn leave(&mut self, seat: Option<Seat>) -> Result<(), Halt> {
        let (state, caller) = (self.state, self.caller);
        let seat = state.own_seat(caller, seat)?;
        let held = &state.seats()[seat.index()];
        // A reserved seat must not go to a stranger, and no seat can once play is under way.
        if !caller.is_host && state.awaits_consent(seat) && (held.invited || state.is_under_way()) {
            return self.decline(Some(seat));
        }
        self.require_no_move_yet()?;
        if is_open(held) {
            return Err(Refusal::SeatEmpty { seat }.into());
        }
        if state.status() != MatchStatus::Open || !state.eligibility.volunteered().contains(&seat) {
            self.require_abort_allowed()?;
        }
        // A rematch or a pairing is between the same players, or not at all.
        if !state.created().rematch_of.is_empty() || state.creator().is_empty() {
            return self.call_off();
        }
        state.require_fair_opening(caller, seat)?;
        let draft = &mut self.draft;
        if draft.status != MatchStatus::Open {
            draft.status = MatchStatus::Open;
            draft.expire_time = Some(draft.time.plus(duration(self.state.created().expire_after)));
            draft.clocks.iter_mut().for_each(|clocks| clocks.restart_turns());
        }
        draft.change_seat(seat, log::Seat::default(), Kind::SeatLeft);
        Ok(())
    }

    pub fn abort(&mut self) -> Result<(), Halt> {
        if !self.caller.is_host && self.state.creator() != self.caller.player.as_str() {
            self.state.own_seat(self.caller, None)?;
        }
        if self.declinable_seat().is_some() {
            return self.decline(None);
        }
        self.require_no_move_yet()?;
        self.require_abort_allowed()?;
        self.call_off()
    }

    fn call_off(&mut self) -> Result<(), Halt> {
        self.draft.end(reason::ABORTED, Vec::new(), self.evidence.scores()?);
        Ok(())
    }

    /// A seat of the caller's that they have not agreed to play.
    fn declinable_seat(&self) -> Option<Seat> {
        let mut seats = self.state.seats_of(&self.caller.player).into_iter().map(Seat);
        seats.find(|&seat| self.state.awaits_consent(seat))
    }

    fn require_abort_allowed(&self) -> Result<(), Refusal> {
        let is_allowed = self.caller.is_host || self.state.allows_abort();
        if is_allowed { Ok(()) } else { Err(Refusal::AbortNotAllowed) }
    }

    pub fn require_below_seat_change_limit(&self) -> Result<(), Refusal> {
        let has_room = self.state.seat_changes < MAX_SEAT_CHANGES
            && self.state.seat_bytes < MAX_MATCH_BYTES / 4;
        if has_room { Ok(()) } else { Err(Refusal::MatchTooLong) }
    }

    /// Only a host can get a match out of a pause.
    fn require_unpaused(&self) -> Result<(), Refusal> {
        let allowed = [MatchStatus::Open, MatchStatus::Active, MatchStatus::Paused];
        self.require_status(if self.caller.is_host { &allowed } else { &allowed[..2] })
    }

    fn require_no_move_yet(&self) -> Result<(), Refusal> {
        self.require_unpaused()?;
        if self.state.is_under_way() { Err(Refusal::UnderWay) } else { Ok(()) }
    }
}
