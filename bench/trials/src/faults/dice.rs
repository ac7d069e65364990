//! Liar's Dice under faults. The player repeats every request that rolled, and the checker compares
//! each answer with the log, so another roll would show.

use fastrand::Rng;
use teban_proto::gateway::v1::CreateMatchRequest;
use teban_proto::log::v1::MatchStatus;

use crate::Result;
use crate::player::Player;
use crate::write::Command;

/// Plays both seats of one match, and so is told both cups.
pub async fn play(player: &mut Player, rng: &mut Rng) -> Result {
    let seats = vec![player.seat(); 2];
    let request = CreateMatchRequest { game: "liars_dice".to_owned(), seats, ..Default::default() };
    let mut shown = player.create_twice(request).await?;
    let id = shown.match_id.parse()?;
    while shown.status() != MatchStatus::Finished {
        let bid = format!("1x{}", rng.u8(1..=6));
        let version = player.execute(id, shown.version, Command::Move(&bid)).await?;
        player.execute(id, version, Command::Move("liar")).await?;
        shown = player.get_match(id).await?;
    }
    Ok(())
}
