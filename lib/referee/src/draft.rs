//! Events being written for one append.

use std::sync::Arc;
use std::time::Duration;

use teban_proto::game::v1::{Outcome, Traits};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{
    self as log, ActionAccepted, Event, MatchEnded, MatchStatus, SeatWithdrew,
};
use teban_proto::rules::v1::{Ruling, Standing};

use crate::bots::thinking_time;
use crate::clock::Clocks;
use crate::eligibility::Eligibility;
use crate::secrets::stored_action;
use crate::size::Size;
use crate::time::duration;
use crate::{
    DrawInputs, Fault, Match, Moment, PlayerId, Seat, Time, action_fault, standing_fault,
    step_fault,
};

/// The gateway that gives a bot its turn also has it think. If that one dies, another does now.
const BOT_RETRY_DELAY: Duration = Duration::from_secs(3);

/// The fields say how the match stands, and each event takes them as they are when it is pushed.
pub(crate) struct Draft {
    /// What the events have in common, at the version of the last.
    header: Event,
    pub seats: Arc<[log::Seat]>,
    pub time: Time,
    pub status: MatchStatus,
    pub to_move: Vec<i32>,
    /// The seats that were to move when a draw came due. Their clocks run on if they still are after it.
    awaiting_draw: Vec<i32>,
    pub traits: Traits,
    /// The bounds of the draw that is due.
    pub chance: Vec<u32>,
    pub seed: Vec<u8>,
    pub draw_inputs: Option<DrawInputs>,
    pub eligibility: Eligibility,
    pub withdrawn: Vec<Seat>,
    pub clocks: Option<Clocks>,
    pub credited: Duration,
    /// How long the clocks have run since the request arrived. A turn that it ends is not charged that.
    pub wait: Duration,
    pub size: Size,
    /// It counts only while the match is open.
    pub expire_time: Option<Time>,
    /// How long a turn may last before a bot takes the seat over.
    pub takeover_after: Option<Duration>,
    /// When that is, if the turn began before these events.
    pub takeover_time: Option<Time>,
    pub events: Vec<Event>,
}

impl Draft {
    pub fn new(header: Event, seats: Arc<[log::Seat]>, time: Time, traits: Traits) -> Self {
        // Only a match that needs the later format gets it, so that old readers go on with the others.
        let format = if traits == Traits::default() { 1 } else { 2 };
        Self {
            header: Event { format, time: Some(time.into()), ..header },
            seats,
            time,
            status: MatchStatus::Active,
            to_move: Vec::new(),
            awaiting_draw: Vec::new(),
            traits,
            chance: Vec::new(),
            seed: Vec::new(),
            draw_inputs: None,
            eligibility: Eligibility::default(),
            withdrawn: Vec::new(),
            clocks: None,
            credited: Duration::ZERO,
            wait: Duration::ZERO,
            size: Size::default(),
            expire_time: None,
            takeover_after: None,
            takeover_time: None,
            events: Vec::new(),
        }
    }

