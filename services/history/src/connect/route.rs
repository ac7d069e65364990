//! Connecting to one address, with TLS or without, in the order that `sslmode` gives.

use std::io;
use std::net::SocketAddr;

use sqlx::postgres::{PgConnectOptions, PgSslMode};
use teban_conninfo::{ChannelBinding, Conninfo, Server, SslMode};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpStream, UnixStream, lookup_host};

use super::login::Login;
use super::{ConnectError, Session, relay, tls};

const APPLICATION_NAME: &str = "teban-history";

/// `None` stands for a Unix socket.
pub async fn addresses(server: &Server) -> io::Result<Vec<Option<SocketAddr>>> {
    Ok(match server.address {
        Some(address) => vec![Some((address, server.port).into())],
        None if server.is_socket() => vec![None],
        None => lookup_host((&*server.host, server.port)).await?.map(Some).collect(),
    })
}

pub struct Route<'a> {
    pub info: &'a Conninfo,
    pub server: &'a Server,
    pub address: Option<SocketAddr>,
}

impl Route<'_> {
    pub async fn open<S: Session>(&self) -> Result<S, ConnectError> {
        let Some(address) = self.address else { return self.in_plaintext().await };
        let no_tls = || ConnectError::Fatal("it does not offer TLS, which sslmode requires".into());
        match self.info.tls.mode {
            SslMode::Disable => self.in_plaintext().await,
            SslMode::Allow => match self.in_plaintext().await {
                Err(ConnectError::Fatal(cause)) => (self.over_tls(address).await)
                    .map_err(|error| error.prefixed(&format!("{cause}; then, over TLS: ")))?
                    .ok_or(ConnectError::Fatal(cause)),
                outcome => outcome,
            },
            SslMode::Prefer => match self.over_tls(address).await.transpose() {
                None => self.in_plaintext().await,
                Some(Err(ConnectError::Fatal(cause))) => {
                    let failed = |error: ConnectError| {
                        error.prefixed(&format!("{cause}; then, without TLS: "))
                    };
                    let session = self.in_plaintext().await.map_err(failed)?;
                    tracing::warn!("connected to Postgres in plaintext, since TLS failed: {cause}");
                    Ok(session)
                }
                Some(outcome) => outcome,
            },
            _ => self.over_tls(address).await?.ok_or_else(no_tls),
        }
    }

    /// `None` if the server has no TLS.
    async fn over_tls<S: Session>(&self, address: SocketAddr) -> Result<Option<S>, ConnectError> {
        let secured = tls::secure(dial(address).await?, &self.info.tls, &self.server.host).await?;
        let Some((stream, binding)) = secured else { return Ok(None) };
        self.relayed(stream, binding).await.map(Some)
    }

    async fn in_plaintext<S: Session>(&self) -> Result<S, ConnectError> {
        if self.info.auth.channel_binding == ChannelBinding::Require {
            return Err(ConnectError::Fatal("channel_binding=require needs TLS".into()));
        }
        let options = self.options();
        // sqlx sends PGOPTIONS whatever it is told.
        let has_right_options = options.get_options() == self.info.options.as_deref();
        if has_right_options && self.info.auth.forbidden.is_empty() {
            return Ok(S::open(options).await?);
        }
        match self.address {
            Some(address) => self.relayed(dial(address).await?, None).await,
            None => {
                let path = format!("{}/.s.PGSQL.{}", self.socket_folder(), self.server.port);
                self.relayed(UnixStream::connect(path).await?, None).await
            }
        }
    }

    async fn relayed<S: Session>(
        &self,
        mut stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        binding: Option<Vec<u8>>,
    ) -> Result<S, ConnectError> {
        let (info, password) = (self.info, self.info.password(self.server));
        let application_name = self.application_name();
        Login { info, application_name, password, binding }.run(&mut stream).await?;
        Ok(relay::open(stream).await?)
    }

    /// For sqlx to connect by itself.
    fn options(&self) -> PgConnectOptions {
        let options = PgConnectOptions::new_without_pgpass();
        let options = match self.address {
            Some(address) => options.host("localhost").hostaddr(address.ip()),
            None => options.socket(self.socket_folder()),
        };
        (options.port(self.server.port).ssl_mode(PgSslMode::Disable))
            .username(&self.info.user)
            .password(&self.info.password(self.server).unwrap_or_default())
            .database(&self.info.database)
            .application_name(self.application_name())
            // PgBouncer refuses this start-up parameter, and no column holds a float.
            .extra_float_digits(None)
    }

    fn application_name(&self) -> &str {
        self.info.application_name.as_deref().unwrap_or(APPLICATION_NAME)
    }

    fn socket_folder(&self) -> String {
        let host = &self.server.host;
        host.strip_prefix('@').map_or_else(|| host.clone(), |name| format!("\0{name}"))
    }
}

async fn dial(address: SocketAddr) -> io::Result<TcpStream> {
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    Ok(stream)
}
