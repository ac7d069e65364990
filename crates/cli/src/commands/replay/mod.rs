//! Jobs over the whole log.

mod export;
mod forward;
mod stats;
mod verify;

use std::cell::Cell;

use indicatif::{ProgressBar, ProgressStyle};
use teban_client::Client;
use teban_proto::gateway::v1::ListMatchesRequest;
use teban_replay::{Job, Partition, Progress};

use crate::connection::ConnectionArgs;
use crate::failure::{Failure, Result};
use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Judge every stored action again, and report the matches that differ
    Verify(verify::Args),
    /// Write matches and events as Parquet or JSON Lines
    Export(export::Args),
    /// Show results by game, variant, seat and opening, and rate the players
    Stats(stats::Args),
    /// Deliver the feed to a URL as signed webhooks, in order and at least once
    Forward(forward::Args),
}

impl Command {
    pub async fn run(self, output: &Output) -> Result {
        match self {
            Self::Verify(args) => verify::run(args, output).await,
            Self::Export(args) => export::run(args, output).await,
            Self::Stats(args) => stats::run(args, output).await,
            Self::Forward(args) => forward::run(args, output).await,
        }
    }
}

#[derive(clap::Args)]
struct JobArgs {
    /// Only this game's matches
    #[arg(long)]
    game: Option<String>,

    /// Process only partition I of N of the matches, counting from 0
    #[arg(long, value_name = "I/N", env = "TEBAN_PARTITION", default_value_t = Partition::WHOLE)]
    partition: Partition,

    #[command(flatten)]
    connection: ConnectionArgs,
}

impl JobArgs {
    async fn connect(&self) -> Result<Client> {
        let client = self.connection.connect().await?;
        if let Some(game) = &self.game {
            require_known(&client, game).await?;
        }
        Ok(client)
    }

    /// Runs a job, with a progress bar if standard error is a terminal.
    async fn run<T>(
        &self,
        client: &Client,
        output: &Output,
        work: impl AsyncFnOnce(&Job, &ProgressBar) -> std::result::Result<T, teban_replay::Error>,
    ) -> Result<T> {
        let style =
            ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} events, {eta} left");
        let bar =
            ProgressBar::no_length().with_style(style.unwrap_or(ProgressStyle::default_bar()));
        let too_new = Cell::new(0);
        let progress = |Progress { done, total, left_out }| {
            too_new.set(left_out);
            bar.set_length(total);
            bar.set_position(done);
        };
        let game = self.game.clone().unwrap_or_default();
        let done =
            work(&Job { client, game, partition: self.partition, progress: &progress }, &bar).await;
        bar.finish_and_clear();
        if let left_out @ 1.. = too_new.get() {
            output.warn(&format!(
                "{left_out} events were left out, because only a newer teban can read them"
            ));
        }
        Ok(done?)
    }
}

impl From<teban_replay::Error> for Failure {
    fn from(error: teban_replay::Error) -> Self {
        match error {
            teban_replay::Error::Server(error) => error.into(),
            other => Self::new(other.reason(), other.to_string()),
        }
    }
}

/// A misspelt game would look like one with no matches. A game that is no longer offered may still
/// have matches.
pub async fn require_known(client: &Client, game: &str) -> Result {
    let request = ListMatchesRequest { game: game.to_owned(), page_size: 1, ..Default::default() };
    if game.is_empty() || !client.list_matches(request).await?.matches.is_empty() {
        return Ok(());
    }
    let known: Vec<_> = client.list_games().await?.games.into_iter().map(|game| game.id).collect();
    if known.iter().any(|id| id.eq_ignore_ascii_case(game)) {
        return Ok(());
    }
    let message = format!("no game is named {game:?}; there are {}", known.join(", "));
    Err(Failure::new("UNKNOWN_GAME", message))
}

fn require_no_mismatches(left_out: u64, report: serde_json::Value) -> Result {
    if left_out == 0 {
        return Ok(());
    }
    let message =
        format!("{left_out} damaged matches are left out; `teban replay verify` names them");
    Err(Failure::new("MISMATCHES", message).with(report))
}
