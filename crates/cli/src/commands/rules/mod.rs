//! `teban rules check`: plays seeded games against a rules service, and finds where it breaks the
//! contract.

mod bots;
mod checker;
mod clashes;
mod history;
mod leaks;
mod records;
mod report;
mod service;
mod undeclared;

use std::path::PathBuf;

use clap::value_parser;
use teban_proto::game::v1::{Game, Setup, Variant};
use teban_runtime::{Secret, Upstream, UpstreamUrl};

use self::checker::Checker;
use self::clashes::clashes;
use self::report::Report;
use self::service::{Fault, Service};
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::position::SetupArgs;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play seeded games against a rules service, and report where it breaks the contract or leaks a secret
    Check(Args),
}

#[derive(clap::Args)]
#[command(mut_arg("variant", |arg| arg.help("Check only this variant")))]
pub struct Args {
    /// The URL of the rules service. Give several, in the gateway's order, to find ids that clash
    #[arg(value_name = "URL", required = true)]
    urls: Vec<UpstreamUrl>,

    /// Check only this game
    #[arg(long)]
    game: Option<String>,

    #[command(flatten)]
    setup: SetupArgs,

    /// How many games to play of each variant
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    games: u32,

    /// Stop each game after this many moves
    #[arg(long, default_value_t = 200, value_parser = value_parser!(u16).range(1..10_000))]
    max_moves: u16,

    /// The random seed; the same seed plays the same games
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// The secret that the service requires from its callers
    #[arg(long, env = "TEBAN_EXTRA_RULES_SECRET", hide_env_values = true)]
    secret: Option<Secret>,

    /// A file of PEM root certificates to trust for an https:// service [default: the system's]
    #[arg(long, env = "TEBAN_TLS_CA", value_name = "FILE")]
    tls_ca: Option<PathBuf>,
}

impl Command {
    pub async fn run(self, output: &Output) -> Result {
        let Self::Check(args) = self;
        let mut services = Vec::new();
        for url in &args.urls {
            let upstream = Upstream::new(url, args.secret.as_ref(), args.tls_ca.as_deref());
            let service = Service::new(
                upstream.map_err(|error| Failure::new("INVALID_CA", error.to_string()))?,
            );
            let unavailable =
                |fault: Fault| Failure::new("RULES_UNAVAILABLE", fault.message).at(url);
            services.push(Listing { games: service.games().await.map_err(unavailable)?, service });
        }

        let mut report = Report::new(output);
        for Listing { games, .. } in &services {
            let empty = games.is_empty().then(|| "it lists no game".to_owned());
            if let Some(message) = empty.or_else(|| teban_gateway::listing_fault(games)) {
                report.listing_fault("INVALID_LISTING", &message)?;
            }
        }
        let listed = args
            .urls
            .iter()
            .zip(&services)
            .map(|(url, listing)| (url.to_string(), &listing.games[..]));
        for message in clashes(&listed.collect::<Vec<_>>()) {
            report.listing_fault("ID_CLASH", &message)?;
        }
        let asked = Setup::from(args.setup.setup());
        let mut chosen = chosen(&services, &args.game.unwrap_or_default(), &asked.variant)?;
        // A position belongs to one variant: the one named, or else the game's first.
        if !asked.start_position.is_empty() {
            chosen.dedup_by_key(|(_, game, _)| game.id.clone());
        }
        for (service, game, variant) in chosen {
            let setup = Setup { variant: variant.id.clone(), ..asked.clone() };
            if let Some(refusal) = service.allowed_refusal(game, &setup).await {
                report.skipped(game, variant, refusal)?;
                continue;
            }
            let mut checker = Checker::new(service, game, variant, setup.clone(), args.seed);
            let fault = checker.play(args.games, args.max_moves.into()).await.err();
            report.checked(&checker, fault)?;
            if let Some(doubt) = &checker.doubt {
                report.warning(game, variant, "POSSIBLE_LEAK", doubt)?;
            }
            if checker.traits().secrets && service.serves_older_gateways(&game.id, setup).await {
                let message = "an older gateway would show the secrets; refuse a Start whose max_format is below 2";
                report.warning(game, variant, "OLDER_GATEWAY", message)?;
            }
        }
        report.finish()
    }
}

struct Listing {
    service: Service,
    games: Vec<Game>,
}

/// An empty name chooses all.
fn chosen<'a>(
    services: &'a [Listing],
    game: &str,
    variant: &str,
) -> Result<Vec<(&'a Service, &'a Game, &'a Variant)>> {
    let games = services
        .iter()
        .flat_map(|Listing { service, games }| games.iter().map(move |game| (service, game)));
    let games = named(games.collect(), |(_, game)| &game.id, game, "game", "UNKNOWN_GAME")?;
    let variants = games.into_iter().flat_map(|(service, game)| {
        game.variants.iter().map(move |variant| (service, game, variant))
    });
    named(variants.collect(), |(.., variant)| &variant.id, variant, "variant", "UNKNOWN_VARIANT")
}

fn named<T>(
    mut listed: Vec<T>,
    id: impl Fn(&T) -> &str,
    name: &str,
    noun: &str,
    reason: &str,
) -> Result<Vec<T>> {
    if name.is_empty() {
        return Ok(listed);
    }
    let known = listed.iter().map(&id).collect::<Vec<_>>().join(", ");
    listed.retain(|item| id(item).eq_ignore_ascii_case(name));
    if listed.is_empty() {
        let message = format!("the service lists no {noun} named {name:?}; it has {known}");
        return Err(Failure::new(reason, message));
    }
    Ok(listed)
}
