use std::path::PathBuf;

use serde_json::json;
use teban_replay::Mismatch;

use super::JobArgs;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::render::summary::count;
use crate::render::text::Text;

#[derive(clap::Args)]
pub struct Args {
    /// A file that saves progress, so that a killed run can resume; it is deleted when the run ends
    #[arg(long, value_name = "FILE", env = "TEBAN_CHECKPOINT")]
    checkpoint: Option<PathBuf>,

    #[command(flatten)]
    job: JobArgs,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let verified = args.job.run(output, async |job, bar| {
        let found = |Mismatch { match_id, version, reason, message }: &Mismatch| {
            let line = format!("{match_id}, version {version}: {message} ({reason})");
            bar.suspend(|| output.note(&Text::new().line(line)));
        };
        teban_replay::verify(job, args.checkpoint.as_deref(), &found).await
    });
    let verified = verified.await?;
    let matches = count(verified.matches as usize, "match", "matches");
    let checked = format!("{matches}, {}", count(verified.events as usize, "event", "events"));
    if verified.mismatches > 0 {
        let mut differing = count(verified.mismatches as usize, "match differs", "matches differ");
        if verified.details.iter().any(|mismatch| mismatch.reason == "UNJUDGED") {
            differing += " or cannot be judged";
        }
        return Err(
            Failure::new("MISMATCHES", format!("{differing}, of {checked}")).with(json!(verified))
        );
    }
    if verified.missing_events > 0 {
        let missing = count(verified.missing_events as usize, "event is", "events are");
        let message = format!("{missing} missing from the log");
        return Err(Failure::new("MISSING_EVENT", message).with(json!(verified)));
    }
    output.result(&json!(verified), &Text::new().line(format!("Verified {checked}: no mismatch.")))
}
