//! The events that give a match's current state, as the SQL function `latest_events` returns them.

use sqlx::Row;
use sqlx::postgres::PgRow;
use teban_proto::log::v1::Event;
use uuid::Uuid;

use crate::error::{Error, Result};
use crate::row::{EventColumns, MATCH_ENDED};

pub struct Latest {
    /// Its body may be cut short, unless it is an ending.
    newest: EventColumns,
    seats: Option<EventColumns>,
}

impl Latest {
    pub fn of(match_id: Uuid, row: &PgRow) -> Result<Self> {
        let columns = |version: &str, kind: &str, body: &str| -> Result<_> {
            let Some(version) = row.try_get(version)? else { return Ok(None) };
            let (game, kind, body) = (String::new(), row.try_get(kind)?, row.try_get(body)?);
            Ok(Some(EventColumns { match_id, version, game, kind, action: None, body }))
        };
        let newest = columns("newest_version", "newest_kind", "newest_start")?;
        Ok(Self {
            newest: newest.ok_or(Error::MatchNotFound(match_id))?,
            seats: columns("seats_version", "seats_kind", "seats_body")?,
        })
    }

    pub fn version(&self) -> i32 {
        self.newest.version
    }

    /// The last event, with no kind unless it is the ending.
    pub fn newest(&self) -> Result<Event> {
        if self.newest.kind == MATCH_ENDED {
            self.newest.decode()
        } else {
            Ok(self.newest.split()?.0)
        }
    }

    /// The last change of seats.
    pub fn seats(&self) -> Result<Option<Event>> {
        self.seats.as_ref().map(EventColumns::decode).transpose()
    }
}
