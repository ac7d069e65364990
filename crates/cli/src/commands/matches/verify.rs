//! Checks one match on this machine, from what any viewer of it can read.

use base64::prelude::{BASE64_STANDARD, Engine};
use futures_util::{StreamExt, TryStreamExt};
use serde_json::json;
use teban_catalog::Catalog;
use teban_client::Client;
use teban_proto::gateway::v1::{Mismatch, WatchMatchRequest};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, Origin};
use teban_referee::{Audit, Match};

use super::show::get;
use crate::connection::ConnectionArgs;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::render::summary::count;
use crate::render::text::{GOOD, Text};

#[derive(clap::Args)]
pub struct Args {
    /// The match's id
    #[arg(value_name = "MATCH")]
    match_id: String,

    /// The hash of the seed that you saw when the match began, in base64
    #[arg(long, value_name = "HASH")]
    seed_hash: Option<String>,

    #[command(flatten)]
    connection: ConnectionArgs,
}

/// What was checked, and found to be right.
pub struct Verified {
    events: usize,
    pub draws: usize,
    /// The game is built in, so its steps were judged again too.
    is_judged: bool,
    seed_hash: String,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let client = args.connection.connect().await?;
    let Verified { events, draws, is_judged, seed_hash } = verify(&client, &args.match_id).await?;
    if args.seed_hash.is_some_and(|seen| seen.trim() != seed_hash) {
        let message = format!("the match's first event now has the seed hash {seed_hash:?}");
        return Err(Failure::new("MISMATCHES", message));
    }
    let mut text = Text::new().styled(GOOD, "Verified: ").line(count(events, "event", "events"));
    if !seed_hash.is_empty() {
        let draws = count(draws, "draw follows", "draws follow");
        text = text.line(format!("{draws} from the seed, whose hash is {seed_hash}."));
    }
    let text = text.line(match is_judged {
        true => "Every step is as the rules say.",
        false => "The game is not built in, so its steps were not judged again.",
    });
    output.result(
        &json!({"events": events, "draws": draws, "judged": is_judged, "seed_hash": seed_hash}),
        &text,
    )
}

pub async fn verify(client: &Client, match_id: &str) -> Result<Verified> {
    let version = get(client, match_id, None).await?.version.unsigned_abs() as usize;
    let request = WatchMatchRequest { match_id: match_id.to_owned(), ..Default::default() };
    let events: Vec<Event> = client.watch_match(request).take(version).try_collect().await?;
    let is_draw = |event: &&Event| matches!(event.kind, Some(Kind::ChanceDrawn(_)));
    let draws =
        |state: &Match| events.iter().skip(state.copied_steps() + 1).filter(is_draw).count();
    let audit = Audit::open(events.clone())
        .map_err(|fault| Failure::new("MISMATCHES", fault.to_string()))?;
    let (state, catalog) = (audit.state(), Catalog::standard());
    let has_seed = state.traits().chance && state.created().origin() != Origin::Imported;
    let is_judged = catalog.game(state.game()).is_ok();
    require_checkable(state, has_seed, is_judged)?;
    let in_run = |run| {
        let (start, verdict) = teban_rules::judge_case(catalog.clone(), audit.case(run));
        audit.compare(run, &verdict, start.as_ref())
    };
    let found =
        if is_judged { (0..audit.runs()).find_map(in_run) } else { audit.draw_mismatch().cloned() };
    if let Some(Mismatch { version, reason, message }) = found {
        let failure =
            Failure::new("MISMATCHES", format!("version {version}: {message} ({reason})"));
        return Err(failure.with(
            json!({"mismatch": {"version": version, "reason": reason, "message": message}}),
        ));
    }
    let seed_hash = BASE64_STANDARD.encode(&state.created().seed_hash);
    Ok(Verified {
        events: events.len(),
        draws: if has_seed { draws(state) } else { 0 },
        is_judged,
        seed_hash,
    })
}

fn require_checkable(state: &Match, has_seed: bool, is_judged: bool) -> Result {
    let (traits, is_over) = (state.traits(), state.ending().is_some());
    let (reason, message) = if !state.created().seed.is_empty() {
        // The token has the scope `secrets`.
        return Ok(());
    } else if traits.secrets && !traits.reveal_at_end {
        ("SECRET", "this game keeps its secrets after the end; `teban replay verify` checks it")
    } else if (has_seed || traits.secrets) && !is_over {
        ("SECRET", "the seed and the secrets are revealed only when the match ends")
    } else if !has_seed && !is_judged {
        (
            "NOTHING_TO_VERIFY",
            "the match has no seed, and its game is not built in; use `teban replay verify`",
        )
    } else {
        return Ok(());
    };
    Err(Failure::new(reason, message))
}
