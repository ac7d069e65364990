//! An HTTP/2 connection inside one gRPC stream.
//!
//! Proxies limit the streams on a connection and in a cluster, often to 1,024, and leave further
//! ones waiting with no error. Through a tunnel, thousands of streams count as one, and each keeps
//! its own flow control, deadline and status.

use std::io;
use std::pin::pin;

use futures_util::future::ready;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use http::HeaderValue;
use http::header::AUTHORIZATION;
use http::uri::PathAndQuery;
use prost::bytes::Bytes;
use tokio::io::{AsyncWriteExt, DuplexStream, WriteHalf};
use tokio::sync::mpsc;
use tokio_util::io::ReaderStream;
use tonic::metadata::MetadataMap;
use tonic::transport::Channel;
use tonic::{Extensions, Request, Status};
use tonic_prost::ProstCodec;

/// The name of the call in every service that has one.
pub(crate) const METHOD: &str = "Tunnel";

const BUFFER_BYTES: usize = 64 << 10;

/// Passes incoming tunnels to the server, which serves each one as a connection.
#[derive(Clone, Debug)]
pub struct Tunnels(mpsc::UnboundedSender<DuplexStream>);

impl Tunnels {
    pub(crate) fn new() -> (Self, impl Stream<Item = io::Result<DuplexStream>>) {
        let (sender, mut receiver) = mpsc::unbounded_channel();
        (Self(sender), stream::poll_fn(move |context| receiver.poll_recv(context)).map(Ok))
    }

    /// Takes the bytes that the caller sends, and returns the bytes to send back.
    pub fn accept<S>(&self, incoming: S) -> impl Stream<Item = Bytes> + use<S>
    where
        S: Stream<Item = Result<Bytes, Status>> + Send + 'static,
    {
        let (connection, outgoing, writer) = pipe();
        tokio::spawn(forward(incoming, writer));
        // A server that is stopping drops it, which ends the tunnel.
        drop(self.0.send(connection));
        outgoing
    }
}

/// Opens a tunnel to `service`, and gives the connection inside it.
pub(crate) async fn open(
    outer: Channel,
    service: &str,
    authorization: Option<HeaderValue>,
) -> io::Result<DuplexStream> {
    let path = PathAndQuery::try_from(format!("/{service}/{METHOD}")).map_err(io::Error::other)?;
    let (connection, outgoing, writer) = pipe();
    let headers = authorization.map(|value| (AUTHORIZATION, value)).into_iter().collect();
    let request =
        Request::from_parts(MetadataMap::from_headers(headers), Extensions::new(), outgoing);
    let mut client = tonic::client::Grpc::new(outer);
    client.ready().await.map_err(io::Error::other)?;
    // `Bytes` is encoded as a message with one field, as the tunnel's messages are.
    let answer = client.streaming(request, path, ProstCodec::<Bytes, Bytes>::default()).await;
    let incoming = answer.map_err(|status| io::Error::other(status.message()))?;
    tokio::spawn(forward(incoming.into_inner(), writer));
    Ok(connection)
}

/// Returns a connection, the stream of bytes written to it, and a writer for the bytes it reads.
fn pipe() -> (DuplexStream, impl Stream<Item = Bytes>, WriteHalf<DuplexStream>) {
    let (connection, far_end) = tokio::io::duplex(BUFFER_BYTES);
    let (reader, writer) = tokio::io::split(far_end);
    let outgoing = ReaderStream::with_capacity(reader, BUFFER_BYTES);
    (connection, outgoing.filter_map(|bytes| ready(bytes.ok())), writer)
}

/// However the stream ends, the connection sees that as its peer closing.
async fn forward(
    incoming: impl Stream<Item = Result<Bytes, Status>>,
    mut writer: WriteHalf<DuplexStream>,
) {
    let mut incoming = pin!(incoming);
    while let Ok(Some(bytes)) = incoming.try_next().await
        && writer.write_all(&bytes).await.is_ok()
    {}
    drop(writer.shutdown().await);
}
