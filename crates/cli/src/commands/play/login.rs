//! A player's connection to a server, and the server that a command starts if none is running.

use std::time::Duration;

use teban_client::{Client, Code};
use teban_proto::gateway::v1::{CreateGuestRequest, Guest, Match, RenewGuestRequest};

use crate::connection::ConnectionArgs;
use crate::data_dir::{Claim, DataDir};
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::render::text::{FAINT, STRONG, Text};
use crate::stack::{Purpose, Stack};

/// After this long the player is told that the server is unavailable.
const RETRY_WINDOW: Duration = Duration::from_secs(2);

/// Replaces `teban up`, on the same data folder, for as long as the command runs.
pub struct PrivateServer<'a> {
    stack: Stack,
    _claim: Claim<'a>,
}

impl<'a> PrivateServer<'a> {
    /// Returns `None` if there is a server to use: one that is named, or one that has the folder.
    pub async fn start_if_needed(
        connection: &ConnectionArgs,
        dir: &'a DataDir,
        output: &Output,
    ) -> Result<Option<Self>> {
        if connection.names_a_server() || dir.running_url().await?.is_some() {
            return Ok(None);
        }
        output.note(&Text::new().line("No `teban up` is running, so this starts its own server."));
        let claim = match dir.claim().await {
            Err(failure) if failure.reason == "ALREADY_RUNNING" => return Ok(None),
            claim => claim?,
        };
        let stack = Stack::start(dir, &Purpose::Temporary).await?;
        if let Err(failure) = claim.publish_url(&stack.url) {
            return stack.stop().await.and(Err(failure));
        }
        Ok(Some(Self { stack, _claim: claim }))
    }

    /// Keeps the Postgres of `server`, if there is one, running. It returns only when it cannot.
    pub async fn supervise(server: Option<&mut Self>, output: &Output) -> Failure {
        match server {
            Some(server) => server.stack.supervise(output).await,
            None => std::future::pending().await,
        }
    }

    pub async fn stop(server: Option<Self>) -> Result {
        let Some(server) = server else { return Ok(()) };
        server.stack.stop().await
    }
}

/// A client, and the player that it calls as.
pub struct Login<'a> {
    pub client: Client,
    pub player: String,
    url: String,
    guest: Option<Guest>,
    connection: &'a ConnectionArgs,
}

impl<'a> Login<'a> {
    pub async fn connect(connection: &'a ConnectionArgs, as_guest: bool) -> Result<Self> {
        let url = connection.url().await?;
        let (client, guest) = if as_guest {
            let client = connection.anonymous().await?;
            let guest = guest(&client, &connection.data_dir()?, &url).await?;
            (client.with_token(&guest.token)?, Some(guest))
        } else {
            (connection.connect().await?, None)
        };
        let player = guest
            .as_ref()
            .map_or_else(|| connection.caller(), |guest| Ok(guest.player_id.clone()))?;
        Ok(Self { client: client.with_patience(RETRY_WINDOW), player, url, guest, connection })
    }

    /// A local server may come back on another port.
    pub async fn reconnect(&mut self) -> Result {
        let client = match &self.guest {
            Some(guest) => self.connection.anonymous().await?.with_token(&guest.token)?,
            None => self.connection.connect().await?,
        };
        self.client = client.with_patience(RETRY_WINDOW);
        self.url = self.connection.url().await?;
        Ok(())
    }

    pub fn resume_command(&self, match_id: &str) -> String {
        let guest = if self.guest.is_some() { " --guest" } else { "" };
        format!("{} play {match_id}{}{guest}", crate::program(), self.connection.flags())
    }

    /// The commands with which the missing players can join an open match.
    pub fn invitations(&self, match_: &Match) -> Text {
        let play = format!("  {} play {} --url {}", crate::program(), match_.match_id, self.url);
        let mut text = Text::new();
        for seat in match_.seats.iter().filter(|seat| seat.invited) {
            text = text
                .line(format!("{} joins, with their token in TEBAN_TOKEN, by:", seat.player_id));
            text = text.styled(STRONG, &play).end_line();
        }
        if match_.seats.iter().any(|seat| seat.player_id.is_empty() && seat.bot_level == 0) {
            let code = if match_.invitation_code.is_empty() { "" } else { " --code=" };
            text = text.line("To join, the other player types:");
            text = text.styled(STRONG, format!("{play}{code}{} --guest", match_.invitation_code));
            text = text
                .end_line()
                .styled(FAINT, "A player who has a token uses --token instead of --guest.")
                .end_line();
        }
        if !self.connection.names_a_server() {
            let hint = "On this machine, --as PLAYER needs no token. From another, put this \
                        machine's name in the URL, and run `teban up --listen 0.0.0.0:7700` here.";
            text = text.styled(FAINT, hint).end_line();
        }
        text
    }
}

/// Renews the guest token that this folder has for the server, or else creates a guest.
async fn guest(client: &Client, dir: &DataDir, url: &str) -> Result<Guest> {
    let mut renewed = None;
    if let Some(known) = dir.guest_token(url)?.and_then(|token| client.with_token(&token).ok()) {
        renewed = match known.renew_guest(RenewGuestRequest {}).await {
            Err(error) if error.code == Code::Unauthenticated => None,
            answer => answer?.guest,
        };
    }
    let guest = match renewed {
        Some(guest) => guest,
        None => client.create_guest(CreateGuestRequest {}).await?.guest.unwrap_or_default(),
    };
    dir.keep_guest_token(url, &guest.token)?;
    Ok(guest)
}
