//! The stored events that a watcher of one match has yet to get.

use teban_proto::history::v1::{Mark, ReadWatchResponse, WatchMatchRequest};

use super::one_match::MatchQuery;
use crate::cursor::hex_words;
use crate::database::Database;
use crate::error::{Error, Result};
use crate::tag;

pub async fn page(database: &Database, request: &WatchMatchRequest) -> Result<ReadWatchResponse> {
    let (mut query, mut sent_tag) =
        (MatchQuery::new(&request.match_id, request.after_version)?, None);
    if !request.cursor.is_empty() {
        let [version, tag] = hex_words(&request.cursor).ok_or(Error::InvalidCursor)?;
        query.after_version = version.try_into().map_err(|_| Error::InvalidCursor)?;
        sent_tag = Some(tag);
    }
    let asked = query.after_version;
    let is_last_sent = |start: Mark| {
        start.version == asked && sent_tag.is_none_or(|sent| tag::agree(sent, start.tag))
    };
    let page = match query.run(database).await {
        Ok(page) if is_last_sent(page.start) => page,
        Ok(_) | Err(Error::MatchNotFound(_)) if sent_tag.is_some() => {
            return Err(Error::LogRewound);
        }
        Ok(page) => return Err(Error::VersionNotFound { asked, newest: page.newest_version }),
        Err(error) => return Err(error),
    };
    Ok(ReadWatchResponse {
        more: page.has_more(),
        ended: page.ended && !page.has_more(),
        events: page.events,
        mark: Some(page.mark),
        cursor: cursor(page.mark),
    })
}

/// Resumes a watch after an event.
pub fn cursor(mark: Mark) -> String {
    format!("{:016x}{:016x}", mark.version, mark.tag)
}
