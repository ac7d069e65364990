use std::io;
use std::path::{Path, PathBuf};

/// Why a job stopped. What it had saved is consistent, so it can be run again.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The gateway refused a call, or did not answer.
    #[error(transparent)]
    Server(#[from] teban_client::Error),
    /// An event is from a newer release, or does not fit its match.
    #[error(transparent)]
    Event(#[from] teban_referee::Fault),
    /// A file cannot be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A checkpoint is damaged, in use, or another job's.
    #[error("{}: {problem}", path.display())]
    Checkpoint {
        /// The checkpoint.
        path: PathBuf,
        /// What is wrong with it.
        problem: String,
    },
}

impl Error {
    /// The stable name that the command line gives.
    pub fn reason(&self) -> &str {
        match self {
            Self::Server(error) => &error.reason,
            Self::Event(_) => "UNREADABLE_EVENT",
            Self::File { .. } => "IO_ERROR",
            Self::Checkpoint { .. } => "INVALID_CHECKPOINT",
        }
    }

    /// For `map_err`.
    pub(crate) fn in_file(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause }
    }
}
