//! Waiting for a database that is not up yet.

use std::sync::Arc;
use std::time::Duration;

use teban_runtime::{StartError, failure};
use tokio::sync::SetOnce;
use tonic::service::Interceptor;
use tonic::{Code, Request, Status};

use crate::connect::{ConnectError, Connector};
use crate::schema;

const RETRY_DELAY: Duration = Duration::from_secs(1);

/// Refuses calls until the schema is known to be right.
#[derive(Clone, Default)]
pub struct ReadinessGate(Arc<SetOnce<()>>);

impl ReadinessGate {
    pub fn open(&self) {
        _ = self.0.set(());
    }

    pub async fn opened(&self) {
        self.0.wait().await;
    }

    /// Retries for as long as the database is unreachable.
    pub async fn open_once_migrated(self, database: Connector) -> Result<(), StartError> {
        let mut last_cause = String::new();
        loop {
            match schema::migrate(&database).await {
                Ok(()) => break,
                Err(ConnectError::Transient(cause)) if cause == last_cause => {}
                Err(ConnectError::Transient(cause)) => {
                    tracing::warn!("waiting for the database: {cause}");
                    last_cause = cause;
                }
                Err(error) => return Err(error.into()),
            }
            tokio::time::sleep(RETRY_DELAY).await;
        }
        tracing::info!("the database is ready");
        self.open();
        Ok(())
    }
}

impl Interceptor for ReadinessGate {
    fn call(&mut self, request: Request<()>) -> Result<Request<()>, Status> {
        if self.0.initialized() {
            return Ok(request);
        }
        let message = "the database has not been reached yet; repeat the call";
        Err(failure(Code::Unavailable, "DATABASE_UNAVAILABLE", message))
    }
}
