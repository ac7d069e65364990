//! gRPC on bare HTTP/2, which costs the generator far less than a full client.

use std::path::Path;
use std::time::Duration;

use h2::RecvStream;
use h2::client::SendRequest;
use http::header::{AUTHORIZATION, CONTENT_TYPE, TE};
use http::{HeaderMap, HeaderValue, Uri};
use prost::Message;
use prost::bytes::{Buf, Bytes, BytesMut};
use rustls::pki_types::ServerName;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::sync::Mutex;
use tokio::time::timeout;
use tokio_rustls::TlsConnector;
use tonic::{Code, Status};

use crate::Result;

/// The flow-control window, large enough for the responses of every call in flight.
const WINDOW_BYTES: u32 = 16 << 20;
pub(crate) const TIMEOUT: Duration = Duration::from_secs(30);
/// A flag for compression, and a length.
const PREFIX_BYTES: usize = 5;

/// A player and the token to call with.
#[derive(Clone)]
pub struct Caller {
    pub(crate) player: String,
    authorization: HeaderValue,
}

/// A call, encoded once so that it can be sent again.
#[derive(Clone)]
pub struct Call {
    path: &'static str,
    message: Bytes,
}

/// The result of a call. Any other failure is an error.
pub enum Answer {
    /// The response, still encoded.
    Done(Bytes),
    /// The system was overloaded.
    Refused,
}

/// The messages of a server stream.
pub(crate) struct Messages {
    body: RecvStream,
    unread: BytesMut,
}

/// One connection to a gateway.
pub struct Connection {
    origin: Uri,
    tls: Option<TlsConnector>,
    sender: Mutex<SendRequest<Bytes>>,
}

impl Caller {
    /// `player` is the token's subject.
    pub fn new(player: &str, token: &str) -> Result<Self> {
        let mut authorization = HeaderValue::try_from(format!("Bearer {token}"))?;
        authorization.set_sensitive(true);
        Ok(Self { player: player.to_owned(), authorization })
    }

    /// A player of its own for each number, on the gateways that this process starts.
    pub fn numbered(number: usize) -> Result<Self> {
        let player = format!("player{number}");
        Self::new(&player, &crate::token(&player, &[])?)
    }
}

impl Call {
    /// `path` is as in `/teban.gateway.v1.MatchService/GetMatch`.
    pub fn new(path: &'static str, request: &impl Message) -> Self {
        let length = (request.encoded_len() as u32).to_be_bytes();
        Self { path, message: [&[0], &length[..], &request.encode_to_vec()].concat().into() }
    }
}

impl Connection {
    /// For `https://`, it trusts the roots in `tls_ca`, or else the system's.
    pub async fn connect(url: &str, tls_ca: Option<&Path>) -> Result<Self> {
        let origin: Uri =
            if url.contains("://") { url.parse()? } else { format!("http://{url}").parse()? };
        let is_secure = origin.scheme_str() == Some("https");
        let tls = is_secure.then(|| teban_runtime::tls_connector(tls_ca)).transpose()?;
        let sender = timeout(TIMEOUT, dial(&origin, tls.as_ref())).await??;
        Ok(Self { origin, tls, sender: Mutex::new(sender) })
    }

    /// Sends a call once, or twice if the gateway closes the connection with GOAWAY.
    pub async fn call(&self, caller: &Caller, call: &Call) -> Result<Answer> {
        self.attempt(call, || self.exchange(caller, call)).await
    }

    /// Opens a server stream.
    pub(crate) async fn stream(&self, caller: &Caller, call: &Call) -> Result<Messages> {
        let open = || async {
            let (head, body) = self.send(caller, call).await?.into_parts();
            if head.headers.contains_key(Status::GRPC_STATUS) {
                outcome(&head.headers, Vec::new())?;
                return Err("the gateway is overloaded".into());
            }
            Ok(Messages { body, unread: BytesMut::new() })
        };
        self.attempt(call, open).await
    }

    async fn attempt<T, F>(&self, call: &Call, exchange: impl Fn() -> F) -> Result<T>
    where
        F: Future<Output = Result<T>>,
    {
        let attempts = async {
            match exchange().await {
                Err(error) if error.downcast_ref().is_some_and(h2::Error::is_go_away) => {
                    self.redial().await?;
                    exchange().await
                }
                answer => answer,
            }
        };
        let timed_out = |_| format!("no answer came in {} s", TIMEOUT.as_secs()).into();
        let answer = timeout(TIMEOUT, attempts).await.unwrap_or_else(|late| Err(timed_out(late)));
        answer.map_err(|error| format!("{} failed: {error}", &call.path[1..]).into())
    }

