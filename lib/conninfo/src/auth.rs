//! `require_auth` and `channel_binding`, which keep an impostor from asking for the password.

use std::fmt;

use crate::params::{Params, choose};
use crate::{Error, Result};

/// An authentication method that a server may request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "these are the words of `require_auth`")]
pub enum Method {
    Password,
    Md5,
    Gss,
    Sspi,
    ScramSha256,
    Oauth,
    None,
}

const METHODS: [(&str, Method); 7] = [
    ("password", Method::Password),
    ("md5", Method::Md5),
    ("gss", Method::Gss),
    ("sspi", Method::Sspi),
    ("scram-sha-256", Method::ScramSha256),
    ("oauth", Method::Oauth),
    ("none", Method::None),
];

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(METHODS[*self as usize].0)
    }
}

/// Whether SCRAM also proves that the TLS connection is not intercepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChannelBinding {
    /// Never.
    Disable,
    /// If the server offers it.
    Prefer,
    /// Always. The connection fails without it.
    Require,
}

/// What the client requires of authentication.
#[derive(Clone, Debug)]
pub struct Auth {
    /// `channel_binding`.
    pub channel_binding: ChannelBinding,
    /// The methods that `require_auth` rules out.
    pub forbidden: Vec<Method>,
}

impl Auth {
    pub(crate) fn new(params: &Params) -> Result<Self> {
        use ChannelBinding::{Disable, Prefer, Require};
        let words = [("disable", Disable), ("prefer", Prefer), ("require", Require)];
        Ok(Self {
            channel_binding: params.choice("channel_binding", &words)?.unwrap_or(Prefer),
            forbidden: params
                .text("require_auth")
                .map_or(Ok(Vec::new()), |list| forbidden(&list))?,
        })
    }
}

fn forbidden(list: &str) -> Result<Vec<Method>> {
    let is_negated = list.starts_with('!');
    let mut listed = Vec::new();
    for word in list.split(',') {
        if word.starts_with('!') != is_negated {
            return Err(Error("require_auth must negate all of its methods or none".into()));
        }
        let method = choose("require_auth", word.strip_prefix('!').unwrap_or(word), &METHODS)?;
        if listed.contains(&method) {
            return Err(Error(format!("require_auth names {method} twice")));
        }
        listed.push(method);
    }
    let methods = METHODS.into_iter().map(|(_, method)| method);
    Ok(methods.filter(|method| listed.contains(method) == is_negated).collect())
}
