//! The flags that say whose tokens are accepted.

use std::fmt;
use std::time::Duration;

use http::Uri;
use teban_runtime::Secret;

/// An empty value counts as unset, so the values are checked here and not by clap, which would
/// also repeat a refused one.
#[derive(clap::Args)]
pub struct TokenConfig {
    /// Accept tokens signed with this secret (HS256)
    #[arg(long, env = "TEBAN_JWT_SECRET", hide_env_values = true)]
    jwt_secret: Option<String>,

    /// Accept tokens signed with the keys that an identity provider publishes here
    #[arg(long, env = "TEBAN_JWKS_URL", hide_env_values = true)]
    jwks_url: Option<String>,

    /// The `iss` that tokens must have. Separate several with commas
    #[arg(long, env = "TEBAN_JWT_ISSUER", value_delimiter = ',')]
    jwt_issuer: Vec<String>,

    /// The `aud` that tokens must have, or for Cognito the `client_id`. Separate several with
    /// commas
    #[arg(long, env = "TEBAN_JWT_AUDIENCE", value_delimiter = ',')]
    jwt_audience: Vec<String>,

    /// teban's identifier at Cognito, as in the scope `teban/feed` [default: teban]
    #[arg(long, env = "TEBAN_JWT_RESOURCE_SERVER")]
    jwt_resource_server: Option<String>,

    /// How often the provider's keys are fetched again, in seconds
    #[arg(long, env = "TEBAN_JWKS_REFRESH_SECONDS", default_value_t = 300)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    jwks_refresh_seconds: u32,

    /// Let anyone play as a guest, with a token signed with the secret
    #[arg(long, env = "TEBAN_GUESTS", value_name = "BOOL", default_value_t = false)]
    #[arg(action = clap::ArgAction::Set, num_args = 0..=1, default_missing_value = "true")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new())]
    guests: bool,
}

impl TokenConfig {
    pub(super) fn secret(&self) -> Result<Option<Secret>, String> {
        let secret = self.jwt_secret.as_deref().and_then(non_empty).map(Secret::new);
        secret.transpose().map_err(|problem| format!("--jwt-secret: {problem}"))
    }

    /// The secret that signs guests' tokens, if guests are enabled.
    pub(super) fn guest_secret(&self) -> Result<Option<Secret>, String> {
        match self.secret()? {
            None if self.guests => Err("--guests needs --jwt-secret (TEBAN_JWT_SECRET)".into()),
            secret => Ok(secret.filter(|_| self.guests)),
        }
    }

    pub(super) fn jwks_url(&self) -> Result<Option<Uri>, &'static str> {
        let Some(text) = self.jwks_url.as_deref().and_then(non_empty) else { return Ok(None) };
        let url = (text.parse::<Uri>().ok())
            .filter(|url| matches!(url.scheme_str(), Some("http" | "https")))
            .ok_or("--jwks-url must be an https:// or http:// URL")?;
        if self.issuers().is_empty() || self.audiences().is_empty() {
            return Err("--jwks-url needs --jwt-issuer and --jwt-audience (TEBAN_JWT_ISSUER, \
                TEBAN_JWT_AUDIENCE), or tokens meant for other services would be accepted");
        }
        Ok(Some(url))
    }

    pub(super) fn issuers(&self) -> Vec<&str> {
        self.jwt_issuer.iter().filter_map(|issuer| non_empty(issuer)).collect()
    }

    pub(super) fn audiences(&self) -> Vec<&str> {
        self.jwt_audience.iter().filter_map(|audience| non_empty(audience)).collect()
    }

    pub(super) fn resource_server(&self) -> &str {
        self.jwt_resource_server.as_deref().and_then(non_empty).unwrap_or("teban")
    }

    pub(super) fn refresh(&self) -> Duration {
        Duration::from_secs(self.jwks_refresh_seconds.into())
    }
}

impl fmt::Debug for TokenConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TokenConfig").finish_non_exhaustive()
    }
}

fn non_empty(value: &str) -> Option<&str> {
    Some(value.trim()).filter(|value| !value.is_empty())
}
