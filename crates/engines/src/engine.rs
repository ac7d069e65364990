use std::time::Duration;

use crate::process::Process;
use crate::{Fault, Program, Reply, Turn, Verdict, gtp, usi};

/// How long an engine may take to stop a search. Its clock may be running.
const STOP_TIMEOUT: Duration = Duration::from_secs(1);

/// The protocol that an engine speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// For shogi.
    Usi,
    /// For Blokus.
    Gtp,
}

impl Protocol {
    /// The protocol of a game's engines, by the game's id.
    pub fn of(game: &str) -> Option<Self> {
        match game {
            "shogi" => Some(Self::Usi),
            "blokus" => Some(Self::Gtp),
            _ => None,
        }
    }
}

/// A running engine. Drop it after a [`Fault`].
pub struct Engine {
    process: Process,
    protocol: Protocol,
    board: gtp::Board,
    name: String,
    timeout: Duration,
    is_thinking: bool,
}

impl Engine {
    /// Starts the engine and sets its options. On Linux it is killed when the calling thread ends.
    pub async fn start(program: &Program, protocol: Protocol) -> Result<Self, Fault> {
        let Program { argv, options, timeout } = program;
        if options.iter().any(|(name, value)| format!("{name}{value}").contains(char::is_control)) {
            return Err(Fault::Unusable("an option has a control character".into()));
        }
        let mut process = Process::start(argv)?;
        let name = match protocol {
            Protocol::Usi => within(*timeout, usi::handshake(&mut process, options)).await,
            Protocol::Gtp => within(*timeout, gtp::handshake(&mut process, options)).await,
        }?;
        let board = gtp::Board::default();
        Ok(Self { process, protocol, board, name, timeout: *timeout, is_thinking: false })
    }

    /// The name that the engine reported, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Prepares the engine for a game of this variant.
    pub async fn begin(&mut self, variant: &str) -> Result<(), Fault> {
        self.stop_search().await?;
        let Self { process, timeout, .. } = self;
        match self.protocol {
            Protocol::Usi => within(*timeout, usi::begin(process)).await?,
            Protocol::Gtp => {
                self.board = within(*timeout, gtp::Board::begin(process, variant)).await?;
            }
        }
        Ok(())
    }

    /// Asks for a move. The turn need not follow from the previous one. The future may be
    /// cancelled.
    pub async fn think(&mut self, turn: &Turn) -> Result<Reply, Fault> {
        self.stop_search().await?;
        self.is_thinking = true;
        let reply = match self.protocol {
            Protocol::Usi => {
                within(turn.limit, usi::think(&mut self.process, &self.name, turn)).await
            }
            Protocol::Gtp => within(turn.limit, self.board.think(&mut self.process, turn)).await,
        }?;
        self.is_thinking = false;
        Ok(reply)
    }

    /// Stops the search of a cancelled [`Engine::think`], if any. GTP cannot do that, so it fails.
    pub async fn stop_search(&mut self) -> Result<(), Fault> {
        match (self.is_thinking, self.protocol) {
            (false, _) => {}
            (true, Protocol::Usi) => within(STOP_TIMEOUT, usi::stop(&mut self.process)).await?,
            (true, Protocol::Gtp) => return Err(Fault::Protocol("it is still thinking".into())),
        }
        self.is_thinking = false;
        Ok(())
    }

    /// Tells the engine how the game ended.
    pub async fn end(&mut self, verdict: Verdict) -> Result<(), Fault> {
        self.stop_search().await?;
        match self.protocol {
            Protocol::Usi => within(self.timeout, usi::end(&mut self.process, verdict)).await,
            Protocol::Gtp => Ok(()),
        }
    }

    /// Asks the engine to quit, and kills it after a short wait.
    pub async fn quit(self) {
        self.process.quit().await;
    }
}

async fn within<T>(
    limit: Duration,
    exchange: impl Future<Output = Result<T, Fault>>,
) -> Result<T, Fault> {
    tokio::time::timeout(limit, exchange).await.unwrap_or(Err(Fault::Hung(limit)))
}
