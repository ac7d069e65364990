//! Which gateway a command calls, and as whom.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use teban_client::Client;
use teban_gateway::Scope;

use crate::data_dir::{DataDir, DataDirArgs};
use crate::failure::{Failure, Result};

/// The player id of a command that names none.
const LOCAL_PLAYER: &str = "local";
pub const DAY: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(clap::Args)]
#[command(next_help_heading = "Server")]
pub struct ConnectionArgs {
    /// The gateway's URL [default: that of the local `teban up`]
    #[arg(long, env = "TEBAN_URL")]
    url: Option<String>,

    /// The caller's token [default: a host's token for the local `teban up`]
    #[arg(long, env = "TEBAN_TOKEN", hide_env_values = true)]
    token: Option<String>,

    /// A file of PEM root certificates to trust for an https:// gateway [default: the system's]
    #[arg(long, env = "TEBAN_TLS_CA", value_name = "FILE")]
    tls_ca: Option<String>,

    /// Call the local `teban up` as this player, with no scopes, instead of using a token
    #[arg(long = "as", value_name = "PLAYER")]
    as_player: Option<String>,

    #[command(flatten)]
    data_dir: DataDirArgs,
}

impl ConnectionArgs {
    pub async fn connect(&self) -> Result<Client> {
        let (url, token) = self.url_and_token().await?;
        self.client(&url, &token)
    }

    /// A client with no token.
    pub async fn anonymous(&self) -> Result<Client> {
        self.client(&self.url().await?, "")
    }

    pub async fn url(&self) -> Result<String> {
        match non_empty(&self.url) {
            Some(url) => Ok(url.to_owned()),
            None => Ok(self.url_and_token().await?.0),
        }
    }

    pub fn tls_ca(&self) -> Option<&str> {
        non_empty(&self.tls_ca)
    }

    pub fn data_dir(&self) -> Result<DataDir> {
        self.data_dir.locate()
    }

    pub fn names_a_server(&self) -> bool {
        non_empty(&self.url).is_some()
    }

    /// Whether a remote server is named, but no token or player to call it with.
    pub async fn lacks_token(&self) -> bool {
        self.as_player.is_none()
            && self.url_and_token().await.is_err_and(|failure| failure.reason == "TOKEN_REQUIRED")
    }

    /// The flags that repeat this connection, except for the token. Each has a leading space.
    pub fn flags(&self) -> String {
        let flags = [
            ("url", non_empty(&self.url)),
            ("tls-ca", self.tls_ca()),
            ("as", self.as_player.as_deref()),
            ("data-dir", self.data_dir.given().and_then(|path| path.to_str())),
        ];
        let flag = |(name, value): (_, Option<_>)| Some(format!(" --{name} {}", quoted(value?)));
        flags.into_iter().filter_map(flag).collect()
    }

    fn client(&self, url: &str, token: &str) -> Result<Client> {
        let Some(file) = self.tls_ca().filter(|_| url.starts_with("https://")) else {
            return Ok(if token.is_empty() {
                Client::anonymous(url)
            } else {
                Client::new(url, token)
            }?);
        };
        let roots = std::fs::read(file)
            .map_err(|error| Failure::new("INVALID_CA", format!("cannot read {file}: {error}")))?;
        Ok(Client::trusting(url, token, &roots)?)
    }

    /// The caller's player id. A token is only read here; the gateway verifies it.
    pub fn caller(&self) -> Result<String> {
        let Some(token) = self.given_token() else {
            return Ok(self.as_player.as_deref().unwrap_or(LOCAL_PLAYER).to_owned());
        };
        let subject = || {
            let claims = BASE64_URL_SAFE_NO_PAD.decode(token.split('.').nth(1)?).ok()?;
            let claims: serde_json::Value = serde_json::from_slice(&claims).ok()?;
            Some(claims.get("sub")?.as_str()?.to_owned())
        };
        subject()
            .ok_or_else(|| Failure::new("TOKEN_INVALID", "the token is not a JWT with a `sub`"))
    }

    fn given_token(&self) -> Option<&str> {
        non_empty(&self.token).filter(|_| self.as_player.is_none())
    }

    pub async fn url_and_token(&self) -> Result<(String, String)> {
        let (url, token) = (non_empty(&self.url), self.given_token());
        if let (Some(url), Some(token)) = (url, token) {
            return Ok((url.to_owned(), token.to_owned()));
        }
        let dir = self.data_dir.locate()?;
        let local = dir.running_url().await?;
        let local = match url {
            // A token made here is valid on the local server, so it must never be sent to another.
            Some(url) => local.filter(|local| address(local) == address(url)).ok_or_else(|| {
                let message = format!(
                    "{url} is not the local `teban up`, so it needs --token or TEBAN_TOKEN"
                );
                Failure::new("TOKEN_REQUIRED", message)
            })?,
            None => local.ok_or_else(|| {
                let folder = dir.path().display();
                let message =
                    format!("no `teban up` runs in {folder}; start it, or give --url and --token");
                Failure::new("NOT_RUNNING", message)
            })?,
        };
        let token = match (token, &self.as_player) {
            (Some(token), _) => token.to_owned(),
            (None, Some(player)) => mint_token(&dir, player, &[], DAY * 30)?,
            (None, None) => mint_token(&dir, LOCAL_PLAYER, &[Scope::Host], DAY * 30)?,
        };
        Ok((local, token))
    }
}

/// A token that the services of `dir` accept.
pub fn mint_token(
    dir: &DataDir,
    player: &str,
    scopes: &[Scope],
    lifetime: Duration,
) -> Result<String> {
    teban_gateway::issue_token(&dir.jwt_secret()?, player, scopes, lifetime)
        .map_err(|error| Failure::new("INVALID_PLAYER_ID", error.to_string()))
}

/// Quotes a word for a shell, if it needs that.
fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "-_./:@".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// An empty variable counts as unset.
fn non_empty(value: &Option<String>) -> Option<&str> {
    value.as_deref().map(str::trim).filter(|value| !value.is_empty())
}

fn address(url: &str) -> String {
    url.trim_start_matches("http://").trim_end_matches('/').replace("localhost:", "127.0.0.1:")
}
