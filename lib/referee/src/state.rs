//! A match as a fold over its events.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use teban_proto::EVENT_FORMAT;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{
    self as log, Event, MatchCreated, MatchEnded, MatchStatus, Offer, OfferKind,
};
use teban_proto::rules::v1::Point;
use teban_proto::rules::v1::point::Base;

use crate::clock::Clocks;
use crate::eligibility::Eligibility;
use crate::ids::BOT;
use crate::size::Size;
use crate::turns::Turns;
use crate::{DrawInputs, Fault, Line, MatchId, Seat, Time, Version};

/// A match at one version. It is cheap to clone. Its serde form is only for a cache in memory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Match {
    start: Arc<Start>,
    version: Version,
    /// The version of its last event that did more than credit an outage.
    pub(crate) changed_version: Version,
    pub(crate) size: Size,
    last_player: Arc<str>,
    pub(crate) time: Time,
    status: MatchStatus,
    pub(crate) to_move: Vec<Seat>,
    pub(crate) clocks: Option<Clocks>,
    pub(crate) turn_versions: Turns<Version>,
    /// Only of the seats whose clocks are running.
    pub(crate) turn_times: Turns<Time>,
    pub(crate) draw_inputs: Option<DrawInputs>,
    due_time: Option<Time>,
    pub(crate) wake_time: Option<Time>,
    pub(crate) seats: Arc<[log::Seat]>,
    pub(crate) seat_changes: u32,
    pub(crate) seat_bytes: usize,
    /// The players who left once it had started.
    pub(crate) leavers: Vec<String>,
    pub(crate) eligibility: Eligibility,
    withdrawn: Vec<Seat>,
    /// Only counts the steps, which takes no memory.
    line: Line<()>,
    is_under_way: bool,
    offer: Option<Box<Offer>>,
    /// The offers made since the line last changed.
    pub(crate) offered: Vec<(Seat, OfferKind)>,
    ending: Option<Box<MatchEnded>>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Start {
    id: MatchId,
    game: String,
    time: Time,
    creator: String,
    created: MatchCreated,
}

impl Match {
    /// The match after these events, which begin with its first.
    pub fn of(events: &[Event]) -> Result<Self, Fault> {
        let mut state = Self::begin(events.first().unwrap_or(&Event::default()))?;
        events[1..].iter().try_for_each(|event| state.apply(event))?;
        Ok(state)
    }

    /// The match after its first event.
    pub fn begin(event: &Event) -> Result<Self, Fault> {
        let (1, kind @ Kind::MatchCreated(created)) = (event.version, kind_of(event)?) else {
            return Err(unreadable(event, "a match begins with its creation, at version 1"));
        };
        let id = MatchId::parse(&event.match_id).map_err(|error| unreadable(event, error))?;
        let (game, creator) = (event.game.clone(), event.actor.clone());
        let time = event.time.unwrap_or_default().into();
        let has_chance = created.traits.is_some_and(|traits| traits.chance);
        let mut begun = Self {
            start: Arc::new(Start { id, game, time, creator, created: created.clone() }),
            version: Version(0),
            changed_version: Version(0),
            size: Size::default(),
            last_player: "".into(),
            time,
            status: MatchStatus::Open,
            to_move: Vec::new(),
            clocks: created.time_control.map(|control| Clocks::new(&control, created.seats.len())),
            turn_versions: Turns::NONE,
            turn_times: Turns::NONE,
            draw_inputs: has_chance.then(|| DrawInputs::new(&id.to_string())),
            due_time: None,
            wake_time: None,
            seats: created.seats.as_slice().into(),
            seat_changes: 0,
            seat_bytes: 0,
            leavers: Vec::new(),
            eligibility: Eligibility::default(),
            withdrawn: Vec::new(),
            line: Line::default(),
            is_under_way: false,
            offer: None,
            offered: Vec::new(),
            ending: None,
        };
        begun.line.apply(event, drop);
        begun.copy_header(event, kind);
        Ok(begun)
    }

