//! Downloads a provider's keys, in bounded size and time.

use std::time::Duration;

use http::{StatusCode, Uri};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

const MAX_BYTES: u64 = 256 << 10;
const TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Fetcher {
    agent: Agent,
    url: Uri,
}

impl Fetcher {
    pub fn new(url: Uri) -> Self {
        let mut agent = Agent::config_builder()
            .timeout_global(Some(TIMEOUT))
            .max_redirects(0)
            .max_idle_connections(0)
            .http_status_as_error(false)
            .proxy(None);
        // Plain http is for a provider inside the cluster, which no proxy should come between.
        if url.scheme_str() == Some("https") {
            agent = agent.tls_config(tls()).proxy(Proxy::try_from_env());
        }
        Self { agent: agent.build().into(), url }
    }

    pub async fn fetch(&self) -> Result<Vec<u8>, String> {
        let fetcher = self.clone();
        let fetching = tokio::task::spawn_blocking(move || fetcher.get());
        fetching.await.map_err(|error| error.to_string())?
    }

    fn get(&self) -> Result<Vec<u8>, String> {
        let mut answer = self.agent.get(&self.url).call().map_err(|error| error.to_string())?;
        if answer.status() != StatusCode::OK {
            return Err(format!("the answer is {}", answer.status()));
        }
        let body = answer.body_mut().with_config().limit(MAX_BYTES);
        body.read_to_vec().map_err(|error| error.to_string())
    }
}

fn tls() -> TlsConfig {
    let roots = rustls_native_certs::load_native_certs().certs;
    let roots = roots.iter().map(|root| Certificate::from_der(root).to_owned());
    TlsConfig::builder()
        .unversioned_rustls_crypto_provider(teban_runtime::crypto_provider().into())
        .root_certs(RootCerts::from(roots))
        .build()
}
