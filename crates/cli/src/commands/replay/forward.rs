use std::ffi::OsString;
use std::pin::pin;
use std::time::Duration;

use clap::builder::PossibleValuesParser;
use serde_json::json;
use teban_client::Client;
use teban_proto::log::v1::event::Kind;
use teban_replay::{Endpoint, ForwardOptions, Forwarded, Location};

use super::JobArgs;
use crate::duration;
use crate::failure::Result;
use crate::output::Output;
use crate::render::summary::count;
use crate::render::text::Text;

const RECONNECT_DELAY: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Args {
    /// The URL to which each message is posted
    #[arg(long, value_name = "URL", env = "TEBAN_WEBHOOK_URL", hide_env_values = true)]
    to: String,

    /// The signing secret: whsec_ and then base64; several, between spaces, all sign
    #[arg(long, env = "TEBAN_WEBHOOK_SECRET", hide_env_values = true)]
    secret: String,

    /// A file or a URL that saves progress, so that a later run continues from it
    #[arg(long, value_name = "FILE|URL", env = "TEBAN_CHECKPOINT")]
    checkpoint: OsString,

    /// If the checkpoint is new, begin at the end of the log instead of its start
    #[arg(long)]
    from_now: bool,

    /// Send only events of this kind, and the notices; repeat it for several
    #[arg(long = "kind", value_name = "KIND", value_parser = PossibleValuesParser::new(Kind::NAMES))]
    kinds: Vec<String>,

    /// Stop at the end of the log, instead of following it
    #[arg(long)]
    once: bool,

    /// How long the receiver may take to answer, before the message is sent again
    #[arg(long, value_name = "TIME", default_value = "15s", value_parser = timeout)]
    timeout: Duration,

    #[command(flatten)]
    job: JobArgs,
}

fn timeout(text: &str) -> std::result::Result<Duration, &'static str> {
    Some(duration::parse(text)?).filter(|time| !time.is_zero()).ok_or("it must be more than 0")
}

pub async fn run(args: Args, output: &Output) -> Result {
    let endpoint = Endpoint::new(&args.to, &args.secret, args.timeout)?;
    let checkpoint = Location::parse(&args.checkpoint)?;
    let mut stop = pin!(teban_runtime::stop_signal()?);
    let client = tokio::select! {
        client = wait_for_gateway(&args.job, output) => client?,
        () = &mut stop => return report(Forwarded::default(), &endpoint, output),
    };
    let forwarded = args.job.run(&client, output, async |job, bar| {
        let warn = |warning: &str| bar.suspend(|| output.warn(warning));
        let Args { kinds, from_now, once, .. } = &args;
        let options = ForwardOptions { kinds, from_now: *from_now, once: *once, warn: &warn };
        teban_replay::forward(job, &endpoint, &checkpoint, &options, stop).await
    });
    report(forwarded.await?, &endpoint, output)
}

async fn wait_for_gateway(job: &JobArgs, output: &Output) -> Result<Client> {
    loop {
        match job.connect().await {
            Err(failure) if failure.is_transient => {
                output.warn(&format!("{failure}; trying again"))
            }
            connected => return connected,
        }
        tokio::time::sleep(RECONNECT_DELAY).await;
    }
}

fn report(forwarded: Forwarded, endpoint: &Endpoint, output: &Output) -> Result {
    let messages = count(forwarded.messages as usize, "message", "messages");
    let text = Text::new().line(format!("Delivered {messages} to {}.", endpoint.origin()));
    output.result(&json!(forwarded), &text)
}
