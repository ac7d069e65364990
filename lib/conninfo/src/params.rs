//! libpq's parameters, from the URL or else from the environment.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::{Error, Result};

/// Every parameter of libpq 18, with its variable if it has one.
const KNOWN: [(&str, Option<&str>); 50] = [
    ("application_name", Some("PGAPPNAME")),
    ("channel_binding", Some("PGCHANNELBINDING")),
    ("client_encoding", Some("PGCLIENTENCODING")),
    ("connect_timeout", Some("PGCONNECT_TIMEOUT")),
    ("dbname", Some("PGDATABASE")),
    ("fallback_application_name", None),
    ("gssdelegation", Some("PGGSSDELEGATION")),
    ("gssencmode", Some("PGGSSENCMODE")),
    ("gsslib", Some("PGGSSLIB")),
    ("host", Some("PGHOST")),
    ("hostaddr", Some("PGHOSTADDR")),
    ("keepalives", None),
    ("keepalives_count", None),
    ("keepalives_idle", None),
    ("keepalives_interval", None),
    ("krbsrvname", Some("PGKRBSRVNAME")),
    ("load_balance_hosts", Some("PGLOADBALANCEHOSTS")),
    ("max_protocol_version", Some("PGMAXPROTOCOLVERSION")),
    ("min_protocol_version", Some("PGMINPROTOCOLVERSION")),
    ("oauth_client_id", None),
    ("oauth_client_secret", None),
    ("oauth_issuer", None),
    ("oauth_scope", None),
    ("options", Some("PGOPTIONS")),
    ("passfile", Some("PGPASSFILE")),
    ("password", Some("PGPASSWORD")),
    ("port", Some("PGPORT")),
    ("replication", None),
    ("require_auth", Some("PGREQUIREAUTH")),
    ("requirepeer", Some("PGREQUIREPEER")),
    ("scram_client_key", None),
    ("scram_server_key", None),
    ("service", Some("PGSERVICE")),
    ("ssl_max_protocol_version", Some("PGSSLMAXPROTOCOLVERSION")),
    ("ssl_min_protocol_version", Some("PGSSLMINPROTOCOLVERSION")),
    ("sslcert", Some("PGSSLCERT")),
    ("sslcertmode", Some("PGSSLCERTMODE")),
    ("sslcompression", Some("PGSSLCOMPRESSION")),
    ("sslcrl", Some("PGSSLCRL")),
    ("sslcrldir", Some("PGSSLCRLDIR")),
    ("sslkey", Some("PGSSLKEY")),
    ("sslkeylogfile", None),
    ("sslmode", Some("PGSSLMODE")),
    ("sslnegotiation", Some("PGSSLNEGOTIATION")),
    ("sslpassword", None),
    ("sslrootcert", Some("PGSSLROOTCERT")),
    ("sslsni", Some("PGSSLSNI")),
    ("target_session_attrs", Some("PGTARGETSESSIONATTRS")),
    ("tcp_user_timeout", None),
    ("user", Some("PGUSER")),
];

pub struct Params(HashMap<String, String>);

impl Params {
    pub fn new(
        pairs: Vec<(String, String)>,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<Self> {
        let mut values = HashMap::new();
        if variable("PGREQUIRESSL").is_some_and(|value| value.starts_with('1')) {
            values.insert("sslmode".into(), "require".into());
        }
        let from_environment = |(name, key): (&str, _)| Some((name.into(), variable(key?)?));
        values.extend(KNOWN.into_iter().filter_map(from_environment));
        let mut follows_password = false;
        for (name, value) in pairs {
            let sslmode = |mode: &str| ("sslmode".into(), mode.into());
            let (name, value) = match (&*name, &*value) {
                ("ssl", "true") => sslmode("require"),
                ("requiressl", flag) if flag.starts_with('1') => sslmode("require"),
                ("requiressl", _) => sslmode("prefer"),
                _ if KNOWN.iter().any(|(known, _)| *known == name) => (name, value),
                _ => return Err(unknown(&name, follows_password)),
            };
            follows_password = name.ends_with("password");
            values.insert(name, value);
        }
        Ok(Self(values))
    }

    /// An empty value counts as unset, though it still overrides the environment variable.
    pub fn text(&self, name: &str) -> Option<String> {
        self.0.get(name).filter(|value| !value.is_empty()).cloned()
    }

    pub fn path(&self, name: &str) -> Option<PathBuf> {
        self.text(name).map(PathBuf::from)
    }

    pub fn integer(&self, name: &str) -> Result<Option<i32>> {
        let parsed = self.0.get(name).map(|value| value.trim().parse()).transpose();
        parsed.map_err(|_| Error(format!("{name} must be a whole number")))
    }

    /// Looks the parameter's value up in `words`. Here an empty value is an error.
    pub fn choice<T: Copy>(&self, name: &str, words: &[(&str, T)]) -> Result<Option<T>> {
        self.0.get(name).map(|value| choose(name, value, words)).transpose()
    }
}

pub fn choose<T: Copy>(name: &str, value: &str, words: &[(&str, T)]) -> Result<T> {
    let found = words.iter().find(|(word, _)| *word == value);
    found.map(|&(_, meaning)| meaning).ok_or_else(|| {
        let words = words.iter().map(|(word, _)| *word).filter(|word| !word.is_empty());
        Error(format!("{name} must be one of {}", Vec::from_iter(words).join(", ")))
    })
}

/// A name that follows a password may be the rest of that password, so it is not quoted.
fn unknown(name: &str, follows_password: bool) -> Error {
    let lower_case = name.to_lowercase();
    let distances = KNOWN.map(|(known, _)| (strsim::levenshtein(known, &lower_case), known));
    Error(match distances.into_iter().min().filter(|&(distance, _)| distance <= 2) {
        Some((_, known)) => format!("libpq has no parameter {name:?}; did you mean {known}?"),
        None if follows_password => {
            "libpq does not know the parameter after the password; write an & in that as %26".into()
        }
        None => format!("libpq has no parameter {name:?}"),
    })
}
