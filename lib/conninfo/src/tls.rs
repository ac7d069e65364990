//! The `ssl…` parameters.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::params::{Params, choose};
use crate::{Error, Result, unsupported};

/// `sslmode`, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SslMode {
    /// Plaintext only.
    Disable,
    /// Plaintext, and TLS if the server refuses that.
    Allow,
    /// TLS, and plaintext if that fails.
    Prefer,
    /// TLS only.
    Require,
    /// TLS, with a certificate from a trusted issuer.
    VerifyCa,
    /// TLS, with a certificate from a trusted issuer that names the host.
    VerifyFull,
}

/// `sslrootcert`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Roots {
    /// The issuers in this file, and no others.
    Named(PathBuf),
    /// No file was named, so the issuers in `~/.postgresql/root.crt` apply if that file exists.
    Default(Option<PathBuf>),
    /// The system's issuers.
    System,
}

/// A version of TLS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TlsVersion {
    /// 1.0 or 1.1, which teban never speaks.
    Obsolete,
    /// 1.2.
    V1_2,
    /// 1.3.
    V1_3,
}

/// How to encrypt. Its files need not exist, as with libpq.
#[derive(Clone, Debug)]
pub struct Tls {
    /// Whether to encrypt, and what to verify.
    pub mode: SslMode,
    /// The trusted issuers. If there are any, the certificate is verified in every mode.
    pub roots: Roots,
    /// The list of revoked certificates.
    pub crl: Option<PathBuf>,
    /// The client's certificate.
    pub certificate: Option<PathBuf>,
    /// The key of the client's certificate.
    pub key: Option<PathBuf>,
    /// The versions allowed.
    pub versions: RangeInclusive<TlsVersion>,
    /// Whether the handshake names the host.
    pub sni: bool,
    /// Whether the handshake begins without asking the server first.
    pub direct: bool,
}

impl Tls {
    pub(crate) fn new(params: &Params, home: Option<&Path>) -> Result<Self> {
        use SslMode::{Allow, Disable, Prefer, Require, VerifyCa, VerifyFull};
        let at_home = |file| Some(home?.join(".postgresql").join(file));
        let path = |name, file| params.path(name).or_else(|| at_home(file));
        let roots = match params.path("sslrootcert") {
            Some(path) if path.as_os_str() == "system" => Roots::System,
            Some(path) => Roots::Named(path),
            None => Roots::Default(at_home("root.crt")),
        };
        let modes = [
            ("disable", Disable),
            ("allow", Allow),
            ("prefer", Prefer),
            ("require", Require),
            ("verify-ca", VerifyCa),
            ("verify-full", VerifyFull),
        ];
        let default_mode = if roots == Roots::System { VerifyFull } else { Prefer };
        let mode = params.choice("sslmode", &modes)?.unwrap_or(default_mode);
        // Anyone can get a certificate for some name from a public issuer.
        if roots == Roots::System && mode != VerifyFull {
            return Err(Error("sslrootcert=system needs sslmode=verify-full".into()));
        }
        let negotiations = [("postgres", false), ("direct", true)];
        let direct = params.choice("sslnegotiation", &negotiations)?.unwrap_or(false);
        if direct && mode < Require {
            return Err(Error("sslnegotiation=direct needs sslmode=require or stronger".into()));
        }
        let certificate_modes = ["disable", "allow", "require"].map(|word| (word, word));
        let certificate = match params.choice("sslcertmode", &certificate_modes)? {
            Some("disable") => None,
            Some("require") => return Err(unsupported("sslcertmode=require")),
            _ => path("sslcert", "postgresql.crt"),
        };
        Ok(Self {
            mode,
            roots,
            crl: path("sslcrl", "root.crl"),
            certificate,
            key: path("sslkey", "postgresql.key"),
            versions: versions(params)?,
            sni: params.text("sslsni").is_none_or(|flag| flag.starts_with('1')),
            direct,
        })
    }
}

fn versions(params: &Params) -> Result<RangeInclusive<TlsVersion>> {
    use TlsVersion::{Obsolete, V1_2, V1_3};
    let words = [("tlsv1", Obsolete), ("tlsv1.1", Obsolete), ("tlsv1.2", V1_2), ("tlsv1.3", V1_3)];
    let version = |name, default| {
        params.text(name).map_or(Ok(default), |word| choose(name, &word.to_lowercase(), &words))
    };
    let oldest = version("ssl_min_protocol_version", V1_2)?.max(V1_2);
    let newest = version("ssl_max_protocol_version", V1_3)?;
    if newest < oldest {
        let rule = "ssl_max_protocol_version must be at least TLSv1.2 and ssl_min_protocol_version";
        return Err(Error(rule.into()));
    }
    Ok(oldest..=newest)
}
