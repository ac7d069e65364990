//! A large file that is written piece by piece, in bounded memory and with no local copy.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use object_store::buffered::BufWriter;
use tokio::io::AsyncWriteExt;

use super::{Location, Object, Place, disk, io_error};
use crate::Error;

/// An upload holds one chunk of this size while it sends so many others. S3 takes no smaller one.
const CHUNK_BYTES: usize = 5 << 20;
const MAX_CONCURRENT_CHUNKS: usize = 2;

pub struct Draft {
    location: Location,
    sink: Sink,
}

enum Sink {
    File(File, PathBuf),
    Upload(Box<BufWriter>),
}

impl Draft {
    pub fn create(location: &Location) -> Result<Self, Error> {
        let sink = match &location.0 {
            Place::Disk(path) => {
                Sink::File(File::create(path).map_err(Error::at(location))?, path.clone())
            }
            Place::Bucket(Object { store, key, .. }) => {
                let upload = BufWriter::with_capacity(store.clone(), key.clone(), CHUNK_BYTES);
                Sink::Upload(Box::new(upload.with_max_concurrency(MAX_CONCURRENT_CHUNKS)))
            }
        };
        Ok(Self { location: location.clone(), sink })
    }

    pub async fn write(&mut self, bytes: Vec<u8>) -> Result<(), Error> {
        let written = match &mut self.sink {
            Sink::File(file, _) => file.write_all(&bytes),
            Sink::Upload(upload) => upload.put(bytes.into()).await.map_err(io_error),
        };
        written.map_err(Error::at(&self.location))
    }

    /// After this the file is durable.
    pub async fn finish(self) -> Result<(), Error> {
        let finished = match self.sink {
            Sink::File(file, path) => file.sync_all().and_then(|()| disk::sync_folder_of(&path)),
            Sink::Upload(mut upload) => upload.shutdown().await,
        };
        finished.map_err(Error::at(&self.location))
    }
}
