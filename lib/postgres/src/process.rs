//! Child processes that cannot outlive this one.

use std::ffi::OsString;
use std::fs::File;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::error::{Error, cannot};
use crate::log::Log;
use crate::{account, wait};

const SHELL: &str = "/bin/sh";
const STOP_TIMEOUT: Duration = Duration::from_secs(60);

/// Starts a shell, in a process group of its own, that runs `script` once its stdin is closed:
/// when the returned child is waited for, or this process ends in any way.
pub(crate) fn watchdog(script: &str, arguments: &[&Path]) -> Result<Child, Error> {
    Command::new(SHELL)
        .args(["-c", &format!("trap '' HUP INT QUIT TERM; read -r _; {script}"), "teban-watchdog"])
        .args(arguments)
        .env("PATH", "/usr/bin:/bin:/run/current-system/sw/bin")
        .current_dir("/")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()
        .map_err(cannot("run", SHELL))
}

/// An open, locked folder that a script inherits as descriptor 9.
///
/// Going through the descriptor needs no right to enter the parent folders, and keeps the path
/// short. Every descendant shares the lock, so it is free exactly when the last of them has ended.
pub(crate) struct LockedFolder {
    pub(crate) handle: File,
    pub(crate) path: PathBuf,
}

impl LockedFolder {
    fn path_for_child(&self) -> &Path {
        if Path::new("/proc/self/fd").is_dir() { Path::new("/proc/self/fd/9") } else { &self.path }
    }
}

/// A shell script run as the Postgres user, in the process group of its watchdog and so out of
/// reach of a terminal's Ctrl-C.
pub(crate) struct Watched {
    child: Child,
    watchdog: Child,
}

impl Watched {
    /// The script finds the folder in `$FOLDER` and the Postgres programs in `$BIN`.
    pub(crate) fn spawn(
        script: &str,
        arguments: &[OsString],
        bin_dir: &Path,
        folder: LockedFolder,
        log: &Log,
    ) -> Result<Self, Error> {
        let mut command = account::command(SHELL);
        command
            .args(["-ec", &format!("exec 9<&0 </dev/null; {script}"), "teban-postgres"])
            .args(arguments)
            .env("BIN", bin_dir)
            .env("FOLDER", folder.path_for_child())
            .stdin(folder.handle)
            .stdout(log.writer()?)
            .stderr(log.writer()?);
        // TERM ends a program that has set no handlers yet, even if it inherited QUIT as ignored.
        let mut watchdog = watchdog("kill -s TERM 0; kill -s QUIT 0", &[])?;
        match command.process_group(watchdog.id().cast_signed()).spawn() {
            Ok(child) => Ok(Self { child, watchdog }),
            Err(cause) => {
                let _ = watchdog.wait();
                Err(cannot("run", SHELL)(cause))
            }
        }
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    pub(crate) fn exit_status(&mut self) -> Result<Option<ExitStatus>, Error> {
        self.child.try_wait().map_err(cannot("wait for", "postgres"))
    }

    pub(crate) fn wait(&mut self) -> Result<ExitStatus, Error> {
        self.child.wait().map_err(cannot("wait for", "postgres"))
    }

    pub(crate) fn stop(mut self, signal: Signal) -> Result<(), Error> {
        // Once the child is reaped, its id may be another process's.
        if self.exit_status()?.is_none() {
            kill_process(Pid::from_child(&self.child), signal)
                .map_err(|cause| cannot("signal", "postgres")(cause.into()))?;
        }
        if wait::until(STOP_TIMEOUT, || Ok(self.exit_status()?.is_some()))? {
            Ok(())
        } else {
            Err(Error::Failed(
                "Postgres did not stop within a minute and was ended; it recovers when started"
                    .into(),
            ))
        }
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        // Waiting closes the watchdog's stdin, and the watchdog then ends whatever still runs.
        let _ = self.watchdog.wait();
        let _ = wait::until(Duration::from_secs(10), || Ok(self.exit_status()?.is_some()));
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
