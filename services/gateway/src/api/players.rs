use futures_util::TryStreamExt;
use teban_proto::gateway::v1::player_service_server::PlayerService;
use teban_proto::gateway::v1::*;
use teban_proto::history::v1 as history;
use teban_referee::{Caller, PlayerId};
use teban_runtime::{Replies, Reply};
use tonic::{Request, Response, Status};

use super::Api;
use crate::auth::Identity;
use crate::errors::{invalid, refused};
use crate::input;

const MOST_PLAYERS: usize = 500;

#[tonic::async_trait]
impl PlayerService for Api {
    type WatchPlayerStream = Replies<WatchPlayerResponse>;

    async fn create_guest(&self, _: Request<CreateGuestRequest>) -> Reply<CreateGuestResponse> {
        Ok(Response::new(CreateGuestResponse { guest: Some(self.guests.create()?) }))
    }

    async fn renew_guest(&self, request: Request<RenewGuestRequest>) -> Reply<RenewGuestResponse> {
        let (identity, _) = Identity::of(request)?;
        Ok(Response::new(RenewGuestResponse { guest: Some(self.guests.renew(&identity)?) }))
    }

    async fn set_display_name(
        &self,
        request: Request<SetDisplayNameRequest>,
    ) -> Reply<SetDisplayNameResponse> {
        let (Identity { caller, .. }, request) = Identity::of(request)?;
        let player_id = whose(&caller, request.player_id)?;
        let display_name = input::display_name(&request.display_name)?;
        self.history.set_name(player_id.clone(), display_name.clone()).await?;
        let player = Some(Player { player_id, display_name });
        Ok(Response::new(SetDisplayNameResponse { player }))
    }

    async fn get_players(&self, request: Request<GetPlayersRequest>) -> Reply<GetPlayersResponse> {
        let (Identity { caller, .. }, GetPlayersRequest { mut player_ids }) =
            Identity::of(request)?;
        if player_ids.len() > MOST_PLAYERS {
            let message = format!("one call looks up at most {MOST_PLAYERS} players");
            return Err(invalid("TOO_MANY_PLAYERS", message));
        }
        // Callers pass on the ids of a match's seats and actors, which may be empty or a bot's.
        let bot = PlayerId::bot();
        for id in player_ids.iter().filter(|id| !id.is_empty() && *id != bot.as_str()) {
            PlayerId::new(id.clone()).map_err(refused)?;
        }
        if player_ids.is_empty() {
            player_ids.push(caller.player.to_string());
        }
        let names = self.history.names(player_ids.clone()).await?;
        let players = (player_ids.into_iter().zip(names))
            .map(|(player_id, display_name)| Player { player_id, display_name });
        Ok(Response::new(GetPlayersResponse { players: players.collect() }))
    }

    async fn watch_player(
        &self,
        request: Request<WatchPlayerRequest>,
    ) -> Reply<Self::WatchPlayerStream> {
        let (Identity { caller, expiry, .. }, request) = Identity::of(request)?;
        let player_id = whose(&caller, request.player_id)?;
        let request = history::WatchPlayerRequest { player_id, cursor: request.cursor };
        let timing = self.matches.timing.clone();
        let pages =
            self.history.watch_player(request).await?.map_ok(move |page| WatchPlayerResponse {
                events: (page.events.into_iter())
                    .map(|history::PlayerEvent { event, seats }| PlayerEvent { event, seats })
                    .collect(),
                cursor: page.cursor,
                server_time: Some(timing.clock.now().into()),
            });
        self.stream(expiry, pages)
    }
}

/// The id of the player that a request is about. Only a host may name another.
fn whose(caller: &Caller, named: String) -> Result<String, Status> {
    if named.is_empty() || named == caller.player.as_str() {
        return Ok(caller.player.to_string());
    }
    caller.require_host().map_err(refused)?;
    Ok(PlayerId::new(named).map_err(refused)?.to_string())
}
