use std::io;

use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

use crate::TestDatabase;

/// What a [`TestProxy`] does with connections.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProxyMode {
    /// New connections work.
    Open,
    /// All connections are closed.
    Cut,
    /// Connections stay open and carry nothing, ever again.
    Stalled,
}

/// A loopback proxy in front of a test's database that breaks on request.
pub struct TestProxy {
    /// The address of the database through the proxy, password included.
    pub url: String,
    mode: watch::Sender<ProxyMode>,
}

impl TestProxy {
    /// Starts an open proxy, which runs for as long as the runtime does.
    pub async fn before(database: &TestDatabase) -> io::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let (port, own_port) = (database.port, listener.local_addr()?.port());
        let (mode, modes) = watch::channel(ProxyMode::Open);
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay(client, port, modes.clone()));
            }
        });
        let url = database.url().replace(&format!(":{port}/"), &format!(":{own_port}/"));
        Ok(Self { url, mode })
    }

    /// Applies a mode to the present connections and to later ones.
    pub fn set(&self, mode: ProxyMode) {
        self.mode.send_replace(mode);
    }
}

async fn relay(
    mut client: TcpStream,
    port: u16,
    mut modes: watch::Receiver<ProxyMode>,
) -> io::Result<()> {
    let mut server = TcpStream::connect(("127.0.0.1", port)).await?;
    let stalled = tokio::select! {
        biased;
        mode = modes.wait_for(|&mode| mode != ProxyMode::Open) => {
            mode.is_ok_and(|mode| *mode == ProxyMode::Stalled)
        }
        _ = tokio::io::copy_bidirectional(&mut client, &mut server) => false,
    };
    if stalled {
        std::future::pending::<()>().await;
    }
    Ok(())
}
