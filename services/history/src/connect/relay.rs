//! Relays a logged-in connection to sqlx, which can only connect to an address.

use std::io;
use std::net::Ipv4Addr;

use sqlx::postgres::{PgConnectOptions, PgSslMode};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, copy, split};
use tokio::net::{TcpListener, TcpStream};
use uuid::Uuid;

use super::Session;

/// Postgres's own limit.
const MAX_STARTUP_BYTES: u32 = 10_000;
const AUTHENTICATION_OK: &[u8] = b"R\0\0\0\x08\0\0\0\0";

/// Listens on loopback for one caller, which must give a random token as its user's name.
pub async fn open<S: Session>(
    server: impl AsyncRead + AsyncWrite + Send + 'static,
) -> sqlx::Result<S> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let token = Uuid::new_v4().to_string();
    let options = (PgConnectOptions::new_without_pgpass().host("localhost"))
        .hostaddr(Ipv4Addr::LOCALHOST)
        .port(listener.local_addr()?.port())
        .ssl_mode(PgSslMode::Disable)
        .username(&token);
    let relay = async {
        let client = accept_with_token(listener, &token).await?;
        tokio::spawn(forward(client, server));
        Ok(())
    };
    Ok(tokio::try_join!(S::open(options), relay)?.0)
}

async fn accept_with_token(listener: TcpListener, token: &str) -> io::Result<TcpStream> {
    let (mut client, _) = listener.accept().await?;
    client.set_nodelay(true)?;
    let length = client.read_u32().await?.min(MAX_STARTUP_BYTES);
    let mut startup = vec![0; length.saturating_sub(4) as usize];
    client.read_exact(&mut startup).await?;
    if !startup.split(|&byte| byte == 0).any(|word| word == token.as_bytes()) {
        return Err(io::Error::other("another program called history's port for this connection"));
    }
    client.write_all(AUTHENTICATION_OK).await?;
    Ok(client)
}

/// It ends when either side closes, so that a frozen server cannot keep the task alive.
async fn forward(client: TcpStream, server: impl AsyncRead + AsyncWrite) {
    let ((mut from_client, mut to_client), (mut from_server, mut to_server)) =
        (client.into_split(), split(server));
    tokio::select! {
        _ = async { copy(&mut from_client, &mut to_server).await.and(to_server.shutdown().await) } => {}
        _ = copy(&mut from_server, &mut to_client) => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_caller_without_the_token_gets_nothing() {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
        let mut client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        client.write_all(b"\0\0\0\x14\0\x03\0\0user\0guess\0\0").await.unwrap();
        assert!(accept_with_token(listener, "token").await.is_err());
        assert_eq!(client.read(&mut [0; 9]).await.unwrap(), 0);
    }
}
