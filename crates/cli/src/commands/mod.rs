//! One module for each command. Only `skills`, `mate`, `bench`, `bot` and `arena` know a game.

mod analyze;
mod arena;
mod bans;
mod bench;
mod bot;
mod completions;
mod demo;
mod erase;
mod games;
mod judge;
pub mod matches;
mod new;
mod perft;
mod play;
mod player;
mod player_data;
mod playouts;
mod ratings;
mod record;
mod replay;
mod rules;
mod skills;
mod token;
mod up;

pub use self::play::{Login, PrivateServer};
use crate::connection::ConnectionArgs;
use crate::failure::Result;
use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play games through a temporary server, restart it, and replay them from its log
    Demo(demo::Args),
    /// Play a game in the terminal, at one keyboard or against someone on a server
    Play(play::Args),
    /// Seat an outside USI or GTP engine in a match on a server
    Bot(bot::Args),
    /// Play engines and built-in bots against each other, and rate them
    Arena(arena::Args),
    /// Run the services and a private Postgres, until stopped
    Up(up::Args),
    /// Create an access token for the local `teban up`
    Token(token::Args),
    /// Get a guest token from a server, or renew one
    Guest(player::GuestArgs),
    /// Set or show a display name
    Name(player::NameArgs),
    /// Show a player's ratings, or ban, export or erase a player
    #[command(subcommand)]
    Player(player::Command),
    /// List a game's rated players, best first
    Leaderboard(ratings::LeaderboardArgs),
    /// List a server's games, with their variants and options
    Games(ConnectionArgs),
    /// Play, read, import and export a server's matches
    #[command(subcommand)]
    Match(matches::Command),
    /// Estimate win rates by having a server play random games from a match or a position
    Playouts(playouts::Args),
    /// Find the best actions in a position, or the worst mistakes in a match or a record
    Analyze(analyze::Args),
    /// Solve a shogi mating problem, with no server
    Mate(analyze::mate::Args),
    /// Verify, export, summarise or forward a server's log
    #[command(subcommand)]
    Replay(replay::Command),
    /// Judge actions and show the position after them, with no server
    Judge(judge::Args),
    /// Count the sequences of legal moves from a position, with no server
    Perft(perft::Args),
    /// Check and convert record files, with no server
    #[command(subcommand)]
    Record(record::Command),
    /// Simulate and compare rotations of skills, with no server
    #[command(subcommand)]
    Skills(skills::Command),
    /// Benchmark a server, or the games themselves
    #[command(subcommand)]
    Bench(bench::Command),
    /// Write a working game to start your own from, in Python, TypeScript or Rust
    New(new::Args),
    /// Test a rules service of your own
    #[command(subcommand)]
    Rules(rules::Command),
    /// Print a shell completion script
    Completions(completions::Args),
}

impl Command {
    pub async fn run(self, output: &Output) -> Result {
        match self {
            Self::Demo(args) => demo::run(args, output).await,
            Self::Play(args) => play::run(args, output).await,
            Self::Bot(args) => bot::run(args, output).await,
            Self::Arena(args) => arena::run(args, output).await,
            Self::Up(args) => up::run(args, output).await,
            Self::Token(args) => token::run(&args, output),
            Self::Guest(args) => player::guest(args, output).await,
            Self::Name(args) => player::name(args, output).await,
            Self::Player(command) => command.run(output).await,
            Self::Leaderboard(args) => ratings::leaderboard(args, output).await,
            Self::Games(connection) => games::run(&connection, output).await,
            Self::Match(command) => command.run(output).await,
            Self::Playouts(args) => playouts::run(args, output).await,
            Self::Analyze(args) => analyze::run(args, output).await,
            Self::Mate(args) => analyze::mate::run(&args, output),
            Self::Replay(command) => command.run(output).await,
            Self::Judge(args) => judge::run(&args, output),
            Self::Perft(args) => perft::run(&args, output),
            Self::Record(command) => command.run(output),
            Self::Skills(command) => command.run(output),
            Self::Bench(command) => command.run(output),
            Self::New(args) => new::run(&args, output),
            Self::Rules(command) => command.run(output).await,
            Self::Completions(args) => completions::run(&args, output),
        }
    }
}
