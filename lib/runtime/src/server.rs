use std::convert::Infallible;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{BoxFuture, try_join};
use futures_util::stream::BoxStream;
use futures_util::{FutureExt, StreamExt, TryStreamExt};
use tokio::io::DuplexStream;
use tokio_rustls::TlsAcceptor;
use tonic::body::Body;
use tonic::codec::CompressionEncoding::Gzip;
use tonic::server::NamedService;
use tonic::service::Routes;
use tonic::transport::server::TcpIncoming;
use tower::layer::layer_fn;
use tower::util::BoxCloneSyncService;

use crate::backpressure::Pausable;
use crate::cork::Corked;
use crate::health::Health;
use crate::layers::{Around, Authentication, Authenticator, Deadlines, Errors, Limit, Limiter};
use crate::telemetry::{Telemetry, TelemetryConfig};
use crate::{Running, Secret, Shutdown, Tunnels, tls};

/// One connection from a gateway or a proxy carries the streams of thousands of callers.
pub(crate) const STREAMS_PER_CONNECTION: u32 = 20_000;

/// Room for a token with many claims.
const MAX_HEADER_BYTES: u32 = 32 << 10;

/// Anyone may call health and reflection, whose requests hold only a name.
pub(crate) const ANONYMOUS_MESSAGE_BYTES: usize = 16 << 10;

/// Why a service could not start.
pub type StartError = Box<dyn std::error::Error + Send + Sync>;

/// A boxed HTTP service: here, the server's routes with their layers.
pub type BoxedService = BoxCloneSyncService<http::Request<Body>, http::Response<Body>, Infallible>;

/// The flags that every service has, besides its address.
#[derive(Clone, Debug, clap::Args)]
pub struct ServerConfig {
    /// The secret with which teban's services authenticate to each other
    #[arg(long, env = "TEBAN_SERVICE_SECRET", hide_env_values = true)]
    pub service_secret: Secret,

    /// Serve TLS with this PEM certificate chain. It is read again when it is renewed
    #[arg(long, env = "TEBAN_TLS_CERT", requires = "tls_key")]
    tls_cert: Option<PathBuf>,

    /// The certificate's PEM private key
    #[arg(long, env = "TEBAN_TLS_KEY", requires = "tls_cert")]
    tls_key: Option<PathBuf>,

    /// A second address that serves only gRPC health checks, always without TLS
    #[arg(long, env = "TEBAN_PROBE_LISTEN")]
    probe_listen: Option<SocketAddr>,

    /// Ask clients to reconnect after this many seconds, so that they rebalance; 0 turns this off
    #[arg(long, env = "TEBAN_MAX_CONNECTION_AGE_SECONDS", default_value_t = 0)]
    max_connection_age_seconds: u32,

    /// On shutdown, how long to keep serving while reporting NOT_SERVING, in seconds
    #[arg(long, env = "TEBAN_DRAIN_SECONDS", default_value_t = 0)]
    drain_seconds: u16,

    /// On shutdown, how long to wait after the drain for calls in progress, in seconds
    #[arg(long, env = "TEBAN_GRACE_SECONDS", default_value_t = 10)]
    grace_seconds: u16,

    #[command(flatten)]
    telemetry: TelemetryConfig,
}

/// The builder of a service.
pub struct Server {
    config: ServerConfig,
    incoming: TcpIncoming,
    tunnels: Tunnels,
    tunnelled: BoxStream<'static, std::io::Result<DuplexStream>>,
    probes: Option<TcpIncoming>,
    tls: Option<TlsAcceptor>,
    preparation: Option<BoxFuture<'static, Result<(), StartError>>>,
    routes: Routes,
    overall: Limit,
    per_caller: Limit,
    outer: Option<Arc<dyn Fn(BoxedService) -> BoxedService + Send + Sync>>,
    names: Vec<&'static str>,
    shutdown: Shutdown,
}

impl Server {
    /// Binds the address. Port 0 picks a free port.
    pub fn bind(address: SocketAddr, config: &ServerConfig) -> Result<Self, StartError> {
        let identity = config.tls_cert.as_ref().zip(config.tls_key.as_ref());
        let (tunnels, tunnelled) = Tunnels::new();
        Ok(Self {
            config: config.clone(),
            tls: identity.map(|(cert, key)| tls::acceptor(cert, key)).transpose()?,
            incoming: listen(address)?,
            tunnels,
            tunnelled: tunnelled.boxed(),
            probes: config.probe_listen.map(listen).transpose()?,
            preparation: None,
            routes: Routes::default(),
            overall: Limit::default(),
            per_caller: Limit::default(),
            outer: None,
            names: Vec::new(),
            shutdown: Shutdown::default(),
        })
    }

    /// The signal that tells the service's streams and tasks to stop.
    pub fn shutdown(&self) -> Shutdown {
        self.shutdown.clone()
    }

    /// Where the handler of a `Tunnel` call puts its bytes.
    pub fn tunnels(&self) -> Tunnels {
        self.tunnels.clone()
    }

    /// Limits calls by `overall` before any work, and by `per_caller` after authentication.
    pub fn with_limits(self, overall: impl Limiter, per_caller: impl Limiter) -> Self {
        Self { overall: Limit::new(overall), per_caller: Limit::new(per_caller), ..self }
    }

