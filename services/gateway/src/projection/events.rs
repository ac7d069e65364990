//! Events, as the answers to commands and the pages of the three streams give them.

use teban_proto::gateway::v1::{
    PlayerEvent, ReadFeedResponse, WatchMatchResponse, WatchPlayerResponse,
};
use teban_proto::history::v1 as history;
use teban_proto::log::v1::Event;
use teban_referee::{Caller, Time};

use super::Stored;

/// A page of a match's events, and the time at which it is sent.
pub struct WatchPage(pub history::WatchMatchResponse, pub Time);

/// A page of a player's events, and the time at which it is sent.
pub struct PlayerPage(pub history::WatchPlayerResponse, pub Time);

impl Stored for Event {
    type Shown = Self;

    /// Whoever may see a match sees each of its events whole.
    fn shown_to(self, _: &Caller) -> Self {
        self
    }
}

impl<T: Stored> Stored for Vec<T> {
    type Shown = Vec<T::Shown>;

    fn shown_to(self, viewer: &Caller) -> Self::Shown {
        self.into_iter().map(|item| item.shown_to(viewer)).collect()
    }
}

impl Stored for WatchPage {
    type Shown = WatchMatchResponse;

    fn shown_to(self, viewer: &Caller) -> Self::Shown {
        let Self(history::WatchMatchResponse { events, cursor }, now) = self;
        WatchMatchResponse {
            events: events.shown_to(viewer),
            cursor,
            server_time: Some(now.into()),
        }
    }
}

impl Stored for PlayerPage {
    type Shown = WatchPlayerResponse;

    fn shown_to(self, viewer: &Caller) -> Self::Shown {
        let Self(history::WatchPlayerResponse { events, cursor }, now) = self;
        let events = events.into_iter().map(|history::PlayerEvent { event, seats }| PlayerEvent {
            event: event.map(|event| event.shown_to(viewer)),
            seats,
        });
        WatchPlayerResponse { events: events.collect(), cursor, server_time: Some(now.into()) }
    }
}

impl Stored for history::ReadFeedResponse {
    type Shown = ReadFeedResponse;

    fn shown_to(self, viewer: &Caller) -> Self::Shown {
        let Self { events, cursor, backlog, missing } = self;
        ReadFeedResponse { events: events.shown_to(viewer), cursor, backlog, missing }
    }
}
