//! Finds and starts the programs in the same folder as this one.

use std::path::{Path, PathBuf};

use teban_bench::{Service, Settings, System};
use tokio::process::Command;

use crate::Result;

pub fn folder() -> Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name(""))
}

pub fn path(name: &str) -> Result<PathBuf> {
    path_in(&folder()?, name)
}

pub fn path_in(folder: &Path, name: &str) -> Result<PathBuf> {
    let path = folder.join(name);
    let missing = format!("{} is missing; build the whole workspace first", path.display());
    if path.exists() { Ok(path) } else { Err(missing.into()) }
}

/// One of each, on a private Postgres.
pub async fn system(gateway: Settings) -> Result<System> {
    Service::ALL.iter().try_for_each(|service| path(service.program()).map(drop))?;
    System::start(None, gateway).await
}

pub async fn rebuild_tables(system: &System) -> Result {
    let mut command = Command::new(path("teban-history")?);
    command.arg("rebuild-tables").env_clear().env("TEBAN_DATABASE_URL", &system.database_url);
    let output = command.kill_on_drop(true).output().await?;
    if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr)?.into()) }
}
