//! A page of the events of one player's matches, and the players of given matches.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::str::FromStr;

use sqlx::Row;
use uuid::Uuid;

use super::feed;
use crate::cursor::{Cursor, hex_words};
use crate::database::{Database, QUERY_TIMEOUT, first};
use crate::error::{Error, Result};
use crate::row::{PAGE_BYTES, StoredEvent};

const PAGE_EVENTS: i32 = 512;

const READ: &str = "
    SELECT header.*, began, held, (stored).position, (stored).tag, (stored).match_id,
        (stored).version, (stored).game, (stored).kind::text, (stored).action, (stored).body
    FROM log_header($2) header, player_page($1, $2, $3, $4, $5) WITH ORDINALITY page
    ORDER BY ordinality";

/// A position in a player's stream.
#[derive(Clone, Copy)]
pub struct PlayerCursor {
    pub log: Cursor,
    /// The initial snapshot may take several pages, all as of `log`. Until it is complete, this is
    /// the position of the first event of the last match sent.
    pub after_match: Option<i64>,
}

impl fmt::Display for PlayerCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.log)?;
        self.after_match.map_or(Ok(()), |position| write!(f, "{position:016x}"))
    }
}

impl FromStr for PlayerCursor {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match hex_words(text) {
            Some([log, position, tag, began]) if (0..=position).contains(&began) => {
                Ok(Self { log: Cursor { log, position, tag }, after_match: Some(began) })
            }
            _ => Ok(Self { log: text.parse()?, after_match: None }),
        }
    }
}

pub struct PlayerPage {
    /// Each with the player's seats in its match.
    pub events: Vec<(StoredEvent, Vec<i32>)>,
    pub end: PlayerCursor,
    /// It reached the end of the log.
    pub is_last: bool,
}

/// The events that follow a cursor. It fails unless the log holds the cursor's own event.
pub async fn page(database: &Database, player: &str, after: PlayerCursor) -> Result<PlayerPage> {
    let query = || {
        let query = sqlx::query(READ).bind(player).bind(after.log.position);
        query.bind(after.after_match).bind(PAGE_EVENTS).bind(PAGE_BYTES)
    };
    let rows = database.fetch(QUERY_TIMEOUT, query).await?;
    let head = feed::checked_head(first(&rows)?, after.log)?;
    let mut end = after;
    let mut events = Vec::new();
    for (event, row) in StoredEvent::all_in(&rows)?.into_iter().zip(&rows) {
        match &mut end.after_match {
            Some(began) => *began = row.try_get("began")?,
            None => end.log = end.log.moved_to(&event),
        }
        events.push((event, row.try_get("held")?));
    }
    let is_complete = events.len() < rows.len();
    if is_complete && end.after_match.take().is_none() {
        end.log = head;
    }
    Ok(PlayerPage { events, end, is_last: is_complete && end.log == head })
}

/// For each match, its players and the seats that each holds or is invited to.
pub type PlayersByMatch = HashMap<Uuid, Vec<(String, Vec<i32>)>>;

/// The current players of the matches that these events belong to.
pub async fn players_by_match(
    database: &Database,
    events: &[StoredEvent],
) -> Result<PlayersByMatch> {
    let matches: HashSet<_> = events.iter().map(|event| event.columns.match_id).collect();
    let matches = Vec::from_iter(matches);
    let query = || sqlx::query("SELECT * FROM match_seating($1)").bind(&matches);
    let mut players = PlayersByMatch::new();
    for row in database.fetch(QUERY_TIMEOUT, query).await? {
        let player = (row.try_get("player")?, row.try_get("held")?);
        players.entry(row.try_get("id")?).or_default().push(player);
    }
    Ok(players)
}
