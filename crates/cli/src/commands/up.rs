use std::io;
use std::net::{SocketAddr, ToSocketAddrs};

use serde_json::json;
use teban_runtime::UpstreamUrl;

use crate::data_dir::{Claim, DataDir, DataDirArgs};
use crate::failure::Result;
use crate::output::Output;
use crate::render::text::{STRONG, Text};
use crate::stack::{Purpose, Stack};

#[derive(clap::Args)]
pub struct Args {
    /// The address that the gateway listens on; port 0 picks a free port
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7700", value_parser = address)]
    listen: SocketAddr,

    /// A Postgres database to use instead of the private one [default: DATABASE_URL, if set]
    #[arg(long, env = "TEBAN_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: Option<String>,

    /// The URL of a rules service with your own games; may be repeated
    #[arg(long, value_name = "URL", value_delimiter = ',')]
    rules: Vec<UpstreamUrl>,

    #[command(flatten)]
    data_dir: DataDirArgs,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let mut stop = Box::pin(teban_runtime::stop_signal()?);
    let dir = args.data_dir.locate()?;
    let claim = dir.claim().await?;
    let database_url = args.database_url.or_else(|| std::env::var("DATABASE_URL").ok());
    let database_url = database_url.as_deref().filter(|url| !url.is_empty());
    let database = if database_url.is_some() { "the database given" } else { "a private Postgres" };
    let purpose = Purpose::Up { listen: args.listen, database_url, extra_rules: &args.rules };
    let mut stack = tokio::select! {
        stack = Stack::start(&dir, &purpose) => stack?,
        () = &mut stop => return Ok(()),
    };
    let mut served = announce(&stack, &claim, &dir, database, output);
    if served.is_ok() {
        served = tokio::select! {
            biased;
            () = stop => Ok(()),
            failure = stack.supervise(output) => Err(failure),
        };
        output.note(&Text::new().line("Stopping."));
    }
    served.and(stack.stop().await)
}

fn announce(
    stack: &Stack,
    claim: &Claim,
    dir: &DataDir,
    database: &str,
    output: &Output,
) -> Result {
    claim.publish_url(&stack.url)?;
    let text = Text::new()
        .plain("teban is serving at ")
        .styled(STRONG, &stack.url)
        .line(format!(", on {database}."))
        .line(format!("Open {}/ in a browser to play.", stack.url))
        .line(format!("Its folder is {}. Stop it with Ctrl-C.", dir.path().display()));
    output.result(&json!({"url": stack.url, "database_url": stack.database_url}), &text)
}

fn address(text: &str) -> io::Result<SocketAddr> {
    let first = text.to_socket_addrs()?.min_by_key(SocketAddr::is_ipv6);
    first.ok_or_else(|| io::Error::other("expected HOST:PORT"))
}
