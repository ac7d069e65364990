//! Events being written for one append.

use std::sync::Arc;
use std::time::Duration;

use teban_proto::game::v1::{Action, Outcome};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{
    self as log, ActionAccepted, Event, MatchEnded, MatchStatus, SeatWithdrew,
};
use teban_proto::rules::v1::{Ruling, Standing};

use crate::clock::Clocks;
use crate::time::duration;
use crate::{Fault, MAX_EVENTS, Match, Moment, PlayerId, Seat, Time, position_digest};

/// An event gets a later format only if it needs one, so that old readers go on with the others.
const FIRST_FORMAT: i32 = 1;

/// The gateway that gives a bot its turn also has it think. If that one dies, another does now.
const BOT_CHECK: Duration = Duration::from_secs(3);

/// The fields say how the match stands, and each event takes them as they are when it is pushed.
pub(crate) struct Draft {
    /// What the events have in common, at the version of the last.
    header: Event,
    pub seats: Arc<[log::Seat]>,
    pub time: Time,
    pub status: MatchStatus,
    pub to_move: Vec<i32>,
    pub withdrawn: Vec<Seat>,
    pub clocks: Option<Clocks>,
    pub credited: Duration,
    /// It counts only while the match is open.
    pub expire_time: Option<Time>,
    /// How long a turn may last before a bot takes the seat over.
    pub patience: Option<Duration>,
    /// When that is, if the turn began before these events.
    pub takeover_time: Option<Time>,
    pub events: Vec<Event>,
}

impl Draft {
    pub fn new(header: Event, seats: Arc<[log::Seat]>, time: Time) -> Self {
        Self {
            header: Event { format: FIRST_FORMAT, time: Some(time.into()), ..header },
            seats,
            time,
            status: MatchStatus::Active,
            to_move: Vec::new(),
            withdrawn: Vec::new(),
            clocks: None,
            credited: Duration::ZERO,
            expire_time: None,
            patience: None,
            takeover_time: None,
            events: Vec::new(),
        }
    }

    /// The match with its clocks run on to a moment. With no actor, teban itself is acting.
    pub fn after(game: &Match, actor: Option<&PlayerId>, moment: Moment) -> Self {
        let header = Event {
            match_id: game.id().to_string(),
            version: game.version().0,
            game: game.game().to_owned(),
            actor: actor.map(PlayerId::to_string).unwrap_or_default(),
            ..Event::default()
        };
        // The replica that wrote the last event may have a clock that is ahead of ours.
        let time = moment.time.max(game.time);
        let mut draft = Self {
            status: game.status(),
            to_move: game.to_move().iter().map(|seat| seat.0).collect(),
            withdrawn: game.withdrawn().to_vec(),
            clocks: game.clocks.clone(),
            expire_time: game.due_time(),
            patience: game.created().takeover.map(|takeover| duration(takeover.after)),
            ..Self::new(header, game.seats.clone(), time)
        };
        let downtime = moment.downtime_since(game.time);
        if draft.bot_to_move().is_none() {
            draft.takeover_time = game.wake_time.map(|time| time.plus(downtime));
        }
        if let (Some(clocks), MatchStatus::Active) = (&mut draft.clocks, draft.status) {
            draft.credited = downtime;
            clocks.run(time.since(game.time).saturating_sub(draft.credited));
        }
        draft
    }

    /// The seat whose clock is charged.
    pub fn mover(&self) -> Option<Seat> {
        self.to_move.first().copied().map(Seat)
    }

    pub fn due_time(&self) -> Option<Time> {
        match self.status {
            MatchStatus::Open => self.expire_time,
            MatchStatus::Active => {
                Some(self.time.plus(self.clocks.as_ref()?.until_flag(self.mover()?)))
            }
            _ => None,
        }
    }

    /// The seat and the level of the bot whose turn it is.
    pub fn bot_to_move(&self) -> Option<(Seat, i32)> {
        let seat = self.mover().filter(|_| self.status == MatchStatus::Active)?;
        Some((seat, self.seats.get(seat.index())?.bot_level)).filter(|&(_, level)| level > 0)
    }

    fn wake_time(&self) -> Option<Time> {
        self.mover().filter(|_| self.status == MatchStatus::Active)?;
        match self.bot_to_move() {
            _ if self.header.version >= MAX_EVENTS => None,
            Some(_) => Some(self.time.plus(BOT_CHECK)),
            None => self.takeover_time.or(Some(self.time.plus(self.patience?))),
        }
    }

