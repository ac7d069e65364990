//! The files of a cluster, and the lock that gives them to one process at a time.

use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::error::{Error, cannot};
use crate::wait;

/// A process that has just been killed holds its locks a moment longer.
const LOCK_TIMEOUT: Duration = Duration::from_secs(1);

pub(crate) struct Directory {
    path: PathBuf,
    _lock: File,
}

impl Directory {
    pub(crate) fn lock(path: &Path) -> Result<Self, Error> {
        let path = std::path::absolute(path).map_err(cannot("find", path))?;
        DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(&path)
            .map_err(cannot("create the folder", &path))?;
        let lock_path = path.join("lock");
        let lock =
            private_file().append(true).open(&lock_path).map_err(cannot("open", &lock_path))?;
        if !wait::until(LOCK_TIMEOUT, || try_lock(&lock, &lock_path))? {
            return Err(Error::InUse(path));
        }
        Ok(Self { path, _lock: lock })
    }

    pub(crate) fn data(&self) -> PathBuf {
        self.path.join("data")
    }

    pub(crate) fn scratch(&self) -> PathBuf {
        self.path.join("initdb.tmp")
    }

    pub(crate) fn log(&self) -> PathBuf {
        self.path.join("postgres.log")
    }

    /// The major version that wrote the data, if there is any data yet.
    pub(crate) fn version(&self) -> Result<Option<u32>, Error> {
        if !self.data().exists() {
            return Ok(None);
        }
        let path = self.data().join("PG_VERSION");
        let text = fs::read_to_string(&path).map_err(cannot("read", &path))?;
        let major = text.trim().split('.').next().and_then(|major| major.parse().ok());
        major
            .map(Some)
            .ok_or_else(|| Error::Failed(format!("{} holds no version number", path.display())))
    }

    pub(crate) fn password(&self) -> Result<String, Error> {
        let path = self.path.join("password");
        Ok(fs::read_to_string(&path).map_err(cannot("read", &path))?.trim().to_owned())
    }

    pub(crate) fn save_password(&self, password: &str) -> Result<(), Error> {
        write_private(&self.path.join("password"), password)
    }

    pub(crate) fn last_port(&self) -> Option<u16> {
        fs::read_to_string(self.path.join("port"))
            .ok()?
            .trim()
            .parse()
            .ok()
            .filter(|&port| port != 0)
    }

    pub(crate) fn save_port(&self, port: u16) -> Result<(), Error> {
        write_private(&self.path.join("port"), &port.to_string())
    }

    /// Makes new and renamed entries survive a power cut.
    pub(crate) fn sync(&self) -> Result<(), Error> {
        File::open(&self.path)
            .and_then(|folder| folder.sync_all())
            .map_err(cannot("sync", &self.path))
    }
}

pub(crate) fn try_lock(file: &File, path: &Path) -> Result<bool, Error> {
    match file.try_lock() {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Ok(false),
        Err(TryLockError::Error(cause)) => Err(cannot("lock", path)(cause)),
    }
}

pub(crate) fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.create(true).write(true).mode(0o600);
    options
}

pub(crate) fn write_private(path: &Path, line: &str) -> Result<(), Error> {
    let write = || -> io::Result<()> {
        let mut file = private_file().truncate(true).open(path)?;
        writeln!(file, "{line}")?;
        file.sync_all()
    };
    write().map_err(cannot("write", path))
}
