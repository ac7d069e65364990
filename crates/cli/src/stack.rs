//! Runs Postgres and the four services. The services share this process and talk real gRPC.

use std::ffi::OsStr;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use teban_gateway::PLAYER_LIMITS;
use teban_postgres::{Cluster, Incident};
use teban_runtime::{Running, Secret, StartError, UpstreamUrl};

use crate::data_dir::DataDir;
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::render::text::Text;

const ANY_LOOPBACK_PORT: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 0);

/// These are meant for a service in its own process. Here they would make the four conflict.
const IGNORED_VARIABLES: [&str; 4] =
    ["TEBAN_TLS_CERT", "TEBAN_TLS_KEY", "TEBAN_PROBE_LISTEN", "TEBAN_DRAIN_SECONDS"];

/// The only variables that a temporary stack reads. Others may describe a real deployment.
const THREAD_VARIABLES: [&str; 2] = ["TEBAN_SIMULATION_THREADS", "TEBAN_BOT_THREADS"];

const LOCAL_ORIGINS: &str =
    "http://localhost:*,http://127.0.0.1:*,http://[::1]:*,https://localhost:*";

/// What a stack is started for.
pub enum Purpose<'a> {
    /// `teban up`. Without a `database_url`, it runs the private cluster.
    Up { listen: SocketAddr, database_url: Option<&'a str>, extra_rules: &'a [UpstreamUrl] },
    /// It serves one command, on loopback and the private cluster.
    Temporary,
}

impl Purpose<'_> {
    fn reads(&self, variable: &OsStr) -> bool {
        match self {
            Self::Up { .. } => IGNORED_VARIABLES.iter().all(|&name| name != variable),
            Self::Temporary => THREAD_VARIABLES.iter().any(|&name| name == variable),
        }
    }

    fn is_unset(&self, variable: &str) -> bool {
        let value = std::env::var_os(variable).filter(|_| self.reads(variable.as_ref()));
        value.is_none_or(|value| value.is_empty())
    }
}

pub struct Stack {
    pub url: String,
    pub database_url: String,
    service_secret: Secret,
    /// In the order of their start.
    services: Vec<Running>,
    cluster: Option<Cluster>,
}

impl Stack {
    pub async fn start(dir: &DataDir, purpose: &Purpose<'_>) -> Result<Self> {
        let (jwt_secret, service_secret) = (dir.jwt_secret()?, dir.service_secret()?);
        let (database_url, cluster) = match *purpose {
            Purpose::Up { database_url: Some(url), .. } => (url.to_owned(), None),
            _ => Cluster::start(&dir.postgres())
                .await
                .map(|cluster| (cluster.url(), Some(cluster)))?,
        };
        let mut stack = Self {
            url: String::new(),
            database_url,
            service_secret,
            services: Vec::new(),
            cluster,
        };
        if let Err(failure) = stack.start_services(purpose, &jwt_secret).await {
            stack.stop().await?;
            return Err(failure);
        }
        Ok(stack)
    }

    /// Keeps the private cluster running. It returns only when it cannot.
    pub async fn supervise(&mut self, output: &Output) -> Failure {
        let Some(cluster) = &mut self.cluster else { return std::future::pending().await };
        let report = |incident| match incident {
            Incident::Died(status) => {
                output.warn(&format!("Postgres has died ({status}); starting it again"));
            }
            Incident::Restarted => output.note(&Text::new().line("Postgres is running again.")),
        };
        cluster.supervise(report).await.into()
    }

    /// Stops each service before the ones that it calls.
    pub async fn stop(self) -> Result {
        for service in self.services.into_iter().rev() {
            service.stop().await;
        }
        if let Some(cluster) = self.cluster {
            cluster.stop().await?;
        }
        Ok(())
    }

