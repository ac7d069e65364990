//! The notices of the feed, as the table `notices` holds them.

use prost::Message;
use sqlx::Row;
use sqlx::postgres::PgRow;
use teban_proto::log::v1::notice::Kind;
use teban_proto::log::v1::{MatchesRemoved, Notice};
use uuid::Uuid;

use crate::error::Result;
use crate::micros;

/// A notice of a kind from a later release has no `kind`.
pub fn of(row: &PgRow) -> Result<Notice> {
    let body: &[u8] = row.try_get("body")?;
    let kind = match row.try_get("kind")? {
        "matches_removed" => {
            let ids = body.as_chunks().0.iter().map(|&id| Uuid::from_bytes(id).to_string());
            Some(Kind::MatchesRemoved(MatchesRemoved { match_ids: ids.collect() }))
        }
        "player_erased" => {
            let erased = Message::decode(body).map_err(|error| sqlx::Error::Decode(error.into()));
            Some(Kind::PlayerErased(erased?))
        }
        _ => None,
    };
    let time = Some(micros::timestamp(row.try_get("micros")?));
    Ok(Notice { position: row.try_get("position")?, time, kind })
}

/// The matches that a notice says are gone.
pub fn removed_in(notice: &Notice) -> impl Iterator<Item = Uuid> {
    let ids = match &notice.kind {
        Some(Kind::MatchesRemoved(removed)) => &removed.match_ids[..],
        _ => &[],
    };
    ids.iter().filter_map(|id| id.parse().ok())
}

/// What a notice says of some of the matches. It is `None` if that is nothing.
pub fn restricted(mut notice: Notice, wanted: impl Fn(Uuid) -> bool) -> Option<Notice> {
    let is_wanted = |id: &String| id.parse().is_ok_and(&wanted);
    let is_empty = match &mut notice.kind {
        Some(Kind::MatchesRemoved(removed)) => {
            removed.match_ids.retain(is_wanted);
            removed.match_ids.is_empty()
        }
        Some(Kind::PlayerErased(erased)) => {
            erased.mentions.retain(|mention| is_wanted(&mention.match_id));
            erased.mentions.is_empty() && !erased.done
        }
        None => false,
    };
    (!is_empty).then_some(notice)
}
