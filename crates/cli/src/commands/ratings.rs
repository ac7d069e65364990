//! `teban leaderboard` and `teban player ratings`.

use serde_json::{Value, json};
use teban_proto::gateway::v1::{GetLeaderboardRequest, GetPlayersRequest, GetRatingsRequest};
use teban_proto::log::v1::PlayerRating;

use crate::connection::ConnectionArgs;
use crate::failure::Result;
use crate::output::Output;
use crate::render::text::Text;

/// Ratings that are further behind the log than this are being rebuilt.
const MAX_USUAL_BACKLOG: i64 = 10_000;

#[derive(clap::Args)]
pub struct LeaderboardArgs {
    /// The game's id
    game: String,

    /// The maximum number of players to list
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(i32).range(1..))]
    limit: i32,

    /// Continue an earlier list, from its next_page_token
    #[arg(long, value_name = "TOKEN")]
    page_token: Option<String>,

    #[command(flatten)]
    connection: ConnectionArgs,
}

#[derive(clap::Args)]
pub struct PlayerArgs {
    /// The player's id [default: the caller]
    player: Option<String>,

    /// Only this game's rating
    #[arg(long)]
    game: Option<String>,

    #[command(flatten)]
    connection: ConnectionArgs,
}

pub async fn leaderboard(args: LeaderboardArgs, output: &Output) -> Result {
    let client = args.connection.connect().await?;
    let (mut rows, mut entries) = (Vec::new(), Vec::new());
    let mut page_token = args.page_token.unwrap_or_default();
    let backlog = loop {
        let (game, page_size) = (args.game.clone(), args.limit - rows.len() as i32);
        let request = GetLeaderboardRequest { game, page_size, page_token };
        let page = client.get_leaderboard(request).await?;
        let player_ids = page.entries.iter().map(|entry| entry.player_id.clone()).collect();
        let players = client.get_players(GetPlayersRequest { player_ids }).await?.players;
        for (entry, player) in page.entries.iter().zip(players) {
            let mut fields = to_json(entry);
            fields["display_name"] = player.display_name.as_str().into();
            entries.push(fields);
            // Names need not be unique, so the id is shown too.
            rows.push(match &*player.display_name {
                "" => row(player.player_id, entry),
                name => row(format!("{name} ({})", player.player_id), entry),
            });
        }
        page_token = page.next_page_token;
        if page_token.is_empty() || rows.len() >= args.limit as usize {
            break page.backlog;
        }
    };
    let json = json!({"entries": entries, "next_page_token": page_token, "backlog": backlog});
    output.result(&json, &table("player", &rows, "Nobody has finished a rated match."))?;
    if backlog > MAX_USUAL_BACKLOG {
        output.warn(&format!("the ratings are being worked out, and have {backlog} events to go"));
    }
    if !page_token.is_empty() && !output.is_json() {
        output.note(&Text::new().line("There are more; raise --limit to see them."));
    }
    Ok(())
}

pub async fn of_player(args: PlayerArgs, output: &Output) -> Result {
    let (player_id, game) = (args.player.unwrap_or_default(), args.game.unwrap_or_default());
    let client = args.connection.connect().await?;
    let ratings = client.get_ratings(GetRatingsRequest { player_id, game }).await?.ratings;
    let rows = Vec::from_iter(ratings.iter().map(|rating| row(rating.game.clone(), rating)));
    let json = json!({"ratings": Value::from_iter(ratings.iter().map(to_json))});
    output.result(&json, &table("game", &rows, "This player has finished no rated match."))
}

fn to_json(rating: &PlayerRating) -> Value {
    teban_proto::json::message("teban.log.v1.PlayerRating", rating)
}

fn row(subject: String, rating: &PlayerRating) -> [String; 5] {
    let mark = if rating.provisional { " (provisional)" } else { "" };
    [
        rating.rank.to_string(),
        subject,
        format!("{:.0}{mark}", rating.rating),
        format!("{:.0}", rating.deviation),
        rating.matches.to_string(),
    ]
}

fn table(subject: &str, rows: &[[String; 5]], if_empty: &str) -> Text {
    if rows.is_empty() {
        return Text::new().line(if_empty);
    }
    Text::table(["rank", subject, "rating", "deviation", "matches"], rows)
}
