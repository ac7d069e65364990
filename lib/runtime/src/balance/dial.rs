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

const CONNECT_TIME: Duration = Duration::from_secs(2);

/// A channel dials once for each call in its queue, in turn. So after one time-out the calls that
/// queued up meanwhile fail at once.
const PAUSE: Duration = Duration::from_millis(500);

/// Whom to trust, and the name that the peer must prove.
pub type Tls = (TlsConnector, ServerName<'static>);

/// A channel that connects to `address` on first use, and again after a break.
pub fn channel(endpoint: &Endpoint, address: SocketAddr, tls: Option<Tls>) -> Channel {
    lazy(endpoint, move || connect(address, tls.clone()))
}

/// A channel over whatever `connect` gives in time.
pub fn lazy<F, S>(endpoint: &Endpoint, connect: impl Fn() -> F + Send + 'static) -> Channel
where
    F: Future<Output = io::Result<S>> + Send + 'static,
    S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
{
    let paused_until = Arc::new(Mutex::new(Instant::now()));
    endpoint.connect_with_connector_lazy(tower::service_fn(move |_| {
        let (connecting, paused_until) = (connect(), paused_until.clone());
        async move {
            let mut paused_until = paused_until.lock().await;
            if Instant::now() >= *paused_until {
                if let Ok(connected) = timeout(CONNECT_TIME, connecting).await {
                    return connected.map(TokioIo::new);
                }
                *paused_until = Instant::now() + PAUSE;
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
