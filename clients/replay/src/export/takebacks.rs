//! The moves that a page of the feed takes back. They may lie in parts that are long written.

use std::collections::BTreeMap;

use teban_client::Client;
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;

use super::part::Part;
use super::tables::{TAKEN_BACK, integer, text};
use crate::Error;
use crate::history::History;
use crate::line::Line;

/// Gives the number of matches left out, as their events have a gap.
pub async fn write(client: &Client, page: &[Event], part: &mut Part) -> Result<u64, Error> {
    // A match is read once for a page, however many takebacks it has there.
    let mut spans = BTreeMap::new();
    for event in page.iter().filter(|event| matches!(event.kind, Some(Kind::TakenBack(_)))) {
        spans.entry(&event.match_id).or_insert((event.version, event)).1 = event;
    }
    let mut mismatches = 0;
    for (id, (first, last)) in spans {
        let line = match History::up_to(client, last).await? {
            History::Whole(events) => Line::of(&events)?,
            History::Damaged => {
                mismatches += 1;
                continue;
            }
            History::Removed(_) => continue,
        };
        let row = |(version, by)| {
            TAKEN_BACK.row([
                ("match_id", text(id)),
                ("version", integer(version)),
                ("takeback_version", integer(by)),
            ])
        };
        part.extend(line.taken_back.into_iter().filter(|&(_, by)| by >= first).map(row)).await?;
    }
    Ok(mismatches)
}
