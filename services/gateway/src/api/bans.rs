//! The calls of `PlayerService` with which a host bans players.

use teban_proto::gateway::v1::*;
use teban_referee::{Caller, PlayerId};

use super::{Answer, Api};
use crate::error::Error;

const DEFAULT_PAGE_SIZE: usize = 50;
const MAX_PAGE_SIZE: usize = 500;

impl Api {
    pub async fn ban_player(
        &self,
        caller: &Caller,
        request: BanPlayerRequest,
    ) -> Answer<BanPlayerResponse> {
        caller.require_host()?;
        let player = PlayerId::new(request.player_id)?;
        if player == caller.player {
            let message = "a host cannot ban itself, since it could not lift that ban";
            return Err(Error::invalid("INVALID_PLAYER_ID", message));
        }
        self.bans.set(&player, true).await?;
        Ok(BanPlayerResponse {}.into())
    }

    pub async fn unban_player(
        &self,
        caller: &Caller,
        request: UnbanPlayerRequest,
    ) -> Answer<UnbanPlayerResponse> {
        caller.require_host()?;
        self.bans.set(&PlayerId::new(request.player_id)?, false).await?;
        Ok(UnbanPlayerResponse {}.into())
    }

    /// A page token is the last id given.
    pub async fn list_bans(
        &self,
        caller: &Caller,
        request: ListBansRequest,
    ) -> Answer<ListBansResponse> {
        caller.require_host()?;
        let size = match usize::try_from(request.page_size) {
            Err(_) => return Err(Error::invalid("INVALID_PAGE_SIZE", "the page size is negative")),
            Ok(0) => DEFAULT_PAGE_SIZE,
            Ok(size) => size.min(MAX_PAGE_SIZE),
        };
        self.bans.refresh().await?;
        let mut player_ids = self.bans.after(&request.page_token, size + 1);
        let last = (player_ids.len() > size).then(|| player_ids[size - 1].clone());
        player_ids.truncate(size);
        Ok(ListBansResponse { player_ids, next_page_token: last.unwrap_or_default() }.into())
    }
}
