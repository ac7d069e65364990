//! The calls of `PlayerService` that read ratings.

use teban_proto::gateway::v1::*;
use teban_proto::history::v1 as history;
use teban_referee::Caller;

use super::{Answer, Api};
use crate::error::ErrorKind;
use crate::input;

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
        // A game that is no longer on offer keeps its leaderboard.
        if entries.is_empty()
            && let Err(unknown) = self.games.rules(&game).await
            && unknown.kind() == ErrorKind::Invalid
        {
            return Err(unknown);
        }
        Ok(GetLeaderboardResponse { entries, next_page_token, backlog }.into())
    }

    pub async fn get_ratings(
        &self,
        caller: &Caller,
        request: GetRatingsRequest,
    ) -> Answer<GetRatingsResponse> {
        let player = input::player(request.player_id)?.unwrap_or_else(|| caller.player.clone());
        let game = self.games.canonical_game_id(request.game).await;
        let mut ratings = self.history.ratings(&player).await?;
        ratings.retain(|rating| game.is_empty() || rating.game == game);
        Ok(GetRatingsResponse { ratings }.into())
    }
}
