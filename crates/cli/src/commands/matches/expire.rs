//! `teban match expire`.

use std::ffi::OsString;
use std::time::Duration;

use indicatif::ProgressBar;
use serde_json::json;
use teban_client::Client;
use teban_proto::gateway::v1::expire_matches_request::Cutoff;
use teban_proto::gateway::v1::{ExpireMatchesRequest, ExpireMatchesResponse};
use teban_replay::{Coverage, Location};

use crate::commands::replay::require_known;
use crate::confirm::Confirmation;
use crate::connection::ConnectionArgs;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::render::text::Text;
use crate::{duration, terms};

#[derive(clap::Args)]
pub struct Args {
    /// Remove the matches that ended at least this long ago, such as 90d or 2y
    #[arg(long, value_name = "AGE", value_parser = duration::age)]
    finished_before: Duration,

    /// Only this game's matches
    #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    game: Option<String>,

    /// Only matches with this label; may be repeated
    #[arg(long = "label", value_name = "KEY=VALUE", value_parser = terms::label)]
    labels: Vec<(String, String)>,

    /// Only matches in which every player is a guest
    #[arg(long)]
    guests: bool,

    /// Only matches that this export already holds: its folder, or an s3://, gs:// or az:// URL
    #[arg(long, value_name = "DIR|URL")]
    exported_to: Option<OsString>,

    /// Count the matches, and remove none
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    confirmation: Confirmation,

    #[command(flatten)]
    connection: ConnectionArgs,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let export = args.exported_to.map(Location::parse).transpose()?;
    let client = args.connection.connect().await?;
    let mut request = ExpireMatchesRequest {
        cutoff: duration::proto(Some(args.finished_before)).map(Cutoff::Age),
        game: args.game.unwrap_or_default(),
        labels: terms::labels(&args.labels)?,
        guests_only: args.guests,
        dry_run: args.dry_run,
        ..Default::default()
    };
    if let Some(export) = &export {
        limit_to(export, &mut request).await?;
    }
    require_known(&client, &request.game).await?;
    if args.confirmation.is_needed() && !args.dry_run {
        let found =
            all_pages(&client, ExpireMatchesRequest { dry_run: true, ..request.clone() }).await?;
        if found.matches > 0 {
            args.confirmation.ask(&format!("Remove {}?", describe(&found)), output)?;
        }
        // No match may grow old enough while the question waits.
        request.cutoff = found.finished_before.map(Cutoff::FinishedBefore);
    }
    let total = all_pages(&client, request).await?;
    let json = json!({
        "matches": total.matches,
        "events": total.events,
        "finished_before": total.finished_before.unwrap_or_default().to_string(),
        "dry_run": args.dry_run,
    });
    let verb = if args.dry_run { "Would remove" } else { "Removed" };
    output.result(&json, &Text::new().line(format!("{verb} {}.", describe(&total))))
}

async fn limit_to(export: &Location, request: &mut ExpireMatchesRequest) -> Result {
    let Coverage { game, cursors } = teban_replay::coverage(export).await?;
    if request.game.is_empty() {
        request.game = game;
    } else if !game.is_empty() && !game.eq_ignore_ascii_case(&request.game) {
        let message =
            format!("{export} holds only matches of {game}, and none of {}", request.game);
        return Err(Failure::new("INVALID_EXPORT", message));
    }
    request.partition_cursors = cursors;
    Ok(())
}

async fn all_pages(
    client: &Client,
    mut request: ExpireMatchesRequest,
) -> Result<ExpireMatchesResponse> {
    let (mut total, spinner) = (ExpireMatchesResponse::default(), ProgressBar::new_spinner());
    loop {
        let page = client.expire_matches(request.clone()).await?;
        (total.matches, total.events) = (total.matches + page.matches, total.events + page.events);
        total.finished_before = page.finished_before;
        if page.next_page_token.is_empty() {
            return Ok(total);
        }
        spinner.set_message(format!("{} matches so far", total.matches));
        request.page_token = page.next_page_token;
    }
}

fn describe(total: &ExpireMatchesResponse) -> String {
    let cutoff = teban_proto::prost_types::Timestamp {
        nanos: 0,
        ..total.finished_before.unwrap_or_default()
    };
    let noun = if total.matches == 1 { "match" } else { "matches" };
    format!("{} {noun} with {} events that ended before {cutoff}", total.matches, total.events)
}
