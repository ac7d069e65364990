//! A match as one player has seen it so far.

use std::time::{Duration, Instant};

use teban_proto::gateway::v1::Match;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, MatchStatus};
use teban_referee::Line;

use crate::render::names::Names;
use crate::render::seats::Seats;
use crate::render::text::{FAINT, STRONG, Text};
use crate::render::{clocks, summary};

pub struct View {
    pub held: Match,
    pub names: Names,
    /// The version of the last event that was taken in.
    pub seen: i32,
    own_seats: Vec<i32>,
    read_at: Instant,
    /// For each step that stands, the seat that moved, if it is a move.
    movers: Line<Option<i32>>,
}

pub fn own_seats(held: &Match, player: &str) -> Vec<i32> {
    let seats = (0..).zip(&held.seats).filter(|(_, it)| it.player_id == player && !it.invited);
    seats.map(|(seat, _)| seat).collect()
}

impl View {
    /// Of a match that is yet to be read.
    pub fn new(match_id: &str) -> Self {
        Self {
            held: Match { match_id: match_id.to_owned(), ..Default::default() },
            names: Names::default(),
            seen: 0,
            own_seats: Vec::new(),
            read_at: Instant::now(),
            movers: Line::default(),
        }
    }

    pub fn update(&mut self, held: Match, player: &str, read_at: Instant) {
        (self.own_seats, self.held, self.read_at) = (own_seats(&held, player), held, read_at);
    }

    pub fn take_in(&mut self, event: &Event) {
        self.seen = event.version;
        let is_move = matches!(event.kind, Some(Kind::ActionAccepted(_)));
        self.movers.apply(event, |step| is_move.then_some(step.seat));
    }

    pub fn seats(&self) -> Seats<'_> {
        self.names.seats(&self.held)
    }

    pub fn is_over(&self) -> bool {
        self.held.status() == MatchStatus::Finished
    }

    /// The seat that the player speaks for: one to move, or else one still in play.
    pub fn seat(&self) -> Option<i32> {
        let in_play = self.own_seats.iter().find(|it| !self.held.withdrawn_seats.contains(it));
        self.seat_to_move().or(in_play.or(self.own_seats.first()).copied())
    }

    /// So that at one keyboard an undo is of one move, not of a round.
    pub fn last_own_mover(&self) -> Option<i32> {
        let mut movers = self.movers.iter().rev().flatten().copied();
        movers.find(|it| self.own_seats.contains(it) && !self.held.withdrawn_seats.contains(it))
    }

    /// Whether the player's turn is yet to come.
    pub fn is_waiting(&self) -> bool {
        let plays = self.seat().is_some_and(|it| !self.held.withdrawn_seats.contains(&it));
        plays && !self.is_over() && self.seat_to_move().is_none()
    }

    fn seat_to_move(&self) -> Option<i32> {
        let own = self.held.seats_to_move.iter().find(|seat| self.own_seats.contains(seat));
        own.copied().filter(|_| self.held.status() == MatchStatus::Active)
    }

    pub fn prompt(&self) -> String {
        self.seat_to_move().map(|seat| self.seats().names(&[seat])).unwrap_or_default() + "> "
    }

    /// Counted on from the server's reading, so that the time of day here does not matter.
    pub fn clocks(&self) -> Option<String> {
        let runs = self.held.status() == MatchStatus::Active;
        let since = if runs { self.read_at.elapsed() } else { Duration::ZERO };
        clocks::readings(&self.held, self.seats(), since)
    }

    pub fn heading(&self) -> Text {
        let Match { match_id, game, variant, time_control, .. } = &self.held;
        let control = time_control.map(|it| format!(", {}", clocks::control(&it)));
        let part = match &*self.own_seats {
            [] => "You are watching".to_owned(),
            own => format!("You play {}", self.seats().names(own)),
        };
        Text::new()
            .styled(STRONG, format!("{game} {variant}{}", control.unwrap_or_default()))
            .line(format!("  match {match_id}"))
            .line(format!("players: {}", summary::players(&self.held, &self.names)))
            .line(format!("{part}. Type help for the words."))
    }

    /// How the match stands, and what the player can do about it.
    pub fn state(&self) -> Text {
        let state = summary::match_state(&self.held, self.seats());
        let mut awaited = self.held.offer.iter().flat_map(|offer| &offer.awaited_seats);
        let hint = if awaited.any(|seat| self.own_seats.contains(seat)) {
            "Type accept or decline."
        } else if self.is_over() && !self.own_seats.is_empty() {
            "Type rematch or quit."
        } else {
            return state;
        };
        state.styled(FAINT, hint).end_line()
    }
}
