//! The start of a Postgres session, up to the server's AuthenticationOk.

use bytes::{BufMut, BytesMut};
use fallible_iterator::FallibleIterator;
use postgres_protocol::authentication::md5_hash;
use postgres_protocol::authentication::sasl::{self, ScramSha256};
use postgres_protocol::message::backend::{AuthenticationSaslBody, ErrorResponseBody, Message};
use postgres_protocol::message::frontend;
use teban_conninfo::{ChannelBinding, Conninfo, Method};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use super::ConnectError;

/// This is far more than any login message, and far less than ASCII text misread as a length.
const MAX_MESSAGE_BYTES: u32 = 64 << 10;

pub struct Login<'a> {
    pub info: &'a Conninfo,
    pub application_name: &'a str,
    pub password: Option<String>,
    /// The hash of the server's certificate.
    pub binding: Option<Vec<u8>>,
}

impl Login<'_> {
    pub async fn run(
        &self,
        stream: impl AsyncRead + AsyncWrite + Unpin,
    ) -> Result<(), ConnectError> {
        let mut server = MessageStream(stream);
        let parameters = [
            ("user", &*self.info.user),
            ("database", &self.info.database),
            ("application_name", self.application_name),
            // sqlx relies on these.
            ("client_encoding", "UTF8"),
            ("DateStyle", "ISO, MDY"),
            ("TimeZone", "UTC"),
        ];
        let options = self.info.options.as_deref().map(|options| ("options", options));
        let parameters = parameters.into_iter().chain(options);
        let answer = match server.exchange(|out| frontend::startup_message(parameters, out)).await?
        {
            Message::AuthenticationOk => return self.require_allowed(Method::None, false),
            Message::AuthenticationCleartextPassword => {
                let password = self.password_for(Method::Password, false)?;
                server.exchange(|out| frontend::password_message(password, out)).await?
            }
            Message::AuthenticationMd5Password(body) => {
                let password = self.password_for(Method::Md5, false)?;
                let hash = md5_hash(self.info.user.as_bytes(), password, body.salt());
                server.exchange(|out| frontend::password_message(hash.as_bytes(), out)).await?
            }
            Message::AuthenticationSasl(body) => self.scram(&mut server, &body).await?,
            _ => return Err(unknown_method()),
        };
        if matches!(answer, Message::AuthenticationOk) { Ok(()) } else { Err(protocol_error()) }
    }

    /// Gives the message that follows the exchange.
    async fn scram(
        &self,
        server: &mut MessageStream<impl AsyncRead + AsyncWrite + Unpin>,
        offer: &AuthenticationSaslBody,
    ) -> Result<Message, ConnectError> {
        let offered: Vec<_> = offer.mechanisms().collect()?;
        let is_wanted = self.info.auth.channel_binding != ChannelBinding::Disable;
        let (mechanism, binding) = match self.binding.clone().filter(|_| is_wanted) {
            Some(hash) if offered.contains(&sasl::SCRAM_SHA_256_PLUS) => {
                (sasl::SCRAM_SHA_256_PLUS, sasl::ChannelBinding::tls_server_end_point(hash))
            }
            // This lets the server detect that its offer of channel binding was stripped in
            // transit.
            Some(_) => (sasl::SCRAM_SHA_256, sasl::ChannelBinding::unrequested()),
            None => (sasl::SCRAM_SHA_256, sasl::ChannelBinding::unsupported()),
        };
        if !offered.contains(&mechanism) {
            return Err(unknown_method());
        }
        let is_bound = mechanism == sasl::SCRAM_SHA_256_PLUS;
        let mut scram =
            ScramSha256::new(self.password_for(Method::ScramSha256, is_bound)?, binding);
        let bad_proof = |error| ConnectError::Fatal(format!("its side of SCRAM is wrong: {error}"));
        let first =
            server.exchange(|out| frontend::sasl_initial_response(mechanism, scram.message(), out));
        let Message::AuthenticationSaslContinue(challenge) = first.await? else {
            return Err(protocol_error());
        };
        scram.update(challenge.data()).map_err(bad_proof)?;
        let second = server.exchange(|out| frontend::sasl_response(scram.message(), out));
        let Message::AuthenticationSaslFinal(proof) = second.await? else {
            return Err(protocol_error());
        };
        scram.finish(proof.data()).map_err(bad_proof)?;
        server.receive().await
    }

    fn password_for(&self, method: Method, is_bound: bool) -> Result<&[u8], ConnectError> {
        self.require_allowed(method, is_bound)?;
        let missing = || ConnectError::Fatal("it asks for a password, and none is given".into());
        self.password.as_deref().map(str::as_bytes).ok_or_else(missing)
    }

    fn require_allowed(&self, method: Method, is_bound: bool) -> Result<(), ConnectError> {
        let auth = &self.info.auth;
        let problem = if auth.forbidden.contains(&method) {
            "which require_auth rules out"
        } else if auth.channel_binding == ChannelBinding::Require && !is_bound {
            "without the binding that channel_binding requires"
        } else {
            return Ok(());
        };
        Err(ConnectError::Fatal(format!("it authenticates by the method {method}, {problem}")))
    }
}

/// Reads no further than the message, since what follows the login is for sqlx.
struct MessageStream<S>(S);

impl<S: AsyncRead + AsyncWrite + Unpin> MessageStream<S> {
    async fn exchange(
        &mut self,
        write: impl FnOnce(&mut BytesMut) -> std::io::Result<()>,
    ) -> Result<Message, ConnectError> {
        let mut bytes = BytesMut::new();
        write(&mut bytes)?;
        self.0.write_all(&bytes).await?;
        self.0.flush().await?;
        self.receive().await
    }

    async fn receive(&mut self) -> Result<Message, ConnectError> {
        loop {
            let (tag, length) = (self.0.read_u8().await?, self.0.read_u32().await?);
            if !(4..=MAX_MESSAGE_BYTES).contains(&length) {
                return Err(protocol_error());
            }
            let mut bytes = BytesMut::new();
            bytes.put_u8(tag);
            bytes.put_u32(length);
            bytes.resize(1 + length as usize, 0);
            self.0.read_exact(&mut bytes[5..]).await?;
            match Message::parse(&mut bytes).ok().flatten().ok_or_else(protocol_error)? {
                Message::NoticeResponse(_) => {}
                Message::ErrorResponse(body) => return Err(server_error(&body)),
                message => return Ok(message),
            }
        }
    }
}

fn server_error(body: &ErrorResponseBody) -> ConnectError {
    let field = |kind| {
        let found = body.fields().find(|field| Ok(field.type_() == kind)).ok().flatten();
        found.map(|field| String::from_utf8_lossy(field.value_bytes()).into_owned())
    };
    ConnectError::from_server(&field(b'C').unwrap_or_default(), field(b'M').unwrap_or_default())
}

fn unknown_method() -> ConnectError {
    ConnectError::Fatal("it asks for a login other than by SCRAM, MD5 or a plain password".into())
}

fn protocol_error() -> ConnectError {
    ConnectError::Fatal("it does not follow Postgres's protocol".into())
}
