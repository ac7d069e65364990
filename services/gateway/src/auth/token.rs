//! Makes tokens signed with the shared secret.

use std::time::Duration;

use jsonwebtoken::{Algorithm, EncodingKey, Header};
use serde::Serialize;
use teban_referee::PlayerId;
use teban_runtime::Secret;

use super::Scope;

/// Why a token cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TokenError {
    /// The scope is not one of teban's.
    #[error("the scopes are feed, host and secrets")]
    UnknownScope,
    /// No match could seat this player.
    #[error("{0}")]
    InvalidPlayer(String),
    /// The signature could not be made.
    #[error("cannot sign the token: {0}")]
    Signing(String),
}

#[derive(Serialize)]
pub(super) struct Issued<'a> {
    pub sub: &'a str,
    pub exp: u64,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub scope: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub teban_guest: bool,
}

/// Makes a token that a gateway with the same secret accepts for `lifetime`.
pub fn issue_token(
    secret: &Secret,
    player: &str,
    scopes: &[Scope],
    lifetime: Duration,
) -> Result<String, TokenError> {
    PlayerId::new(player.to_owned())
        .map_err(|error| TokenError::InvalidPlayer(error.to_string()))?;
    let claims = Issued {
        sub: player,
        exp: jsonwebtoken::get_current_timestamp().saturating_add(lifetime.as_secs()),
        scope: scopes.iter().map(|scope| scope.name()).collect::<Vec<_>>().join(" "),
        teban_guest: false,
    };
    sign(secret, &claims)
}

pub(super) fn sign(secret: &Secret, claims: &Issued) -> Result<String, TokenError> {
    EncodingKey::from_secret(secret.expose().as_bytes())
        .and_then(|key| jsonwebtoken::encode(&Header::new(Algorithm::HS256), claims, &key))
        .map_err(|error| TokenError::Signing(error.to_string()))
}
