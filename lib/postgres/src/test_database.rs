use std::path::{Path, PathBuf};
use std::process::Child;
use std::sync::{Mutex, PoisonError};

use crate::error::{Error, cannot};
use crate::server::Server;
use crate::wait::run_blocking;
use crate::{account, process};

/// Statics are never dropped, so watchdogs stop this cluster and remove it when the process ends.
static SHARED: Mutex<Option<Shared>> = Mutex::new(None);

const REMOVE_WHEN_STOPPED: &str = r#"
n=0
while [ -e "$1/data/postmaster.pid" ] && [ $((n += 1)) -lt 200 ]; do sleep 0.05; done
rm -rf "$1" || { sleep 1; rm -rf "$1"; }
"#;

/// An empty database for one test.
///
/// All those of a process share one temporary cluster, which allows 400 connections and is
/// removed when the process ends. They do not depend on the runtime that created them.
#[derive(Debug)]
pub struct TestDatabase {
    url: String,
    pub(crate) port: u16,
    bin_dir: PathBuf,
}

impl TestDatabase {
    /// Creates a database, and on the first call the cluster too.
    pub async fn create() -> Result<Self, Error> {
        run_blocking(|| {
            let mut slot = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
            let shared = match &mut *slot {
                Some(shared) => shared,
                None => slot.insert(Shared::start()?),
            };
            shared.create_database()
        })
        .await
    }

    /// The address of the database, password included.
    pub fn url(&self) -> String {
        self.url.clone()
    }

    /// The folder of the server's programs, such as `pg_dump`.
    pub fn bin_dir(&self) -> &Path {
        &self.bin_dir
    }
}

struct Shared {
    server: Server,
    databases: u64,
    _remover: Child,
}

impl Shared {
    fn start() -> Result<Self, Error> {
        let dir =
            std::env::temp_dir().join(format!("teban-test-{}", uuid::Uuid::new_v4().simple()));
        let dir = std::path::absolute(&dir).map_err(cannot("find", &dir))?;
        let remover = process::watchdog(REMOVE_WHEN_STOPPED, &[&dir])?;
        Ok(Self { server: Server::start(&dir)?, databases: 0, _remover: remover })
    }

    fn create_database(&mut self) -> Result<TestDatabase, Error> {
        self.databases += 1;
        let name = format!("test_{}", self.databases);
        let program = self.server.bin_dir.join("createdb");
        let output = account::command(&program)
            .args([
                "--host=127.0.0.1",
                &format!("--port={}", self.server.port),
                "--username=teban",
                &name,
            ])
            .env("PGPASSWORD", &self.server.password)
            .output()
            .map_err(cannot("run", &program))?;
        if !output.status.success() {
            return Err(Error::Failed(String::from_utf8_lossy(&output.stderr).trim().to_owned()));
        }
        let server = &self.server;
        Ok(TestDatabase {
            url: server.url(&name),
            port: server.port,
            bin_dir: server.bin_dir.clone(),
        })
    }
}
