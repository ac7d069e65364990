//! What an erasure does to one match.

use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, Mention};
use teban_referee::{names_player, rename_player, seats_in};
use uuid::Uuid;

use crate::error::{Error, Result};
use crate::row::{EventColumns, StoredEvent};
use crate::tag;

/// The request id of every import, by which lists tell one. Its fingerprint is 0.
const IMPORT: (&str, i64) = ("import", 0);

pub struct Renaming {
    pub player: String,
    pub pseudonym: String,
}

/// An event, and the receipt of its append if it was the first of that.
pub struct EventRow {
    pub stored: StoredEvent,
    pub receipt: Option<(String, i64)>,
}

/// The new values of an event's columns. `None` leaves one as it is.
#[derive(Default)]
pub struct NewColumns {
    pub position: i64,
    pub body: Option<Vec<u8>>,
    pub request_id: Option<String>,
    pub fingerprint: Option<i64>,
}

pub struct Rewritten {
    /// Those that can be read, as they are to be.
    pub events: Vec<Event>,
    pub rows: Vec<NewColumns>,
    pub mention: Mention,
}

impl Rewritten {
    pub fn has_changes(&self) -> bool {
        self.rows.iter().any(|row| row.body.is_some() || row.request_id.is_some())
    }
}

impl Renaming {
    pub fn in_match(&self, match_id: Uuid, rows: &[EventRow]) -> Result<Rewritten> {
        let decode = |row: &EventRow| match row.stored.columns.decode() {
            Err(Error::Damaged { .. }) => Ok(None),
            event => event.map(Some),
        };
        let old: Vec<_> = rows.iter().map(decode).collect::<Result<_>>()?;
        let takes_part = old.iter().flatten().any(|event| names_player(event, &self.player));
        let mention = self.mention(match_id, old.iter().flatten());
        let mut rewritten = Rewritten { events: Vec::new(), rows: Vec::new(), mention };
        for (row, old) in rows.iter().zip(old) {
            let mut columns = NewColumns { position: row.stored.position, ..NewColumns::default() };
            let mut is_in_request = false;
            if let Some(old) = &old {
                let event = self.in_event(old.clone(), takes_part);
                is_in_request = event != *old && self.is_in_request(old);
                let changed =
                    (event != *old).then(|| EventColumns::encode(match_id, event.clone()));
                columns.body = changed.flatten().map(|changed| changed.body);
                rewritten.events.push(event);
            } else {
                columns.body = self.in_damaged(&row.stored.columns.body);
            }
            let receipt = row.receipt.as_ref().filter(|(id, print)| (&**id, *print) != IMPORT);
            if let Some((request_id, _)) = receipt {
                let is_own = old.is_none_or(|old| old.actor == self.player);
                let is_named = self.is_in_text(request_id, takes_part);
                columns.request_id = (is_own || is_named).then(|| Uuid::new_v4().to_string());
                columns.fingerprint = (is_own || is_named || is_in_request).then(tag::random);
            }
            rewritten.rows.push(columns);
        }
        Ok(rewritten)
    }

    fn in_event(&self, mut event: Event, takes_part: bool) -> Event {
        rename_player(&mut event, &self.player, &self.pseudonym);
        if let Some(Kind::MatchCreated(created)) = &mut event.kind {
            // A label is replaced whole, or it might grow past its limit.
            created.labels.retain(|key, _| !self.is_in_text(key, takes_part));
            let named =
                created.labels.values_mut().filter(|value| self.is_in_text(value, takes_part));
            named.for_each(|value| value.clone_from(&self.pseudonym));
        }
        event
    }

    /// Whether someone else's request named the player, so that its fingerprint would confirm the id.
    /// Every other receipt stays, and an opponent's retry still gets its first answer.
    fn is_in_request(&self, changed: &Event) -> bool {
        match &changed.kind {
            Some(Kind::SeatTaken(taken)) => (taken.seats.get(taken.seat as usize))
                .is_some_and(|seat| seat.player_id == self.player),
            other => matches!(other, Some(Kind::MatchCreated(_))),
        }
    }

    /// A damaged event cannot be rewritten, so the id is overwritten where it lies.
    fn in_damaged(&self, body: &[u8]) -> Option<Vec<u8>> {
        let (id, mut blanked) = (self.player.as_bytes(), body.to_vec());
        for (start, _) in body.windows(id.len()).enumerate().filter(|(_, bytes)| *bytes == id) {
            blanked[start..][..id.len()].fill(0xff);
        }
        (blanked != body).then_some(blanked)
    }

    fn mention<'a>(
        &self,
        match_id: Uuid,
        events: impl Iterator<Item = &'a Event> + Clone,
    ) -> Mention {
        let last_seats = events.clone().map(seats_in).filter(|seats| !seats.is_empty()).last();
        let own = (0..)
            .zip(last_seats.unwrap_or_default())
            .filter(|(_, seat)| seat.player_id == self.player);
        let first_own = { events }.find(|event| event.actor == self.player);
        Mention {
            match_id: match_id.to_string(),
            seats: own.map(|(seat, _)| seat).collect(),
            version: first_own.map_or(0, |event| event.version),
        }
    }
}
