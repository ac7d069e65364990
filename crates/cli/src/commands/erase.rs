//! `teban player erase`, and its receipts.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use futures_util::{StreamExt, TryStreamExt, stream};
use indicatif::ProgressBar;
use serde_json::{Value, json};
use teban_client::Client;
use teban_proto::gateway::v1::ErasePlayerRequest;
use teban_proto::prost_types::Timestamp;

use crate::confirm::Confirmation;
use crate::connection::ConnectionArgs;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::render::text::Text;
use crate::text_file::read_text;

/// Each erasure ends with a wait of two seconds.
const CONCURRENT_ERASURES: usize = 4;
const MAX_RECEIPTS_BYTES: usize = 256 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The player's id
    #[arg(required_unless_present = "receipts")]
    player: Option<String>,

    /// Apply the receipts in this file again, one on each line, as after a restore
    #[arg(long, value_name = "FILE", conflicts_with = "player")]
    receipts: Option<PathBuf>,

    #[command(flatten)]
    confirmation: Confirmation,

    #[command(flatten)]
    connection: ConnectionArgs,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let client = args.connection.connect().await?;
    let (mut requests, question) = match (&args.receipts, args.player.unwrap_or_default()) {
        (Some(path), _) => {
            (read_receipts(path)?, format!("Erase the players of {}?", path.display()))
        }
        (None, player_id) => {
            let question = format!("Erase {player_id}, and end their unfinished matches?");
            (vec![ErasePlayerRequest { player_id, pseudonym: String::new() }], question)
        }
    };
    args.confirmation.ask(&question, output)?;
    let spinner = ProgressBar::new_spinner();
    while !requests.is_empty() {
        // Two erasures of one id would become one, so the later waits for the next round.
        let mut ids = HashSet::new();
        let round: Vec<_>;
        (round, requests) = requests.into_iter().partition(|one| ids.insert(one.player_id.clone()));
        let erasures = stream::iter(round).map(|request| erase(&client, request, &spinner));
        let mut receipts = erasures.buffered(CONCURRENT_ERASURES);
        while let Some(receipt) = receipts.try_next().await? {
            spinner.suspend(|| output.json(&receipt))?;
            if args.receipts.is_none() && receipt["matches"] == 0 {
                output.warn("no match names this id; check its spelling and its letter case");
            }
        }
    }
    spinner.finish_and_clear();
    if args.receipts.is_none() {
        output.note(&Text::new().line(
            "Keep this receipt outside the database. After a restore, `teban player erase --receipts FILE` applies it again.",
        ));
    }
    Ok(())
}

async fn erase(
    client: &Client,
    mut request: ErasePlayerRequest,
    spinner: &ProgressBar,
) -> Result<Value> {
    let given = request.pseudonym.clone();
    loop {
        let progress = client.erase_player(request.clone()).await.map_err(|error| {
            let is_begun = error.is_transient() || !request.pseudonym.is_empty();
            let failure = Failure::from(error);
            if is_begun {
                failure.at("the erasure is not finished, so run the command again")
            } else {
                failure
            }
        })?;
        if progress.done && !given.is_empty() && progress.pseudonym != given {
            // That was an interrupted erasure of the same id. The receipt's own must be stored too.
            request.pseudonym.clone_from(&given);
            continue;
        }
        if progress.done {
            return Ok(json!({
                "player_id": request.player_id,
                "pseudonym": progress.pseudonym,
                "matches": progress.matches,
                "time": Timestamp { nanos: 0, ..SystemTime::now().into() }.to_string(),
            }));
        }
        let (matches, backlog) = (progress.matches, progress.backlog);
        spinner.set_message(format!("{matches} matches changed, {backlog} events left to search"));
        request.pseudonym = progress.pseudonym;
    }
}

/// All are read before any is applied. They may also be spread over lines, as `jq` prints them.
fn read_receipts(path: &Path) -> Result<Vec<ErasePlayerRequest>> {
    let invalid = |problem: String| Failure::new("INVALID_RECEIPT", problem).at(path.display());
    let text = read_text(path, "file of receipts", MAX_RECEIPTS_BYTES)?;
    let request = |(receipt, number): (serde_json::Result<Value>, u64)| {
        let receipt =
            receipt.map_err(|error| invalid(format!("a receipt is a line of JSON: {error}")))?;
        let field = |name| match receipt[name].as_str() {
            Some(text) if !text.is_empty() => Ok(text.to_owned()),
            _ => Err(invalid(format!("receipt {number} has no {name}"))),
        };
        Ok(ErasePlayerRequest { player_id: field("player_id")?, pseudonym: field("pseudonym")? })
    };
    let requests: Vec<_> = serde_json::Deserializer::from_str(&text)
        .into_iter()
        .zip(1..)
        .map(request)
        .collect::<Result<_>>()?;
    if requests.is_empty() {
        Err(invalid("there is no receipt in it".to_owned()))
    } else {
        Ok(requests)
    }
}
