//! The four programs as separate processes, on one Postgres.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::{Map, Value};
use teban_postgres::Cluster;
use tempfile::TempDir;

use crate::{Program, Result, Route, Service, Settings, cpu, gateway_settings};

/// Fields are dropped in order, so the programs stop before Postgres does.
pub struct System {
    /// In the order of [`Service::ALL`], and then any further gateways.
    programs: Vec<Program>,
    /// The log's database.
    pub database_url: String,
    cluster: Option<Cluster>,
    folder: TempDir,
}

impl System {
    /// Starts one of each program. Without a `database_url`, Postgres is private and temporary.
    pub async fn start(database_url: Option<String>, gateway: Settings) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let (database_url, cluster) = match database_url {
            Some(url) => (url, None),
            None => {
                let cluster = Cluster::start(&folder.path().join("postgres")).await?;
                (cluster.url(), Some(cluster))
            }
        };
        let history = vec![("TEBAN_DATABASE_URL", database_url.clone())];
        let mut system = Self { programs: Vec::new(), database_url, cluster, folder };
        system.add(Service::Rules, Vec::new()).await?;
        system.add(Service::Simulation, Vec::new()).await?;
        system.add(Service::History, history).await?;
        system.add_gateway(gateway).await?;
        Ok(system)
    }

    /// Starts one more gateway.
    pub async fn add_gateway(&mut self, more: Settings) -> Result {
        let settings = gateway_settings(|service| self.program(service).url());
        self.add(Service::Gateway, [settings, more].concat()).await
    }

    /// The first replica of a service.
    pub fn program(&self, service: Service) -> &Program {
        &self.programs[service as usize]
    }

    /// The URL of each gateway.
    pub fn gateways(&self) -> Vec<String> {
        self.programs[Service::Gateway as usize..].iter().map(Program::url).collect()
    }

    /// A route to its gateways, with the default number of connections.
    pub fn route(&self) -> Route {
        Route { urls: self.gateways(), tls_ca: None, connections: Route::CONNECTIONS }
    }

    /// Each program's peak memory by its name, or null where the system does not tell.
    pub fn peak_megabytes(&self) -> Map<String, Value> {
        let peak = |service: Service| {
            (service.program().to_owned(), self.program(service).peak_megabytes().into())
        };
        Service::ALL.into_iter().map(peak).collect()
    }

    /// The CPU seconds used so far by all the replicas of each program, and by Postgres if it is
    /// private. It needs Linux.
    pub fn cpu_seconds(&self) -> Result<BTreeMap<&'static str, f64>> {
        let mut seconds = BTreeMap::new();
        let services = Service::ALL.into_iter().chain(std::iter::repeat(Service::Gateway));
        for (service, program) in services.zip(&self.programs) {
            *seconds.entry(service.program()).or_default() += cpu::tree_seconds(program.id()?)?;
        }
        if let Some(server) = self.cluster.as_ref().and_then(Cluster::process_id) {
            seconds.insert("postgres", cpu::tree_seconds(server)?);
        }
        Ok(seconds)
    }

    async fn add(&mut self, service: Service, settings: Settings) -> Result {
        self.programs.push(Program::start(&self.path_of(service)?, settings).await?);
        Ok(())
    }

    /// `teban` is often installed alone, and acts as the program whose name it is called by.
    fn path_of(&self, service: Service) -> Result<PathBuf> {
        let (us, name) = (std::env::current_exe()?, service.program());
        let (beside, link) = (us.with_file_name(name), self.folder.path().join(name));
        if beside.exists() {
            return Ok(beside);
        }
        if !link.exists() {
            std::os::unix::fs::symlink(us, &link)?;
        }
        Ok(link)
    }
}