    /// Repeats a call until it is not refused for overload.
    pub async fn fetch<T: Message + Default>(&self, caller: &Caller, call: &Call) -> Result<T> {
        let retry = async {
            loop {
                if let Answer::Done(response) = self.call(caller, call).await? {
                    return Ok(T::decode(response)?);
                }
            }
        };
        let refused = |_| format!("the gateway was overloaded for {} s", TIMEOUT.as_secs());
        timeout(TIMEOUT * 2, retry).await.map_err(refused)?
    }

    async fn send(&self, caller: &Caller, call: &Call) -> Result<http::Response<RecvStream>> {
        let mut uri = self.origin.clone().into_parts();
        uri.path_and_query = Some(http::uri::PathAndQuery::from_static(call.path));
        let request = http::Request::post(uri)
            .header(CONTENT_TYPE, HeaderValue::from_static("application/grpc"))
            .header(TE, HeaderValue::from_static("trailers"))
            .header(AUTHORIZATION, caller.authorization.clone())
            .body(())?;
        let sender = self.sender.lock().await.clone();
        let (response, mut body) = sender.ready().await?.send_request(request, false)?;
        // A refusal may come first and close the stream. The response tells either way.
        let _ = body.send_data(call.message.clone(), true);
        Ok(response.await?)
    }

    async fn exchange(&self, caller: &Caller, call: &Call) -> Result<Answer> {
        let (head, mut body) = self.send(caller, call).await?.into_parts();
        if head.headers.contains_key(Status::GRPC_STATUS) {
            return outcome(&head.headers, Vec::new());
        }
        let mut framed = Vec::new();
        while let Some(data) = body.data().await.transpose()? {
            body.flow_control().release_capacity(data.len())?;
            framed.extend_from_slice(&data);
        }
        outcome(&body.trailers().await?.unwrap_or_default(), framed)
    }

    async fn redial(&self) -> Result {
        let mut sender = self.sender.lock().await;
        if sender.clone().ready().await.is_err() {
            *sender = dial(&self.origin, self.tls.as_ref()).await?;
        }
        Ok(())
    }
}

impl Messages {
    /// The next message, still encoded. It is an error if the stream ends. Cancelling loses nothing.
    pub async fn next(&mut self) -> Result<Bytes> {
        loop {
            if let Some([_, length @ ..]) = self.unread.first_chunk::<PREFIX_BYTES>()
                && let length = u32::from_be_bytes(*length) as usize
                && self.unread.len() >= PREFIX_BYTES + length
            {
                self.unread.advance(PREFIX_BYTES);
                return Ok(self.unread.split_to(length).freeze());
            }
            let Some(data) = self.body.data().await.transpose()? else {
                outcome(&self.body.trailers().await?.unwrap_or_default(), Vec::new())?;
                return Err("the gateway is overloaded".into());
            };
            self.body.flow_control().release_capacity(data.len())?;
            self.unread.extend_from_slice(&data);
        }
    }
}

fn outcome(ending: &HeaderMap, framed: Vec<u8>) -> Result<Answer> {
    let status = Status::from_header_map(ending).ok_or("the answer is not gRPC")?;
    if status.code() == Code::Ok && framed.len() >= PREFIX_BYTES {
        return Ok(Answer::Done(Bytes::from(framed).slice(PREFIX_BYTES..)));
    }
    let (reason, message) =
        (teban_runtime::reason_of(&status).unwrap_or_default(), status.message());
    match (status.code(), &*reason) {
        (_, "OVERLOADED" | "SIMULATION_BUSY") => Ok(Answer::Refused),
        (_, "TOO_MANY_STREAMS") => {
            Err(format!("{message}; raise TEBAN_MAX_STREAMS, or play fewer matches").into())
        }
        (Code::ResourceExhausted, _) => {
            Err(format!("{message} ({reason}); a token with the scope `host` has no limits").into())
        }
        (code, "") => Err(format!("{code}. {message}").into()),
        _ => Err(format!("{message} ({reason})").into()),
    }
}

async fn dial(origin: &Uri, tls: Option<&TlsConnector>) -> Result<SendRequest<Bytes>> {
    let host = origin.host().unwrap_or_default().trim_matches(['[', ']']);
    let port = origin.port_u16().unwrap_or(if tls.is_some() { 443 } else { 80 });
    let socket = TcpStream::connect((host, port)).await?;
    socket.set_nodelay(true)?;
    match tls {
        Some(tls) => {
            handshake(tls.connect(ServerName::try_from(host.to_owned())?, socket).await?).await
        }
        None => handshake(socket).await,
    }
}

async fn handshake(
    socket: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
) -> Result<SendRequest<Bytes>> {
    let mut builder = h2::client::Builder::new();
    let handshake = builder.initial_connection_window_size(WINDOW_BYTES).handshake(socket);
    let (sender, connection) = handshake.await?;
    tokio::spawn(connection);
    Ok(sender)
}
