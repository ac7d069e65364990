//! A small file that only one run can replace.
//!
//! On a disk, the first run locks the others out. An object store has no lock that a killed run
//! would release, so there each write is conditional, and the run that wrote last keeps the file.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use object_store::{PutMode, UpdateVersion};

use super::{Location, Object, Place, disk, if_found, io_error};
use crate::Error;

pub struct ExclusiveFile {
    location: Location,
    _lock: Option<File>,
    /// The object that this run last read or wrote.
    version: Option<UpdateVersion>,
}

impl ExclusiveFile {
    /// Gives the file's content too, if it exists.
    pub async fn open(location: &Location) -> Result<(Self, Option<Vec<u8>>), Error> {
        let (lock, content, version) = match &location.0 {
            Place::Disk(path) => (Some(lock(path, location)?), location.read().await?, None),
            Place::Bucket(object) => {
                let found = if_found(object.read().await).map_err(Error::at(location))?;
                let (content, version) = found.unzip();
                (None, content, version)
            }
        };
        Ok((Self { location: location.clone(), _lock: lock, version }, content))
    }

    pub fn location(&self) -> &Location {
        &self.location
    }

    /// Replaces the content atomically. `is_own` tells whether this run wrote some content.
    pub async fn replace(
        &mut self,
        content: Vec<u8>,
        is_own: impl Fn(&[u8]) -> bool,
    ) -> Result<(), Error> {
        let failed = Error::at(&self.location);
        let object = match &self.location.0 {
            Place::Disk(path) => return disk::replace(path, &content).map_err(failed),
            Place::Bucket(object) => object,
        };
        let mut written = put_if(object, &content, self.version.clone()).await.map_err(&failed)?;
        // A write of this run may have been stored although its answer never came.
        if written.is_none()
            && let Some((found, version)) = if_found(object.read().await).map_err(&failed)?
            && is_own(&found)
        {
            written = put_if(object, &content, Some(version)).await.map_err(&failed)?;
        }
        let taken = || Error::checkpoint(&self.location, "another run has taken it over");
        self.version = Some(written.ok_or_else(taken)?);
        Ok(())
    }
}

/// Gives `None` if the object is not the expected one.
async fn put_if(
    object: &Object,
    content: &[u8],
    expected: Option<UpdateVersion>,
) -> io::Result<Option<UpdateVersion>> {
    use object_store::Error::{AlreadyExists, Precondition};
    let mode = expected.map_or(PutMode::Create, PutMode::Update);
    match object.store.put_opts(&object.key, content.to_vec().into(), mode.into()).await {
        Ok(stored) => Ok(Some(stored.into())),
        Err(AlreadyExists { .. } | Precondition { .. }) => Ok(None),
        Err(error) => Err(io_error(error)),
    }
}

/// The file itself is replaced on each write, so the lock is on a file beside it.
fn lock(path: &Path, location: &Location) -> Result<File, Error> {
    let file = fs::create_dir_all(disk::folder_of(path))
        .and_then(|()| File::create(path.with_added_extension("lock")))
        .map_err(Error::at(location))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            Err(Error::checkpoint(location, "another run is using it"))
        }
        Err(TryLockError::Error(error)) => Err(Error::at(location)(error)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_write_whose_answer_was_lost_is_not_taken_for_another_runs() {
        let location = Location::in_memory();
        let (mut file, _) = ExclusiveFile::open(&location).await.unwrap();
        file.replace(b"mine 1".into(), |_| false).await.unwrap();
        file.version = None;
        file.replace(b"mine 2".into(), |found| found.starts_with(b"mine")).await.unwrap();
        assert_eq!(location.read().await.unwrap().unwrap(), b"mine 2");
    }
}
