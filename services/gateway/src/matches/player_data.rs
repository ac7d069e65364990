//! Gathers all that the log has of one player.

use std::sync::Arc;
use std::time::{Duration, Instant};

use prost::Message;
use teban_referee::{Match, MatchId, PlayerId, names_player};

use super::Store;
use crate::error::Result;
use crate::projection::{FoundMatch, PlayerDataPage, Profile};

/// A page takes no further match once it has so many bytes, or has taken so long.
const PAGE_BYTES: usize = 1 << 20;
const PAGE_TIME: Duration = Duration::from_secs(1);

pub struct PlayerData {
    pub(super) store: Arc<Store>,
}

impl PlayerData {
    /// The matches that first name a player after a position.
    pub async fn page(
        &self,
        player: PlayerId,
        profile: Option<Profile>,
        after: i64,
    ) -> Result<PlayerDataPage> {
        let (matches, kept_results) = (Vec::new(), Vec::new());
        let mut page = PlayerDataPage { player, profile, matches, kept_results, next: Some(after) };
        let (began, mut bytes) = (Instant::now(), 0);
        while let Some(after) = page.next.filter(|_| began.elapsed() < PAGE_TIME) {
            let found = self.store.history.find_player(&page.player, after).await?;
            for one in found.matches {
                if let Some(kept) = one.kept_result {
                    bytes += kept.encoded_len();
                    let is_theirs = kept.player_ids.iter().any(|id| id == page.player.as_str());
                    page.kept_results.extend(is_theirs.then_some(kept));
                } else if let Some(read) =
                    self.read(&page.player, MatchId::parse(&one.match_id)?).await?
                {
                    bytes += read.file.len()
                        + read.events.iter().map(Message::encoded_len).sum::<usize>();
                    page.matches.push(read);
                }
                if bytes >= PAGE_BYTES {
                    return Ok(PlayerDataPage { next: Some(one.position), ..page });
                }
            }
            page.next = (!found.done).then_some(found.position);
        }
        Ok(page)
    }

    /// `None` if the match does not name the player after all, or has just been removed.
    async fn read(&self, player: &PlayerId, id: MatchId) -> Result<Option<FoundMatch>> {
        let (events, file) = match self.store.events_and_source(id).await {
            Err(error) if error.is_removed() => return Ok(None),
            read => read?,
        };
        if !events.iter().any(|event| names_player(event, player.as_str())) {
            return Ok(None);
        }
        let state = Match::of(&events)?;
        let rating_changes = match state.rated_result() {
            Some(_) => self.store.history.rating_changes(id).await?,
            None => Vec::new(),
        };
        Ok(Some(FoundMatch { state, events, file, rating_changes }))
    }
}
