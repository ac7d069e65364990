//! The teban service that judges actions. It keeps no state.
//!
//! To run a rules service of your own, put your games in a [`Catalog`] and pass it to [`serve`].
//! The hidden items are for teban's own programs, and may change.
//!
//! ```
//! use teban_rules::Catalog;
//!
//! // Start from teban's own games, or from `Catalog::default()`, which is empty.
//! let catalog = Catalog::standard();
//! assert_eq!(catalog.game("shogi")?.info().id, "shogi");
//! assert!(catalog.game("nim").is_err_and(|violation| violation.reason == "UNKNOWN_GAME"));
//! # Ok::<(), teban_game::Violation>(())
//! ```

mod bots;
mod judge;
mod panics;
mod records;
mod service;
mod workers;

use std::net::SocketAddr;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
pub use teban_catalog::Catalog;
use teban_proto::rules::v1::rules_service_server::RulesServiceServer;
use teban_proto::rules::v1::{Case, DESCRIPTORS, Standing, Verdict, ViewRequest};
use teban_runtime::{INTERNAL_MESSAGE_BYTES, Running, Secret, Server, ServerConfig, StartError};
pub use teban_search::{Policy, Rng, Sampler};
use tonic::codec::CompressionEncoding::Gzip;

use crate::service::Service;

/// Judges actions for a teban gateway
#[derive(Debug, Parser)]
#[command(name = "teban-rules", version)]
#[doc(hidden)]
pub struct Config {
    /// The address to listen on
    #[arg(long, env = "TEBAN_LISTEN", default_value = "0.0.0.0:7701")]
    listen: SocketAddr,

    #[command(flatten)]
    server: ServerConfig,
}

/// Judges a game for `teban up --rules URL`
#[derive(Parser)]
struct ExtraConfig {
    /// The address to listen on
    #[arg(long, env = "TEBAN_LISTEN", default_value = "127.0.0.1:7801")]
    listen: SocketAddr,

    /// The secret that callers must send as a bearer token [default: none]
    #[arg(long, env = "TEBAN_EXTRA_RULES_SECRET", hide_env_values = true)]
    secret: Option<Secret>,
}

/// The whole `main` of a program that serves games of your own, until SIGINT or SIGTERM.
///
/// It reads `--listen` and `--secret` from the program's arguments, and starts its own runtime.
///
/// Each game gets bots of five levels, which search. A variant with secrets needs a [`Sampler`] or
/// a [`Policy`] for that, and its bots otherwise play at random.
///
/// ```no_run
/// use std::process::ExitCode;
///
/// use teban_rules::Catalog;
///
/// fn main() -> ExitCode {
///     // Add each game of your own with `Catalog::with`.
///     teban_rules::serve(Catalog::standard())
/// }
/// ```
///
/// # Errors
///
/// If the service cannot start, as when its address is in use, it logs the cause and returns
/// [`ExitCode::FAILURE`]. An invalid argument ends the process with a usage error and status 2.
///
/// # Panics
///
/// If it is called inside a tokio runtime.
pub fn serve(catalog: Catalog) -> ExitCode {
    teban_runtime::run(async |ExtraConfig { listen, secret }| {
        // It is not one of teban's own services, so it shares no credential with them.
        let random_secret = format!("--service-secret={}", uuid::Uuid::new_v4());
        let command = teban_runtime::without_empty_variables(Config::command());
        let config =
            Config::from_arg_matches(&command.try_get_matches_from(["rules", &random_secret])?)?;
        start_service(Config { listen, ..config }, Service::with_bots(catalog), secret).await
    })
}

/// Serves the games that teban ships.
#[doc(hidden)]
pub async fn start(config: Config) -> Result<Running, StartError> {
    start_with(config, Catalog::standard()).await
}

/// Serves the games of a catalog.
#[doc(hidden)]
pub async fn start_with(config: Config, catalog: Catalog) -> Result<Running, StartError> {
    let secret = config.server.service_secret.clone();
    start_service(config, Service::new(catalog), Some(secret)).await
}

/// Serves the games of a catalog as [`serve`] does, with bots and no secret.
#[doc(hidden)]
pub async fn start_extra(config: Config, catalog: Catalog) -> Result<Running, StartError> {
    start_service(config, Service::with_bots(catalog), None).await
}

/// Judges a case in this process. It also gives the standing before the case's steps.
#[doc(hidden)]
pub fn judge_case(catalog: Catalog, case: Case) -> (Option<Standing>, Verdict) {
    let judge = judge::Judge::new(catalog);
    let start = judge.view(ViewRequest { point: case.point.clone(), viewer: None }, &|| false);
    (start.ok().and_then(|view| view.standing), judge.verdict(case, &|| false))
}

async fn start_service(
    config: Config,
    service: Service,
    secret: Option<Secret>,
) -> Result<Running, StartError> {
    let service = RulesServiceServer::new(service)
        .accept_compressed(Gzip)
        .max_decoding_message_size(INTERNAL_MESSAGE_BYTES);
    let server = Server::bind(config.listen, &config.server)?;
    server.with(service).serve(DESCRIPTORS, secret).await
}
