//! What libpq reads from a certificate and rustls does not.

use ring::digest::{self, SHA256, SHA384, SHA512};
use rustls::pki_types::{
    CertificateDer, ServerName, SignatureVerificationAlgorithm, SubjectPublicKeyInfoDer, UnixTime,
};
use x509_cert::certificate::{CertificateInner, Raw, Version};
use x509_cert::der::oid::db::rfc5912 as oids;
use x509_cert::der::{Decode, Encode};
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::ext::pkix::{BasicConstraints, NameConstraints, SubjectAltName};
use x509_cert::time::Validity;

fn parse(der: &CertificateDer<'_>) -> Option<CertificateInner<Raw>> {
    CertificateInner::from_der(der).ok()
}

pub fn public_key(der: &CertificateDer<'_>) -> Option<SubjectPublicKeyInfoDer<'static>> {
    Some(parse(der)?.tbs_certificate().subject_public_key_info().to_der().ok()?.into())
}

/// RFC 5929's `tls-server-end-point`: the signature's own hash function, but at least SHA-256.
pub fn hash(der: &CertificateDer<'_>) -> Option<Vec<u8>> {
    let function = match parse(der)?.signature_algorithm().oid {
        oids::MD_5_WITH_RSA_ENCRYPTION
        | oids::SHA_1_WITH_RSA_ENCRYPTION
        | oids::SHA_256_WITH_RSA_ENCRYPTION
        | oids::ECDSA_WITH_SHA_256 => &SHA256,
        oids::SHA_384_WITH_RSA_ENCRYPTION | oids::ECDSA_WITH_SHA_384 => &SHA384,
        oids::SHA_512_WITH_RSA_ENCRYPTION | oids::ECDSA_WITH_SHA_512 => &SHA512,
        _ => return None,
    };
    Some(digest::digest(function, der).as_ref().to_vec())
}

/// Whether to accept a certificate that WebPKI rejects but the usual `openssl` recipes produce: the
/// root itself, one marked as a CA, or one of X.509 version 1. It must be unexpired and signed
/// directly by the root.
pub fn is_self_managed(
    der: &CertificateDer<'_>,
    root_der: &CertificateDer<'_>,
    now: UnixTime,
    algorithms: &[&dyn SignatureVerificationAlgorithm],
) -> bool {
    let (Some(certificate), Some(root)) = (parse(der), parse(root_der)) else { return false };
    let (fields, root) = (certificate.tbs_certificate(), root.tbs_certificate());
    let is_current = |validity: &Validity<Raw>| {
        let [start, end] =
            [validity.not_before, validity.not_after].map(|time| time.to_unix_duration().as_secs());
        (start..=end).contains(&now.as_secs())
    };
    if fields.issuer() != root.subject() || !is_current(fields.validity()) {
        return false;
    }
    let is_ca = matches!(fields.get_extension(), Ok(Some((_, BasicConstraints { ca: true, .. }))));
    // Name constraints are refused, because this code would not enforce them.
    let has_no_constraints = [fields, root]
        .iter()
        .all(|fields| matches!(fields.get_extension::<NameConstraints>(), Ok(None)));
    let is_signed = || {
        let key = root.subject_public_key_info().subject_public_key.raw_bytes();
        let signature = certificate.signature().raw_bytes();
        fields.to_der().is_ok_and(|signed| {
            algorithms.iter().any(|scheme| scheme.verify_signature(key, &signed, signature).is_ok())
        })
    };
    der == root_der
        || (is_ca || fields.version() == Version::V1)
            && has_no_constraints
            && is_current(root.validity())
            && is_signed()
}

/// Whether it names the host in a legacy way: as an IP address in a DNS name, or in the Common
/// Name. The Common Name counts only if there is no alternative name of the same type as the host.
pub fn has_legacy_name(der: &CertificateDer<'_>, host: &ServerName<'_>) -> bool {
    let Some(certificate) = parse(der) else { return false };
    let fields = certificate.tbs_certificate();
    let Ok(extension) = fields.get_extension::<SubjectAltName>() else { return false };
    let alternatives = extension.map(|(_, names)| names.0).unwrap_or_default();
    let is_address = matches!(host, ServerName::IpAddress(_));
    let (host, mut has_same_kind) = (host.to_str(), false);
    for alternative in alternatives {
        match alternative {
            GeneralName::DnsName(name) if is_address && name.as_str() == host => return true,
            GeneralName::DnsName(_) => has_same_kind |= !is_address,
            GeneralName::IpAddress(_) => has_same_kind |= is_address,
            _ => {}
        }
    }
    let common_name = fields.subject().common_name().ok().flatten();
    !has_same_kind && common_name.is_some_and(|name| matches(&name.value(), &host))
}

/// A `*` stands for the whole first label.
fn matches(pattern: &str, host: &str) -> bool {
    match (pattern.strip_prefix("*."), host.split_once('.')) {
        (Some(domain), Some((_, host_domain))) => domain.eq_ignore_ascii_case(host_domain),
        _ => pattern.eq_ignore_ascii_case(host),
    }
}
