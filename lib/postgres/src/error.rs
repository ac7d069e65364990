use std::io;
use std::path::{Path, PathBuf};

/// Why a cluster could not be started, stopped or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Another live process runs the cluster in this directory.
    #[error("{} is in use by another process; stop it, or choose another data directory", .0.display())]
    InUse(PathBuf),
    /// No usable Postgres programs were found. The text says what to install.
    #[error("{0}")]
    NotInstalled(String),
    /// The data was written by a major version that is not available.
    #[error(
        "the data directory was written by Postgres {data}, but only Postgres {found} was found; \
         install Postgres {data}, set TEBAN_POSTGRES_BIN to its bin folder, or choose another data directory"
    )]
    #[non_exhaustive]
    OtherVersion {
        /// The major version of the data.
        data: u32,
        /// The newest major version that was found.
        found: u32,
    },
    /// A Postgres program failed. The text ends with the last lines of its log.
    #[error("{0}")]
    Failed(String),
    /// A file or a program could not be used.
    #[error("cannot {action} {}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// What was tried, as a verb.
        action: &'static str,
        /// What it was tried on.
        path: PathBuf,
        /// The operating system's error.
        cause: io::Error,
    },
}

/// For `map_err`: names the action and the path of a failed system call.
pub(crate) fn cannot(
    action: &'static str,
    path: impl AsRef<Path>,
) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Io { action, path: path.as_ref().to_owned(), cause }
}
