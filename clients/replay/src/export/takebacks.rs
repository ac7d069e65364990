//! The moves that a page of the feed takes back. They may lie in parts that are long written.

use std::collections::BTreeMap;

use futures_util::{StreamExt, TryStreamExt};
use teban_client::Client;
use teban_proto::gateway::v1::WatchMatchRequest;
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;

use super::part::Part;
use super::tables::{TAKEN_BACK, integer, text};
use crate::Error;
use crate::line::Line;

/// Gives the number of matches left out, as their events have a gap.
pub async fn write(client: &Client, page: &[Event], part: &mut Part) -> Result<u64, Error> {
    // A match is read once for a page, however many takebacks it has there.
    let mut spans = BTreeMap::new();
    for event in page.iter().filter(|event| matches!(event.kind, Some(Kind::TakenBack(_)))) {
        spans.entry(&event.match_id).or_insert((event.version, 0)).1 = event.version;
    }
    let mut mismatches = 0;
    for (id, (first, last)) in spans {
        let request = WatchMatchRequest { match_id: id.clone(), ..Default::default() };
        let events = client.watch_match(request).take(last.unsigned_abs() as usize);
        let line = match events.try_collect::<Vec<_>>().await {
            Ok(events) => Line::of(&events)?,
            Err(error) if error.reason == "MISSING_EVENT" => {
                mismatches += 1;
                continue;
            }
            Err(error) => return Err(error.into()),
        };
        for (version, by) in line.taken_back.into_iter().filter(|&(_, by)| by >= first) {
            part.push(TAKEN_BACK.row([
                ("match_id", text(id)),
                ("version", integer(version)),
                ("takeback_version", integer(by)),
            ]))?;
        }
    }
    Ok(mismatches)
}
