//! Matches between two bots on a short clock, so that it is always a bot's turn.

use std::sync::Arc;
use std::time::Duration;

use teban_bench::Script;
use teban_proto::gateway::v1::Match;
use teban_proto::log::v1::{MatchStatus, Seat};
use tokio::time::sleep;

use crate::Result;
use crate::player::{Player, short_byoyomi};

/// Only the setup is used, which ends the game after a few moves.
pub fn scripts() -> Result<Arc<[Script]>> {
    Script::shogi(1, 8, 1)
}

/// Creates a match, and gives it once it has ended.
pub async fn play_out(owner: &mut Player, script: &Script) -> Result<Match> {
    let seats = vec![Seat { bot_level: 1, ..Seat::default() }; script.seats];
    let mut shown = owner.create_with(script, seats, Some(short_byoyomi())).await?;
    while shown.status() != MatchStatus::Finished {
        sleep(Duration::from_millis(100)).await;
        shown = owner.get_match(shown.match_id.parse()?).await?;
    }
    Ok(shown)
}
