//! One of the four programs, as a child process on loopback.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::LazyLock;
use std::time::Duration;

use teban_gateway::{PLAYER_LIMITS, Scope};
use teban_runtime::Secret;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};
use uuid::Uuid;

use crate::Result;

/// Runs the program beside a watchdog, which kills it when the parent closes its standard input.
const WATCHDOG_SCRIPT: &str = r#"exec 3<&0; (read -r _ <&3; kill -KILL 0) 2>/dev/null & exec "$0""#;

static SERVICE_SECRET: LazyLock<String> = LazyLock::new(|| Uuid::new_v4().to_string());
static JWT_SECRET: LazyLock<String> = LazyLock::new(|| Uuid::new_v4().to_string());

/// A program's `TEBAN_*` variables.
pub type Settings = Vec<(&'static str, String)>;

/// Which of the four programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Service {
    Rules,
    Simulation,
    History,
    Gateway,
}

impl Service {
    /// Each comes after those that it calls.
    pub const ALL: [Self; 4] = [Self::Rules, Self::Simulation, Self::History, Self::Gateway];

    /// The name of its file.
    pub fn program(self) -> &'static str {
        ["teban-rules", "teban-simulation", "teban-history", "teban-gateway"][self as usize]
    }
}

/// A running program. It is killed when this is dropped, or when this process dies.
pub struct Program {
    path: PathBuf,
    settings: Settings,
    child: Child,
    /// Where it serves.
    pub address: SocketAddr,
}

impl Program {
    /// Starts it on a free port, with none of the caller's variables, and waits until it serves.
    pub async fn start(path: &Path, settings: Settings) -> Result<Self> {
        let mut child = (Command::new("/bin/sh").args(["-c", WATCHDOG_SCRIPT]).arg(path))
            .env_clear()
            .envs([("TEBAN_LISTEN", "127.0.0.1:0"), ("TEBAN_LOG_FORMAT", "text")])
            .env("TEBAN_SERVICE_SECRET", &*SERVICE_SECRET)
            .envs(settings.clone())
            .process_group(0)
            .kill_on_drop(true)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()?;
        let mut log = BufReader::new(child.stderr.take().ok_or("no standard error")?).lines();
        let (name, mut last_line) = (path.file_name().unwrap_or_default().display(), String::new());
        let address = loop {
            let failed = || format!("{name} did not start: {last_line}");
            let line = log.next_line().await?.ok_or_else(failed)?;
            match line.split_once("serving address=") {
                Some((_, address)) => break address.parse()?,
                None => last_line = line,
            }
        };
        // A full pipe would freeze the program.
        tokio::spawn(async move { while let Ok(Some(_)) = log.next_line().await {} });
        Ok(Self { path: path.to_owned(), settings, child, address })
    }

    /// Its address as a URL.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// Its process id.
    pub fn id(&self) -> Result<u32> {
        Ok(self.child.id().ok_or("the program has ended")?)
    }

    /// Sends SIGKILL, and waits for its end.
    pub async fn kill(&mut self) -> Result {
        Ok(self.child.kill().await?)
    }

    /// Starts a killed program again, on another port.
    pub async fn start_again(&mut self) -> Result {
        *self = Self::start(&self.path, self.settings.clone()).await?;
        Ok(())
    }

    /// Fails if it has ended.
    pub fn require_running(&mut self) -> Result {
        let ended = |status| format!("{} ended by itself: {status}", self.path.display());
        self.child.try_wait()?.map_or(Ok(()), |status| Err(ended(status).into()))
    }

    /// See [`peak_megabytes`].
    pub fn peak_megabytes(&self) -> Option<f64> {
        peak_megabytes(&self.child)
    }
}

/// The settings of a gateway with no limits on a player, given the URL of each other service.
pub fn gateway_settings(url_of: impl Fn(Service) -> String) -> Settings {
    let mut settings = vec![
        ("TEBAN_JWT_SECRET", JWT_SECRET.clone()),
        ("TEBAN_RULES_URL", url_of(Service::Rules)),
        ("TEBAN_HISTORY_URL", url_of(Service::History)),
        ("TEBAN_SIMULATION_URL", url_of(Service::Simulation)),
    ];
    settings.extend(PLAYER_LIMITS.map(|(_, variable)| (variable, "0".to_owned())));
    settings
}

/// A token for the gateways that this process starts.
pub fn token(player: &str, scopes: &[Scope]) -> Result<String> {
    let lifetime = Duration::from_secs(30 * 24 * 3600);
    Ok(teban_gateway::issue_token(&Secret::new(&JWT_SECRET)?, player, scopes, lifetime)?)
}

/// The most memory that a running child has held, as Linux reports it.
pub fn peak_megabytes(child: &Child) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()?)).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(kilobytes.trim_end_matches("kB").trim().parse::<f64>().ok()? * 1024.0 / 1e6)
}
