//! The lists in `host`, `hostaddr` and `port`.

use std::fmt;
use std::net::IpAddr;
use std::path::Path;

use crate::params::Params;
use crate::{Error, Result};

const DEFAULT_PORT: u16 = 5432;

/// One of the servers to try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Server {
    /// A name, an address, or a socket's folder. It is empty if only `address` was given.
    pub host: String,
    /// Where to connect, in place of looking `host` up.
    pub address: Option<IpAddr>,
    /// The TCP port, or the number in the socket's name.
    pub port: u16,
}

impl Server {
    /// Whether it is reached by a Unix socket. One that begins with `@` is abstract.
    pub fn is_socket(&self) -> bool {
        self.address.is_none() && self.host.starts_with(['/', '@'])
    }

    fn name(&self) -> String {
        let address = self.address.filter(|_| self.host.is_empty());
        address.map_or_else(|| self.host.clone(), |address| address.to_string())
    }

    pub(crate) fn passfile_host(&self) -> String {
        if self.host == default_socket_folder() { "localhost".into() } else { self.name() }
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.name(), self.port)
    }
}

pub fn list(params: &Params) -> Result<Vec<Server>> {
    let [hosts, addresses, ports] = ["host", "hostaddr", "port"].map(|name| {
        Vec::from_iter(params.text(name).iter().flat_map(|list| list.split(',')).map(String::from))
    });
    let count = hosts.len().max(addresses.len()).max(1);
    if !hosts.is_empty() && !addresses.is_empty() && hosts.len() != addresses.len() {
        return Err(Error("host and hostaddr must list the same number of servers".into()));
    }
    if ports.len() > 1 && ports.len() != count {
        return Err(Error("port must give one port, or one for each host".into()));
    }
    let server = |index: usize| {
        let item = |list: &[String]| list.get(index).filter(|item| !item.is_empty()).cloned();
        let address = item(&addresses).map(|address| address.parse()).transpose();
        let address = address.map_err(|_| Error("hostaddr must list IP addresses".into()))?;
        let default_host = if address.is_some() { "" } else { default_socket_folder() };
        let port = ports.get(index).or(ports.first()).filter(|port| !port.is_empty());
        let port = port.map_or(Some(DEFAULT_PORT), |port| port.trim().parse().ok());
        Ok(Server {
            host: item(&hosts).unwrap_or_else(|| default_host.into()),
            address,
            port: (port.filter(|&port| port > 0))
                .ok_or_else(|| Error("a port must be a number from 1 to 65535".into()))?,
        })
    };
    (0..count).map(server).collect()
}

/// libpq's default is set at build time. Linux distributions use the first, and others `/tmp`.
fn default_socket_folder() -> &'static str {
    const PACKAGED: &str = "/var/run/postgresql";
    if Path::new(PACKAGED).is_dir() { PACKAGED } else { "/tmp" }
}
