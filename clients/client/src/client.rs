use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use tonic::metadata::AsciiMetadataValue;
use tonic::transport::{Certificate, Channel, ClientTlsConfig, Endpoint};
use tonic::{Code, Request};

use crate::Error;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);

/// A connection to a gateway, and the token to call it with. Clones share the connection.
///
/// A call that breaks, times out or finds the gateway unavailable is sent again, unchanged. So is
/// one that meets a limit, after the wait that the gateway asks for. If the address refuses this
/// client's first connection, the call fails at once.
///
/// ```no_run
/// use teban_client::Client;
/// use teban_client::proto::gateway::v1::CreateMatchRequest;
/// use teban_client::proto::log::v1::Seat;
///
/// # async fn example(token: &str) -> Result<(), teban_client::Error> {
/// let client = Client::new("http://127.0.0.1:7700", token)?;
/// let ann = Seat { player_id: "ann".into(), ..Default::default() };
/// let bot = Seat { bot_level: 1, ..Default::default() };
/// let request =
///     CreateMatchRequest { game: "shogi".into(), seats: vec![ann, bot], ..Default::default() };
/// let created = client.create_match(request).await?.r#match.unwrap_or_default();
/// println!("created {}", created.match_id);
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Client {
    pub(crate) channel: Channel,
    pub(crate) url: Arc<str>,
    pub(crate) has_answered: Arc<AtomicBool>,
    pub(crate) deadline: Duration,
    pub(crate) retry_window: Duration,
    pub(crate) heartbeat_timeout: Duration,
    authorization: Option<AsciiMetadataValue>,
}

impl Client {
    /// Creates a client for `http://HOST:PORT`, or just `HOST:PORT`. It connects on first use. For
    /// `https://HOST:PORT` it trusts the system's root certificates.
    ///
    /// # Errors
    ///
    /// `INVALID_URL` if `url` has none of these forms, `INVALID_CA` if the system's roots cannot be
    /// loaded, and `TOKEN_INVALID` as in [`Client::with_token`].
    ///
    /// # Panics
    ///
    /// Outside a Tokio runtime.
    pub fn new(url: &str, token: &str) -> Result<Self, Error> {
        Self::open(url, None)?.with_token(token)
    }

    /// Like [`Client::new`], but with no token, which is enough to create a guest.
    ///
    /// ```no_run
    /// # async fn example() -> Result<(), teban_client::Error> {
    /// let anonymous = teban_client::Client::anonymous("http://127.0.0.1:7700")?;
    /// let guest = anonymous.create_guest(Default::default()).await?.guest.unwrap_or_default();
    /// let client = anonymous.with_token(&guest.token)?;
    /// # Ok(())
    /// # }
    /// ```
    ///
    /// # Errors
    ///
    /// `INVALID_URL` or `INVALID_CA`, as in [`Client::new`].
    ///
    /// # Panics
    ///
    /// Outside a Tokio runtime.
    pub fn anonymous(url: &str) -> Result<Self, Error> {
        Self::open(url, None)
    }

    /// Creates a client for `https://HOST:PORT` that trusts only the PEM certificates in `roots`.
    ///
    /// # Errors
    ///
    /// `INVALID_URL` if `url` does not have that form, `INVALID_CA` if `roots` has no PEM
    /// certificate, and `TOKEN_INVALID` as in [`Client::with_token`].
    ///
    /// # Panics
    ///
    /// Outside a Tokio runtime.
    pub fn trusting(url: &str, token: &str, roots: &[u8]) -> Result<Self, Error> {
        Self::open(url, Some(roots))?.with_token(token)
    }

