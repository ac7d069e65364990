//! A job's cursor and its results so far. They are saved together, so they always agree.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Error, Job};

/// Every later release must read it; crates/cli/tests/commands/checkpoints holds samples.
const FORMAT: u32 = 1;

/// Saving more often would spend a fast job's time on fsync.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
struct Saved<T> {
    format: u32,
    /// The job and its filters. A cursor is valid only for the same ones.
    job: String,
    cursor: String,
    state: T,
}

pub struct Checkpoint<T> {
    pub cursor: String,
    pub state: T,
    job: String,
    /// The path of the checkpoint, and the lock that stops a second run from using it.
    file: Option<(PathBuf, File)>,
    saved: Option<Instant>,
}

impl<T: Default + Serialize + DeserializeOwned> Checkpoint<T> {
    /// Resumes from a file, or begins afresh if there is none. With no path, nothing is saved.
    pub fn open(path: Option<&Path>, name: &str, job: &Job) -> Result<Self, Error> {
        let game = if job.game.is_empty() { "every game" } else { &job.game };
        let job = format!("{name} of {game}, partition {}", job.partition);
        let mut checkpoint =
            Self { cursor: String::new(), state: T::default(), job, file: None, saved: None };
        let Some(path) = path else { return Ok(checkpoint) };
        checkpoint.file = Some((path.to_owned(), lock(path)?));
        match fs::read(path) {
            Ok(bytes) => checkpoint.restore(&bytes).map_err(|problem| invalid(path, problem))?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(Error::in_file(path)(error)),
        }
        Ok(checkpoint)
    }

    /// Moves the cursor past what the state now holds, and saves if it is time to.
    pub fn advance(&mut self, cursor: String) -> Result<(), Error> {
        self.cursor = cursor;
        if self.saved.is_none_or(|saved| saved.elapsed() >= SAVE_INTERVAL) {
            self.save()
        } else {
            Ok(())
        }
    }

    pub fn save(&mut self) -> Result<(), Error> {
        let Some((path, _)) = &self.file else { return Ok(()) };
        let saved = Saved {
            format: FORMAT,
            job: self.job.clone(),
            cursor: self.cursor.clone(),
            state: &self.state,
        };
        let draft = path.with_added_extension("new");
        let write = || {
            let mut file = File::create(&draft)?;
            file.write_all(&serde_json::to_vec(&saved)?)?;
            publish(&file, &draft, path)
        };
        write().map_err(Error::in_file(path))?;
        self.saved = Some(Instant::now());
        Ok(())
    }

    /// Gives the state and deletes the file, so that the next run begins afresh.
    pub fn discard(self) -> Result<T, Error> {
        if let Some((path, _)) = &self.file
            && path.exists()
        {
            fs::remove_file(path).map_err(Error::in_file(path))?;
        }
        Ok(self.state)
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), String> {
        let damaged = |error: serde_json::Error| format!("this is not a checkpoint: {error}");
        let saved: Saved<serde_json::Value> = serde_json::from_slice(bytes).map_err(damaged)?;
        if saved.format > FORMAT {
            return Err(format!(
                "it has format {}, and this build reads up to {FORMAT}",
                saved.format
            ));
        }
        if saved.job != self.job {
            return Err(format!("it is the checkpoint of {}, not of {}", saved.job, self.job));
        }
        (self.cursor, self.state) =
            (saved.cursor, serde_json::from_value(saved.state).map_err(damaged)?);
        Ok(())
    }
}

/// Renames a finished file durably. A crash leaves either the old file or the whole new one.
pub fn publish(file: &File, draft: &Path, path: &Path) -> io::Result<()> {
    file.sync_all()?;
    fs::rename(draft, path)?;
    File::open(folder_of(path))?.sync_all()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The checkpoint itself is replaced on each save, so the lock is on a file beside it.
fn lock(path: &Path) -> Result<File, Error> {
    let open = || {
        fs::create_dir_all(folder_of(path))
            .and_then(|()| File::create(path.with_added_extension("lock")))
    };
    let file = open().map_err(Error::in_file(path))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(invalid(path, "another run is using it".to_owned())),
        Err(TryLockError::Error(error)) => Err(Error::in_file(path)(error)),
    }
}

fn invalid(path: &Path, problem: String) -> Error {
    Error::Checkpoint { path: path.to_owned(), problem }
}
