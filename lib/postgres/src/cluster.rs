use std::fmt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::Error;
use crate::crash_loop::{CrashLoop, MAX_EARLY_EXITS, MIN_UPTIME};
use crate::server::{FAST, IMMEDIATE, Server};
use crate::wait::run_blocking;

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// What [`Cluster::supervise`] reports.
#[derive(Clone, Copy, Debug)]
pub enum Incident {
    /// The server has ended, and is about to be started again.
    Died(ExitStatus),
    /// It accepts connections again.
    Restarted,
}

/// A private Postgres cluster: fsync on, a random password, TCP on 127.0.0.1 only.
///
/// Dropping it stops the server, and blocks until it has stopped.
pub struct Cluster {
    server: Arc<Mutex<Server>>,
    url: String,
    bin_dir: PathBuf,
}

impl Cluster {
    /// Creates or reopens the cluster under `dir`, and waits until it accepts connections.
    ///
    /// It listens on the same port as last time if that is free. A directory that another live
    /// process uses is refused with [`Error::InUse`].
    pub async fn start(dir: &Path) -> Result<Self, Error> {
        let dir = dir.to_owned();
        let server = run_blocking(move || Server::start(&dir)).await?;
        Ok(Self {
            url: server.url("teban"),
            bin_dir: server.bin_dir.clone(),
            server: Arc::new(Mutex::new(server)),
        })
    }

    /// The address of the database `teban`, password included.
    pub fn url(&self) -> String {
        self.url.clone()
    }

    /// The folder of the Postgres programs in use.
    pub fn bin_dir(&self) -> &Path {
        &self.bin_dir
    }

    /// The server's process, unless it has been stopped.
    pub fn process_id(&self) -> Option<u32> {
        self.server.lock().unwrap_or_else(PoisonError::into_inner).process_id()
    }

    /// Closes all connections, shuts down cleanly, and waits for the end.
    pub async fn stop(self) -> Result<(), Error> {
        self.with_server(|server| server.stop(FAST)).await
    }

    /// Ends the server with no checkpoint, like `pg_ctl stop -m immediate`. The directory stays
    /// locked.
    pub async fn crash(&mut self) -> Result<(), Error> {
        self.with_server(|server| server.stop(IMMEDIATE)).await
    }

    /// Stops the server if it runs, and starts it again at the same address.
    pub async fn restart(&mut self) -> Result<(), Error> {
        self.with_server(Server::restart).await
    }

    /// Starts the server again, at the same address, whenever it dies.
    ///
    /// It returns only if a restart fails, or if the server keeps dying soon after it starts.
    pub async fn supervise(&mut self, report: impl Fn(Incident)) -> Error {
        let mut crashes = CrashLoop::default();
        loop {
            if let Err(error) = self.restart_after_exit(&mut crashes, &report).await {
                return error;
            }
        }
    }

    async fn restart_after_exit(
        &mut self,
        crashes: &mut CrashLoop,
        report: impl Fn(Incident),
    ) -> Result<(), Error> {
        let started = Instant::now();
        let status = self.wait_for_exit().await?;
        if crashes.is_reached_after(started.elapsed()) {
            return Err(Error::Failed(format!(
                "Postgres died {MAX_EARLY_EXITS} times in a row within {MIN_UPTIME:?} of its start \
                 ({status}); see {}",
                self.with_server(|server| Ok(server.log_path())).await?.display()
            )));
        }
        report(Incident::Died(status));
        self.restart().await?;
        report(Incident::Restarted);
        Ok(())
    }

    async fn wait_for_exit(&self) -> Result<ExitStatus, Error> {
        loop {
            if let Some(status) = self.with_server(Server::exit_status).await? {
                return Ok(status);
            }
            tokio::time::sleep(POLL_INTERVAL).await;
        }
    }

    async fn with_server<T: Send + 'static>(
        &self,
        work: fn(&mut Server) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let server = Arc::clone(&self.server);
        run_blocking(move || work(&mut server.lock().unwrap_or_else(PoisonError::into_inner))).await
    }
}

// The URL is left out, since it holds the password.
impl fmt::Debug for Cluster {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Cluster").field("bin_dir", &self.bin_dir).finish_non_exhaustive()
    }
}
