//! Whole finished matches, read as their endings come up in the feed. A job therefore holds
//! nothing for the matches still in play, however many they are.

use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use teban_client::Client;
use teban_proto::gateway::v1::WatchMatchRequest;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, MatchEnded};
use teban_referee::{Fault, Match, reason};

use crate::Error;
use crate::line::Line;

const MAX_CONCURRENT_READS: usize = 8;

pub struct Finished {
    pub match_: Match,
    pub ending: MatchEnded,
    pub end_time: Option<prost_types::Timestamp>,
    /// The actions that still count, in canonical text.
    pub actions: Vec<String>,
}

impl Finished {
    /// Its first actions; `None` if it is shorter, began from a position of its own, or copied
    /// moves from another.
    pub fn opening(&self, length: usize) -> Option<String> {
        let is_standard = self.match_.created().setup.as_ref()?.start_position.is_empty()
            && self.match_.copied_steps() == 0;
        Some(self.actions.get(..length).filter(|_| is_standard)?.join(" "))
    }

    pub fn variant(&self) -> &str {
        self.match_.created().setup.as_ref().map_or("", |setup| &setup.variant)
    }

    pub fn winners(&self) -> &[i32] {
        self.ending.outcome.as_ref().map_or(&[], |outcome| &outcome.winners)
    }

    pub fn reason(&self) -> &str {
        self.ending.outcome.as_ref().map_or("", |outcome| &outcome.reason)
    }

    /// It was called off, and has no result.
    pub fn has_no_result(&self) -> bool {
        reason::is_called_off(self.reason())
    }

    fn of(events: &[Event], ending: &MatchEnded) -> Result<Self, Fault> {
        let line = Line::of(events)?;
        Ok(Self {
            actions: line.actions,
            match_: line.state,
            ending: ending.clone(),
            end_time: events.last().and_then(|last| last.time),
        })
    }
}

/// Reads the matches that end in these events, in order. A match with a missing event is `None`.
pub fn ending_in(
    client: &Client,
    events: &[Event],
) -> impl Stream<Item = Result<Option<Finished>, Error>> {
    let endings = events.iter().filter_map(|event| match &event.kind {
        Some(Kind::MatchEnded(ending)) => Some((event.match_id.clone(), ending)),
        _ => None,
    });
    let read = move |(match_id, ending)| async move {
        let events = client.watch_match(WatchMatchRequest { match_id, ..Default::default() });
        match events.try_collect::<Vec<_>>().await {
            Ok(events) => Ok(Some(Finished::of(&events, ending)?)),
            Err(error) if error.reason == "MISSING_EVENT" => Ok(None),
            Err(error) => Err(error.into()),
        }
    };
    stream::iter(endings).map(read).buffered(MAX_CONCURRENT_READS)
}