    /// Accepts HTTP/1 too, and wraps all the other layers in `outer`.
    pub fn with_outer_layer(
        self,
        outer: impl Fn(BoxedService) -> BoxedService + Send + Sync + 'static,
    ) -> Self {
        Self { outer: Some(Arc::new(outer)), ..self }
    }

    /// Reports readiness only once `preparation` has succeeded. See [`Running::failed`].
    pub fn ready_after(
        self,
        preparation: impl Future<Output = Result<(), StartError>> + Send + 'static,
    ) -> Self {
        Self { preparation: Some(preparation.boxed()), ..self }
    }

    /// Adds a gRPC service.
    pub fn with<S>(mut self, service: S) -> Self
    where
        S: tower::Service<http::Request<Body>, Error = Infallible>,
        S::Response: axum::response::IntoResponse,
        S: NamedService + Clone + Send + Sync + 'static,
        S::Future: Send + 'static,
    {
        self.routes = self.routes.add_service(service);
        self.names.push(S::NAME);
        self
    }

    /// Serves until stopped, with health and reflection, which need no credential.
    pub async fn serve(
        self,
        descriptors: &[u8],
        auth: impl Authenticator,
    ) -> Result<Running, StartError> {
        let ServerConfig { telemetry, service_secret, .. } = &self.config;
        let (telemetry, observer) =
            Telemetry::start(telemetry, service_secret, &self.names, descriptors)?;
        let health = Health::new(self.names, self.preparation.is_none()).await;
        let reflection = || {
            tonic_reflection::server::Builder::configure()
                .register_encoded_file_descriptor_set(descriptors)
                .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
                .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
        };
        let v1 = reflection().build_v1()?.accept_compressed(Gzip);
        let v1alpha = reflection().build_v1alpha()?.accept_compressed(Gzip);
        let routes = (self.routes.add_service(health.service()))
            .add_service(v1.max_decoding_message_size(ANONYMOUS_MESSAGE_BYTES))
            .add_service(v1alpha.max_decoding_message_size(ANONYMOUS_MESSAGE_BYTES));

        let address = self.incoming.local_addr()?;
        let shutdown = self.shutdown.clone();
        let mut builder = tonic::transport::Server::builder();
        if let age @ 1.. = self.config.max_connection_age_seconds {
            // If a grace period were set too, tonic would cut the connection without warning.
            builder = builder.max_connection_age(Duration::from_secs(age.into()));
        }
        let outer = self.outer.clone();
        let mut builder = builder
            .accept_http1(outer.is_some())
            .max_concurrent_streams(STREAMS_PER_CONNECTION)
            .http2_max_header_list_size(MAX_HEADER_BYTES)
            .http2_keepalive_interval(Some(Duration::from_secs(30)))
            .layer(layer_fn(move |inner| match &outer {
                Some(outer) => outer(BoxedService::new(inner)),
                None => BoxedService::new(inner),
            }))
            .layer(Around(Arc::new(observer)))
            .layer(Around(self.overall))
            .layer(Around(Errors))
            .layer(Around(Deadlines))
            .layer(Around(Authentication(Arc::new(auth))))
            .layer(Around(self.per_caller));
        let stop = async move { shutdown.begun().await }.shared();
        let tunnels = (builder.add_routes(routes.clone()))
            .serve_with_incoming_shutdown(self.tunnelled, stop.clone());
        let router = builder.add_routes(routes);
        let (scheme, serving) = match self.tls {
            None => {
                let incoming = self.incoming.map_ok(connection);
                ("http", router.serve_with_incoming_shutdown(incoming, stop).boxed())
            }
            Some(acceptor) => {
                let incoming = tls::secured(self.incoming, acceptor).map_ok(connection);
                ("https", router.serve_with_incoming_shutdown(incoming, stop).boxed())
            }
        };
        let task = tokio::spawn(async move {
            if let Err(error) = try_join(serving, tunnels).await {
                tracing::error!(%error, "the server failed");
            }
        });
        let probes = match self.probes {
            Some(incoming) => Some((incoming.local_addr()?, health.serve_probes(incoming))),
            None => None,
        };
        let preparation = self.preparation.map(|preparation| {
            let health = health.clone();
            tokio::spawn(async move {
                preparation.await?;
                health.set_ready(true).await;
                Ok(())
            })
        });
        let Self { shutdown, config, .. } = self;
        let [drain, grace] = [config.drain_seconds, config.grace_seconds]
            .map(|seconds| Duration::from_secs(seconds.into()));
        Ok(Running {
            address,
            scheme,
            health,
            shutdown,
            drain,
            grace,
            task,
            telemetry,
            probes,
            preparation,
        })
    }
}

fn connection<Io>(io: Io) -> Pausable<Corked<Io>> {
    Pausable::new(Corked::new(io))
}

fn listen(address: SocketAddr) -> Result<TcpIncoming, String> {
    let incoming = TcpIncoming::bind(address)
        .map_err(|error| format!("cannot listen on {address}: {error}"))?;
    Ok(incoming.with_nodelay(Some(true)))
}
