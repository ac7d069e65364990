//! A match's events from its first, for what a page of the feed alone does not tell.

use futures_util::{StreamExt, TryStreamExt};
use teban_client::Client;
use teban_proto::gateway::v1::WatchMatchRequest;
use teban_proto::log::v1::Event;

use crate::Error;

pub enum History {
    Whole(Vec<Event>),
    /// One of its events has been lost.
    Damaged,
    /// It has expired since the feed gave its event. This holds the gateway's error.
    Removed(Error),
}

impl History {
    /// Reads a match up to and including an event that the feed gave.
    pub async fn up_to(client: &Client, last: &Event) -> Result<Self, Error> {
        let request = WatchMatchRequest { match_id: last.match_id.clone(), ..Default::default() };
        let events = client.watch_match(request).take(last.version.unsigned_abs() as usize);
        match events.try_collect().await {
            Ok(events) => Ok(Self::Whole(events)),
            Err(error) if error.reason == "MISSING_EVENT" => Ok(Self::Damaged),
            Err(error) if error.reason == "MATCH_REMOVED" => Ok(Self::Removed(error.into())),
            Err(error) => Err(error.into()),
        }
    }
}
