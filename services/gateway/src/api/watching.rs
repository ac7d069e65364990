//! A match's stream as one caller gets it.

use std::sync::Arc;

use futures_util::{Stream, TryStreamExt, stream};
use teban_proto::gateway::v1::WatchMatchResponse;
use teban_proto::history::v1 as history;
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;
use teban_referee::{MatchId, PlayerId, Version};
use tonic::Status;

use crate::errors::not_found;
use crate::timing::Timing;

/// A member of a private match who gives up their last seat sees that, and then no more.
pub fn for_caller(
    pages: impl Stream<Item = Result<history::WatchMatchResponse, Status>>,
    timing: Arc<Timing>,
    id: MatchId,
    player: PlayerId,
    member_at: Option<Version>,
) -> impl Stream<Item = Result<WatchMatchResponse, Status>> {
    let shuts_out = move |event: &Event| match (&event.kind, member_at) {
        (Some(Kind::SeatLeft(left)), Some(version)) if event.version > version.0 => {
            left.seats.iter().all(|seat| seat.player_id != player.as_str())
        }
        _ => false,
    };
    let answers = pages.map_ok(move |history::WatchMatchResponse { mut events, mut cursor }| {
        let last = events.iter().position(&shuts_out);
        if let Some(last) = last {
            events.truncate(last + 1);
            cursor.clear();
        }
        let server_time = Some(timing.clock.now().into());
        let page = WatchMatchResponse { events, cursor, server_time };
        stream::iter([Ok(page)].into_iter().chain(last.map(|_| Err(not_found(id)))))
    });
    answers.try_flatten()
}
