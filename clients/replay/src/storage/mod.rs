//! Files on a local disk or in an object store, behind one set of calls.

mod disk;
mod draft;
mod exclusive;
mod parse;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, fs, io};

use object_store::path::Path as Key;
use object_store::{ObjectStore, ObjectStoreExt, UpdateVersion};

pub(crate) use self::draft::Draft;
pub(crate) use self::exclusive::ExclusiveFile;
use crate::Error;

/// How often, and how many times, a copy that has not finished is looked at.
const COPY_POLL_INTERVAL: Duration = Duration::from_secs(1);
const MAX_COPY_POLLS: u32 = 600;

/// A file or a folder, on a local disk or in S3, Google Cloud Storage or Azure Blob Storage.
///
/// ```
/// use teban_replay::Location;
///
/// assert_eq!(Location::parse("file:///var/export")?.to_string(), "/var/export");
/// assert_eq!(Location::parse("ftp://host/export").unwrap_err().reason(), "INVALID_LOCATION");
/// # Ok::<_, teban_replay::Error>(())
/// ```
#[derive(Clone)]
pub struct Location(Place);

#[derive(Clone)]
enum Place {
    Disk(PathBuf),
    Bucket(Object),
}

#[derive(Clone)]
struct Object {
    store: Arc<dyn ObjectStore>,
    /// Such as `s3://bucket`.
    bucket_url: String,
    key: Key,
}

impl Location {
    pub(crate) fn join(&self, name: &str) -> Self {
        Self(match &self.0 {
            Place::Disk(path) => Place::Disk(path.join(name)),
            Place::Bucket(object) => {
                // `Key::join` would escape the letters of a game's id that are not ASCII.
                let key = Key::parse(format!("{}/{name}", object.key));
                let key = key.unwrap_or_else(|_| object.key.clone().join(name));
                Place::Bucket(Object { key, ..object.clone() })
            }
        })
    }

    /// Gives `None` if there is no such file.
    pub(crate) async fn read(&self) -> Result<Option<Vec<u8>>, Error> {
        let bytes = match &self.0 {
            Place::Disk(path) => fs::read(path),
            Place::Bucket(object) => object.read().await.map(|(bytes, _)| bytes),
        };
        if_found(bytes).map_err(Error::at(self))
    }

    /// The names of the files directly in this folder, and none if there is no such folder.
    pub(crate) async fn list(&self) -> Result<Vec<String>, Error> {
        let names = match &self.0 {
            Place::Disk(path) => if_found(disk::names_in(path)).map(Option::unwrap_or_default),
            Place::Bucket(object) => object.list().await,
        };
        names.map_err(Error::at(self))
    }

    /// An object store has no folders to make.
    pub(crate) fn create_folder(&self) -> Result<(), Error> {
        let Place::Disk(path) = &self.0 else { return Ok(()) };
        fs::create_dir_all(path).map_err(Error::at(self))
    }

    pub(crate) async fn create_empty(&self) -> Result<(), Error> {
        let created = match &self.0 {
            Place::Disk(path) => fs::File::create(path).map(drop),
            Place::Bucket(Object { store, key, .. }) => {
                store.put(key, Vec::new().into()).await.map(drop).map_err(io_error)
            }
        };
        created.map_err(Error::at(self))
    }

    /// It is no error if the file is not there.
    pub(crate) async fn delete(&self) -> Result<(), Error> {
        let deleted = match &self.0 {
            Place::Disk(path) => disk::remove(path),
            Place::Bucket(Object { store, key, .. }) => store.delete(key).await.map_err(io_error),
        };
        if_found(deleted).map(drop).map_err(Error::at(self))
    }

    /// Moves the file within its disk or bucket, where it appears whole. It may be repeated, even
    /// by two runs at once, so it fails for a missing file only if the target is missing too.
    pub(crate) async fn move_to(&self, target: &Self) -> Result<(), Error> {
        let moved = match (&self.0, &target.0) {
            (Place::Disk(from), Place::Disk(to)) => disk::rename(from, to),
            (Place::Bucket(from), Place::Bucket(to)) => from.move_to(&to.key).await,
            _ => Err(io::ErrorKind::CrossesDevices.into()),
        };
        // Stores differ in the error that they give for a copy of a missing object.
        if moved.is_err() && !self.exists().await? && target.exists().await? {
            return Ok(());
        }
        moved.map_err(Error::at(self))
    }

    async fn exists(&self) -> Result<bool, Error> {
        let found = match &self.0 {
            Place::Disk(path) => fs::metadata(path).map(drop),
            Place::Bucket(object) => object.size_of(&object.key).await.map(drop),
        };
        Ok(if_found(found).map_err(Error::at(self))?.is_some())
    }
}

impl Object {
    async fn read(&self) -> io::Result<(Vec<u8>, UpdateVersion)> {
        let found = self.store.get(&self.key).await.map_err(io_error)?;
        let (e_tag, version) = (found.meta.e_tag.clone(), found.meta.version.clone());
        Ok((found.bytes().await.map_err(io_error)?.into(), UpdateVersion { e_tag, version }))
    }

    async fn list(&self) -> io::Result<Vec<String>> {
        let listed = self.store.list_with_delimiter(Some(&self.key)).await.map_err(io_error)?;
        let names = listed.objects.iter().filter_map(|object| object.location.filename());
        Ok(names.map(str::to_owned).collect())
    }

    async fn size_of(&self, key: &Key) -> io::Result<u64> {
        Ok(self.store.head(key).await.map_err(io_error)?.size)
    }

    async fn move_to(&self, target: &Key) -> io::Result<()> {
        let size = self.size_of(&self.key).await?;
        self.store.copy(&self.key, target).await.map_err(io_error)?;
        // Azure may finish a copy in the background, and fails it if its source is deleted.
        for _ in 0..MAX_COPY_POLLS {
            if self.size_of(target).await? == size {
                return self.store.delete(&self.key).await.map_err(io_error);
            }
            tokio::time::sleep(COPY_POLL_INTERVAL).await;
        }
        Err(io::Error::other(format!("its copy at {target} has not finished")))
    }
}

fn io_error(error: object_store::Error) -> io::Error {
    error.into()
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

impl From<PathBuf> for Location {
    fn from(path: PathBuf) -> Self {
        Self(Place::Disk(path))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Place::Disk(path) => path.display().fmt(f),
            Place::Bucket(Object { bucket_url, key, .. }) => write!(f, "{bucket_url}/{key}"),
        }
    }
}

/// A store's own form would show its keys.
impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
impl Location {
    pub(crate) fn in_memory() -> Self {
        let store = Arc::new(object_store::memory::InMemory::new());
        Self(Place::Bucket(Object { store, bucket_url: "memory:/".into(), key: "out".into() }))
    }
}
