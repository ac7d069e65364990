//! An event as it is stored. What has a column of its own is left out of the body.

use prost::Message;
use sqlx::Row;
use sqlx::postgres::PgRow;
use teban_proto::EVENT_FORMAT;
use teban_proto::history::v1::Mark;
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;
use uuid::Uuid;

use crate::error::{Error, Result};

/// The most bytes of events in one message, unless a single event is larger.
pub const PAGE_BYTES: i32 = 1 << 20;

pub const MATCH_ENDED: &str = "match_ended";
pub const MATCH_CREATED: &str = "match_created";

/// The columns that hold an event.
#[derive(Clone)]
pub struct EventColumns {
    pub match_id: Uuid,
    pub version: i32,
    pub game: String,
    pub kind: String,
    pub action: Option<String>,
    /// The rest of the `Event`, with its length in front, and then the message of its kind.
    pub body: Vec<u8>,
}

impl EventColumns {
    /// `None` if the event is of no known kind.
    pub fn encode(match_id: Uuid, mut event: Event) -> Option<Self> {
        event.match_id.clear();
        let version = std::mem::take(&mut event.version);
        let game = std::mem::take(&mut event.game);
        let (mut kind, mut action) = (event.kind.take()?, None);
        if let Kind::ActionAccepted(accepted) = &mut kind {
            action = accepted.action.as_mut().map(|action| std::mem::take(&mut action.text));
            accepted.action.take_if(|action| action.detail.is_none());
        }
        let body = [event.encode_length_delimited_to_vec(), kind.encode_message()].concat();
        Some(Self { match_id, version, game, kind: kind.name().to_owned(), action, body })
    }

    pub fn decode(&self) -> Result<Event> {
        let (header, message) = self.split()?;
        let mut kind = Kind::decode_message(&self.kind, message)
            .ok_or_else(|| self.unreadable(format!("its kind, {}, is not known", self.kind)))?
            .map_err(|cause| self.damaged(cause))?;
        if let (Kind::ActionAccepted(accepted), Some(text)) = (&mut kind, &self.action) {
            accepted.action.get_or_insert_default().text.clone_from(text);
        }
        Ok(Event {
            match_id: self.match_id.to_string(),
            version: self.version,
            game: self.game.clone(),
            kind: Some(kind),
            ..header
        })
    }

    /// Splits the body into the fields common to all events, and the encoded message of the kind.
    pub fn split(&self) -> Result<(Event, &[u8])> {
        let mut body = self.body.as_slice();
        let header =
            Event::decode_length_delimited(&mut body).map_err(|cause| self.damaged(cause))?;
        if !(1..=EVENT_FORMAT).contains(&header.format) {
            return Err(self.unreadable(format!(
                "it has format {}, and this build of teban reads 1 to {EVENT_FORMAT}",
                header.format
            )));
        }
        Ok((header, body))
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of::<StoredEvent>() + self.action.as_ref().map_or(0, String::len) + self.body.len()
    }

    fn damaged(&self, cause: prost::DecodeError) -> Error {
        Error::Damaged { match_id: self.match_id, version: self.version, cause }
    }

    fn unreadable(&self, problem: String) -> Error {
        Error::Unreadable { match_id: self.match_id, version: self.version, problem }
    }
}

/// An event and its position in the log. It is decoded lazily, so that an unreadable event fails
/// only the readers that want it.
pub struct StoredEvent {
    pub position: i64,
    pub tag: i64,
    /// The tag of the event before it in its match. Only the tail knows it.
    pub previous_tag: Option<i64>,
    pub columns: EventColumns,
}

impl StoredEvent {
    /// The events of a page's rows. A row with no position holds only the page's header.
    pub fn all_in(rows: &[PgRow]) -> Result<Vec<Self>> {
        rows.iter().filter_map(|row| Self::of(row).transpose()).collect()
    }

    pub fn of(row: &PgRow) -> Result<Option<Self>> {
        let Some(position) = row.try_get("position")? else { return Ok(None) };
        let columns = EventColumns {
            match_id: row.try_get("match_id")?,
            version: row.try_get("version")?,
            game: row.try_get("game")?,
            kind: row.try_get("kind")?,
            action: row.try_get("action")?,
            body: row.try_get("body")?,
        };
        Ok(Some(Self { position, tag: row.try_get("tag")?, previous_tag: None, columns }))
    }

    pub fn mark(&self) -> Mark {
        Mark { version: self.columns.version, tag: self.tag }
    }
}

#[cfg(test)]
mod tests;