    async fn start_services(&mut self, purpose: &Purpose<'_>, jwt_secret: &Secret) -> Result {
        let inner = ANY_LOOPBACK_PORT;
        let (listen, extra_rules) = match *purpose {
            Purpose::Up { listen, extra_rules, .. } => (listen, extra_rules),
            Purpose::Temporary => (inner, &[][..]),
        };
        let database = self.database_url.clone();
        let mut flags = vec![("database-url", &*database)];
        flags.extend(self.cluster.is_some().then_some(("private-cluster", "true")));
        let history = self.add("history", teban_history::start, purpose, inner, &flags).await?;
        let rules = self.add("rules", teban_rules::start, purpose, inner, &[]).await?;
        let simulation =
            self.add("simulation", teban_simulation::start, purpose, inner, &[]).await?;
        let mut flags = vec![
            ("jwt-secret", jwt_secret.expose()),
            ("history-url", &history),
            ("rules-url", &rules),
            ("simulation-url", &simulation),
        ];
        // One person plays every seat here, often as fast as a script can.
        let is_unset = |variable| purpose.is_unset(variable);
        let unset = PLAYER_LIMITS.into_iter().filter(|&(_, variable)| is_unset(variable));
        flags.extend(unset.map(|(flag, _)| (flag, "0")));
        flags.extend(is_unset("TEBAN_GUESTS").then_some(("guests", "true")));
        flags.extend(is_unset("TEBAN_CORS_ORIGIN").then_some(("cors-origin", LOCAL_ORIGINS)));
        let extra_rules: Vec<_> = extra_rules.iter().map(UpstreamUrl::to_string).collect();
        flags.extend(extra_rules.iter().map(|url| ("extra-rules-url", &**url)));
        self.url = self.add("gateway", teban_gateway::start, purpose, listen, &flags).await?;
        Ok(())
    }

    /// Starts a service as its own program would, and gives its URL.
    async fn add<C: clap::Parser>(
        &mut self,
        name: &str,
        start: impl AsyncFnOnce(C) -> std::result::Result<Running, StartError>,
        purpose: &Purpose<'_>,
        listen: SocketAddr,
        flags: &[(&str, &str)],
    ) -> Result<String> {
        let failed = |cause: String| {
            Failure::new("CANNOT_START", format!("the {name} service cannot start: {cause}"))
        };
        let listen = listen.to_string();
        let shared = [("listen", &*listen), ("service-secret", self.service_secret.expose())];
        // The process has one set of metrics, which the gateway's port shows.
        let no_port = (name != "gateway").then_some(("metrics-listen", ""));
        // A collector may also be named by OpenTelemetry's own variable.
        let no_traces =
            matches!(purpose, Purpose::Temporary).then_some(("traces-exporter", "none"));
        let flags = shared.iter().chain(flags).chain(&no_port).chain(&no_traces);
        let flags = flags.map(|(flag, value)| format!("--{flag}={value}"));
        let command = teban_runtime::without_empty_variables(C::command()).mut_args(|flag| {
            let is_read = flag.get_env().is_some_and(|name| purpose.reads(name));
            if is_read { flag } else { flag.env(None) }
        });
        let config = (command.try_get_matches_from([name.to_owned()].into_iter().chain(flags)))
            .and_then(|flags| C::from_arg_matches(&flags))
            .map_err(|error| failed(error.to_string().lines().take(1).collect()))?;
        let running = start(config).await.map_err(|error| failed(error.to_string()))?;
        let url = format!("http://{}", reachable(running.address()));
        self.services.push(running);
        Ok(url)
    }
}

/// A server on every interface is called on loopback.
fn reachable(address: SocketAddr) -> SocketAddr {
    match address.ip() {
        IpAddr::V4(ip) if ip.is_unspecified() => (Ipv4Addr::LOCALHOST, address.port()).into(),
        IpAddr::V6(ip) if ip.is_unspecified() => (Ipv6Addr::LOCALHOST, address.port()).into(),
        _ => address,
    }
}
