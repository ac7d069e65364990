//! Events, as the answers to commands and the pages of the three streams give them.

use teban_proto::game::v1::{Action, Note};
use teban_proto::gateway::v1::{
    PlayerEvent, ReadFeedResponse, WatchMatchResponse, WatchPlayerResponse,
};
use teban_proto::history::v1 as history;
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;
use teban_referee::{Caller, Match, Time};

use super::Stored;

/// What a viewer may know of one match's secrets, apart from their scopes. The default is nothing.
#[derive(Clone, Default)]
pub struct Clearance {
    seats: Vec<i32>,
    is_revealed: bool,
}

impl Clearance {
    /// That of the viewer's seats. `state` must be no older than the events that it is used for.
    pub fn of_seats(state: &Match, viewer: &Caller) -> Self {
        Self { seats: state.seats_of(&viewer.player), is_revealed: false }
    }

    /// The same, and everything if the match has been revealed.
    pub fn with_reveal(state: &Match, viewer: &Caller) -> Self {
        Self { is_revealed: state.is_revealed(state.status()), ..Self::of_seats(state, viewer) }
    }

    /// Whether any of these events looks different to those with a clearance.
    pub fn matters_for(events: &[Event]) -> bool {
        events.iter().any(|event| match &event.kind {
            Some(Kind::ActionAccepted(accepted)) => accepted.secret.is_some(),
            Some(Kind::ChanceDrawn(drawn)) => drawn.is_secret,
            Some(Kind::SeatWithdrew(left)) => !left.notes.is_empty(),
            _ => false,
        })
    }

    fn redact(&self, event: &mut Event, viewer: &Caller) {
        let sees_everything = self.is_revealed || viewer.sees_secrets;
        let may_know = |seat: &i32| sees_everything || self.seats.contains(seat);
        let may_read = |note: &Note| sees_everything || note.seats.iter().any(may_know);
        match &mut event.kind {
            Some(Kind::MatchCreated(created)) if !viewer.sees_secrets => {
                created.seed.clear();
                created.first_chance.clear();
            }
            Some(Kind::ActionAccepted(accepted)) => {
                accepted.notes.retain(may_read);
                let Some(secret) = accepted.secret.take() else { return };
                if may_know(&accepted.seat) {
                    accepted.action = Some(Action { text: secret.text, detail: None });
                }
                if sees_everything {
                    accepted.position_digest = secret.position_digest;
                }
            }
            Some(Kind::ChanceDrawn(drawn)) if drawn.is_secret && !sees_everything => {
                drawn.notes.retain(may_read);
                drawn.values.clear();
                drawn.bounds.clear();
                drawn.position_digest = 0;
            }
            Some(Kind::SeatWithdrew(left)) => left.notes.retain(may_read),
            _ => {}
        }
    }
}

/// Events of one match.
pub struct Events<'a>(pub Vec<Event>, pub &'a Clearance);

/// A page of a match's events, and the time at which it is sent.
pub struct WatchPage<'a>(pub history::WatchMatchResponse, pub &'a Clearance, pub Time);

/// A page of the events of the player with this id, and the time at which it is sent.
pub struct PlayerPage<'a>(pub history::WatchPlayerResponse, pub &'a str, pub Time);

impl Stored for Events<'_> {
    type Shown = Vec<Event>;

    fn shown_to(self, viewer: &Caller) -> Vec<Event> {
        let Self(mut events, clearance) = self;
        events.iter_mut().for_each(|event| clearance.redact(event, viewer));
        events
    }
}

impl Stored for WatchPage<'_> {
    type Shown = WatchMatchResponse;

    fn shown_to(self, viewer: &Caller) -> Self::Shown {
        let Self(history::WatchMatchResponse { events, cursor }, clearance, now) = self;
        let events = Events(events, clearance).shown_to(viewer);
        WatchMatchResponse { events, cursor, server_time: Some(now.into()) }
    }
}

impl Stored for PlayerPage<'_> {
    type Shown = WatchPlayerResponse;

    fn shown_to(self, viewer: &Caller) -> Self::Shown {
        let Self(history::WatchPlayerResponse { events, cursor }, player, now) = self;
        let events = events.into_iter().map(|history::PlayerEvent { mut event, seats }| {
            // A host who watches for a player is a spectator.
            let own = if player == viewer.player.as_str() { seats.clone() } else { Vec::new() };
            let clearance = Clearance { seats: own, is_revealed: false };
            event.iter_mut().for_each(|event| clearance.redact(event, viewer));
            PlayerEvent { event, seats }
        });
        WatchPlayerResponse { events: events.collect(), cursor, server_time: Some(now.into()) }
    }
}

impl Stored for history::ReadFeedResponse {
    type Shown = ReadFeedResponse;

    /// The feed is the same whenever it is read, so it knows of no reveal.
    fn shown_to(self, viewer: &Caller) -> Self::Shown {
        let Self { events, cursor, backlog, missing, left_out, positions, notices, kept_results } =
            self;
        let events = Events(events, &Clearance::default()).shown_to(viewer);
        ReadFeedResponse {
            events,
            cursor,
            backlog,
            missing,
            left_out,
            positions,
            notices,
            kept_results,
        }
    }
}
