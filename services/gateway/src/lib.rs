//! The public teban service. It has actions judged by a rules service and stored by the history
//! service, and knows no game's rules.

mod api;
mod auth;
mod board;
mod error;
mod framing;
mod input;
mod limits;
mod matches;
mod projection;
mod timing;
mod upstream;
mod web;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

pub use auth::{Scope, TokenError, issue_token};
pub use board::{Span, board_fault, draw_board};
pub use limits::PLAYER_LIMITS;
use teban_proto::gateway::v1::DESCRIPTORS;
use teban_proto::gateway::v1::feed_service_server::FeedServiceServer;
use teban_proto::gateway::v1::match_service_server::MatchServiceServer;
use teban_proto::gateway::v1::player_service_server::PlayerServiceServer;
use teban_proto::gateway::v1::simulation_service_server::SimulationServiceServer;
use teban_runtime::{
    Running, Secret, Server, ServerConfig, Shutdown, StartError, Upstream, UpstreamUrl,
};
use tonic::codec::CompressionEncoding::Gzip;
pub use upstream::{
    RulesChannel, is_game_id, listing_fault, optional_rebuild, rules_client, start_request,
};

use crate::limits::{CallClasses, Capacity, GuestRate, PlayerLimits, PlayerQuotas, Tenants};
use crate::matches::{Dependencies, Invitations, Matches};
use crate::timing::{Clock, Timing};
use crate::upstream::{Games, History, Simulation};

/// The public gRPC service of teban
#[derive(Debug, clap::Parser)]
#[command(name = "teban-gateway", version)]
pub struct Config {
    /// The address to listen on
    #[arg(long, env = "TEBAN_LISTEN", default_value = "0.0.0.0:7700")]
    listen: SocketAddr,

    #[command(flatten)]
    tokens: auth::TokenConfig,

    /// The rules service
    #[arg(long, env = "TEBAN_RULES_URL", default_value = "http://127.0.0.1:7701")]
    rules_url: UpstreamUrl,

    /// A rules service with further games. Repeat the flag for several, or separate them with commas
    #[arg(long, env = "TEBAN_EXTRA_RULES_URL", value_delimiter = ',')]
    extra_rules_url: Vec<UpstreamUrl>,

    /// The secret to send to the extra rules services, which never see the service secret
    #[arg(long, env = "TEBAN_EXTRA_RULES_SECRET", hide_env_values = true)]
    extra_rules_secret: Option<Secret>,

    /// The history service
    #[arg(long, env = "TEBAN_HISTORY_URL", default_value = "http://127.0.0.1:7702")]
    history_url: UpstreamUrl,

    /// The simulation service
    #[arg(long, env = "TEBAN_SIMULATION_URL", default_value = "http://127.0.0.1:7703")]
    simulation_url: UpstreamUrl,

    /// The PEM roots to trust for https:// services [default: the system's]
    #[arg(long, env = "TEBAN_TLS_CA")]
    tls_ca: Option<PathBuf>,

    /// The size of the cache of matches, in MiB
    #[arg(long, env = "TEBAN_CACHE_MIB", default_value_t = 128)]
    cache_mib: u16,

    /// An origin whose pages may call the API, such as https://example.com, http://localhost:* or *.
    /// Repeat the flag for several, or separate them with commas
    #[allow(rustdoc::bare_urls, reason = "this text is the flag's help")]
    #[arg(long, env = "TEBAN_CORS_ORIGIN", value_delimiter = ',')]
    cors_origin: Vec<web::Origin>,

    /// Shifts this machine's clock by so many milliseconds, for tests of skew
    #[arg(
        long,
        env = "TEBAN_CLOCK_SKEW_MS",
        default_value_t = 0,
        hide = true,
        allow_negative_numbers = true
    )]
    clock_skew_ms: i64,

    #[command(flatten)]
    limits: limits::LimitsConfig,

    #[command(flatten)]
    server: ServerConfig,
}