    /// The match with its clocks run on to a moment. With no actor, teban itself is acting.
    pub fn after(state: &Match, actor: Option<&PlayerId>, moment: Moment) -> Self {
        let header = Event {
            match_id: state.id().to_string(),
            version: state.version().0,
            game: state.game().to_owned(),
            actor: actor.map(PlayerId::to_string).unwrap_or_default(),
            ..Event::default()
        };
        // The replica that wrote the last event may have a clock that is a little ahead of ours.
        let moment = Moment { time: moment.time.max(state.time), ..moment };
        let downtime = moment.downtime_since(state.time);
        let mut draft = Self {
            status: state.status(),
            to_move: state.to_move().iter().map(|seat| seat.0).collect(),
            chance: state.first_chance().to_vec(),
            seed: state.created().seed.clone(),
            draw_inputs: state.draw_inputs.clone(),
            eligibility: state.eligibility.clone(),
            withdrawn: state.withdrawn().to_vec(),
            clocks: state.clocks.clone(),
            wait: moment.uptime_since(moment.arrival),
            size: state.size,
            expire_time: state.due_time().map(|time| time.plus(downtime)),
            takeover_after: state.created().takeover.map(|takeover| duration(takeover.after)),
            ..Self::new(header, state.seats.clone(), moment.time, state.traits())
        };
        if !draft.has_bot_to_move() {
            draft.takeover_time = state.wake_time.map(|time| time.plus(downtime));
        }
        if let (Some(clocks), MatchStatus::Active) = (&mut draft.clocks, draft.status) {
            let uptime = moment.uptime_since(state.time);
            for seat in (0..)
                .map(Seat)
                .take(state.seats.len())
                .filter(|seat| state.to_move().contains(seat))
            {
                // Whatever a bot takes beyond its thinking time is teban's delay.
                let limit = state.is_bot(seat).then(|| thinking_time(Some(clocks), seat));
                let charged = limit.map_or(uptime, |limit| limit.min(uptime));
                clocks.run(seat, charged);
                draft.credited = draft.credited.max(downtime + (uptime - charged));
            }
        }
        draft
    }

    /// The first seat to move.
    pub fn mover(&self) -> Option<Seat> {
        self.to_move.first().copied().map(Seat)
    }

    /// It is in the past if a flag's time is up, but a move may yet turn out to have come first.
    pub fn due_time(&self) -> Option<Time> {
        if self.status == MatchStatus::Open {
            return self.expire_time.map(|time| time.max(self.time));
        }
        let clocks = self.running_clocks()?;
        let due = |seat| {
            self.time
                .plus(clocks.until_flag(seat))
                .minus(clocks.since_flag(seat).unwrap_or_default())
        };
        self.to_move.iter().copied().map(Seat).map(due).min()
    }

    /// No flag falls in a match that can take no move.
    pub fn running_clocks(&self) -> Option<&Clocks> {
        self.clocks.as_ref().filter(|_| self.status == MatchStatus::Active && !self.size.is_full())
    }

    pub fn has_bot_to_move(&self) -> bool {
        let mut movers = self.to_move.iter().filter_map(|&seat| self.seats.get(Seat(seat).index()));
        self.status == MatchStatus::Active && movers.any(|seat| seat.bot_level > 0)
    }

    fn wake_time(&self) -> Option<Time> {
        self.mover().filter(|_| self.status == MatchStatus::Active)?;
        match self.has_bot_to_move() {
            _ if self.size.is_full() => self.clocks.as_ref().map(|_| self.time),
            true => Some(self.time.plus(BOT_RETRY_DELAY)),
            false => self.takeover_time.or(Some(self.time.plus(self.takeover_after?))),
        }
    }

    pub fn recorded_clocks(&self) -> Option<log::Clocks> {
        self.clocks.as_ref().map(|clocks| clocks.record(&self.to_move, self.credited))
    }

    /// It goes into the next event. A match with no chance has no use for it.
    pub fn add_entropy(&mut self, entropy: &str) {
        if self.traits.chance {
            entropy.clone_into(&mut self.header.entropy);
        }
    }

    pub fn push(&mut self, kind: Kind) {
        self.header.version += 1;
        self.size.add(&kind);
        let mut event = Event {
            status: self.status.into(),
            seats_to_move: self.to_move.clone(),
            clocks: self.recorded_clocks(),
            due_time: self.due_time().map(Time::into),
            wake_time: self.wake_time().map(Time::into),
            kind: Some(kind),
            ..self.header.clone()
        };
        self.eligibility.follow(&event);
        event.set_rating_status(self.eligibility.status());
        if let Some(inputs) = &mut self.draw_inputs {
            inputs.follow(&event);
        }
        self.events.push(event);
        self.header.entropy.clear();
        self.credited = Duration::ZERO;
    }