    pub fn is_overdue(&self) -> bool {
        self.due_time().is_some_and(|due| due <= self.time)
    }

    pub fn push(&mut self, kind: Kind) {
        self.header.version += 1;
        let credited = std::mem::take(&mut self.credited);
        self.events.push(Event {
            status: self.status.into(),
            seats_to_move: self.to_move.clone(),
            clocks: self.clocks.as_ref().map(|clocks| clocks.record(credited)),
            due_time: self.due_time().map(Time::into),
            wake_time: self.wake_time().map(Time::into),
            kind: Some(kind),
            ..self.header.clone()
        });
    }

    pub fn accept(&mut self, seat: Seat, ruling: Ruling) -> Result<Standing, Fault> {
        if ruling.text.is_empty() {
            return Err(Fault::Rules("an accepted action has no text"));
        }
        let standing = self.follow(ruling.standing)?;
        self.takeover_time = None;
        if let Some(clocks) = &mut self.clocks {
            clocks.press(seat);
        }
        self.push(Kind::ActionAccepted(ActionAccepted {
            seat: seat.0,
            action: Some(Action { text: ruling.text, detail: None }),
            effects: ruling.effects.filter(|effects| !effects.is_empty()),
            position_digest: position_digest(&standing.position),
        }));
        Ok(standing)
    }

    pub fn withdraw(
        &mut self,
        seat: Seat,
        reason: &str,
        ruling: Ruling,
    ) -> Result<Standing, Fault> {
        let mover = self.mover();
        self.withdrawn.push(seat);
        let standing = self.follow(ruling.standing)?;
        if self.mover() != mover {
            self.stop_clock(mover);
            self.takeover_time = None;
        }
        self.push(Kind::SeatWithdrew(SeatWithdrew { seat: seat.0, reason: reason.to_owned() }));
        Ok(standing)
    }

    /// Takes the turn from the rules. A standing that would leave the match stuck must never
    /// reach the log.
    pub fn follow(&mut self, standing: Option<Standing>) -> Result<Standing, Fault> {
        let standing = standing.ok_or(Fault::Rules("an answer has no standing"))?;
        if let Some(fault) = standing_fault(&standing, self.seats.len(), &self.withdrawn) {
            return Err(Fault::Rules(fault));
        }
        self.to_move.clone_from(&standing.seats_to_move);
        Ok(standing)
    }

    /// `reason` stands in for the rules' own, since they do not know why a seat withdrew.
    pub fn end_if_over(&mut self, standing: Standing, reason: Option<&str>) {
        let Some(board) = standing.outcome else { return };
        let reason = reason.unwrap_or(&board.reason).to_owned();
        self.close(MatchEnded {
            outcome: Some(Outcome { reason, winners: board.winners.clone() }),
            scores: standing.scores,
            board_outcome: Some(board),
            stated_outcome: None,
        });
    }

    /// Ends a match whose game could have gone on.
    pub fn end(&mut self, reason: &str, winners: Vec<i32>, scores: Vec<f64>) {
        let outcome = Some(Outcome { reason: reason.to_owned(), winners });
        self.close(MatchEnded { outcome, scores, ..MatchEnded::default() });
    }

    pub fn close(&mut self, ending: MatchEnded) {
        self.stop_clock(self.mover());
        self.status = MatchStatus::Finished;
        self.to_move.clear();
        self.push(Kind::MatchEnded(ending));
    }

    fn stop_clock(&mut self, seat: Option<Seat>) {
        if let (Some(clocks), Some(seat)) = (&mut self.clocks, seat) {
            clocks.stop(seat);
        }
    }
}

/// Why a match of so many seats could not go on from a standing.
pub fn standing_fault(
    standing: &Standing,
    seats: usize,
    withdrawn: &[Seat],
) -> Option<&'static str> {
    if standing.seats_to_move.is_empty() == standing.outcome.is_none() {
        return Some("a standing needs seats to move or an outcome, and not both");
    }
    if standing.seats_to_move.iter().any(|&seat| withdrawn.contains(&Seat(seat))) {
        return Some("a standing gives the turn to a seat that has withdrawn");
    }
    if ![0, seats].contains(&standing.scores.len()) {
        return Some("a standing needs a score for each seat, or none");
    }
    let winners = standing.outcome.iter().flat_map(|outcome| &outcome.winners);
    let are_seated = winners.chain(&standing.seats_to_move).all(|&seat| Seat(seat).index() < seats);
    (!are_seated).then_some("a standing names a seat that the match does not have")
}
