//! The TLS handshake. Its files are read for each connection, so that they can be renewed.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::Arc;

use rustls::pki_types::{PrivateKeyDer, ServerName};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::version::{TLS12, TLS13};
use teban_conninfo::{Roots, SslMode, Tls, TlsVersion};
use teban_runtime::{crypto_provider, pem_items, private_key};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;

use super::verifier::{Trust, Verifier};
use super::{ConnectError, certificate};

const SSL_REQUEST: [u8; 8] = [0, 0, 0, 8, 0x04, 0xd2, 0x16, 0x2f];
const ALPN: &[u8] = b"postgresql";

/// The stream, and the hash that binds a login to it. `None` if the server has no TLS.
pub async fn secure(
    mut stream: TcpStream,
    tls: &Tls,
    host: &str,
) -> Result<Option<(TlsStream<TcpStream>, Option<Vec<u8>>)>, ConnectError> {
    if !tls.direct {
        stream.write_all(&SSL_REQUEST).await?;
        match stream.read_u8().await? {
            b'S' => {}
            b'N' => return Ok(None),
            b'E' => return Err(ConnectError::Transient("it cannot take a connection now".into())),
            _ => return Err(ConnectError::Fatal("it does not answer as Postgres does".into())),
        }
    }
    let name = match ServerName::try_from(host.to_owned()) {
        Ok(name) => name,
        Err(_) if tls.mode < SslMode::VerifyFull => stream.peer_addr()?.ip().into(),
        Err(_) => {
            return Err(ConnectError::Fatal("sslmode=verify-full needs the host's name".into()));
        }
    };
    let connector = TlsConnector::from(Arc::new(config(tls).map_err(ConnectError::Fatal)?));
    let stream = connector.connect(name, stream).await?;
    let (_, session) = stream.get_ref();
    if tls.direct && session.alpn_protocol() != Some(ALPN) {
        return Err(ConnectError::Fatal("it does not take sslnegotiation=direct".into()));
    }
    let binding = session.peer_certificates().and_then(|chain| certificate::hash(chain.first()?));
    Ok(Some((stream, binding)))
}

fn config(tls: &Tls) -> Result<rustls::ClientConfig, String> {
    let provider = Arc::new(crypto_provider());
    let versions = [(TlsVersion::V1_2, &TLS12), (TlsVersion::V1_3, &TLS13)].into_iter();
    let versions = versions.filter_map(|(ours, its)| tls.versions.contains(&ours).then_some(its));
    let verifier = Verifier::new(trust(tls)?, provider.clone())?;
    let builder = rustls::ClientConfig::builder_with_provider(provider.clone())
        .with_protocol_versions(&Vec::from_iter(versions))
        .map_err(|error| error.to_string())?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier));
    let mut config = match existing(tls.certificate.as_deref()) {
        // rustls's usual way would refuse an X.509 version 1, which only the server has to read.
        Some(path) => {
            let key = provider.key_provider.load_private_key(key(tls.key.as_deref())?);
            let key = key.map_err(|error| format!("cannot use sslkey: {error}"))?;
            let chain = pem_items(path, "certificates")?;
            let identity = SingleCertAndKey::from(CertifiedKey::new(chain, key));
            builder.with_client_cert_resolver(Arc::new(identity))
        }
        None => builder.with_no_client_auth(),
    };
    config.enable_sni = tls.sni;
    config.alpn_protocols = vec![ALPN.to_vec()];
    Ok(config)
}

/// `None` if the certificate is not to be verified.
fn trust(tls: &Tls) -> Result<Option<Trust>, String> {
    let check_name = tls.mode == SslMode::VerifyFull;
    let (roots, is_from_file) = match &tls.roots {
        Roots::Named(path) | Roots::Default(Some(path)) if path.exists() => {
            (pem_items(path, "certificates")?, true)
        }
        Roots::System | Roots::Default(_) if check_name => {
            (rustls_native_certs::load_native_certs().certs, false)
        }
        Roots::Named(path) if tls.mode >= SslMode::VerifyCa => {
            return Err(format!("sslrootcert names {}, which does not exist", path.display()));
        }
        _ if tls.mode >= SslMode::VerifyCa => {
            return Err("sslmode=verify-ca needs sslrootcert".into());
        }
        Roots::Named(path) => {
            let path = path.display();
            tracing::warn!("sslrootcert names {path}, which does not exist; nothing is verified");
            return Ok(None);
        }
        _ => return Ok(None),
    };
    let crls = existing(tls.crl.as_deref()).map(|path| pem_items(path, "revocation lists"));
    let crls = crls.transpose()?.unwrap_or_default();
    Ok(Some(Trust { roots, is_from_file, crls, check_name }))
}

fn existing(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| path.exists())
}

fn key(path: Option<&Path>) -> Result<PrivateKeyDer<'static>, String> {
    let path = path.ok_or("sslcert needs sslkey")?;
    let unusable = |cause: &dyn std::fmt::Display| format!("sslkey {}: {cause}", path.display());
    let file = fs::metadata(path).map_err(|error| unusable(&error))?;
    let forbidden = if file.uid() == 0 { 0o037 } else { 0o077 };
    if file.mode() & forbidden != 0 {
        return Err(unusable(&"others may use it; give it mode 0600, or 0640 if root owns it"));
    }
    private_key(path)
}
