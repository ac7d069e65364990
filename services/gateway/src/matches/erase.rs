//! The gateway's part of an erasure: it takes the player out of their unfinished matches.

use std::sync::Arc;

use teban_proto::history::v1::{ErasePlayerRequest, ErasePlayerResponse, ListMatchesRequest};
use teban_proto::log::v1::MatchStatus;
use teban_referee::{Caller, Command, Match, MatchId, PlayerId, Seat};

use super::{Store, Submission, Writer};
use crate::error::{Error, ErrorKind, Result};

/// How often the commands for one match may be overtaken by other writes.
const MAX_CONFLICTS: usize = 8;

pub struct Eraser {
    pub(super) store: Arc<Store>,
    pub(super) writer: Arc<Writer>,
}

impl Eraser {
    /// Does the next part of an erasure. It finishes only once the player is out of every match that
    /// it has changed, since a later call could not find those.
    pub async fn erase(&self, player: &PlayerId, pseudonym: String) -> Result<ErasePlayerResponse> {
        let request = |pseudonym, finish_at| ErasePlayerRequest {
            player_id: player.to_string(),
            pseudonym,
            finish_at,
        };
        let progress = self.store.history.erase(request(pseudonym.clone(), None)).await?;
        if progress.done {
            return Ok(progress);
        }
        self.withdraw(player).await?;
        self.withdraw(&PlayerId::stored(progress.pseudonym.clone())?).await?;
        // If the last answer were lost, a repeat without the pseudonym would begin another erasure.
        if pseudonym != progress.pseudonym {
            return Ok(progress);
        }
        self.store.history.erase(request(pseudonym, Some(progress.matches))).await
    }

    /// A match that starts, is paused or resumes between two lists is in a later one.
    async fn withdraw(&self, player: &PlayerId) -> Result<()> {
        use MatchStatus::{Active, Open, Paused};
        for status in [Open, Active, Paused, Active] {
            let (player_id, status) = (player.to_string(), status.into());
            let mut request = ListMatchesRequest { player_id, status, ..Default::default() };
            loop {
                let page = self.store.history.list(request.clone()).await?;
                for listed in page.matches {
                    let id = MatchId::parse(&listed.match_id)?;
                    self.withdraw_from(player, id).await.map_err(|error| error.in_match(id))?;
                }
                request.page_token = page.next_page_token;
                if request.page_token.is_empty() {
                    break;
                }
            }
        }
        Ok(())
    }

    async fn withdraw_from(&self, player: &PlayerId, id: MatchId) -> Result<()> {
        // A host's rights, since the terms may forbid a player to leave.
        let caller = Caller { is_host: true, ..Caller::player(player.clone()) };
        let mut conflicts = 0;
        while conflicts < MAX_CONFLICTS {
            let loaded = match self.store.newest(id).await {
                Err(error) if error.is_removed() => return Ok(()),
                loaded => loaded?,
            };
            let Some(command) = next_command(&loaded.state, player) else { return Ok(()) };
            // A resignation is right at any version, but a seat may change hands until play begins.
            let version = (!loaded.state.is_under_way()).then(|| loaded.state.version());
            match self.writer.submit(&caller, &Submission::internal(id, command, version)).await {
                Err(error)
                    if matches!(error.kind(), ErrorKind::Conflict | ErrorKind::NotAllowedNow) =>
                {
                    conflicts += 1;
                }
                submitted => _ = submitted?,
            }
        }
        Err(Error::Contended("other writes kept getting in first"))
    }
}

/// Nobody can resign before a match starts. A table that is the player's, or that waits for them,
/// is called off, and any other gets its seat back.
fn next_command(state: &Match, player: &PlayerId) -> Option<Command> {
    let mut seats = state.seats_of(player).into_iter().map(Seat);
    let seat = seats.find(|seat| !state.withdrawn().contains(seat))?;
    let is_invited =
        state.seats().iter().any(|one| one.invited && one.player_id == player.as_str());
    match state.status() {
        MatchStatus::Open if is_invited || state.creator() == player.as_str() => {
            Some(Command::Abort)
        }
        MatchStatus::Open => Some(Command::Leave { seat: Some(seat) }),
        MatchStatus::Active | MatchStatus::Paused => Some(Command::Resign { seat: Some(seat) }),
        MatchStatus::Finished | MatchStatus::Unspecified => None,
    }
}
