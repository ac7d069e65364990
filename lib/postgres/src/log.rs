//! The file that Postgres writes its messages to.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom};
use std::path::PathBuf;

use crate::directory::private_file;
use crate::error::{Error, cannot};

const ROTATE_AT_BYTES: u64 = 8 << 20;
const QUOTED_LINES: usize = 8;

pub(crate) struct Log {
    path: PathBuf,
    file: File,
    start: u64,
}

impl Log {
    pub(crate) fn open(path: PathBuf) -> Result<Self, Error> {
        if fs::metadata(&path).is_ok_and(|log| log.len() > ROTATE_AT_BYTES) {
            fs::rename(&path, path.with_extension("log.old")).map_err(cannot("rename", &path))?;
        }
        let mut file =
            private_file().read(true).append(true).open(&path).map_err(cannot("open", &path))?;
        let start = file.seek(SeekFrom::End(0)).map_err(cannot("read", &path))?;
        Ok(Self { path, file, start })
    }

    pub(crate) fn writer(&self) -> Result<File, Error> {
        self.file.try_clone().map_err(cannot("open", &self.path))
    }

    /// The last lines written since this was opened.
    pub(crate) fn tail(&self) -> String {
        let mut bytes = Vec::new();
        let mut file = &self.file;
        if let Err(error) =
            file.seek(SeekFrom::Start(self.start)).and_then(|_| io::copy(&mut file, &mut bytes))
        {
            return format!("(unreadable: {error})");
        }
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<_> = text.lines().filter(|line| !line.is_empty()).collect();
        lines[lines.len().saturating_sub(QUOTED_LINES)..].join("\n")
    }

    pub(crate) fn failure(&self, what: &str) -> Error {
        Error::Failed(format!("{what}; {} ends:\n{}", self.path.display(), self.tail()))
    }
}
