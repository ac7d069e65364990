//! Compares the live ratings with those of `replay stats`.

use std::collections::BTreeMap;

use teban_proto::gateway::v1::GetLeaderboardRequest;
use teban_proto::log::v1::PlayerRating;
use teban_replay::{Job, Rating};

use crate::Result;

/// How many ratings `stats` gives, and a problem for each game in which the live ones differ.
pub async fn check(job: &Job<'_>) -> Result<(usize, Vec<String>)> {
    let (mut count, mut problems) = (0, Vec::new());
    for (game, statistics) in teban_replay::stats(job, None, 2).await?.games {
        let (live, expected) = (live(job, &game).await?, statistics.ratings);
        let mut players = live.keys().chain(expected.keys());
        if let Some(player) = players.find(|&player| live.get(player) != expected.get(player)) {
            let (live, expected) = (live.get(player), expected.get(player));
            problems.push(format!("rating: {player} has {live:?} at {game}, not {expected:?}"));
        }
        count += expected.len();
    }
    Ok((count, problems))
}

async fn live(job: &Job<'_>, game: &str) -> Result<BTreeMap<String, Rating>> {
    let mut request = GetLeaderboardRequest { game: game.to_owned(), ..Default::default() };
    let mut ratings = BTreeMap::new();
    loop {
        let page = job.client.get_leaderboard(request.clone()).await?;
        if page.backlog > 0 {
            continue;
        }
        for PlayerRating { player_id, rating, deviation, volatility, matches, .. } in page.entries {
            let matches = matches.try_into()?;
            ratings.insert(player_id, Rating { rating, deviation, volatility, matches });
        }
        if page.next_page_token.is_empty() {
            return Ok(ratings);
        }
        request.page_token = page.next_page_token;
    }
}
