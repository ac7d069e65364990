//! A loopback proxy in front of Postgres that breaks on request.

use sqlx::postgres::PgConnectOptions;
use tokio::io::copy_bidirectional;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// New connections work.
    Open,
    /// All connections are closed.
    Cut,
    /// Connections stay open and carry nothing, ever again.
    Stalled,
}

pub struct Proxy {
    pub url: String,
    mode: watch::Sender<Mode>,
}

impl Proxy {
    pub async fn before(database_url: &str) -> Self {
        let port = database_url.parse::<PgConnectOptions>().unwrap().get_port();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let own_port = listener.local_addr().unwrap().port();
        let (mode, modes) = watch::channel(Mode::Open);
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay(client, port, modes.clone()));
            }
        });
        Self { url: database_url.replace(&format!(":{port}/"), &format!(":{own_port}/")), mode }
    }

    pub fn set(&self, mode: Mode) {
        self.mode.send_replace(mode);
    }
}

async fn relay(mut client: TcpStream, port: u16, mut modes: watch::Receiver<Mode>) {
    let mut server = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
    let stalled = tokio::select! {
        biased;
        mode = modes.wait_for(|&mode| mode != Mode::Open) => mode.is_ok_and(|mode| *mode == Mode::Stalled),
        _ = copy_bidirectional(&mut client, &mut server) => false,
    };
    if stalled {
        std::future::pending::<()>().await;
    }
}
