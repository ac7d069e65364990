//! The calls with which a host erases a player, exports their data, and removes old matches.

use teban_proto::gateway::v1::expire_matches_request::Cutoff;
use teban_proto::gateway::v1::*;
use teban_proto::history::v1 as history;
use teban_proto::history::v1::expire_matches_request::Cutoff as HistoryCutoff;
use teban_referee::{Caller, PlayerId};

use super::{Answer, Api};
use crate::error::Error;
use crate::projection::{Profile, project};

impl Api {
    pub async fn erase_player(
        &self,
        caller: &Caller,
        request: ErasePlayerRequest,
    ) -> Answer<ErasePlayerResponse> {
        caller.require_host()?;
        let player = PlayerId::new(request.player_id)?;
        if player == caller.player {
            let message = "a host cannot erase itself, since a player is banned while being erased";
            return Err(Error::invalid("INVALID_PLAYER_ID", message));
        }
        let history::ErasePlayerResponse { pseudonym, done, matches, backlog } =
            Box::pin(self.matches.eraser.erase(&player, request.pseudonym)).await?;
        self.bans.refresh().await?;
        Ok(ErasePlayerResponse { pseudonym, done, matches, backlog }.into())
    }

    /// A page token is the position up to which the log has been searched.
    pub async fn export_player(
        &self,
        caller: &Caller,
        request: ExportPlayerRequest,
    ) -> Answer<ExportPlayerResponse> {
        caller.require_host()?;
        let player = PlayerId::stored(request.player_id)?;
        let (after, profile) = match request.page_token.parse() {
            _ if request.page_token.is_empty() => (0, Some(self.profile(&player).await?)),
            Ok(after @ 1..) => (after, None),
            _ => {
                return Err(Error::invalid(
                    "INVALID_PAGE_TOKEN",
                    "the page token is not from this call",
                ));
            }
        };
        Ok(project(caller, self.matches.player_data.page(player, profile, after).await?))
    }

    async fn profile(&self, player: &PlayerId) -> Result<Profile, Error> {
        self.bans.refresh().await?;
        Ok(Profile {
            name: self.history.names(vec![player.to_string()]).await?.concat(),
            is_banned: self.bans.require_unbanned(player).is_err(),
            ratings: self.history.ratings(player).await?,
        })
    }

    pub async fn expire_matches(
        &self,
        caller: &Caller,
        request: ExpireMatchesRequest,
    ) -> Answer<ExpireMatchesResponse> {
        caller.require_host()?;
        let ExpireMatchesRequest {
            cutoff,
            game,
            labels,
            guests_only,
            partition_cursors,
            dry_run,
            page_token,
        } = request;
        let cutoff = cutoff.map(|cutoff| match cutoff {
            Cutoff::Age(age) => HistoryCutoff::Age(age),
            Cutoff::FinishedBefore(time) => HistoryCutoff::FinishedBefore(time),
        });
        let game = self.games.canonical_game_id(game).await;
        let request = history::ExpireMatchesRequest {
            cutoff,
            game,
            labels,
            guests_only,
            partition_cursors,
            dry_run,
            page_token,
        };
        let history::ExpireMatchesResponse { matches, events, finished_before, next_page_token } =
            self.history.expire(request).await?;
        Ok(ExpireMatchesResponse { matches, events, finished_before, next_page_token }.into())
    }
}
