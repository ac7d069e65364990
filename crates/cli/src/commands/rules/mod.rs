//! `teban rules check`: plays seeded games against a rules service, and finds where it breaks the
//! contract.

mod report;
mod service;
mod trial;

use std::path::PathBuf;

use clap::value_parser;
use teban_proto::game::v1::Game;
use teban_runtime::{Secret, Upstream, UpstreamUrl};

use self::report::Report;
use self::service::{Fault, Service};
use self::trial::Trial;
use crate::failure::{Failure, Result};
use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play seeded games against a rules service, and report where it breaks the contract
    Check(Args),
}

#[derive(clap::Args)]
pub struct Args {
    /// The rules service
    url: UpstreamUrl,

    /// Check only this game
    #[arg(long)]
    game: Option<String>,

    /// How many games to play of each variant
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    games: u32,

    /// A game is broken off after this many moves
    #[arg(long, default_value_t = 200, value_parser = value_parser!(u16).range(1..10_000))]
    max_moves: u16,

    /// The same seed plays the same games
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// What the service asks its callers to show
    #[arg(long, env = "TEBAN_EXTRA_RULES_SECRET", hide_env_values = true)]
    secret: Option<Secret>,

    /// A file of PEM roots to trust for an https:// service [default: the system's]
    #[arg(long, env = "TEBAN_TLS_CA", value_name = "FILE")]
    tls_ca: Option<PathBuf>,
}

impl Command {
    pub async fn run(self, output: &Output) -> Result {
        let Self::Check(args) = self;
        let upstream = Upstream::new(&args.url, args.secret.as_ref(), args.tls_ca.as_deref());
        let service =
            Service::new(upstream.map_err(|it| Failure::new("INVALID_CA", it.to_string()))?);
        let unavailable =
            |fault: Fault| Failure::new("RULES_UNAVAILABLE", fault.message).at(&args.url);
        let games = service.games().await.map_err(unavailable)?;

        let mut report = Report::default();
        let empty = games.is_empty().then(|| "it lists no game".to_owned());
        if let Some(message) = empty.or_else(|| teban_gateway::listing_fault(&games)) {
            report.invalid_listing(&message);
        }
        for game in chosen(&games, args.game.as_deref())? {
            for variant in &game.variants {
                if variant != &game.variants[0] && service.needs_options(game, variant).await {
                    report.untried(game, variant);
                    continue;
                }
                let mut trial = Trial::new(&service, game, variant, args.seed);
                let fault = trial.play(args.games, args.max_moves.into()).await.err();
                report.tried(&trial, fault);
            }
        }
        report.finish(output)
    }
}

fn chosen<'a>(games: &'a [Game], id: Option<&str>) -> Result<Vec<&'a Game>> {
    let is_chosen = |game: &&Game| id.is_none_or(|id| game.id.eq_ignore_ascii_case(id));
    let chosen: Vec<_> = games.iter().filter(is_chosen).collect();
    match id {
        Some(id) if chosen.is_empty() => {
            Err(Failure::new("UNKNOWN_GAME", format!("the service lists no game named {id:?}")))
        }
        _ => Ok(chosen),
    }
}
