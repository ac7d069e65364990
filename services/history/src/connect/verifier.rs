//! Checks the server's certificate as libpq does, which is in some ways less strict than WebPKI.

use std::sync::Arc;

use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{self, CryptoProvider};
use rustls::pki_types::{CertificateDer, CertificateRevocationListDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};

use super::certificate;

#[derive(Debug)]
pub struct Trust {
    pub roots: Vec<CertificateDer<'static>>,
    pub is_from_file: bool,
    pub crls: Vec<CertificateRevocationListDer<'static>>,
    pub check_name: bool,
}

#[derive(Debug)]
pub struct Verifier {
    /// `None` accepts any certificate.
    trust: Option<(Trust, Arc<WebPkiServerVerifier>)>,
    provider: Arc<CryptoProvider>,
}

impl Verifier {
    pub fn new(trust: Option<Trust>, provider: Arc<CryptoProvider>) -> Result<Self, String> {
        let with_chains = |trust: Trust| {
            let mut roots = RootCertStore::empty();
            roots.add_parsable_certificates(trust.roots.iter().cloned());
            let chains =
                WebPkiServerVerifier::builder_with_provider(roots.into(), provider.clone());
            let chains = chains.with_crls(trust.crls.clone()).enforce_revocation_expiration();
            let unusable = |error| format!("cannot use sslrootcert or sslcrl: {error}");
            Ok::<_, String>((trust, chains.build().map_err(unusable)?))
        };
        Ok(Self { trust: trust.map(with_chains).transpose()?, provider })
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let Some((trust, chains)) = &self.trust else { return Ok(ServerCertVerified::assertion()) };
        let algorithms = self.provider.signature_verification_algorithms.all;
        let is_self_managed = || {
            let is_from = |root| certificate::is_self_managed(leaf, root, now, algorithms);
            // Public CAs issue no such certificates, and this path cannot check a revocation list.
            trust.is_from_file && trust.crls.is_empty() && trust.roots.iter().any(is_from)
        };
        match chains.verify_server_cert(leaf, intermediates, name, ocsp, now) {
            // The name is the last thing that it checks.
            Ok(_)
            | Err(Error::InvalidCertificate(
                CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. },
            )) => {}
            Err(_) if is_self_managed() => {}
            Err(error) => return Err(error),
        }
        if trust.check_name && !certificate::has_legacy_name(leaf, name) {
            let parsed =
                ParsedCertificate::try_from(leaf).or(Err(CertificateError::NotValidForName));
            rustls::client::verify_server_name(&parsed?, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let algorithms = &self.provider.signature_verification_algorithms;
        crypto::verify_tls12_signature(message, leaf, signature, algorithms)
    }

    /// It uses the raw key, as rustls cannot parse the X.509 version 1 that `openssl x509` makes.
    fn verify_tls13_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let key = certificate::public_key(leaf).ok_or(CertificateError::BadEncoding)?;
        let algorithms = &self.provider.signature_verification_algorithms;
        crypto::verify_tls13_signature_with_raw_key(message, &key, signature, algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.provider.signature_verification_algorithms.supported_schemes()
    }
}
