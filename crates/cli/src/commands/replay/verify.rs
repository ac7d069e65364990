use std::ffi::OsString;

use serde_json::json;
use teban_replay::{Location, Mismatch};

use super::JobArgs;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::render::summary::count;
use crate::render::text::Text;

#[derive(clap::Args)]
pub struct Args {
    /// A file or a URL that saves progress, so that a killed run can resume; it is deleted when the
    /// run ends, unless the run is incremental
    #[arg(long, value_name = "FILE|URL", env = "TEBAN_CHECKPOINT")]
    checkpoint: Option<OsString>,

    /// Keep the checkpoint, and judge only the matches that have had an event since the last run
    #[arg(long, requires = "checkpoint")]
    incremental: bool,

    /// Stop reporting the mismatches and missing events that earlier incremental runs found
    #[arg(long, requires = "incremental")]
    acknowledge: bool,

    #[command(flatten)]
    job: JobArgs,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let checkpoint = args.checkpoint.map(Location::parse).transpose()?;
    let client = args.job.connect().await?;
    let verified = args.job.run(&client, output, async |job, bar| {
        let found = |Mismatch { match_id, version, reason, message }: &Mismatch| {
            let line = format!("{match_id}, version {version}: {message} ({reason})");
            bar.suspend(|| output.note(&Text::new().line(line)));
        };
        match &checkpoint {
            Some(checkpoint) if args.incremental => {
                teban_replay::verify_new(job, checkpoint, args.acknowledge, &found).await
            }
            checkpoint => teban_replay::verify(job, checkpoint.as_ref(), &found).await,
        }
    });
    let verified = verified.await?;
    let matches = count(verified.matches as usize, "match", "matches");
    let checked = format!("{matches}, {}", count(verified.events as usize, "event", "events"));
    let hint = if args.incremental {
        "; later runs report this too, until one has --acknowledge"
    } else {
        ""
    };
    if verified.mismatches > 0 {
        let mut differing = count(verified.mismatches as usize, "match differs", "matches differ");
        if verified.details.iter().any(|mismatch| mismatch.reason == "UNJUDGED") {
            differing += " or cannot be judged";
        }
        return Err(Failure::new("MISMATCHES", format!("{differing}, of {checked}{hint}"))
            .with(json!(verified)));
    }
    if verified.missing_events > 0 {
        let missing = count(verified.missing_events as usize, "event is", "events are");
        let message = format!("{missing} missing from the log{hint}");
        return Err(Failure::new("MISSING_EVENT", message).with(json!(verified)));
    }
    output.result(&json!(verified), &Text::new().line(format!("Verified {checked}: no mismatch.")))
}
