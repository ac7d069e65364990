//! The teban service that plays games out. It keeps no state.

pub mod analysis;
mod bots;
mod budget;
mod jobs;
mod playouts;
mod pool;
mod service;
mod skills;

use std::net::SocketAddr;
use std::time::Duration;

use teban_catalog::Catalog;
use teban_proto::simulation::v1::DESCRIPTORS;
use teban_proto::simulation::v1::simulation_service_server::SimulationServiceServer;
use teban_runtime::{INTERNAL_MESSAGE_BYTES, Running, Server, ServerConfig, StartError};
use tonic::codec::CompressionEncoding::Gzip;

/// Plays games out for a teban gateway
#[derive(Debug, clap::Parser)]
#[command(name = "teban-simulation", version)]
pub struct Config {
    /// The address to listen on
    #[arg(long, env = "TEBAN_LISTEN", default_value = "0.0.0.0:7703")]
    listen: SocketAddr,

    /// The number of threads in the CPU pool; 0 means one for each core
    #[arg(long, env = "TEBAN_SIMULATION_THREADS", default_value_t = 0)]
    threads: u16,

    /// The maximum number of jobs that are running or queued
    #[arg(long, env = "TEBAN_MAX_JOBS", default_value_t = 16)]
    max_jobs: u16,

    /// The maximum number of playouts in one request
    #[arg(long, env = "TEBAN_MAX_PLAYOUTS", default_value_t = 200_000)]
    max_playouts: u32,

    /// The time limit of an analysis, a review or another search, in seconds
    #[arg(long, env = "TEBAN_MAX_JOB_SECONDS", default_value = "120")]
    max_job_seconds: std::num::NonZeroU32,

    /// The maximum number of search nodes in one request
    #[arg(long, env = "TEBAN_MAX_JOB_NODES", default_value_t = 1_000_000_000)]
    max_job_nodes: u64,

    /// The number of threads for bots' moves, separate from the CPU pool; 0 means one for each
    /// core, and at least 2
    #[arg(long, env = "TEBAN_BOT_THREADS", default_value_t = 0)]
    bot_threads: u16,

    /// The maximum number of bots' moves that are running or queued
    #[arg(long, env = "TEBAN_MAX_BOT_MOVES", default_value_t = 1024)]
    max_bot_moves: u16,

    #[command(flatten)]
    server: ServerConfig,
}

/// Serves the games that teban ships.
pub async fn start(config: Config) -> Result<Running, StartError> {
    start_with(config, Catalog::standard()).await
}

/// Serves the games of a catalog.
pub async fn start_with(config: Config, catalog: Catalog) -> Result<Running, StartError> {
    let server = Server::bind(config.listen, &config.server)?;
    let time = Duration::from_secs(config.max_job_seconds.get().into());
    let service = service::Service {
        catalog,
        jobs: jobs::Jobs {
            pool: pool::Pool::new(config.threads.into(), config.max_jobs.into())?,
            limits: budget::Limits { time, nodes: config.max_job_nodes },
            shutdown: server.shutdown(),
        },
        bots: pool::Pool::for_bots(config.bot_threads.into(), config.max_bot_moves.into())?,
        max_playouts: config.max_playouts,
    };
    let service = SimulationServiceServer::new(service)
        .accept_compressed(Gzip)
        .max_decoding_message_size(INTERNAL_MESSAGE_BYTES);
    server.with(service).serve(DESCRIPTORS, config.server.service_secret).await
}