    /// `timed_out` says that it is the default action of a seat whose flag has fallen.
    pub fn accept(
        &mut self,
        seat: Seat,
        mut ruling: Ruling,
        timed_out: bool,
    ) -> Result<Standing, Fault> {
        if let Some(fault) = action_fault(&ruling, self.seats.len(), self.traits) {
            return Err(Fault::Rules(fault));
        }
        if let Some(clocks) = &mut self.clocks {
            if timed_out {
                clocks.raise_flag(seat)
            } else {
                clocks.press(seat, self.wait)
            }
            self.credited += self.wait;
        }
        let standing = self.follow(ruling.standing.take())?;
        self.takeover_time = None;
        let accepted = stored_action(seat, ruling, &standing.position, self.traits);
        self.push(Kind::ActionAccepted(ActionAccepted { timed_out, ..accepted }));
        Ok(standing)
    }

    pub fn withdraw(
        &mut self,
        seat: Seat,
        reason: &str,
        ruling: Ruling,
    ) -> Result<Standing, Fault> {
        let mut withdrew =
            SeatWithdrew { seat: seat.0, reason: reason.to_owned(), ..Default::default() };
        // Format 1 has no room for what a withdrawal tells.
        if self.traits != Traits::default() {
            step_fault(&ruling, self.seats.len(), self.traits)
                .map_or(Ok(()), |fault| Err(Fault::Rules(fault)))?;
            (withdrew.public_text, withdrew.notes) = (ruling.public_text, ruling.notes);
            withdrew.effects = ruling.effects.filter(|effects| !effects.is_empty());
        }
        let mover = self.mover();
        self.withdrawn.push(seat);
        let standing = self.follow(ruling.standing)?;
        if self.mover() != mover {
            self.takeover_time = None;
        }
        self.push(Kind::SeatWithdrew(withdrew));
        Ok(standing)
    }

    /// Takes the turn from the rules. A standing that would leave the match stuck must never
    /// reach the log.
    pub fn follow(&mut self, standing: Option<Standing>) -> Result<Standing, Fault> {
        let standing = standing.ok_or(Fault::Rules("an answer has no standing"))?;
        if let Some(fault) =
            standing_fault(&standing, self.seats.len(), &self.withdrawn, self.traits)
        {
            return Err(Fault::Rules(fault));
        }
        self.chance.clone_from(&standing.chance);
        if standing.chance.is_empty() {
            self.give_turn(&standing.seats_to_move);
        } else {
            self.awaiting_draw.append(&mut self.to_move);
        }
        Ok(standing)
    }

    /// Charges the seats whose turns end. Those that are still to move keep their clocks running.
    pub fn give_turn(&mut self, seats: &[i32]) {
        if let Some(clocks) = &mut self.clocks {
            let ago = if self.status == MatchStatus::Active { self.wait } else { Duration::ZERO };
            let running = self.to_move.iter().chain(&self.awaiting_draw);
            let ended = running.filter(|seat| !seats.contains(seat));
            ended.for_each(|&seat| clocks.stop(Seat(seat), ago));
        }
        self.awaiting_draw.clear();
        seats.clone_into(&mut self.to_move);
    }

    pub fn end_if_over(&mut self, standing: Standing) {
        let Some(board) = standing.outcome else { return };
        self.close(MatchEnded {
            outcome: Some(board.clone()),
            scores: standing.scores,
            board_outcome: Some(board),
            ..MatchEnded::default()
        });
    }

    /// Ends a match whose game could have gone on.
    pub fn end(&mut self, reason: &str, winners: Vec<i32>, scores: Vec<f64>) {
        let outcome = Some(Outcome { reason: reason.to_owned(), winners });
        self.close(MatchEnded { outcome, scores, ..MatchEnded::default() });
    }

    pub fn close(&mut self, mut ending: MatchEnded) {
        if !self.traits.secrets || self.traits.reveal_at_end {
            ending.seed.clone_from(&self.seed);
        }
        ending.unconfirmed_seats = self.eligibility.named().iter().map(|seat| seat.0).collect();
        ending.seats = self.seats.to_vec();
        self.give_turn(&[]);
        self.status = MatchStatus::Finished;
        self.push(Kind::MatchEnded(ending));
    }
}
