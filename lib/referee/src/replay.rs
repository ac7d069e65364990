//! A match replayed from its events, which is what takebacks, forks and rematches need.

use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{self as log, Event, Fork, MatchStatus, Origin, Visibility};

use crate::clock::Clocks;
use crate::secrets::reveals_nothing;
use crate::time::duration;
use crate::{Caller, Fault, Inheritance, Match, Refusal, Seat, Terms, Version};

/// A match and the steps that still count in it.
#[derive(Clone, Debug)]
pub struct Replay {
    state: Match,
    turns: Vec<Turn>,
    /// The bounds of the draw that is due at this version, if one is.
    next_chance: Vec<u32>,
    status_now: MatchStatus,
}

/// A step, and how things stood just before it.
#[derive(Clone, Debug)]
pub(crate) struct Turn {
    pub event: Event,
    pub to_move: Vec<i32>,
    pub clocks: Option<Clocks>,
}

impl Replay {
    /// Follows a match's events from its first. `later` are the rest, if it has gone on since.
    pub fn of(events: Vec<Event>, later: &[Event]) -> Result<Self, Fault> {
        let mut events = events.into_iter();
        let mut state = Match::begin(&events.next().unwrap_or_default())?;
        let mut turns = state.new_line::<Turn>();
        for event in events {
            let to_move = state.to_move().iter().map(|seat| seat.0).collect();
            let clocks = state.clocks.clone();
            // Time that a host added outlasts a takeback.
            if let Some(Kind::TimeAdded(added)) = &event.kind {
                let earlier = turns.steps_mut().iter_mut().filter_map(|turn| turn.clocks.as_mut());
                earlier.for_each(|clocks| clocks.add(Seat(added.seat), duration(added.amount)));
            }
            state.apply(&event)?;
            turns.apply(&event, |_| Turn { event: event.clone(), to_move, clocks });
        }
        let bounds = |event: &Event| match &event.kind {
            Some(Kind::ChanceDrawn(drawn)) => Some(drawn.bounds.clone()),
            _ => None,
        };
        let next_chance = match state.to_move() {
            [] => later.iter().find_map(bounds).unwrap_or_else(|| state.first_chance().to_vec()),
            _ => Vec::new(),
        };
        let status_now = later.last().map_or(state.status(), Event::status);
        Ok(Self { state, turns: turns.into_steps(), next_chance, status_now })
    }

    /// The match.
    pub fn state(&self) -> &Match {
        &self.state
    }

    /// The status that the match has now, whatever version this is.
    pub fn status_now(&self) -> MatchStatus {
        self.status_now
    }

    /// The first turn that a takeback undoes, and how many it keeps.
    pub(crate) fn first_undone(
        &self,
        seat: Seat,
        to_version: Option<Version>,
    ) -> Result<(&Turn, usize), Refusal> {
        let mover = |turn: &Turn| match &turn.event.kind {
            Some(Kind::ActionAccepted(accepted)) => Some(Seat(accepted.seat)),
            _ => None,
        };
        let first = match to_version {
            Some(version) => self.turns.iter().position(|turn| turn.event.version > version.0),
            None => self.turns.iter().rposition(|turn| mover(turn) == Some(seat)),
        };
        let kept = first.ok_or(Refusal::NothingToTakeBack)?;
        // Where there are secrets, any other seat's action may tell something of them.
        let can_undo = |turn: &Turn| match &turn.event.kind {
            Some(Kind::ActionAccepted(accepted)) if self.state.traits().secrets => {
                accepted.seat == seat.0 && reveals_nothing(accepted)
            }
            _ => mover(turn).is_some(),
        };
        if kept < self.state.copied_steps() || !self.turns[kept..].iter().all(can_undo) {
            return Err(Refusal::CannotTakeBack);
        }
        Ok((&self.turns[kept], kept))
    }

    /// What a fork from here takes over, given who may see the fork.
    pub fn fork(mut self, visibility: Visibility) -> Result<Inheritance, Refusal> {
        let is_over =
            |last: &Turn| last.event.seats_to_move.is_empty() && self.next_chance.is_empty();
        self.turns
            .pop_if(|last| matches!(last.event.kind, Some(Kind::SeatWithdrew(_))) && is_over(last));
        if self.turns.last().is_some_and(is_over) {
            return Err(Refusal::NothingToPlay);
        }
        let created = self.state.created();
        let mut fork = Fork { steps: self.turns.len() as i32, ..Fork::default() };
        // A fork that others may see must not reveal a private match.
        if created.visibility() != Visibility::Private || visibility == Visibility::Private {
            (fork.match_id, fork.version) = (self.state.id().to_string(), self.state.version().0);
        }
        let rules_version = created.rules_version.clone();
        let mut traits = self.state.traits();
        // Or the end of a fork would reveal the cards of a match that is still being played.
        traits.reveal_at_end &= self.state.is_revealed(self.status_now);
        let copies = self.turns.into_iter().map(|turn| turn.event).collect();
        let (fork, next_chance) = (Some(fork), self.next_chance);
        Ok(Inheritance { fork, copies, rules_version, traits, next_chance, rematch_of: None })
    }

    /// The same match again, with each player one seat earlier. The others are only invited.
    pub fn rematch(self, caller: &Caller) -> Result<(Terms, Inheritance), Refusal> {
        let (state, created) = (&self.state, self.state.created());
        if !caller.is_host {
            state.own_seat(caller, None)?;
        }
        if state.ending().is_none() || created.origin() == Origin::Imported {
            return Err(Refusal::NoRematch);
        }
        if state.seats().iter().any(|seat| crate::is_pseudonym(&seat.player_id)) {
            return Err(Refusal::PlayerErased);
        }
        let seat = |log::Seat { player_id, bot_level, .. }: &log::Seat| log::Seat {
            invited: !caller.is_host
                && !player_id.is_empty()
                && player_id != caller.player.as_str(),
            player_id: player_id.clone(),
            // A player comes back to a seat that a bot took over.
            bot_level: if player_id.is_empty() { *bot_level } else { 0 },
        };
        let terms = Terms {
            seats: state
                .seats()
                .iter()
                .cycle()
                .skip(1)
                .take(state.seats().len())
                .map(seat)
                .collect(),
            visibility: created.visibility(),
            time_control: created.time_control,
            allow_draws: created.allow_draws,
            expire_after: created.expire_after,
            takeover: created.takeover,
            rated: created.rated,
            allow_assistance: created.allow_assistance,
            allow_takebacks: created.allow_takebacks,
            allow_abort: created.allow_abort,
            // The players' own rematch is no part of a host's tournament.
            labels: match caller.is_host || !created.by_host {
                true => created.labels.clone(),
                false => Default::default(),
            },
        };
        let copies =
            self.turns.into_iter().take(state.copied_steps()).map(|turn| turn.event).collect();
        let (fork, rules_version) = (created.fork.clone(), created.rules_version.clone());
        let (traits, next_chance) = (state.traits(), created.first_chance.clone());
        let rematch_of = Some(state.id());
        Ok((terms, Inheritance { fork, copies, rules_version, traits, next_chance, rematch_of }))
    }
}
