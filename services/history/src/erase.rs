//! Replaces a player's id with a pseudonym. The progress is in Postgres, so any replica can go on.
//!
//! The player's own matches come first, through their index. No index has the matches that they
//! only left or acted in as a host, so the whole log is searched after that.

mod batch;
mod rewrite;
pub mod search;
mod text;

use std::time::{Duration, Instant};

use prost::Message;
use sqlx::Row;
use teban_proto::history::v1::{ErasePlayerRequest, ErasePlayerResponse};
use teban_proto::log::v1::PlayerErased;
use teban_referee::PlayerId;
use uuid::Uuid;

use self::batch::Batch;
use self::rewrite::Renaming;
use self::search::Hit;
use crate::database::{Database, QUERY_TIMEOUT, first};
use crate::error::{Error, Result};
use crate::maintenance::{CALL_TIME, TIMEOUT};
use crate::{poll, tag};

/// The pause between two attempts to finish.
const RETRY_DELAY: Duration = Duration::from_millis(250);

struct Erasure<'a> {
    database: &'a Database,
    renaming: Renaming,
    done: bool,
    /// The position up to which the log has been searched.
    searched: i64,
    head: i64,
    matches: i64,
}

/// Begins an erasure or goes on with it, for about [`CALL_TIME`].
pub async fn advance(
    database: &Database,
    request: ErasePlayerRequest,
) -> Result<ErasePlayerResponse> {
    let (began, finish_at) = (Instant::now(), request.finish_at);
    let mut erasure = Erasure::begin(database, request).await?;
    while !erasure.done && began.elapsed() < CALL_TIME {
        if erasure.step().await? {
            if finish_at != Some(erasure.matches) {
                break;
            }
            erasure.finish().await?;
        }
    }
    erasure.save().await?;
    let Erasure { renaming, done, searched, head, matches, .. } = erasure;
    let backlog = if done { 0 } else { (head - searched).max(0) };
    Ok(ErasePlayerResponse { pseudonym: renaming.pseudonym, done, matches, backlog })
}

/// The id and the pseudonym of each player who is being erased.
pub async fn under_way(database: &Database) -> Result<Vec<(String, String)>> {
    const READ: &str = "SELECT player_id, pseudonym FROM erasures WHERE player_id > ''";
    // Planned afresh, since a plan from when the table was tiny would scan all of it.
    let rows = database.fetch(QUERY_TIMEOUT, || sqlx::query(READ).persistent(false)).await?;
    rows.iter().map(|row| Ok((row.try_get(0)?, row.try_get(1)?))).collect()
}

impl<'a> Erasure<'a> {
    async fn begin(database: &'a Database, request: ErasePlayerRequest) -> Result<Self> {
        let player = PlayerId::new(request.player_id).map_err(Error::InvalidPlayerId)?;
        let proposed = match &*request.pseudonym {
            "" => player.pseudonym(Uuid::new_v4()),
            given => player.parse_pseudonym(given).ok_or(Error::InvalidPseudonym)?,
        };
        let query = || {
            let query = sqlx::query("CALL begin_erasure($1, $2, NULL, NULL, NULL, NULL)");
            query.bind(player.as_str()).bind(proposed.as_str())
        };
        let rows = database.fetch(TIMEOUT, query).await?;
        let row = first(&rows)?;
        let pseudonym =
            row.try_get::<Option<_>, _>("own_pseudonym")?.ok_or(Error::InvalidPseudonym)?;
        Ok(Self {
            database,
            renaming: Renaming { player: player.to_string(), pseudonym },
            done: row.try_get("done")?,
            searched: row.try_get("searched")?,
            head: crate::read::feed::head(database).await?.position,
            matches: row.try_get("changed")?,
        })
    }

    /// Returns whether the search has reached the end of the log.
    async fn step(&mut self) -> Result<bool> {
        let own = search::own_matches(self.database, &self.renaming.player).await?;
        if !own.is_empty() {
            return self.rewrite(&own).await.map(|_| false);
        }
        let found = search::mentions(self.database, &self.renaming, self.searched).await?;
        match self.rewrite(&found.hits).await? {
            count if count == found.hits.len() => self.searched = found.until,
            0 => {}
            count => self.searched = found.hits[count - 1].position,
        }
        self.head = found.head;
        Ok(self.searched >= self.head)
    }

    /// Deals with as many of the first hits as fit one commit, and gives their number.
    async fn rewrite(&mut self, hits: &[Hit]) -> Result<usize> {
        let (mut batch, mut count) = (Batch::default(), 0);
        for hit in hits {
            if !batch.add(self.database, &self.renaming, hit).await? {
                break;
            }
            count += 1;
        }
        let matches = batch.matches();
        if matches > 0 && !batch.commit(self.database, &self.renaming).await? {
            // Another call may have finished the erasure, and a later match then keeps its id.
            let pending = under_way(self.database).await?;
            self.done = pending.iter().all(|(_, pseudonym)| *pseudonym != self.renaming.pseudonym);
            return Ok(0);
        }
        self.matches += matches as i64;
        Ok(count)
    }

    async fn finish(&mut self) -> Result<()> {
        let Renaming { player, pseudonym } = &self.renaming;
        let notice =
            PlayerErased { pseudonym: pseudonym.clone(), done: true, mentions: Vec::new() };
        let query = || {
            let query = sqlx::query("CALL finish_erasure($1, $2, $3, NULL)");
            query.bind(pseudonym).bind(tag::random()).bind(notice.encode_to_vec())
        };
        self.done = !poll::has_arrival(self.database, player).await?
            && first(&self.database.fetch(TIMEOUT, query).await?)?.try_get("done")?;
        if !self.done {
            tokio::time::sleep(RETRY_DELAY).await;
        }
        Ok(())
    }

    async fn save(&self) -> Result<()> {
        const SAVE: &str =
            "UPDATE erasures SET position = greatest(position, $2) WHERE pseudonym = $1";
        let query = || {
            sqlx::query(SAVE).bind(&self.renaming.pseudonym).bind(self.searched).persistent(false)
        };
        self.database.fetch(TIMEOUT, query).await.map(drop)
    }
}
