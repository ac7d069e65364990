//! The port that Prometheus reads.

use std::net::SocketAddr;

use http::header::CONTENT_TYPE;
use tokio::task::AbortHandle;

use super::metrics;
use crate::StartError;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// It closes when dropped.
#[derive(Debug)]
pub struct Port {
    pub address: SocketAddr,
    task: AbortHandle,
}

impl Port {
    pub fn open(address: SocketAddr) -> Result<Self, StartError> {
        let listener = std::net::TcpListener::bind(address)
            .map_err(|error| format!("cannot listen for metrics on {address}: {error}"))?;
        listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let address = listener.local_addr()?;
        let page = axum::routing::get(async || ([(CONTENT_TYPE, OPEN_METRICS)], metrics::text()));
        let serving = axum::serve(listener, axum::Router::new().route("/metrics", page));
        tracing::info!(%address, "exporting metrics");
        Ok(Self { address, task: tokio::spawn(serving.into_future()).abort_handle() })
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        self.task.abort();
    }
}
