//! The calls of `PlayerService`.

use futures_util::StreamExt;
use teban_proto::gateway::v1::*;
use teban_referee::{Caller, PlayerId};
use tonic::Request;

use super::{Answer, Answers, Api};
use crate::auth::Identity;
use crate::error::{Error, Result};
use crate::input;

const MAX_PLAYERS: usize = 500;

impl Api {
    pub fn create_guest(&self, _: Request<CreateGuestRequest>) -> Answer<CreateGuestResponse> {
        Ok(CreateGuestResponse { guest: Some(self.guests.create()?) }.into())
    }

    pub fn renew_guest(&self, request: Request<RenewGuestRequest>) -> Answer<RenewGuestResponse> {
        let (identity, _) = Identity::of(request)?;
        Ok(RenewGuestResponse { guest: Some(self.guests.renew(&identity)?) }.into())
    }

    pub async fn set_display_name(
        &self,
        caller: &Caller,
        request: SetDisplayNameRequest,
    ) -> Answer<SetDisplayNameResponse> {
        let player_id = named_player(caller, request.player_id)?;
        let display_name = input::display_name(&request.display_name)?;
        self.history.set_name(player_id.clone(), display_name.clone()).await?;
        Ok(SetDisplayNameResponse { player: Some(Player { player_id, display_name }) }.into())
    }

    pub async fn get_players(
        &self,
        caller: &Caller,
        request: GetPlayersRequest,
    ) -> Answer<GetPlayersResponse> {
        let mut player_ids = request.player_ids;
        if player_ids.len() > MAX_PLAYERS {
            let message = format!("one call looks up at most {MAX_PLAYERS} players");
            return Err(Error::Invalid("TOO_MANY_PLAYERS", message));
        }
        // Callers pass on the ids of a match's seats and actors, which may be empty.
        for id in player_ids.iter().filter(|id| !id.is_empty()) {
            PlayerId::stored(id.clone())?;
        }
        if player_ids.is_empty() {
            player_ids.push(caller.player.to_string());
        }
        let names = self.history.names(player_ids.clone()).await?;
        let players = (player_ids.into_iter().zip(names))
            .map(|(player_id, display_name)| Player { player_id, display_name });
        Ok(GetPlayersResponse { players: players.collect() }.into())
    }

    pub async fn watch_player(
        &self,
        caller: Caller,
        request: WatchPlayerRequest,
    ) -> Answers<WatchPlayerResponse> {
        let player_id = named_player(&caller, request.player_id)?;
        Ok(self.matches.log.watch_player(caller, player_id, request.cursor).await?.boxed())
    }
}

/// The id of the player that a request is about. Only a host may name another.
fn named_player(caller: &Caller, named: String) -> Result<String> {
    if named.is_empty() || named == caller.player.as_str() {
        return Ok(caller.player.to_string());
    }
    caller.require_host()?;
    Ok(PlayerId::new(named)?.to_string())
}
