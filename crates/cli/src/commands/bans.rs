//! `teban player ban`, `unban` and `bans`.

use serde_json::json;
use teban_proto::gateway::v1::{BanPlayerRequest, ListBansRequest, UnbanPlayerRequest};

use crate::connection::ConnectionArgs;
use crate::failure::Result;
use crate::output::Output;
use crate::render::text::Text;

#[derive(clap::Args)]
pub struct Args {
    /// The player's id
    player: String,

    #[command(flatten)]
    connection: ConnectionArgs,
}

pub async fn set(args: Args, banned: bool, output: &Output) -> Result {
    let (client, player_id) = (args.connection.connect().await?, args.player.clone());
    let standing = if banned {
        client.ban_player(BanPlayerRequest { player_id }).await?;
        "banned"
    } else {
        client.unban_player(UnbanPlayerRequest { player_id }).await?;
        "not banned"
    };
    let text = Text::new().line(format!("{} is {standing}", args.player));
    output.result(&json!({"player_id": args.player, "banned": banned}), &text)
}

pub async fn list(connection: &ConnectionArgs, output: &Output) -> Result {
    let client = connection.connect().await?;
    let (mut players, mut page_token) = (Vec::new(), String::new());
    loop {
        let page = client.list_bans(ListBansRequest { page_size: i32::MAX, page_token }).await?;
        players.extend(page.player_ids);
        page_token = page.next_page_token;
        if page_token.is_empty() {
            let text = players.iter().fold(Text::new(), Text::line);
            return output.result(&json!({"player_ids": players}), &text);
        }
    }
}
