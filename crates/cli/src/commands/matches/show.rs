use serde_json::{Value, json};
use teban_client::Client;
use teban_proto::gateway::v1::{GetMatchRequest, Match};
use teban_proto::log::v1::Event;

use crate::connection::ConnectionArgs;
use crate::failure::Result;
use crate::output::Output;
use crate::render::names::Names;
use crate::render::text::Text;
use crate::render::{json, summary};

#[derive(clap::Args)]
pub struct Args {
    /// The match's id
    #[arg(value_name = "MATCH")]
    match_id: String,

    /// The version to show, from 1 [default: the newest]
    #[arg(long)]
    version: Option<i32>,

    /// The seat whose view to show, from 0 [default: the caller's, or else a spectator's]
    #[arg(long)]
    seat: Option<i32>,

    #[command(flatten)]
    connection: ConnectionArgs,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let client = args.connection.connect().await?;
    let request =
        GetMatchRequest { match_id: args.match_id, version: args.version, seat: args.seat };
    print(&client, client.get_match(request).await?.r#match.unwrap_or_default(), output).await
}

pub async fn get(client: &Client, match_id: &str, version: Option<i32>) -> Result<Match> {
    let request = GetMatchRequest { match_id: match_id.to_owned(), version, seat: None };
    Ok(client.get_match(request).await?.r#match.unwrap_or_default())
}

pub async fn print(client: &Client, match_: Match, output: &Output) -> Result {
    let names = Names::fetch(client, [&match_]).await;
    let text = summary::whole_match(&match_, &names);
    output.result(&json::whole_match(match_, &names), &text)
}

/// Prints what a write stored: the events as JSON, or else the match after them.
pub async fn print_stored(
    client: &Client,
    version: i32,
    events: Vec<Event>,
    output: &Output,
) -> Result {
    let mut text = Text::new();
    if let Some(event) = events.first().filter(|_| !output.is_json()) {
        // The events are stored, so failing to fetch the board does not fail the command.
        text = match get(client, &event.match_id, Some(version)).await {
            Ok(after) => summary::whole_match(&after, &Names::fetch(client, [&after]).await),
            Err(cause) => text.line(format!("stored as version {version}; no board: {cause}")),
        };
    }
    let events: Value = events.iter().map(json::event).collect();
    output.result(&json!({"version": version, "events": events}), &text)
}
