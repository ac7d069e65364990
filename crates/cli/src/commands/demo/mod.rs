//! `teban demo`: the whole path of a move, in a temporary folder.

mod dice;
mod play;
mod replay;
mod script;

use std::path::PathBuf;
use std::pin::Pin;

use serde_json::json;
use teban_catalog::Catalog;
use teban_client::Client;
use teban_gateway::Scope;

use crate::connection::{DAY, mint_token};
use crate::data_dir::DataDir;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::render::summary;
use crate::render::text::{FAINT, GOOD, STRONG, Text};
use crate::stack::{Purpose, Stack};

#[derive(clap::Args)]
pub struct Args {
    /// Record files to play, or folders of them [default: teban's own samples, and Liar's Dice]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub async fn run(args: Args, output: &Output) -> Result {
    let catalog = Catalog::standard();
    let scripts = script::load(&catalog, &args.files, output)?;
    let stop = Box::pin(teban_runtime::stop_signal()?);
    let folder = tempfile::Builder::new().prefix("teban-demo-").tempdir()?;
    let mut server = Server { dir: &DataDir::new(folder.path()), stop, output };
    let dir = server.dir;

    output.narrate(&heading("Starting Postgres and the four services"))?;
    let played = server.run(async |host| {
        let mut played = play::play_all(host, dir, &scripts, output).await?;
        if args.files.is_empty() {
            played.push(dice::play(host, dir, output).await?);
        }
        Ok(played)
    });
    let played = played.await?;
    output.narrate(&heading("Restarting everything, Postgres too, and replaying the log"))?;
    let replay =
        server.run(async |host| replay::verify(host, &catalog, &played, output).await).await?;

    let results: Vec<_> = played.iter().map(play::Played::to_json).collect();
    let json = json!({"matches": played.len(), "events": replay.events, "verified": replay.verified, "results": results});
    if !replay.verified {
        return Err(
            Failure::new("REPLAY_DIFFERS", "the log does not give the same results").with(json)
        );
    }
    let matches = summary::count(played.len(), "match", "matches");
    let events = summary::count(replay.events, "event", "events");
    let verdict = Text::new().end_line().styled(GOOD, "Verified: ");
    output.narrate(&verdict.line(format!("{matches}, {events}, the same after the restart.")))?;
    if let Some(first) = played.first() {
        output.narrate(&next_steps(&first.match_.game))?;
    }
    output.result(&json, &Text::new())
}

struct Server<'a> {
    dir: &'a DataDir,
    stop: Pin<Box<dyn Future<Output = ()>>>,
    output: &'a Output,
}

impl Server<'_> {
    /// Starts everything, does `work` with a host's client, and stops everything whatever happens.
    async fn run<T>(&mut self, work: impl AsyncFnOnce(&Client) -> Result<T>) -> Result<T> {
        // Starting is never interrupted, or Postgres could keep writing to a folder being removed.
        let mut stack = Stack::start(self.dir, &Purpose::Temporary).await?;
        let url = stack.url.clone();
        let work = async {
            let token = mint_token(self.dir, "demo", &[Scope::Host, Scope::Secrets], DAY)?;
            work(&Client::new(&url, &token)?).await
        };
        let result = tokio::select! {
            biased;
            () = &mut self.stop => Err(Failure::new("INTERRUPTED", "the demo was stopped")),
            failure = stack.supervise(self.output) => Err(failure),
            result = work => result,
        };
        let stopped = stack.stop().await;
        result.and_then(|done| stopped.map(|()| done))
    }
}

fn heading(words: &str) -> Text {
    Text::new().styled(STRONG, words).end_line()
}

fn next_steps(game: &str) -> Text {
    let suggestions = [
        (format!("play {game}"), "play a game in this terminal"),
        ("up".to_owned(), "run a server that keeps its data; then, in another terminal:"),
        (format!("match create {game}"), "create a match"),
        ("match legal MATCH".to_owned(), "list its legal moves"),
        ("match act MATCH MOVE".to_owned(), "play one"),
        ("match import FILE".to_owned(), "store your own records"),
    ];
    let program = crate::program();
    suggestions.iter().fold(
        Text::new().end_line().append(heading("Try next")),
        |text, (command, what)| {
            text.plain(format!("  {program} {command:<22}  ")).styled(FAINT, what).end_line()
        },
    )
}
