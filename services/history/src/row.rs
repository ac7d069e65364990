//! An event as it is stored. What has a column of its own is left out of the body.

use std::sync::OnceLock;

use prost::Message;
use sqlx::Row;
use sqlx::postgres::PgRow;
use teban_proto::EVENT_FORMAT;
use teban_proto::history::v1::Mark;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{ActionAccepted, Event};
use uuid::Uuid;

use crate::error::{Error, Result};

/// The most bytes of events in one message, unless a single event is larger.
pub const PAGE_BYTES: i32 = 1 << 20;

pub const MATCH_ENDED: &str = "match_ended";
pub const MATCH_CREATED: &str = "match_created";
const ACTION_ACCEPTED: &str = "action_accepted";
const POSITION_SET: &str = "position_set";
const SEAT_WITHDREW: &str = "seat_withdrew";
const SEAT_TAKEN: &str = "seat_taken";
const SEAT_LEFT: &str = "seat_left";
const OFFER_MADE: &str = "offer_made";
const OFFER_ANSWERED: &str = "offer_answered";
const TAKEN_BACK: &str = "taken_back";
const MATCH_PAUSED: &str = "match_paused";
const MATCH_RESUMED: &str = "match_resumed";
const TIME_ADDED: &str = "time_added";
const OUTAGE_CREDITED: &str = "outage_credited";
const BOT_CHANGED: &str = "bot_changed";
pub const KINDS: [&str; 15] = [
    MATCH_CREATED,
    ACTION_ACCEPTED,
    POSITION_SET,
    SEAT_WITHDREW,
    MATCH_ENDED,
    SEAT_TAKEN,
    SEAT_LEFT,
    OFFER_MADE,
    OFFER_ANSWERED,
    TAKEN_BACK,
    MATCH_PAUSED,
    MATCH_RESUMED,
    TIME_ADDED,
    OUTAGE_CREDITED,
    BOT_CHANGED,
];

