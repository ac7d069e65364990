use std::ffi::OsString;

use serde_json::json;
use teban_replay::Location;

use super::{JobArgs, require_no_mismatches};
use crate::failure::Result;
use crate::output::Output;
use crate::render::summary::count;
use crate::render::text::Text;

#[derive(clap::Args)]
pub struct Args {
    /// The folder, or an s3://, gs:// or az:// URL, to write to; a later run adds only what is new
    #[arg(long, short, value_name = "DIR|URL")]
    out: OsString,

    /// The files' format
    #[arg(long, ignore_case = true, default_value = "parquet")]
    format: Format,

    /// About how many events go in a file; a killed run repeats at most one file
    #[arg(long, default_value_t = 500_000, value_parser = clap::value_parser!(u64).range(1..))]
    part_events: u64,

    #[command(flatten)]
    job: JobArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Parquet,
    Jsonl,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let format = match args.format {
        Format::Parquet => teban_replay::Format::Parquet,
        Format::Jsonl => teban_replay::Format::JsonLines,
    };
    let out = Location::parse(&args.out)?;
    let client = args.job.connect().await?;
    let exported = args
        .job
        .run(&client, output, async |job, _| {
            teban_replay::export(job, &out, format, args.part_events).await
        })
        .await?;
    require_no_mismatches(exported.mismatches, json!(exported))?;
    let (matches, events) = (
        count(exported.matches as usize, "match", "matches"),
        count(exported.events as usize, "event", "events"),
    );
    output.result(
        &json!(exported),
        &Text::new().line(format!("Added {matches} and {events} to {out}.")),
    )
}
