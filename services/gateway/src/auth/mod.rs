//! Who is calling, and what their token allows.

mod bans;
mod claims;
mod config;
mod expiry;
mod fetch;
mod guests;
mod keys;
mod policy;
mod provider;
mod refusals;
mod token;
mod verifier;

use std::str::FromStr;

pub(crate) use bans::Bans;
pub(crate) use config::TokenConfig;
pub(crate) use expiry::Expiry;
pub(crate) use guests::Guests;
use teban_referee::Caller;
pub use token::{TokenError, issue_token};
use tonic::{Request, Status};
pub(crate) use verifier::Verifier;

/// A permission that a token gives beyond playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// Reads the whole log.
    Feed,
    /// Reads the whole log, and acts for any seat.
    Host,
    /// Sees the secrets of every match that the token may see. No other scope implies it.
    Secrets,
}

impl Scope {
    fn name(self) -> &'static str {
        match self {
            Self::Feed => "feed",
            Self::Host => "host",
            Self::Secrets => "secrets",
        }
    }
}

impl FromStr for Scope {
    type Err = TokenError;

    fn from_str(name: &str) -> Result<Self, TokenError> {
        let scope =
            [Self::Feed, Self::Host, Self::Secrets].into_iter().find(|scope| scope.name() == name);
        scope.ok_or(TokenError::UnknownScope)
    }
}

/// What a verified token says.
#[derive(Clone, Debug)]
pub(crate) struct Identity {
    pub caller: Caller,
    pub expiry: Expiry,
    pub is_guest: bool,
}

impl Identity {
    /// Splits a request into its sender and its message.
    pub fn of<T>(request: Request<T>) -> Result<(Self, T), Status> {
        let (_, mut extensions, message) = request.into_parts();
        Ok((extensions.remove().ok_or_else(refusals::missing)?, message))
    }
}