/// The columns that hold an event.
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
        let (kind, action, message) = match event.kind.take()? {
            Kind::MatchCreated(created) => (MATCH_CREATED, None, created.encode_to_vec()),
            Kind::ActionAccepted(mut accepted) => {
                let text = accepted.action.as_mut().map(|action| std::mem::take(&mut action.text));
                accepted.action.take_if(|action| action.detail.is_none());
                (ACTION_ACCEPTED, text, accepted.encode_to_vec())
            }
            Kind::PositionSet(set) => (POSITION_SET, None, set.encode_to_vec()),
            Kind::SeatWithdrew(left) => (SEAT_WITHDREW, None, left.encode_to_vec()),
            Kind::MatchEnded(ended) => (MATCH_ENDED, None, ended.encode_to_vec()),
            Kind::SeatTaken(it) => (SEAT_TAKEN, None, it.encode_to_vec()),
            Kind::BotChanged(it) => (BOT_CHANGED, None, it.encode_to_vec()),
            Kind::SeatLeft(it) => (SEAT_LEFT, None, it.encode_to_vec()),
            Kind::OfferMade(it) => (OFFER_MADE, None, it.encode_to_vec()),
            Kind::OfferAnswered(it) => (OFFER_ANSWERED, None, it.encode_to_vec()),
            Kind::TakenBack(it) => (TAKEN_BACK, None, it.encode_to_vec()),
            Kind::MatchPaused(it) => (MATCH_PAUSED, None, it.encode_to_vec()),
            Kind::MatchResumed(it) => (MATCH_RESUMED, None, it.encode_to_vec()),
            Kind::TimeAdded(it) => (TIME_ADDED, None, it.encode_to_vec()),
            Kind::OutageCredited(it) => (OUTAGE_CREDITED, None, it.encode_to_vec()),
        };
        let body = [event.encode_length_delimited_to_vec(), message].concat();
        Some(Self { match_id, version, game, kind: kind.to_owned(), action, body })
    }

    pub fn decode(&self) -> Result<Event> {
        let (rest, body) = self.split()?;
        let kind = match self.kind.as_str() {
            MATCH_CREATED => Message::decode(body).map(Kind::MatchCreated),
            ACTION_ACCEPTED => ActionAccepted::decode(body).map(|mut accepted| {
                if let Some(text) = &self.action {
                    accepted.action.get_or_insert_default().text.clone_from(text);
                }
                Kind::ActionAccepted(accepted)
            }),
            POSITION_SET => Message::decode(body).map(Kind::PositionSet),
            SEAT_WITHDREW => Message::decode(body).map(Kind::SeatWithdrew),
            MATCH_ENDED => Message::decode(body).map(Kind::MatchEnded),
            SEAT_TAKEN => Message::decode(body).map(Kind::SeatTaken),
            BOT_CHANGED => Message::decode(body).map(Kind::BotChanged),
            SEAT_LEFT => Message::decode(body).map(Kind::SeatLeft),
            OFFER_MADE => Message::decode(body).map(Kind::OfferMade),
            OFFER_ANSWERED => Message::decode(body).map(Kind::OfferAnswered),
            TAKEN_BACK => Message::decode(body).map(Kind::TakenBack),
            MATCH_PAUSED => Message::decode(body).map(Kind::MatchPaused),
            MATCH_RESUMED => Message::decode(body).map(Kind::MatchResumed),
            TIME_ADDED => Message::decode(body).map(Kind::TimeAdded),
            OUTAGE_CREDITED => Message::decode(body).map(Kind::OutageCredited),
            other => return Err(self.unreadable(format!("its kind, {other}, is not known"))),
        };
        Ok(Event {
            match_id: self.match_id.to_string(),
            version: self.version,
            game: self.game.clone(),
            kind: Some(kind.map_err(|cause| self.damaged(cause))?),
            ..rest
        })
    }

    /// What the body has of every kind of event, and the bytes that follow that.
    pub fn split(&self) -> Result<(Event, &[u8])> {
        let mut body = self.body.as_slice();
        let rest =
            Event::decode_length_delimited(&mut body).map_err(|cause| self.damaged(cause))?;
        if !(1..=EVENT_FORMAT).contains(&rest.format) {
            return Err(self.unreadable(format!(
                "it has format {}, and this build of teban reads 1 to {EVENT_FORMAT}",
                rest.format
            )));
        }
        Ok((rest, body))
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

/// An event and its place in the log. It is decoded late, so that an unreadable one stops only
/// those who ask for it.
pub struct StoredEvent {
    pub position: i64,
    pub tag: i64,
    pub columns: EventColumns,
    decoded: OnceLock<Box<Event>>,
}

impl StoredEvent {
    pub fn new(position: i64, tag: i64, columns: EventColumns) -> Self {
        Self { position, tag, columns, decoded: OnceLock::new() }
    }

    /// One that the tail shares out is decoded once for all its readers.
    pub fn shared_event(&self) -> Result<Event> {
        if let Some(event) = self.decoded.get() {
            return Ok(Event::clone(event));
        }
        let event = self.columns.decode()?;
        Ok(Event::clone(self.decoded.get_or_init(|| Box::new(event))))
    }

    /// The events of a page's rows. A row with no position holds only the page's header.
    pub fn all_in(rows: &[PgRow]) -> Result<Vec<Self>> {
        rows.iter().filter_map(|row| Self::of(row).transpose()).collect()
    }

    fn of(row: &PgRow) -> Result<Option<Self>> {
        let Some(position) = row.try_get("position")? else { return Ok(None) };
        let columns = EventColumns {
            match_id: row.try_get("match_id")?,
            version: row.try_get("version")?,
            game: row.try_get("game")?,
            kind: row.try_get("kind")?,
            action: row.try_get("action")?,
            body: row.try_get("body")?,
        };
        Ok(Some(Self::new(position, row.try_get("tag")?, columns)))
    }

    pub fn mark(&self) -> Mark {
        Mark { version: self.columns.version, tag: self.tag }
    }
}

#[cfg(test)]
mod tests;
