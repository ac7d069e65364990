//! Starts and stops the server of a locked directory. Everything here blocks.

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::Signal;

use crate::directory::Directory;
use crate::error::{Error, cannot};
use crate::log::Log;
use crate::process::Watched;
use crate::{account, binaries, initdb, orphans, wait};

pub(crate) const FAST: Signal = Signal::INT;
pub(crate) const IMMEDIATE: Signal = Signal::QUIT;

const SETTINGS: [&str; 4] =
    ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=on", "max_connections=400"];
/// Below the ports that systems give to outgoing connections, which could take ours during a restart.
const PORTS: std::ops::Range<u16> = 20_000..32_000;
const PORT_ATTEMPTS: usize = 20;
/// Long enough to replay a large write-ahead log.
const START_TIMEOUT: Duration = Duration::from_secs(300);

pub(crate) struct Server {
    process: Option<Watched>,
    directory: Directory,
    pub(crate) bin_dir: PathBuf,
    pub(crate) password: String,
    pub(crate) port: u16,
}

impl Server {
    pub(crate) fn start(path: &Path) -> Result<Self, Error> {
        let directory = Directory::lock(path)?;
        let version = directory.version()?;
        let bin_dir = binaries::find(version)?;
        if version.is_none() {
            initdb::create(&directory, &bin_dir)?;
        }
        // A restored copy may have lost the owner and the mode that Postgres insists on.
        let data = directory.data();
        account::ensure_owner(&data)?;
        fs::set_permissions(&data, Permissions::from_mode(0o700))
            .map_err(cannot("protect", &data))?;

        let port = directory.last_port().unwrap_or_else(random_port);
        let mut server =
            Self { process: None, password: directory.password()?, directory, bin_dir, port };
        for _ in 0..PORT_ATTEMPTS {
            if server.listen()? {
                server.directory.save_port(server.port)?;
                return Ok(server);
            }
            server.port = random_port();
        }
        Err(Log::open(server.directory.log())?
            .failure("Postgres could listen on no port of 127.0.0.1"))
    }

    pub(crate) fn restart(&mut self) -> Result<(), Error> {
        self.stop(FAST)?;
        if self.listen()? {
            Ok(())
        } else {
            Err(Error::Failed(format!(
                "Postgres cannot restart: another program has taken port {}",
                self.port
            )))
        }
    }

    pub(crate) fn stop(&mut self, mode: Signal) -> Result<(), Error> {
        self.process.take().map_or(Ok(()), |process| process.stop(mode))
    }

    /// How the server ended, if it did so without being stopped here.
    pub(crate) fn exit_status(&mut self) -> Result<Option<ExitStatus>, Error> {
        self.process.as_mut().map_or(Ok(None), Watched::exit_status)
    }

    pub(crate) fn process_id(&self) -> Option<u32> {
        self.process.as_ref().map(Watched::id)
    }

    pub(crate) fn log_path(&self) -> PathBuf {
        self.directory.log()
    }

    pub(crate) fn url(&self, database: &str) -> String {
        format!("postgres://teban:{}@127.0.0.1:{}/{database}", self.password, self.port)
    }

    /// Returns false if the port is taken. Only Postgres's own attempt to bind tells that without a race.
    fn listen(&mut self) -> Result<bool, Error> {
        let data = self.directory.data();
        let folder = orphans::reclaim(&data)?;
        let log = Log::open(self.directory.log())?;
        let port = format!("port={}", self.port);
        let settings: Vec<OsString> = SETTINGS
            .into_iter()
            .chain([&*port])
            .flat_map(|setting| ["-c".into(), setting.into()])
            .collect();
        let script = r#"exec "$BIN/postgres" -D "$FOLDER" "$@""#;
        let mut process = Watched::spawn(script, &settings, &self.bin_dir, folder, &log)?;

        wait::until(START_TIMEOUT, || {
            Ok(is_ready(&data, &process) || process.exit_status()?.is_some())
        })?;
        if is_ready(&data, &process) {
            self.process = Some(process);
            return Ok(true);
        }
        drop(process);
        if log.tail().contains("could not bind") {
            Ok(false)
        } else {
            Err(log.failure("Postgres did not start"))
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.stop(FAST);
    }
}

/// The pid file's first line is the server's id, and its eighth the server's state.
fn is_ready(data: &Path, process: &Watched) -> bool {
    let text = fs::read_to_string(data.join(orphans::PID_FILE)).unwrap_or_default();
    let mut lines = text.lines().map(str::trim);
    lines.next() == Some(&process.id().to_string()) && lines.nth(6) == Some("ready")
}

fn random_port() -> u16 {
    fastrand::u16(PORTS)
}
