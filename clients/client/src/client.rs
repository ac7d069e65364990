use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use tonic::metadata::AsciiMetadataValue;
use tonic::transport::{Certificate, Channel, ClientTlsConfig, Endpoint};
use tonic::{Code, Request};

use crate::Error;

const CONNECT_TIME: Duration = Duration::from_secs(3);

/// A connection to a gateway, and the token to call it with. Clones share the connection.
///
/// A call that breaks, times out or finds the gateway unavailable is sent again, unchanged. So is
/// one that meets a limit, after the wait that the gateway asks for. An address that refuses
/// this client's first connection fails at once.
#[derive(Clone, Debug)]
pub struct Client {
    pub(crate) channel: Channel,
    pub(crate) url: Arc<str>,
    pub(crate) has_answered: Arc<AtomicBool>,
    pub(crate) deadline: Duration,
    pub(crate) patience: Duration,
    pub(crate) silence: Duration,
    authorization: Option<AsciiMetadataValue>,
}

impl Client {
    /// A client of `http://HOST:PORT`, or just `HOST:PORT`. It connects on first use. For
    /// `https://HOST:PORT` it trusts the system's root certificates.
    ///
    /// # Panics
    ///
    /// Outside a Tokio runtime.
    pub fn new(url: &str, token: &str) -> Result<Self, Error> {
        Self::open(url, None)?.with_token(token)
    }

    /// Like [`Client::new`], but with no token, which is enough to create a guest.
    ///
    /// # Panics
    ///
    /// Outside a Tokio runtime.
    pub fn anonymous(url: &str) -> Result<Self, Error> {
        Self::open(url, None)
    }

    /// A client of `https://HOST:PORT` that trusts only the PEM certificates in `roots`.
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
        // Pings retire a connection to a frozen peer, so that a retry gets a new one.
        let channel = endpoint
            .connect_timeout(CONNECT_TIME)
            .http2_keep_alive_interval(Duration::from_secs(5))
            .keep_alive_timeout(Duration::from_secs(5))
            .connect_lazy();
        Ok(Self {
            channel,
            url: url.into(),
            has_answered: Arc::default(),
            deadline: Duration::from_secs(10),
            patience: Duration::from_secs(30),
            silence: Duration::from_secs(25),
            authorization: None,
        })
    }

    /// A client for another caller, on the same connection.
    pub fn with_token(&self, token: &str) -> Result<Self, Error> {
        Ok(Self { authorization: Some(bearer(token)?), ..self.clone() })
    }

    /// Sets how long one attempt may take: 10 s by default. Imports, exports and simulations get
    /// twelve times as long.
    pub fn with_deadline(self, deadline: Duration) -> Self {
        Self { deadline, ..self }
    }

    /// Sets for how long a call, or a broken stream, is tried again: 30 s by default.
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Sets how long a stream may be silent before it is resumed: 25 s by default. Gateways send
    /// a heartbeat every 10 s.
    pub fn with_heartbeat_timeout(self, silence: Duration) -> Self {
        Self { silence, ..self }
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
    let tls = ClientTlsConfig::new().timeout(CONNECT_TIME);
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
