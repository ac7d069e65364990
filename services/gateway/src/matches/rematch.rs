//! Rematches. Their ids derive from the finished match's, so both players find the same one.

use std::sync::Arc;

use teban_proto::gateway::v1::Match;
use teban_proto::log::v1::{MatchStatus, Seat};
use teban_referee::{Caller, Command, MatchId, Refusal, RequestId, reason};

use super::loaded::Loaded;
use super::{Creator, NewMatch, RequestKey, Start, Submission};
use crate::error::{ErrorKind, Result};
use crate::projection::{Visible, project_line};

/// Each call reads all those that were called off, and a player should not be pestered for ever.
const MAX_PROPOSALS: u32 = 10;

impl Creator {
    /// Creates a match's rematch if there is none, and takes the seats that it reserves for the caller.
    pub async fn rematch(
        &self,
        caller: &Caller,
        of: MatchId,
        request_id: Option<RequestId>,
    ) -> Result<Visible<Match>> {
        let store = &self.judge.store;
        store.require_visible(caller, of).await?;
        let _guard = self.committer.limits.lock_whole_match().await;
        let replay = store.replay(of, None).await?;
        let state = replay.state().clone();
        let (game, setup) = (state.game().to_owned(), state.created().setup.clone());
        let (terms, inheritance) = replay.rematch(caller)?;
        let key = request_id.map_or_else(RequestKey::random, |id| RequestKey {
            id: id.of_player(&caller.player),
            fingerprint: 0,
        });
        let (id, proposed) = self.current_rematch(of, &key.id).await?;
        let loaded = match proposed {
            Some(loaded) => loaded,
            None => {
                let inherited = (setup.unwrap_or_default(), inheritance);
                let inherited = project_line(caller, &state, state.status(), inherited)?;
                let new = NewMatch { game, start: Start::Inherited(inherited), terms };
                // If the opponent's call stored it first, that one is read.
                _ = self.store_new(caller, id, &key, new).await?;
                store.newest(id).await?
            }
        };
        let is_reserved = |seat: &Seat| seat.invited && seat.player_id == caller.player.as_str();
        if loaded.state.status() == MatchStatus::Open
            && loaded.state.seats().iter().any(is_reserved)
        {
            let join = Submission { key, ..Submission::internal(id, Command::join(None), None) };
            // If a repeat of this call or an expiry got in first, the match shows it.
            match self.writer.submit(caller, &join).await {
                Err(error) if error.kind() != ErrorKind::NotAllowedNow => return Err(error),
                _ => {}
            }
        }
        self.reader.get(caller, id, None, None).await
    }

    /// The first rematch that has not been called off, or that this request has written to. If there
    /// is none, the id is that of the next.
    async fn current_rematch(
        &self,
        of: MatchId,
        request_id: &RequestId,
    ) -> Result<(MatchId, Option<Arc<Loaded>>)> {
        for id in (0..MAX_PROPOSALS).map(|called_off| of.rematch(called_off)) {
            let (loaded, receipt) =
                match self.judge.store.newest_with_receipt(id, Some(request_id)).await {
                    Err(error) if error.is_removed() => continue,
                    Err(error) if error.kind() == ErrorKind::NotFound => return Ok((id, None)),
                    found => found?,
                };
            let outcome = loaded.state.ending().and_then(|ending| ending.outcome.as_ref());
            if receipt.is_some() || !outcome.is_some_and(|end| reason::is_called_off(&end.reason)) {
                return Ok((id, Some(loaded)));
            }
        }
        Err(Refusal::TooManyRematches.into())
    }
}
