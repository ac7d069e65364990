//! A TCP proxy that cuts and stalls connections, at any time or at the worst one.

use std::io;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{oneshot, watch};
use tokio::task::JoinHandle;

use crate::Result;

/// Ends a query in Postgres's protocol.
const SYNC: &[u8] = b"S\0\0\0\x04";
/// Is sent, as a statement is prepared, only on the connection that appends.
const APPEND: &[u8] = b"commit_batch";
/// The prefix of the request ids of a party's first player. A gateway's probe has no request id.
const REQUEST_ID: &[u8] = b"player";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disruption {
    Cut,
    Stall,
}

/// A step of an append to Postgres.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AppendStep {
    /// Postgres has all of the call but its Sync.
    BeforeSync,
    /// Postgres has committed, and history has not received the reply.
    BeforeReply,
}

struct Trap {
    step: AppendStep,
    disruption: Disruption,
    triggered: oneshot::Sender<()>,
}

/// What a connection to Postgres has been seen to do.
#[derive(Default)]
struct Session {
    appends: AtomicBool,
    /// Its last call held a player's request.
    has_request: AtomicBool,
}

#[derive(Default)]
struct Controls {
    /// A connection goes to the first that accepts it.
    backends: Mutex<Vec<SocketAddr>>,
    trap: Mutex<Option<Trap>>,
    cuts: watch::Sender<()>,
    stalled: watch::Sender<bool>,
    /// Ends the stall of a connection that a trap has caught.
    healed: watch::Sender<()>,
}

pub struct Proxy {
    pub address: SocketAddr,
    controls: Arc<Controls>,
    accepting: JoinHandle<()>,
}

impl Proxy {
    pub async fn start(backends: Vec<SocketAddr>) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let address = listener.local_addr()?;
        let controls = Arc::new(Controls { backends: Mutex::new(backends), ..Controls::default() });
        let shared = controls.clone();
        let accepting = tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let controls = shared.clone();
                tokio::spawn(async move { controls.relay(client).await });
            }
        });
        Ok(Self { address, controls, accepting })
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn set_backends(&self, backends: Vec<SocketAddr>) {
        *self.controls.backends.lock().unwrap() = backends;
    }

    /// Cuts every connection now, or stalls every one, new ones too, until healed.
    pub fn disrupt(&self, disruption: Disruption) {
        match disruption {
            Disruption::Cut => self.controls.cuts.send_replace(()),
            Disruption::Stall => drop(self.controls.stalled.send_replace(true)),
        }
    }

    /// Disrupts the next append of a player's request at a step, and resolves once it has.
    pub fn set_trap(&self, step: AppendStep, disruption: Disruption) -> oneshot::Receiver<()> {
        let (triggered, receiver) = oneshot::channel();
        *self.controls.trap.lock().unwrap() = Some(Trap { step, disruption, triggered });
        receiver
    }

    pub fn heal(&self) {
        self.controls.stalled.send_replace(false);
        self.controls.healed.send_replace(());
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.accepting.abort();
        self.disrupt(Disruption::Cut);
    }
}

impl Session {
    /// Takes in what history sent: Parse or Bind.
    fn note(&self, bytes: &[u8]) {
        let holds = |part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
        match bytes[0] {
            b'P' if holds(APPEND) => self.appends.store(true, Ordering::Relaxed),
            b'B' if self.appends.load(Ordering::Relaxed) => {
                self.has_request.store(holds(REQUEST_ID), Ordering::Relaxed);
            }
            _ => {}
        }
    }
}

impl Controls {
    async fn relay(&self, mut client: TcpStream) -> io::Result<()> {
        let mut cuts = self.cuts.subscribe();
        let backends = self.backends.lock().unwrap().clone();
        let mut server = TcpStream::connect(&backends[..]).await?;
        client.set_nodelay(true)?;
        server.set_nodelay(true)?;
        let ((from_client, to_client), (from_server, to_server)) = (client.split(), server.split());
        let session = Session::default();
        tokio::select! {
            ended = self.pump(from_client, to_server, AppendStep::BeforeSync, &session) => ended,
            ended = self.pump(from_server, to_client, AppendStep::BeforeReply, &session) => ended,
            _ = cuts.changed() => Ok(()),
        }
    }

    /// Copies one direction, which is where `step` occurs.
    async fn pump(
        &self,
        mut from: ReadHalf<'_>,
        mut to: WriteHalf<'_>,
        step: AppendStep,
        session: &Session,
    ) -> io::Result<()> {
        let mut buffer = vec![0; 64 << 10];
        let mut stalled = self.stalled.subscribe();
        loop {
            let length = from.read(&mut buffer).await?;
            let mut bytes = &buffer[..length];
            drop(stalled.wait_for(|stalled| !stalled).await);
            if bytes.is_empty() {
                return Ok(());
            }
            // A call begins with Bind, and its reply with BindComplete.
            let is_step = match step {
                AppendStep::BeforeSync => bytes[0] == b'B' && bytes.ends_with(SYNC),
                AppendStep::BeforeReply => bytes[0] == b'2',
            };
            if step == AppendStep::BeforeSync {
                session.note(bytes);
            }
            let is_due = is_step && session.has_request.load(Ordering::Relaxed);
            let trap = self.trap.lock().unwrap().take_if(|trap| is_due && trap.step == step);
            if let Some(trap) = trap {
                let (passed, held) = bytes.split_at(if step == AppendStep::BeforeSync {
                    length - SYNC.len()
                } else {
                    0
                });
                to.write_all(passed).await?;
                let mut healed = self.healed.subscribe();
                if trap.triggered.send(()).is_err()
                    || trap.disruption == Disruption::Cut
                    || healed.changed().await.is_err()
                {
                    return Ok(());
                }
                bytes = held;
            }
            to.write_all(bytes).await?;
        }
    }
}
