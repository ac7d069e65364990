//! The folder of `teban up`: its cluster, its secrets and, while it runs, its address.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use teban_runtime::Secret;
use tempfile::NamedTempFile;

use crate::failure::{Failure, Result};

const LOCK: &str = "lock";
const URL: &str = "url";
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// A process that has just been killed holds its lock a moment longer.
const LOCK_TIMEOUT: Duration = Duration::from_secs(1);
const START_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct DataDirArgs {
    /// The data folder of `teban up` [default: teban in $XDG_DATA_HOME or ~/.local/share]
    #[arg(long, env = "TEBAN_DATA_DIR", value_name = "DIR", display_order = 90)]
    data_dir: Option<PathBuf>,
}

impl DataDirArgs {
    pub fn given(&self) -> Option<&Path> {
        self.data_dir.as_deref()
    }

    pub fn locate(&self) -> Result<DataDir> {
        let data_home = std::env::var_os("XDG_DATA_HOME").map(PathBuf::from);
        let data_home = data_home.filter(|path| path.is_absolute());
        let data_home = data_home.or_else(|| Some(std::env::home_dir()?.join(".local/share")));
        let path = self.data_dir.clone().or_else(|| Some(data_home?.join("teban")));
        path.map(DataDir).ok_or_else(|| {
            Failure::new("NO_DATA_DIR", "there is no home folder; name a folder with --data-dir")
        })
    }
}

pub struct DataDir(PathBuf);

impl DataDir {
    pub fn new(path: &Path) -> Self {
        Self(path.to_owned())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn postgres(&self) -> PathBuf {
        self.0.join("postgres")
    }

    /// The variable comes first, so that an operator can make tokens for a deployment.
    pub fn jwt_secret(&self) -> Result<Secret> {
        match std::env::var("TEBAN_JWT_SECRET").ok().filter(|text| !text.is_empty()) {
            Some(text) => Secret::new(&text).map_err(|problem| {
                Failure::new("INVALID_SECRET", format!("TEBAN_JWT_SECRET: {problem}"))
            }),
            None => self.secret("jwt-secret"),
        }
    }

    pub fn service_secret(&self) -> Result<Secret> {
        self.secret("service-secret")
    }

    pub fn guest_token(&self, url: &str) -> Result<Option<String>> {
        self.read(&guest_file(url))
    }

    pub fn keep_guest_token(&self, url: &str, token: &str) -> Result {
        self.create()?;
        self.write(&guest_file(url), token)
    }

    /// Takes the folder for this process, until the claim is dropped or the process dies.
    pub async fn claim(&self) -> Result<Claim<'_>> {
        self.create()?;
        let path = self.0.join(LOCK);
        let lock = File::options().create(true).append(true).open(&path);
        let lock = lock.map_err(Failure::cannot("open", &path))?;
        let began = Instant::now();
        while !is_granted(lock.try_lock(), &path)? {
            if began.elapsed() > LOCK_TIMEOUT {
                let folder = self.0.display();
                let message = format!(
                    "another `teban up` uses {folder}; stop it, or give another --data-dir"
                );
                return Err(Failure::new("ALREADY_RUNNING", message));
            }
            tokio::time::sleep(POLL_INTERVAL).await;
        }
        let claim = Claim { dir: self, _lock: lock };
        claim.remove_url();
        Ok(claim)
    }

    /// The address of the `teban up` that runs here. One that is still starting is waited for.
    pub async fn running_url(&self) -> Result<Option<String>> {
        let began = Instant::now();
        // A killed process leaves its address behind, and another program may have it by now.
        while self.is_claimed()? && began.elapsed() < START_TIMEOUT {
            if let Some(url) = self.read(URL)? {
                return Ok(Some(url.trim().to_owned()));
            }
            tokio::time::sleep(POLL_INTERVAL).await;
        }
        Ok(None)
    }

    fn is_claimed(&self) -> Result<bool> {
        let path = self.0.join(LOCK);
        match File::open(&path) {
            Ok(lock) => Ok(!is_granted(lock.try_lock_shared(), &path)?),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
            Err(error) => Err(Failure::cannot("open", &path)(error)),
        }
    }

    /// Reads a secret, which is created on first use. Processes that race all get the winner's.
    fn secret(&self, name: &str) -> Result<Secret> {
        let path = self.0.join(name);
        if !path.exists() {
            self.create()?;
            let random = || uuid::Uuid::new_v4().simple();
            let draft = self.draft(&format!("{}{}", random(), random()));
            match draft.and_then(|draft| Ok(draft.persist_noclobber(&path)?)) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                other => drop(other.map_err(Failure::cannot("write", &path))?),
            }
        }
        Secret::new(&self.read(name)?.unwrap_or_default()).map_err(|problem| {
            let message = format!("{problem}; delete the file to get a new one");
            Failure::new("INVALID_SECRET", message).at(path.display())
        })
    }

    fn read(&self, name: &str) -> Result<Option<String>> {
        let path = self.0.join(name);
        match fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            other => other.map(Some).map_err(Failure::cannot("read", &path)),
        }
    }

    fn write(&self, name: &str, line: &str) -> Result {
        let path = self.0.join(name);
        let written = self.draft(line).and_then(|draft| Ok(draft.persist(&path)?));
        written.map(drop).map_err(Failure::cannot("write", &path))
    }

    /// Writes a complete temporary file of mode 600, ready to be renamed.
    fn draft(&self, line: &str) -> io::Result<NamedTempFile> {
        let mut file = NamedTempFile::new_in(&self.0)?;
        writeln!(file, "{line}")?;
        file.as_file().sync_all()?;
        Ok(file)
    }

    fn create(&self) -> Result {
        let created = DirBuilder::new().recursive(true).mode(0o700).create(&self.0);
        created.map_err(Failure::cannot("create the folder", &self.0))
    }
}

pub struct Claim<'a> {
    dir: &'a DataDir,
    _lock: File,
}

impl Claim<'_> {
    /// Tells other commands where the gateway is.
    pub fn publish_url(&self, url: &str) -> Result {
        self.dir.write(URL, url)
    }

    fn remove_url(&self) {
        // The file may not exist, and a leftover one is ignored once the lock is free.
        let _ = fs::remove_file(self.dir.0.join(URL));
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.remove_url();
    }
}

/// Each server has its own file, so a token goes only to the server that issued it.
fn guest_file(url: &str) -> String {
    let escape = |byte: u8| match byte {
        b'.' | b'-' | b'0'..=b'9' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    let address = url.trim_start_matches("http://").trim_end_matches('/');
    format!("guest-{}", address.bytes().map(escape).collect::<String>())
}

fn is_granted(attempt: std::result::Result<(), TryLockError>, path: &Path) -> Result<bool> {
    match attempt {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(cause)) => Err(Failure::cannot("lock", path)(cause)),
    }
}
