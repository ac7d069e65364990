//! A job's cursor and its results so far. They are saved together, so they always agree.

use std::time::{Duration, Instant};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::storage::ExclusiveFile;
use crate::{Error, Job, Location, Partition};

/// Every later release must read it; crates/cli/tests/commands/checkpoints holds samples.
const FORMAT: u32 = 1;

/// Saving more often would spend a fast job's time on fsync, and GCS would refuse it.
pub const SAVE_INTERVAL: Duration = Duration::from_secs(1);

const EVERY_GAME: &str = "every game";

#[derive(Serialize, Deserialize)]
pub struct Saved<T> {
    format: u32,
    /// The job and its filters. A cursor is valid only for the same ones.
    job: String,
    /// The run that wrote it. It also gives the object a new ETag when another run takes over.
    #[serde(default)]
    run: String,
    pub cursor: String,
    pub state: T,
}

impl<T: DeserializeOwned> Saved<T> {
    /// The game filter, if this is the checkpoint of that job and partition.
    pub fn game(&self, name: &str, partition: Partition) -> Option<&str> {
        let game = self.job.strip_prefix(name)?.strip_prefix(" of ")?;
        let game = game.strip_suffix(&format!(", partition {partition}"))?;
        Some(if game == EVERY_GAME { "" } else { game })
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        serde_json::from_slice::<Saved<IgnoredAny>>(bytes).map_err(damaged)?.require_format()?;
        serde_json::from_slice(bytes).map_err(damaged)
    }

    fn require_format(&self) -> Result<(), String> {
        if self.format > FORMAT {
            return Err(format!(
                "it has format {}, and this build reads up to {FORMAT}",
                self.format
            ));
        }
        Ok(())
    }
}

fn damaged(error: serde_json::Error) -> String {
    format!("this is not a checkpoint: {error}")
}

pub struct Checkpoint<T> {
    pub cursor: String,
    pub state: T,
    job: String,
    run: String,
    file: Option<ExclusiveFile>,
    saved: Option<Instant>,
}

impl<T: Default + Serialize + DeserializeOwned> Checkpoint<T> {
    /// Resumes from a file, or begins afresh if there is none. With no location, nothing is saved.
    ///
    /// In an object store, an earlier run can go on until this one has saved.
    pub async fn open(
        location: Option<&Location>,
        name: &str,
        job: &Job<'_>,
    ) -> Result<Self, Error> {
        let game = if job.game.is_empty() { EVERY_GAME } else { &job.game };
        let mut checkpoint = Self {
            cursor: String::new(),
            state: T::default(),
            job: format!("{name} of {game}, partition {}", job.partition),
            run: uuid::Uuid::new_v4().simple().to_string(),
            file: None,
            saved: None,
        };
        let Some(location) = location else { return Ok(checkpoint) };
        let (file, content) = ExclusiveFile::open(location).await?;
        checkpoint.file = Some(file);
        if let Some(bytes) = content {
            checkpoint.restore(&bytes).map_err(|problem| Error::checkpoint(location, problem))?;
        }
        Ok(checkpoint)
    }

    /// A random name that no other run has.
    pub fn run(&self) -> &str {
        &self.run
    }

    /// Moves the cursor past what the state now holds, and saves if it is time to.
    pub async fn advance(&mut self, cursor: String) -> Result<(), Error> {
        self.cursor = cursor;
        self.save_if_due().await
    }

    pub async fn save_if_due(&mut self) -> Result<(), Error> {
        if self.saved.is_none_or(|saved| saved.elapsed() >= SAVE_INTERVAL) {
            self.save().await?;
        }
        Ok(())
    }

    pub async fn save(&mut self) -> Result<(), Error> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let saved = Saved {
            format: FORMAT,
            job: self.job.clone(),
            run: self.run.clone(),
            cursor: self.cursor.clone(),
            state: &self.state,
        };
        let bytes = serde_json::to_vec(&saved).map_err(Into::into);
        let bytes = bytes.map_err(Error::at(file.location()))?;
        let is_own = |found: &[u8]| {
            Saved::<IgnoredAny>::parse(found).is_ok_and(|found| found.run == self.run)
        };
        file.replace(bytes, is_own).await?;
        self.saved = Some(Instant::now());
        Ok(())
    }

    /// Gives the state and deletes the file, so that the next run begins afresh.
    pub async fn discard(mut self) -> Result<T, Error> {
        // This fails if the file is another run's by now.
        self.save().await?;
        if let Some(file) = &self.file {
            file.location().delete().await?;
        }
        Ok(self.state)
    }

    fn restore(&mut self, bytes: &[u8]) -> Result<(), String> {
        let Saved { job, .. } = Saved::<IgnoredAny>::parse(bytes)?;
        if job != self.job {
            return Err(format!("it is the checkpoint of {job}, not of {}", self.job));
        }
        Saved { cursor: self.cursor, state: self.state, .. } = Saved::parse(bytes)?;
        Ok(())
    }
}
