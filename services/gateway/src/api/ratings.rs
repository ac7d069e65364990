//! The calls of `PlayerService` that read ratings.

use teban_proto::gateway::v1::*;
use teban_proto::history::v1 as history;
use teban_referee::{Caller, PlayerId};

use super::{Answer, Api};
use crate::error::{ErrorKind, Result};

impl Api {
    pub async fn get_leaderboard(
        &self,
        _: &Caller,
        request: GetLeaderboardRequest,
    ) -> Answer<GetLeaderboardResponse> {
        let GetLeaderboardRequest { game, page_size, page_token } = request;
        let game = self.games.canonical_game_id(game).await;
        let request = history::GetLeaderboardRequest { game: game.clone(), page_size, page_token };
        let history::GetLeaderboardResponse { entries, next_page_token, backlog } =
            self.history.leaderboard(request).await?;
        if entries.is_empty() {
            self.require_game(&game).await?;
        }
        Ok(GetLeaderboardResponse { entries, next_page_token, backlog }.into())
    }

    pub async fn get_ratings(
        &self,
        caller: &Caller,
        request: GetRatingsRequest,
    ) -> Answer<GetRatingsResponse> {
        let player = match request.player_id {
            named if named.is_empty() => caller.player.clone(),
            named => PlayerId::stored(named)?,
        };
        let game = self.games.canonical_game_id(request.game).await;
        let mut ratings = self.history.ratings(&player).await?;
        ratings.retain(|rating| game.is_empty() || rating.game == game);
        if ratings.is_empty() && !game.is_empty() {
            self.require_game(&game).await?;
        }
        Ok(GetRatingsResponse { ratings }.into())
    }

    /// It is asked only of an empty answer, since a game that is no longer on offer keeps its ratings.
    async fn require_game(&self, game: &str) -> Result<()> {
        match self.games.rules(game).await {
            Err(unknown) if unknown.kind() == ErrorKind::Invalid => Err(unknown),
            _ => Ok(()),
        }
    }
}
