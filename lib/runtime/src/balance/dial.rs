//! Opening connections to one address.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use hyper_util::rt::TokioIo;
use rustls::pki_types::ServerName;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::sync::Mutex;
use tokio::time::{Instant, timeout};
use tokio_rustls::TlsConnector;
use tokio_util::either::Either;
use tonic::transport::{Channel, Endpoint};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);

/// A channel dials once for each queued call, one after another. After a timeout, dialling fails at
/// once for this long, so that the queued calls do not each wait for their own.
const BACKOFF: Duration = Duration::from_millis(500);

/// The connector with the trusted roots, and the name that the peer's certificate must have.
pub type Tls = (TlsConnector, ServerName<'static>);

/// A channel that connects to `address` on first use, and reconnects when the connection drops.
pub fn channel(endpoint: &Endpoint, address: SocketAddr, tls: Option<Tls>) -> Channel {
    lazy(endpoint, move || connect(address, tls.clone()))
}

/// A channel over the connections that `connect` makes, each within the connect timeout.
pub fn lazy<F, S>(endpoint: &Endpoint, connect: impl Fn() -> F + Send + 'static) -> Channel
where
    F: Future<Output = io::Result<S>> + Send + 'static,
    S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
{
    let retry_at = Arc::new(Mutex::new(Instant::now()));
    endpoint.connect_with_connector_lazy(tower::service_fn(move |_| {
        let (connecting, retry_at) = (connect(), retry_at.clone());
        async move {
            let mut retry_at = retry_at.lock().await;
            if Instant::now() >= *retry_at {
                if let Ok(connected) = timeout(CONNECT_TIMEOUT, connecting).await {
                    return connected.map(TokioIo::new);
                }
                *retry_at = Instant::now() + BACKOFF;
            }
            Err(io::Error::new(io::ErrorKind::TimedOut, "connecting timed out"))
        }
    }))
}

async fn connect(
    address: SocketAddr,
    tls: Option<Tls>,
) -> io::Result<Either<TcpStream, tokio_rustls::client::TlsStream<TcpStream>>> {
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    Ok(match tls {
        None => Either::Left(stream),
        Some((connector, name)) => Either::Right(connector.connect(name, stream).await?),
    })
}
