use teban_client::Client;
use teban_proto::gateway::v1::{Match, WatchMatchRequest, WatchPlayerRequest};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, MatchStatus};

use super::show::get;
use crate::connection::ConnectionArgs;
use crate::failure::Result;
use crate::notation::NotationArgs;
use crate::output::Output;
use crate::render::names::Names;
use crate::render::text::{FAINT, GOOD, Text};
use crate::render::{events, json, summary};

#[derive(clap::Args)]
pub struct Args {
    /// The match's id [default: all of the caller's matches, each from its newest event]
    #[arg(value_name = "MATCH")]
    match_id: Option<String>,

    /// Skip the events up to and including this version
    #[arg(long, value_name = "VERSION", default_value_t = 0, requires = "match_id")]
    after_version: i32,

    /// Draw the board after each event
    #[arg(long)]
    board: bool,

    #[command(flatten)]
    notation: NotationArgs,

    #[command(flatten)]
    connection: ConnectionArgs,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let client = args.connection.connect().await?;
    match &args.match_id {
        Some(match_id) => one_match(&client, match_id, &args, output).await,
        None => own_matches(&client, &args, output).await,
    }
}

async fn one_match(client: &Client, match_id: &str, args: &Args, output: &Output) -> Result {
    let match_ = get(client, match_id, None).await?;
    let mut names = Names::fetch(client, [&match_]).await;
    let mut events = client.watch_match(WatchMatchRequest {
        match_id: match_id.to_owned(),
        after_version: args.after_version,
        ..Default::default()
    });
    while !output.is_closed()
        && let Some(event) = events.receive().await?
    {
        let mut text = Text::new();
        if !output.is_json() {
            text = event_text(client, &event, &match_, &mut names, args).await?;
        }
        output.result(&json::event(&event), &text)?;
    }
    Ok(())
}

async fn own_matches(client: &Client, args: &Args, output: &Output) -> Result {
    let mut batches = client.watch_player(WatchPlayerRequest::default());
    while !output.is_closed()
        && let Some(batch) = batches.receive().await?
    {
        for own in batch.events {
            let event = own.event.unwrap_or_default();
            let is_to_move = event.status() == MatchStatus::Active
                && own.seats.iter().any(|seat| event.seats_to_move.contains(seat));
            let mut text = Text::new().plain(&event.match_id);
            if !output.is_json() {
                // A private match is hidden from a player who has since left it.
                let match_ = get(client, &event.match_id, None).await.unwrap_or_default();
                let mut names = Names::fetch(client, [&match_]).await;
                text = text.append(event_text(client, &event, &match_, &mut names, args).await?);
                if is_to_move {
                    text = text.plain(&event.match_id).styled(GOOD, "      your turn").end_line();
                }
            }
            let mut fields = json::event(&event);
            fields["seats"] = own.seats.into();
            fields["your_turn"] = is_to_move.into();
            output.result(&fields, &text)?;
        }
    }
    Ok(())
}

async fn event_text(
    client: &Client,
    event: &Event,
    match_: &Match,
    names: &mut Names,
    args: &Args,
) -> Result<Text> {
    if let Some(Kind::SeatTaken(taken)) = &event.kind {
        names.add_players(client, &taken.seats).await;
    }
    let words = events::describe(event, names.seats(match_), names, &args.notation)?;
    let text = Text::new().styled(FAINT, format!("{:>4}  ", event.version)).line(words);
    if !args.board || match_.match_id.is_empty() {
        return Ok(text);
    }
    Ok(text.append(summary::match_board(&get(client, &event.match_id, Some(event.version)).await?)))
}
