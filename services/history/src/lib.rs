//! The teban service that keeps the event log in Postgres.
//!
//! It knows no game, and shows only what Postgres has made durable. Replicas are interchangeable.

mod append;
mod bans;
mod connect;
mod creators;
mod cursor;
mod database;
mod erase;
mod error;
mod expire;
mod live;
mod maintenance;
mod micros;
mod names;
mod online;
mod poll;
mod ratings;
mod read;
mod readiness;
mod rebuild;
mod row;
mod schema;
mod seeks;
mod service;
mod standbys;
mod tag;
mod urls;

use std::net::SocketAddr;

use futures_util::FutureExt;
use teban_proto::history::v1::DESCRIPTORS;
use teban_proto::history::v1::history_service_server::HistoryServiceServer;
use teban_runtime::{INTERNAL_MESSAGE_BYTES, Running, Server, ServerConfig, StartError};
use tonic::codec::CompressionEncoding::Gzip;
use tonic::service::interceptor::InterceptedService;

use connect::ConnectError;
use readiness::ReadinessGate;
pub use rebuild::{RebuildConfig, rebuild_tables};
pub use schema::{MigrateConfig, migrate_database};
use urls::{Connectors, DatabaseUrls};

/// Keeps teban's event log in Postgres.
#[derive(Clone, Debug, clap::Parser)]
#[command(name = "teban-history", version)]
pub struct Config {
    /// The address to serve on
    #[arg(long, env = "TEBAN_LISTEN", default_value = "0.0.0.0:7702")]
    listen: SocketAddr,

    #[command(flatten)]
    database: DatabaseUrls,

    #[command(flatten)]
    server: ServerConfig,
}

/// Brings the database's schema up to date, and serves.
pub async fn start(config: Config) -> Result<Running, StartError> {
    let database = config.database.parse()?;
    schema::migrate(&database.direct).await?;
    serve(config, database, true).await
}

/// Like [`start`], but while the database is unreachable it answers UNAVAILABLE and keeps retrying.
pub async fn start_retrying(config: Config) -> Result<Running, StartError> {
    let database = config.database.parse()?;
    let migrated = match schema::migrate(&database.direct).await {
        Ok(()) => true,
        Err(ConnectError::Transient(_)) => false,
        Err(error) => return Err(error.into()),
    };
    serve(config, database, migrated).await
}

async fn serve(
    config: Config,
    database: Connectors,
    migrated: bool,
) -> Result<Running, StartError> {
    let mut server = Server::bind(config.listen, &config.server)?;
    let gate = ReadinessGate::default();
    if migrated {
        gate.open();
    } else {
        server = server.ready_after(gate.clone().open_once_migrated(database.direct.clone()));
    }
    let (opened, direct, shutdown) = (gate.clone(), database.direct.clone(), server.shutdown());
    tokio::spawn(async move {
        let steps = opened.opened().then(|()| online::keep_running_steps(direct));
        tokio::select! {
            () = steps => {}
            () = shutdown.begun() => {}
        }
    });
    let history = service::History::new(database, server.tunnels(), server.shutdown());
    let service = HistoryServiceServer::new(history)
        .accept_compressed(Gzip)
        .max_decoding_message_size(INTERNAL_MESSAGE_BYTES);
    let service = InterceptedService::new(service, gate);
    server.with(service).serve(DESCRIPTORS, config.server.service_secret).await
}
