//! The certificates for an `https://` collector.

use std::path::Path;

use super::variables::{Variables, otlp};
use crate::tls;

const ROOTS: &[&str] = otlp!("CERTIFICATE");
const CLIENT_CHAIN: &[&str] = otlp!("CLIENT_CERTIFICATE");
const CLIENT_KEY: &[&str] = otlp!("CLIENT_KEY");

/// Each part is PEM, and has been checked.
pub struct Tls {
    /// `None` for the system's.
    pub roots: Option<Vec<u8>>,
    pub client: Option<Client>,
}

pub struct Client {
    pub chain: Vec<u8>,
    pub key: Vec<u8>,
}

impl Tls {
    pub fn any_variable(variables: &Variables) -> Option<&'static str> {
        Some(variables.get(&[ROOTS, CLIENT_CHAIN, CLIENT_KEY].concat())?.0)
    }

    pub fn read(variables: &Variables) -> Result<Self, String> {
        let roots = file(variables, ROOTS)?.map(|(name, path)| {
            read_roots(path.as_ref()).map_err(|problem| format!("{name}: {problem}"))
        });
        let client = match (file(variables, CLIENT_CHAIN)?, file(variables, CLIENT_KEY)?) {
            (Some((name, chain)), Some((_, key))) => Some(
                Client::read(chain.as_ref(), key.as_ref())
                    .map_err(|problem| format!("{name} and its key: {problem}"))?,
            ),
            (Some((name, _)), None) => return Err(format!("{name} needs {}", CLIENT_KEY[1])),
            (None, Some((name, _))) => return Err(format!("{name} needs {}", CLIENT_CHAIN[1])),
            (None, None) => None,
        };
        Ok(Self { roots: roots.transpose()?, client })
    }
}

/// Later errors quote the path, so this first makes sure that the value is not a pasted key.
fn file<'a>(variables: &Variables, names: &[&'a str]) -> Result<Option<(&'a str, String)>, String> {
    match variables.get(names) {
        Some((name, path)) if !Path::new(&path).exists() => Err(format!("{name} names no file")),
        found => Ok(found),
    }
}

fn read_roots(path: &Path) -> Result<Vec<u8>, String> {
    tls::certificates(path)?;
    tls::read(path)
}

impl Client {
    fn read(chain: &Path, key: &Path) -> Result<Self, String> {
        tls::identity(chain, key)?;
        Ok(Self { chain: tls::read(chain)?, key: tls::read(key)? })
    }
}
