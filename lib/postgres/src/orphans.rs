//! Reclaims a folder from the orphaned processes of an earlier run, which may have been killed.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::directory::try_lock;
use crate::error::{Error, cannot};
use crate::process::LockedFolder;
use crate::wait;

pub(crate) const PID_FILE: &str = "postmaster.pid";
/// How long orphans have to end by themselves.
const GRACE_PERIOD: Duration = Duration::from_secs(2);
const RECLAIM_TIMEOUT: Duration = Duration::from_secs(30);

/// The caller must have locked the cluster's directory, so that whatever holds `path` is an orphan.
pub(crate) fn reclaim(path: &Path) -> Result<LockedFolder, Error> {
    let handle = File::open(path).map_err(cannot("open", path))?;
    let try_reclaim = || {
        let locked = try_lock(&handle, path)?;
        if !locked && let Some(orphan) = postmaster(path) {
            // Its watchdog may have been killed too. If this fails, it has just ended.
            let _ = kill_process(orphan, Signal::QUIT);
        }
        Ok(locked)
    };
    if !wait::until(GRACE_PERIOD, try_reclaim)? {
        kill_orphans(path);
    }
    let reclaimed = wait::until(RECLAIM_TIMEOUT, try_reclaim)?;
    // A server that was started by hand holds no lock, and is not ours to stop.
    if !reclaimed || !wait::until(Duration::from_secs(1), || Ok(postmaster(path).is_none()))? {
        return Err(Error::InUse(path.to_owned()));
    }
    // Postgres would mistake a zombie, or an unrelated process with the same id, for a live server.
    // Without /proc we cannot tell either, so the pid file is left for Postgres to check.
    let pid_file = path.join(PID_FILE);
    if Path::new("/proc/self/cwd").exists() && pid_file.exists() {
        fs::remove_file(&pid_file).map_err(cannot("remove", &pid_file))?;
    }
    Ok(LockedFolder { handle, path: path.to_owned() })
}

/// A backend that is busy with a query does not notice that its postmaster was killed. It has a
/// session of its own, so it is known only by the locked folder that it inherited.
fn kill_orphans(data: &Path) {
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    for process in processes {
        let path = process.path();
        if let Some(id) = process.file_name().to_str().and_then(|name| name.parse().ok())
            && fs::read_to_string(path.join("comm")).is_ok_and(|name| name.trim() == "postgres")
            && links_to(&path.join("fd/9"), data)
            && let Some(orphan) = Pid::from_raw(id)
        {
            // If this fails, it has just ended.
            let _ = kill_process(orphan, Signal::KILL);
        }
    }
}

/// The process named in the pid file, if it is alive and works in `data`, as a server does.
fn postmaster(data: &Path) -> Option<Pid> {
    let id: i32 = fs::read_to_string(data.join(PID_FILE)).ok()?.lines().next()?.parse().ok()?;
    let cwd = Path::new("/proc").join(id.to_string()).join("cwd");
    if links_to(&cwd, data) { Pid::from_raw(id) } else { None }
}

/// Whether a link under /proc points to `folder`.
fn links_to(link: &Path, folder: &Path) -> bool {
    let identity = |path: &Path| fs::metadata(path).ok().map(|found| (found.dev(), found.ino()));
    if let Some(target) = identity(link) {
        return identity(folder) == Some(target);
    }
    // In a container, root may not look into another user's process.
    let mut test = crate::account::command("test");
    test.arg(link).args(["-ef", "/proc/self/fd/0"]);
    let status = File::open(folder).and_then(|folder| test.stdin(folder).status());
    status.is_ok_and(|status| status.success())
}
