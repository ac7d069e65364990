//! `teban match`.

pub mod act;
mod control;
mod create;
mod expire;
mod export;
mod find;
mod fork;
mod import;
mod legal;
mod list;
pub mod show;
pub mod verify;
mod watch;

use crate::failure::Result;
use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Create a match
    Create(create::Args),
    /// Wait for opponents of about your rating, and start a match with them
    Find(find::Args),
    /// Play a move or another action in a match
    Act(act::Args),
    #[command(flatten)]
    Control(control::Control),
    /// Create a match that continues from any version of another
    Fork(fork::ForkArgs),
    /// Propose a rematch of a finished match, or join the proposed one
    Rematch(fork::RematchArgs),
    /// Show a match, now or at an earlier version
    Show(show::Args),
    /// List the legal actions in a match
    Legal(legal::Args),
    /// List matches, newest first
    List(list::Args),
    /// Print a match's past and live events until it ends, or follow all of your matches
    Watch(watch::Args),
    /// Store the games of record files as finished matches
    Import(import::Args),
    /// Write a match as a record file
    Export(export::Args),
    /// Check a match's draws and steps on this machine, from its public events alone
    Verify(verify::Args),
    /// Remove old finished matches for good, as a host
    Expire(expire::Args),
}

impl Command {
    pub async fn run(self, output: &Output) -> Result {
        match self {
            Self::Create(args) => create::run(args, output).await,
            Self::Find(args) => find::run(args, output).await,
            Self::Act(args) => act::run(args, output).await,
            Self::Control(control) => control::run(control, output).await,
            Self::Fork(args) => fork::fork(args, output).await,
            Self::Rematch(args) => fork::rematch(args, output).await,
            Self::Show(args) => show::run(args, output).await,
            Self::Legal(args) => legal::run(args, output).await,
            Self::List(args) => list::run(args, output).await,
            Self::Watch(args) => watch::run(args, output).await,
            Self::Import(args) => import::run(args, output).await,
            Self::Export(args) => export::run(args, output).await,
            Self::Expire(args) => expire::run(args, output).await,
            Self::Verify(args) => verify::run(args, output).await,
        }
    }
}