/// Starts serving. The other services need not be up yet.
pub async fn start(config: Config) -> Result<Running, StartError> {
    let server = Server::bind(config.listen, &config.server)?;
    // A call that waits for a key holds a permit, so such calls get half of the smallest limit.
    let max_waiting = config.limits.max_calls.get().div_ceil(16) as usize;
    let guests = auth::Guests::new(&config.tokens, GuestRate::new(config.limits.max_guest_rate))?;
    let connect = |url| Upstream::new(url, &config.server.service_secret, config.tls_ca.as_deref());
    let history = Arc::new(History::new(connect(&config.history_url)?));
    let bans = Arc::new(auth::Bans::new(history.clone()));
    let verifier =
        auth::Verifier::start(&config.tokens, max_waiting, bans.clone(), server.shutdown())?;
    let extra = |url: &UpstreamUrl| -> Result<_, StartError> {
        let secret = config.extra_rules_secret.as_ref();
        Ok((url.to_string(), Upstream::new(url, secret, config.tls_ca.as_deref())?))
    };
    let games = Arc::new(Games::new(
        (config.rules_url.to_string(), connect(&config.rules_url)?),
        config.extra_rules_url.iter().map(extra).collect::<Result<_, _>>()?,
        config.limits.max_calls.get() as usize,
    )?);
    let (limits, classes) = (&config.limits, CallClasses::new(DESCRIPTORS)?);
    let tenants = Arc::new(Tenants::new(limits));
    let timing = Arc::new(Timing::new(Clock::new(config.clock_skew_ms), history.clone()));
    let simulation = Arc::new(Simulation::new(connect(&config.simulation_url)?));
    let (matches, match_tasks) = Matches::new(Dependencies {
        games: games.clone(),
        history: history.clone(),
        simulation: simulation.clone(),
        timing: timing.clone(),
        limits: Arc::new(PlayerLimits::new(tenants.clone(), limits)),
        invitations: Invitations::new(&config.server.service_secret),
        cache_bytes: u64::from(config.cache_mib) << 20,
    });
    // A new replica must not admit a banned player. If history is down, they can do nothing lasting.
    drop(bans.refresh().await);
    tokio::spawn(background_tasks(
        timing.clone(),
        games.clone(),
        bans.clone(),
        match_tasks,
        server.shutdown(),
    ));
    let shutdown = server.shutdown();
    let api = Arc::new(api::Api { matches, games, history, simulation, guests, bans, shutdown });
    let bytes = limits.max_message_bytes.get() as usize;
    // Anyone may send one of these, and the largest is a list of ids.
    let small = bytes.min(128 << 10);
    let web = web::Web::new(config.cors_origin, bytes, small)?;
    let match_service = MatchServiceServer::from_arc(api.clone()).accept_compressed(Gzip);
    let feed_service = FeedServiceServer::from_arc(api.clone()).accept_compressed(Gzip);
    let player_service = PlayerServiceServer::from_arc(api.clone()).accept_compressed(Gzip);
    let simulation_service = SimulationServiceServer::from_arc(api).accept_compressed(Gzip);
    server
        .with_outer_layer(move |calls| web.wrap(calls))
        .with_limits(
            Capacity::new(classes.clone(), timing, limits),
            PlayerQuotas::new(classes, tenants, limits),
        )
        .with(match_service.max_decoding_message_size(bytes))
        .with(feed_service.max_decoding_message_size(bytes))
        .with(player_service.max_decoding_message_size(small))
        .with(simulation_service.max_decoding_message_size(bytes))
        .serve(DESCRIPTORS, verifier)
        .await
}

async fn background_tasks(
    timing: Arc<Timing>,
    games: Arc<Games>,
    bans: Arc<auth::Bans>,
    match_tasks: impl Future<Output = ()>,
    shutdown: Shutdown,
) {
    tokio::select! {
        () = timing.report(&games) => {}
        () = bans.follow() => {}
        () = match_tasks => {}
        () = shutdown.begun() => {}
    }
}
