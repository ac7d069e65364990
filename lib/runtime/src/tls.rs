//! Certificates: the one that a service presents, and the roots that it trusts.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock, Weak};
use std::time::Duration;

use futures_util::{Stream, StreamExt};
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;
use rustls::{ClientConfig, RootCertStore, ServerConfig};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};
use tokio_rustls::server::TlsStream;
use tokio_rustls::{TlsAcceptor, TlsConnector};

use crate::StartError;

const RELOAD_INTERVAL: Duration = Duration::from_secs(2);
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_HANDSHAKES: usize = 4096;

/// Serves with the certificate in these files, and reloads it when it is renewed.
pub fn acceptor(cert: &Path, key: &Path) -> Result<TlsAcceptor, StartError> {
    let current = Arc::new(Current(RwLock::new(Arc::new(identity(cert, key)?))));
    tokio::spawn(reload(Arc::downgrade(&current), cert.to_owned(), key.to_owned()));
    let mut config = ServerConfig::builder_with_provider(crypto_provider().into())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_cert_resolver(current);
    config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
    Ok(Arc::new(config).into())
}

/// Trusts the roots in the file `ca`, or else the system's.
pub fn connector(ca: Option<&Path>) -> Result<TlsConnector, StartError> {
    let mut roots = RootCertStore::empty();
    if let Some(ca) = ca {
        for root in certificates(ca)? {
            roots.add(root).map_err(|error| format!("{}: {error}", ca.display()))?;
        }
    } else if roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs).0 == 0
    {
        return Err("this system has no root certificates; set TEBAN_TLS_CA".into());
    }
    trusting(roots)
}

pub fn trusting(roots: RootCertStore) -> Result<TlsConnector, StartError> {
    let mut config = ClientConfig::builder_with_provider(crypto_provider().into())
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();
    config.alpn_protocols = vec![b"h2".to_vec()];
    Ok(Arc::new(config).into())
}

/// The connections that finish their handshake. A slow one holds up no other.
pub fn secured(
    incoming: impl Stream<Item = io::Result<TcpStream>>,
    acceptor: TlsAcceptor,
) -> impl Stream<Item = io::Result<TlsStream<TcpStream>>> {
    let handshakes = incoming.map(move |connection| {
        let acceptor = acceptor.clone();
        tokio::spawn(async move { timeout(HANDSHAKE_TIMEOUT, acceptor.accept(connection?)).await? })
    });
    handshakes.buffer_unordered(MAX_HANDSHAKES).filter_map(|ended| async {
        let secured = ended.ok()?;
        secured.inspect_err(|error| tracing::debug!(%error, "a TLS handshake failed")).ok().map(Ok)
    })
}

#[derive(Debug)]
struct Current(RwLock<Arc<CertifiedKey>>);

impl ResolvesServerCert for Current {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        Some(self.0.read().unwrap_or_else(PoisonError::into_inner).clone())
    }
}

async fn reload(current: Weak<Current>, cert: PathBuf, key: PathBuf) {
    let mut last_problem = None;
    loop {
        sleep(RELOAD_INTERVAL).await;
        let Some(current) = current.upgrade() else { return };
        let (cert, key) = (cert.clone(), key.clone());
        let Ok(read) = tokio::task::spawn_blocking(move || identity(&cert, &key)).await else {
            return;
        };
        match read {
            Ok(read) => {
                last_problem = None;
                let mut served = current.0.write().unwrap_or_else(PoisonError::into_inner);
                if served.cert != read.cert {
                    *served = Arc::new(read);
                    tracing::info!("took up the renewed certificate");
                }
            }
            Err(problem) if last_problem.as_ref() == Some(&problem) => {}
            Err(problem) => {
                tracing::warn!("keeping the old certificate: {problem}");
                last_problem = Some(problem);
            }
        }
    }
}

/// The cryptography of every TLS connection.
#[allow(deprecated, reason = "ring is far quicker to build than aws-lc")]
pub fn crypto_provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

pub fn identity(cert: &Path, key: &Path) -> Result<CertifiedKey, String> {
    let chain = certificates(cert)?;
    CertifiedKey::from_der(chain, private_key(key)?, &crypto_provider()).map_err(|error| {
        let (cert, key) = (cert.display(), key.display());
        match error {
            rustls::Error::InconsistentKeys(_) => format!("{key} is not the key of {cert}"),
            error => format!("cannot use {cert} with {key}: {error}"),
        }
    })
}

/// The key in a PEM file. The parser's own message is left out, since it may quote a line of it.
pub fn private_key(file: &Path) -> Result<PrivateKeyDer<'static>, String> {
    PrivateKeyDer::from_pem_slice(&read(file)?)
        .map_err(|_| format!("{} holds no unencrypted PEM private key", file.display()))
}

pub fn certificates(file: &Path) -> Result<Vec<CertificateDer<'static>>, String> {
    pem_items(file, "certificates")
}

/// The one or more items of a kind in a PEM file. `kind` names them in the error.
pub fn pem_items<T: PemObject>(file: &Path, kind: &str) -> Result<Vec<T>, String> {
    let found: Result<Vec<_>, _> = T::pem_slice_iter(&read(file)?).collect();
    (found.ok().filter(|found| !found.is_empty()))
        .ok_or_else(|| format!("{} is not a file of PEM {kind}", file.display()))
}

pub fn read(file: &Path) -> Result<Vec<u8>, String> {
    std::fs::read(file).map_err(|error| format!("cannot read {}: {error}", file.display()))
}