    /// Applies the next event.
    pub fn apply(&mut self, event: &Event) -> Result<(), Fault> {
        let kind = kind_of(event)?;
        if Some(event.version) != self.version.0.checked_add(1) {
            return Err(unreadable(event, format_args!("it follows version {}", self.version)));
        }
        if self.ending.is_some() {
            return Err(unreadable(event, "it follows the end of the match"));
        }
        let mut stepped = None;
        let undone = self.line.apply(event, |step| stepped = Some(step.seat));
        if matches!(kind, Kind::TakenBack(_)) && undone.is_empty() {
            return Err(unreadable(event, "it takes back steps that were never taken"));
        }
        self.apply_kind(kind).map_err(|problem| unreadable(event, problem))?;
        if let Some(seat) = stepped {
            self.note_step(Some(seat).filter(|_| !matches!(kind, Kind::ChanceDrawn(_))));
        }
        let is_copy = stepped.is_some() && !self.is_under_way;
        if let Some(inputs) = self.draw_inputs.as_mut().filter(|_| !is_copy) {
            inputs.follow(event);
        }
        self.copy_header(event, kind);
        Ok(())
    }

    fn apply_kind(&mut self, kind: &Kind) -> Result<(), &'static str> {
        match kind {
            Kind::MatchCreated(_) => return Err("it is a second creation"),
            Kind::SeatWithdrew(left) => {
                self.withdrawn.push(Seat(left.seat));
                self.offer = None;
            }
            Kind::TakenBack(_) => (self.offer, self.offered) = (None, Vec::new()),
            Kind::SeatTaken(changed) | Kind::SeatLeft(changed) | Kind::BotChanged(changed) => {
                if changed.seats.len() != self.seats.len() {
                    return Err("it changes the number of seats");
                }
                if matches!(kind, Kind::SeatLeft(_)) && self.status != MatchStatus::Open {
                    self.leavers.push(self.holder(Seat(changed.seat)).to_owned());
                }
                (self.seats, self.offer) = (changed.seats.as_slice().into(), None);
                if !matches!(kind, Kind::BotChanged(_)) {
                    self.offered.clear();
                }
                self.seat_changes += 1;
                self.seat_bytes += kind.encoded_len();
            }
            Kind::OfferMade(offer) => {
                self.offered.push((Seat(offer.seat), offer.kind()));
                self.offer = Some(Box::new(offer.clone()));
            }
            Kind::OfferAnswered(answer) => {
                let mut offer = self.offer.take().ok_or("it answers no offer")?;
                offer.awaited_seats.clone_from(&answer.awaited_seats);
                self.offer = answer.accepted.then_some(offer);
            }
            Kind::MatchEnded(ended) => {
                (self.ending, self.offer) = (Some(Box::new(ended.clone())), None);
            }
            Kind::ActionAccepted(_)
            | Kind::ChanceDrawn(_)
            | Kind::PositionSet(_)
            | Kind::MatchPaused(_)
            | Kind::MatchResumed(_)
            | Kind::TimeAdded(_)
            | Kind::OutageCredited(_) => {}
        }
        Ok(())
    }

    fn note_step(&mut self, seat: Option<i32>) {
        self.is_under_way |= self.line.len() > self.copied_steps();
        self.offer.take_if(|offer| {
            offer.kind() != OfferKind::Draw
                || seat.is_some_and(|seat| offer.awaited_seats.contains(&seat))
        });
        self.offered.clear();
    }

    fn copy_header(&mut self, event: &Event, kind: &Kind) {
        self.version = Version(event.version);
        if !matches!(kind, Kind::OutageCredited(_)) {
            self.changed_version = self.version;
        }
        self.size.add(kind);
        if !["", BOT, &self.last_player].contains(&event.actor.as_str()) {
            self.last_player = event.actor.as_str().into();
        }
        self.time = event.time.unwrap_or_default().into();
        self.status = event.status();
        self.to_move = event.seats_to_move.iter().copied().map(Seat).collect();
        self.due_time = event.due_time.map(Time::from);
        self.wake_time = event.wake_time.map(Time::from);
        if let (Some(clocks), Some(recorded)) = (&mut self.clocks, &event.clocks) {
            clocks.set(recorded, &event.seats_to_move);
        }
        self.note_turns(kind);
        self.eligibility.follow(event);
    }

    /// The match's id.
    pub fn id(&self) -> MatchId {
        self.start.id
    }

    /// Its game's id.
    pub fn game(&self) -> &str {
        &self.start.game
    }

    /// When it was created.
    pub fn create_time(&self) -> Time {
        self.start.time
    }

    /// The id of the player who created it. It is empty if matchmaking did.
    pub fn creator(&self) -> &str {
        &self.start.creator
    }

    /// The id of the last player to have caused an event. What teban does next, it does for them.
    pub fn last_player(&self) -> &str {
        &self.last_player
    }

    /// How it was created.
    pub fn created(&self) -> &MatchCreated {
        &self.start.created
    }

    /// Its game before the first step, as the rules are asked about it.
    pub fn start_point(&self) -> Point {
        let created = self.created();
        Point {
            game: self.game().to_owned(),
            base: created.setup.clone().map(Base::Setup),
            steps: Vec::new(),
            rules_version: created.rules_version.clone(),
        }
    }

    /// An empty line, for the steps that follow this version.
    pub fn new_line<T>(&self) -> Line<T> {
        self.line.emptied()
    }

    /// How many of its first steps are copies from the match that it was forked from.
    pub fn copied_steps(&self) -> usize {
        self.created().fork.as_ref().map_or(0, |fork| fork.steps.try_into().unwrap_or(0))
    }

    /// Whether a step has been taken, besides those that a fork copied. Its seats then keep their players.
    pub fn is_under_way(&self) -> bool {
        self.is_under_way
    }

    /// The bounds of its first draw, if that is to be its next step.
    pub fn first_chance(&self) -> &[u32] {
        if self.is_under_way { &[] } else { &self.created().first_chance }
    }

    /// The version of its last event.
    pub fn version(&self) -> Version {
        self.version
    }

    /// The time of its last event.
    pub fn time(&self) -> Time {
        self.time
    }

    /// Where it is in its life.
    pub fn status(&self) -> MatchStatus {
        self.status
    }

    /// Its seats as they are now.
    pub fn seats(&self) -> &[log::Seat] {
        &self.seats
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> &[Seat] {
        &self.to_move
    }

    /// The seats that have left the game.
    pub fn withdrawn(&self) -> &[Seat] {
        &self.withdrawn
    }

    /// When a flag falls or the match expires, by its last event.
    pub fn due_time(&self) -> Option<Time> {
        self.due_time
    }

    /// The offer that awaits an answer.
    pub fn offer(&self) -> Option<&Offer> {
        self.offer.as_deref()
    }

    /// How it ended, once it has.
    pub fn ending(&self) -> Option<&MatchEnded> {
        self.ending.as_deref()
    }
}

/// What an event says, unless it is from a newer release.
pub fn kind_of(event: &Event) -> Result<&Kind, Fault> {
    if event.format > EVENT_FORMAT {
        let format = event.format;
        let problem = format!("it has format {format}, and this build reads up to {EVENT_FORMAT}");
        return Err(unreadable(event, problem));
    }
    event.kind.as_ref().ok_or_else(|| unreadable(event, "it is of no known kind"))
}

pub(crate) fn unreadable(event: &Event, problem: impl ToString) -> Fault {
    let (match_id, version) = (event.match_id.clone(), event.version);
    Fault::Unreadable { match_id, version, problem: problem.to_string() }
}
