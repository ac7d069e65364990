//! A match as one player has seen it so far.

use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use teban_proto::gateway::v1::Match;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, MatchStatus};
use teban_referee::Line;

use crate::render::names::Names;
use crate::render::seats::Seats;
use crate::render::text::{FAINT, STRONG, Text};
use crate::render::{clocks, summary};

pub struct View {
    pub match_: Match,
    pub names: Names,
    /// The version of the last event that was applied.
    pub seen: i32,
    own_seats: Vec<i32>,
    read_at: Instant,
    /// The commitment to the match's draws, if it has any.
    seed_hash: Vec<u8>,
    /// For each step that still counts, the seat that moved, if it is a move.
    movers: Line<Option<i32>>,
}

pub fn own_seats(match_: &Match, player: &str) -> Vec<i32> {
    let seats =
        (0..).zip(&match_.seats).filter(|(_, seat)| seat.player_id == player && !seat.invited);
    seats.map(|(index, _)| index).collect()
}

impl View {
    /// A view of a match that has not been read yet.
    pub fn new(match_id: &str) -> Self {
        Self {
            match_: Match { match_id: match_id.to_owned(), ..Default::default() },
            names: Names::default(),
            seen: 0,
            own_seats: Vec::new(),
            read_at: Instant::now(),
            seed_hash: Vec::new(),
            movers: Line::default(),
        }
    }

    pub fn update(&mut self, match_: Match, player: &str, read_at: Instant) {
        (self.own_seats, self.match_, self.read_at) = (own_seats(&match_, player), match_, read_at);
    }

    pub fn apply(&mut self, event: &Event) {
        self.seen = event.version;
        if let Some(Kind::MatchCreated(created)) = &event.kind {
            self.seed_hash.clone_from(&created.seed_hash);
        }
        let is_move = matches!(event.kind, Some(Kind::ActionAccepted(_)));
        self.movers.apply(event, |step| is_move.then_some(step.seat));
    }

    pub fn seats(&self) -> Seats<'_> {
        self.names.seats(&self.match_)
    }

    pub fn is_over(&self) -> bool {
        self.match_.status() == MatchStatus::Finished
    }

    /// The seat that the player acts for: one that is to move, or else one that is still in play.
    pub fn seat(&self) -> Option<i32> {
        let in_play =
            self.own_seats.iter().find(|seat| !self.match_.withdrawn_seats.contains(seat));
        self.seat_to_move().or(in_play.or(self.own_seats.first()).copied())
    }

    /// The player's seat that moved last. With it, an undo at a shared keyboard takes back one move
    /// and not a round.
    pub fn last_own_mover(&self) -> Option<i32> {
        let mut movers = self.movers.iter().rev().flatten().copied();
        movers.find(|seat| {
            self.own_seats.contains(seat) && !self.match_.withdrawn_seats.contains(seat)
        })
    }

    /// Whether the player's turn is yet to come.
    pub fn is_waiting(&self) -> bool {
        let plays = self.seat().is_some_and(|seat| !self.match_.withdrawn_seats.contains(&seat));
        plays && !self.is_over() && self.seat_to_move().is_none()
    }

    pub fn seat_to_move(&self) -> Option<i32> {
        let own = self.match_.seats_to_move.iter().find(|seat| self.own_seats.contains(seat));
        own.copied().filter(|_| self.match_.status() == MatchStatus::Active)
    }

    pub fn prompt(&self) -> String {
        self.seat_to_move().map(|seat| self.seats().names(&[seat])).unwrap_or_default() + "> "
    }

    /// The clocks, counted from the server's reading so that the local time of day does not matter.
    pub fn clocks(&self) -> Option<String> {
        let runs = self.match_.status() == MatchStatus::Active;
        let since = if runs { self.read_at.elapsed() } else { Duration::ZERO };
        clocks::readings(&self.match_, self.seats(), since)
    }

    pub fn heading(&self) -> Text {
        let Match { match_id, game, variant, time_control, .. } = &self.match_;
        let control = time_control.map(|control| format!(", {}", clocks::control(&control)));
        let role = match &*self.own_seats {
            [] => "You are watching".to_owned(),
            own => format!("You play {}", self.seats().names(own)),
        };
        let text = Text::new()
            .styled(STRONG, format!("{game} {variant}{}", control.unwrap_or_default()))
            .line(format!("  match {match_id}"))
            .line(format!("players: {}", summary::players(&self.match_, &self.names)));
        let text = match BASE64_STANDARD.encode(&self.seed_hash) {
            hash if hash.is_empty() => text,
            hash => text.styled(FAINT, format!("seed hash: {hash}")).end_line(),
        };
        text.line(format!("{role}. Type help for the commands."))
    }

    /// How the match stands, and what the player can do about it.
    pub fn state(&self) -> Text {
        let state = summary::match_state(&self.match_, self.seats());
        let mut awaited = self.match_.offer.iter().flat_map(|offer| &offer.awaited_seats);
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
