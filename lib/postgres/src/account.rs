//! The user that Postgres runs as: the caller, unless that is root, whom Postgres refuses.

use std::ffi::OsStr;
use std::os::unix::fs::{MetadataExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, io};

use crate::error::{Error, cannot};

const NOBODY: u32 = 65534;

pub(crate) fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// A command that runs as the Postgres user, without the caller's `PG*` variables or locale.
pub(crate) fn command(program: impl AsRef<OsStr>) -> Command {
    let kept =
        ["PATH", "LD_LIBRARY_PATH"].into_iter().filter_map(|name| Some((name, env::var_os(name)?)));
    let mut command = Command::new(program);
    command.env_clear().envs(kept).env("LC_ALL", "C").current_dir("/").stdin(Stdio::null());
    if is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
    command
}

/// Makes sure that the Postgres user owns `folder`. Only a folder that root owns changes owner.
pub(crate) fn ensure_owner(folder: &Path) -> Result<(), Error> {
    let owner = fs::metadata(folder).map_err(cannot("read", folder))?.uid();
    let wanted = if is_root() { NOBODY } else { rustix::process::geteuid().as_raw() };
    if owner == wanted {
        Ok(())
    } else if owner == 0 && is_root() {
        chown_to_nobody(folder).map_err(cannot("give the Postgres user (65534)", folder))
    } else {
        Err(Error::Failed(format!(
            "{} belongs to user {owner}; run as the user who created it, or choose another data directory",
            folder.display()
        )))
    }
}

/// The folder itself changes owner last, so that the next start redoes an interrupted run.
fn chown_to_nobody(path: &Path) -> io::Result<()> {
    if fs::symlink_metadata(path)?.is_dir() {
        for entry in fs::read_dir(path)? {
            chown_to_nobody(&entry?.path())?;
        }
    }
    lchown(path, Some(NOBODY), Some(NOBODY))
}