    fn open(url: &str, roots: Option<&[u8]>) -> Result<Self, Error> {
        let url = url.trim().trim_end_matches('/');
        let url = if url.contains("://") { url.to_owned() } else { format!("http://{url}") };
        let endpoint = endpoint(&url, roots)?;
        // Pings close a connection to a frozen peer, so that a retry gets a new one.
        let channel = endpoint
            .connect_timeout(CONNECT_TIMEOUT)
            .http2_keep_alive_interval(Duration::from_secs(5))
            .keep_alive_timeout(Duration::from_secs(5))
            .connect_lazy();
        Ok(Self {
            channel,
            url: url.into(),
            has_answered: Arc::default(),
            deadline: Duration::from_secs(10),
            retry_window: Duration::from_secs(30),
            heartbeat_timeout: Duration::from_secs(25),
            authorization: None,
        })
    }

    /// Returns a client for another caller, on the same connection.
    ///
    /// # Errors
    ///
    /// `TOKEN_INVALID` if the trimmed token has a space, or anything but printable ASCII.
    pub fn with_token(&self, token: &str) -> Result<Self, Error> {
        Ok(Self { authorization: Some(bearer(token)?), ..self.clone() })
    }

    /// Sets how long one attempt may take: 10 s by default. Imports, exports and simulations get
    /// twelve times as long.
    pub fn with_deadline(self, deadline: Duration) -> Self {
        Self { deadline, ..self }
    }

    /// Sets how long a failing call or a broken stream is retried: 30 s by default.
    pub fn with_patience(self, retry_window: Duration) -> Self {
        Self { retry_window, ..self }
    }

    /// Sets how long a stream may be silent before it is resumed: 25 s by default. Gateways send
    /// a heartbeat every 10 s.
    pub fn with_heartbeat_timeout(self, heartbeat_timeout: Duration) -> Self {
        Self { heartbeat_timeout, ..self }
    }

    pub(crate) fn authorized<T>(&self, message: T) -> Request<T> {
        let mut request = Request::new(message);
        if let Some(authorization) = &self.authorization {
            request.metadata_mut().insert("authorization", authorization.clone());
        }
        request
    }
}

fn endpoint(url: &str, roots: Option<&[u8]>) -> Result<Endpoint, Error> {
    let invalid_url = || {
        let schemes = if roots.is_some() { "" } else { "http://HOST:PORT or " };
        let message =
            format!("{url:?} is not a gateway's address; expected {schemes}https://HOST:PORT");
        Error::new(Code::InvalidArgument, "INVALID_URL", message)
    };
    let invalid_ca =
        |message: &str| Error::new(Code::InvalidArgument, "INVALID_CA", message.into());
    let endpoint = Endpoint::from_shared(url.to_owned()).map_err(|_| invalid_url())?;
    let tls = ClientTlsConfig::new().timeout(CONNECT_TIMEOUT);
    let tls = match (endpoint.uri().scheme_str(), roots) {
        (Some("http"), None) => return Ok(endpoint),
        (Some("https"), None) => tls.with_native_roots(),
        (Some("https"), Some(roots)) if CertificateDer::from_pem_slice(roots).is_ok() => {
            tls.ca_certificate(Certificate::from_pem(roots))
        }
        (Some("https"), Some(_)) => return Err(invalid_ca("the CA is not a PEM certificate")),
        _ => return Err(invalid_url()),
    };
    endpoint.tls_config(tls).map_err(|error| {
        let cause = std::error::Error::source(&error).unwrap_or(&error);
        invalid_ca(&format!("cannot set up TLS for {url}: {cause}"))
    })
}

fn bearer(token: &str) -> Result<AsciiMetadataValue, Error> {
    let token = token.trim();
    let printable = token.bytes().all(|byte| byte.is_ascii_graphic());
    let value = AsciiMetadataValue::try_from(format!("Bearer {token}")).ok().filter(|_| printable);
    let mut value = value.ok_or_else(|| {
        let message = "a token is printable ASCII, with no space".to_owned();
        Error::new(Code::Unauthenticated, "TOKEN_INVALID", message)
    })?;
    value.set_sensitive(true);
    Ok(value)
}
