//! `teban player export`.

use serde_json::json;
use teban_proto::gateway::v1::ExportPlayerRequest;
use teban_proto::json::message;

use crate::connection::ConnectionArgs;
use crate::failure::Result;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// The player's id
    player: String,

    #[command(flatten)]
    connection: ConnectionArgs,
}

/// Each line is an object with one key, which says what it holds.
pub async fn run(args: Args, output: &Output) -> Result {
    let client = args.connection.connect().await?;
    let mut request = ExportPlayerRequest { player_id: args.player, page_token: String::new() };
    let (mut withheld, mut matches) = (0, 0);
    loop {
        let page = client.export_player(request.clone()).await?;
        if let Some(player) = &page.player {
            let mut player = message("teban.gateway.v1.Player", player);
            player["banned"] = page.banned.into();
            output.json(&json!({"player": player}))?;
        }
        for rating in &page.ratings {
            output.json(&json!({"rating": message("teban.log.v1.PlayerRating", rating)}))?;
        }
        for found in &page.matches {
            withheld += usize::from(found.secrets_withheld);
            output.json(&json!({"match": message("teban.gateway.v1.PlayerMatch", found)}))?;
        }
        for kept in &page.kept_results {
            output.json(&json!({"kept_result": message("teban.log.v1.KeptResult", kept)}))?;
        }
        matches += page.matches.len() + page.kept_results.len();
        request.page_token = page.next_page_token;
        if request.page_token.is_empty() || output.is_closed() {
            break;
        }
    }
    if matches == 0 && !output.is_closed() {
        output.warn("no match names this id; check its spelling and its letter case");
    }
    if withheld > 0 {
        output.warn(&format!(
            "the player's own secrets are left out of {withheld} matches; use a token that also has the scope secrets"
        ));
    }
    Ok(())
}
