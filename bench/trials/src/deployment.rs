//! Postgres and two replicas of each program, with a proxy on every hop.

use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;

use futures_util::future::try_join_all;
use rustix::process::{Pid, Signal, kill_process};
use sqlx::postgres::PgConnectOptions;
use teban_bench::{Program, Service, Settings, gateway_settings};
use teban_postgres::Cluster;
use tempfile::TempDir;

use crate::greedy::default_limits;
use crate::proxy::Proxy;
use crate::{Result, built};

pub const REPLICAS: usize = 2;

/// Fields are dropped in order, so the programs stop before Postgres does.
pub struct Deployment {
    /// By service, then by replica. A third gateway is the limited one.
    pub programs: Vec<Vec<Program>>,
    /// In front of each program. Callers reach the other replica through it while that one is dead.
    pub proxies: Vec<Vec<Proxy>>,
    /// One for each gateway, never disrupted: a player's own lost connection is not an outage.
    direct_proxies: Vec<Proxy>,
    /// Between each history replica and Postgres.
    pub database_proxies: Vec<Proxy>,
    pub postgres: Cluster,
    _folder: TempDir,
}

impl Deployment {
    /// `programs` is the folder that has them.
    pub async fn start(programs: &Path) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let postgres = Cluster::start(&folder.path().join("postgres")).await?;
        let mut all = Self {
            programs: vec![],
            proxies: vec![],
            direct_proxies: vec![],
            database_proxies: vec![],
            postgres,
            _folder: folder,
        };
        for service in Service::ALL {
            let (path, mut starting) = (built::path_in(programs, service.program())?, Vec::new());
            for replica in 0..REPLICAS {
                starting.push(Program::start(&path, all.settings(service, replica).await?));
            }
            // Together, so that two replicas race to migrate.
            all.programs.push(try_join_all(starting).await?);
            let proxies = (0..REPLICAS).map(|replica| Proxy::start(all.backends(service, replica)));
            let proxies = try_join_all(proxies).await?;
            all.proxies.push(proxies);
        }
        for gateway in &all.programs[Service::Gateway as usize] {
            all.direct_proxies.push(Proxy::start(vec![gateway.address]).await?);
        }
        Ok(all)
    }

    /// It keeps the default limits on a player.
    pub async fn add_limited_gateway(&mut self) -> Result {
        let limited = self.start_gateway(0, default_limits()).await?;
        self.programs[Service::Gateway as usize].push(limited);
        Ok(())
    }

    /// Starts this build of a program, sends new connections to it, and then stops the old replica
    /// with SIGTERM, as Kubernetes would.
    pub async fn replace(&mut self, service: Service, replica: usize) -> Result {
        let settings = self.settings(service, replica).await?;
        let new = Program::start(&built::path(service.program())?, settings).await?;
        let mut old = std::mem::replace(&mut self.programs[service as usize][replica], new);
        self.update_proxies(service);
        kill_process(
            Pid::from_raw(old.id()?.cast_signed()).ok_or("no such process")?,
            Signal::TERM,
        )?;
        while old.require_running().is_ok() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        Ok(())
    }

    pub fn gateways(&self) -> Vec<String> {
        self.proxies[Service::Gateway as usize].iter().map(Proxy::url).collect()
    }

    pub fn direct_gateways(&self) -> Vec<String> {
        self.direct_proxies.iter().map(Proxy::url).collect()
    }

    pub fn limited_gateway(&self) -> &Program {
        &self.programs[Service::Gateway as usize][REPLICAS]
    }

    /// Starts a killed program again, and tells the proxies its new address. Only a gateway's
    /// clock can be skewed.
    pub async fn restart(
        &mut self,
        service: Service,
        replica: usize,
        skew_ms: Option<i32>,
    ) -> Result {
        if service == Service::Gateway {
            let skew = skew_ms.map(|skew| ("TEBAN_CLOCK_SKEW_MS", skew.to_string()));
            let gateway = self.start_gateway(replica, Vec::from_iter(skew)).await?;
            self.direct_proxies[replica].set_backends(vec![gateway.address]);
            self.programs[service as usize][replica] = gateway;
        } else {
            self.programs[service as usize][replica].start_again().await?;
        }
        self.update_proxies(service);
        Ok(())
    }

    fn update_proxies(&self, service: Service) {
        for (replica, proxy) in self.proxies[service as usize].iter().enumerate() {
            proxy.set_backends(self.backends(service, replica));
        }
    }

    pub fn backends(&self, service: Service, first: usize) -> Vec<SocketAddr> {
        let replicas = &self.programs[service as usize][..REPLICAS];
        let mut addresses: Vec<_> = replicas.iter().map(|replica| replica.address).collect();
        addresses.rotate_left(first);
        addresses
    }

    async fn start_gateway(&mut self, replica: usize, more: Settings) -> Result<Program> {
        let settings = [self.settings(Service::Gateway, replica).await?, more].concat();
        Program::start(&built::path(Service::Gateway.program())?, settings).await
    }

    async fn settings(&mut self, service: Service, replica: usize) -> Result<Settings> {
        Ok(match service {
            Service::Rules | Service::Simulation => Vec::new(),
            Service::History => {
                let url = self.postgres.url();
                let port = url.parse::<PgConnectOptions>()?.get_port();
                let proxy = Proxy::start(vec![([127, 0, 0, 1], port).into()]).await?;
                let url = format!("{url}?sslmode=disable&port={}", proxy.address.port());
                self.database_proxies.push(proxy);
                vec![("TEBAN_DATABASE_URL", url)]
            }
            Service::Gateway => gateway_settings(|to| self.proxies[to as usize][replica].url()),
        })
    }
}
