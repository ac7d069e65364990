//! A match replayed from its events, which is what takebacks, forks and rematches need.

use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{self as log, Event, Fork, Origin, Visibility};

use crate::clock::Clocks;
use crate::time::duration;
use crate::{Caller, Fault, Inheritance, Match, Refusal, Seat, Terms, Version};

/// A match and the steps that still count in it.
#[derive(Clone, Debug)]
pub struct Replay {
    state: Match,
    turns: Vec<Turn>,
}

/// A step, and how things stood just before it.
#[derive(Clone, Debug)]
pub(crate) struct Turn {
    pub event: Event,
    pub to_move: Vec<i32>,
    pub clocks: Option<Clocks>,
}

impl Replay {
    /// Follows a match's events from its first.
    pub fn of(events: Vec<Event>) -> Result<Self, Fault> {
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
        Ok(Self { state, turns: turns.into_steps() })
    }

    /// The match.
    pub fn state(&self) -> &Match {
        &self.state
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
        if kept < self.state.copied_steps()
            || self.turns[kept..].iter().any(|turn| mover(turn).is_none())
        {
            return Err(Refusal::CannotTakeBack);
        }
        Ok((&self.turns[kept], kept))
    }

    /// What a fork from here takes over, given who may see the fork.
    pub fn fork(mut self, visibility: Visibility) -> Result<Inheritance, Refusal> {
        self.turns.pop_if(|last| {
            matches!(last.event.kind, Some(Kind::SeatWithdrew(_)))
                && last.event.seats_to_move.is_empty()
        });
        if self.turns.last().is_some_and(|last| last.event.seats_to_move.is_empty()) {
            return Err(Refusal::NothingToPlay);
        }
        let created = self.state.created();
        let mut fork = Fork { steps: self.turns.len() as i32, ..Fork::default() };
        // A fork that others may see must not reveal a private match.
        if created.visibility() != Visibility::Private || visibility == Visibility::Private {
            (fork.match_id, fork.version) = (self.state.id().to_string(), self.state.version().0);
        }
        let rules_version = created.rules_version.clone();
        let copies = self.turns.into_iter().map(|turn| turn.event).collect();
        Ok(Inheritance { fork: Some(fork), copies, rules_version, rematch_of: None })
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
        };
        let copies =
            self.turns.into_iter().take(state.copied_steps()).map(|turn| turn.event).collect();
        let (fork, rules_version) = (created.fork.clone(), created.rules_version.clone());
        Ok((terms, Inheritance { fork, copies, rules_version, rematch_of: Some(state.id()) }))
    }
}
