//! What a service tells its probes.

use tokio::task::JoinHandle;
use tonic::codec::CompressionEncoding::Gzip;
use tonic::transport::server::TcpIncoming;
use tonic_health::ServingStatus;
use tonic_health::pb::health_server::HealthServer;
use tonic_health::server::{HealthReporter, HealthService};

use crate::server::ANONYMOUS_MESSAGE_BYTES;

/// This name is SERVING for as long as the process runs. Every other name reports readiness.
const LIVENESS: &str = "liveness";

#[derive(Clone, Debug)]
pub struct Health {
    reporter: HealthReporter,
    names: Vec<&'static str>,
}

impl Health {
    pub async fn new(names: Vec<&'static str>, ready: bool) -> Self {
        let health = Self { reporter: HealthReporter::new(), names };
        health.reporter.set_service_status(LIVENESS, ServingStatus::Serving).await;
        health.set_ready(ready).await;
        health
    }

    pub async fn set_ready(&self, ready: bool) {
        let status = if ready { ServingStatus::Serving } else { ServingStatus::NotServing };
        for name in self.names.iter().chain([&""]) {
            self.reporter.set_service_status(name, status).await;
        }
    }

    pub fn service(&self) -> HealthServer<HealthService> {
        HealthServer::new(HealthService::from_health_reporter(self.reporter.clone()))
            .accept_compressed(Gzip)
            .max_decoding_message_size(ANONYMOUS_MESSAGE_BYTES)
    }

    /// Serves health alone, in plaintext, since a kubelet cannot probe TLS.
    pub fn serve_probes(&self, incoming: TcpIncoming) -> JoinHandle<()> {
        let mut server = tonic::transport::Server::builder().max_concurrent_streams(16);
        let serving = server.add_service(self.service()).serve_with_incoming(incoming);
        tokio::spawn(async move {
            if let Err(error) = serving.await {
                tracing::error!(%error, "the probe port failed");
            }
        })
    }
}
