//! A service from its start to its stop.

use std::net::SocketAddr;
use std::time::Duration;

use tokio::task::JoinHandle;

use crate::health::Health;
use crate::telemetry::Telemetry;
use crate::{Shutdown, StartError};

/// A service that is serving. Dropping it begins a stop but does not wait for it.
#[derive(Debug)]
pub struct Running {
    pub(crate) address: SocketAddr,
    pub(crate) scheme: &'static str,
    pub(crate) health: Health,
    pub(crate) shutdown: Shutdown,
    pub(crate) telemetry: Telemetry,
    pub(crate) drain: Duration,
    pub(crate) grace: Duration,
    pub(crate) task: JoinHandle<()>,
    pub(crate) probes: Option<(SocketAddr, JoinHandle<()>)>,
    pub(crate) preparation: Option<JoinHandle<Result<(), StartError>>>,
}

impl Running {
    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The address of its probe port, if it has one.
    pub fn probe_address(&self) -> Option<SocketAddr> {
        self.probes.as_ref().map(|(address, _)| *address)
    }

    /// The address of its metrics port, if it has one.
    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.telemetry.metrics_address()
    }

    /// Its `http://` or `https://` URL.
    pub fn url(&self) -> String {
        format!("{}://{}", self.scheme, self.address)
    }

    /// Resolves, with the reason, only if the service can never become ready.
    pub async fn failed(&mut self) -> StartError {
        if let Some(preparation) = &mut self.preparation {
            let outcome = preparation.await;
            self.preparation = None;
            if let Err(error) = outcome.map_err(StartError::from).flatten() {
                return error;
            }
        }
        std::future::pending().await
    }

    /// Reports that it is not ready, but keeps serving for the drain period. Then it refuses new
    /// calls, ends streams, and waits up to the grace period for the calls in progress.
    pub async fn stop(mut self) {
        if let Some(preparation) = self.preparation.take() {
            // Otherwise it could report readiness in the middle of the drain.
            preparation.abort();
            drop(preparation.await);
        }
        self.health.set_ready(false).await;
        tokio::time::sleep(self.drain).await;
        self.shutdown.begin();
        if tokio::time::timeout(self.grace, &mut self.task).await.is_err() {
            tracing::warn!("some calls outlasted the grace period");
            self.task.abort();
        }
        self.telemetry.flush().await;
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.shutdown.begin();
        self.probes.iter().for_each(|(_, task)| task.abort());
        self.preparation.iter().for_each(JoinHandle::abort);
    }
}
