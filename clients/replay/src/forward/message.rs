//! The webhook for each entry of the feed.

use prost_types::Timestamp;
use serde_json::{Value, json};
use teban_proto::gateway::v1::ReadFeedResponse;
use teban_proto::json;
use teban_proto::log::v1::{Event, KeptResult, Notice, notice};

use super::turns::Turn;
use crate::pages::positioned;
use crate::{Error, Partition};

pub enum Entry<'a> {
    Event(&'a Event),
    KeptResult(&'a KeptResult),
    Notice(&'a Notice),
}

/// A page's entries and their positions, in the order of the feed.
pub fn entries(page: &ReadFeedResponse) -> Vec<(i64, Entry<'_>)> {
    let events = positioned(page).map(|(position, event)| (position, Entry::Event(event)));
    let results = page.kept_results.iter().map(|kept| (kept.position, Entry::KeptResult(kept)));
    let notices = page.notices.iter().map(|notice| (notice.position, Entry::Notice(notice)));
    let mut entries: Vec<_> = events.chain(results).chain(notices).collect();
    entries.sort_by_key(|&(position, _)| position);
    entries
}

pub struct Message {
    pub id: String,
    pub body: String,
}

impl Message {
    pub fn event(position: i64, event: &Event, turn: &Turn) -> Result<Self, Error> {
        let kind = format!("event.{}", teban_referee::kind_of(event)?.name());
        let mut body = body(&kind, position, event.time, json::event(event));
        body["players_to_move"] = json!(turn.to_move);
        body["turn_begins_for"] = json!(turn.begins_for);
        Ok(Self { id: id("event", position, event.time), body: body.to_string() })
    }

    pub fn kept_result(kept: &KeptResult) -> Self {
        let data = json::message("teban.log.v1.KeptResult", kept);
        let body = body("kept_result", kept.position, kept.end_time, data);
        Self { id: id("result", kept.position, kept.end_time), body: body.to_string() }
    }

    /// Each partition sends its own share of a notice, so the id names the partition.
    pub fn notice(notice: &Notice, Partition { index, count }: Partition) -> Result<Self, Error> {
        let kind = match notice.kind.as_ref().ok_or(Error::TooNew)? {
            notice::Kind::MatchesRemoved(_) => "notice.matches_removed",
            notice::Kind::PlayerErased(_) => "notice.player_erased",
        };
        let body =
            body(kind, notice.position, notice.time, json::message("teban.log.v1.Notice", notice));
        let id = format!("{}_{index}of{count}", id("notice", notice.position, notice.time));
        Ok(Self { id, body: body.to_string() })
    }
}

/// The time tells it from what has the same position in another log, or after a restore.
fn id(prefix: &str, position: i64, time: Option<Timestamp>) -> String {
    let Timestamp { seconds, nanos } = time.unwrap_or_default();
    format!("{prefix}_{position}_{seconds}{:06}", nanos / 1000)
}

fn body(kind: &str, position: i64, time: Option<Timestamp>, data: Value) -> Value {
    let timestamp = time.unwrap_or_default().to_string();
    json!({"type": kind, "timestamp": timestamp, "position": position.to_string(), "data": data})
}
