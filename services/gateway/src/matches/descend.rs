//! Matches that come from other matches: forks and rematches.

use teban_proto::gateway::v1::Match;
use teban_proto::log::v1::{MatchStatus, Seat, Visibility};
use teban_referee::{Caller, Command, MatchId, Terms, Version};
use tonic::{Code, Status};
use uuid::Uuid;

use super::{Matches, NewMatch, Order, Ticket};
use crate::errors::refused;
use crate::upstream::Work;

impl Matches {
    /// Seats and visibility are filled in if `terms` has none.
    pub async fn fork(
        &self,
        caller: &Caller,
        ticket: &Ticket,
        (id, version): (MatchId, Option<Version>),
        terms: Terms,
    ) -> Result<Match, Status> {
        let _turn = self.limits.lock_whole_match().await;
        let new = self.plan_fork(caller, id, version, terms).await;
        let rules = new.as_ref().ok().and_then(|new| self.games.find(&new.game));
        let _place = rules.as_ref().map(|rules| rules.place(Work::Bulk)).transpose()?;
        self.create(caller, ticket, new).await
    }

    async fn plan_fork(
        &self,
        caller: &Caller,
        id: MatchId,
        version: Option<Version>,
        mut terms: Terms,
    ) -> Result<NewMatch, Status> {
        self.require_visible(caller, id).await?;
        let trail = self.store.trail(id, version).await?;
        let (game, created) = (trail.game().game().to_owned(), trail.game().created().clone());
        if terms.seats.is_empty() {
            let own = Seat { player_id: caller.player.to_string(), ..Seat::default() };
            terms.seats = vec![own; created.seats.len()];
        }
        if terms.visibility == Visibility::Unspecified {
            terms.visibility = created.visibility();
        }
        let descent = trail.fork(terms.visibility).map_err(refused)?;
        Ok(NewMatch { game, setup: created.setup.unwrap_or_default(), terms, descent })
    }

    /// Makes a match's rematch if nobody has, and otherwise takes the seats kept for the caller.
    pub async fn rematch(&self, caller: &Caller, of: MatchId) -> Result<Match, Status> {
        self.require_visible(caller, of).await?;
        let _turn = self.limits.lock_whole_match().await;
        let trail = self.store.trail(of, None).await?;
        let (game, setup) = (trail.game().game().to_owned(), trail.game().created().setup.clone());
        let (terms, descent) = trail.rematch(caller).map_err(refused)?;
        let id = of.rematch();
        let loaded = match self.store.catch_up(id, None).await {
            Err(status) if status.code() == Code::NotFound => {
                let new = NewMatch { game, setup: setup.unwrap_or_default(), terms, descent };
                let ticket = Ticket { request_id: Uuid::new_v4().into(), fingerprint: 0 };
                self.begin(caller, id, &ticket, new).await?;
                self.store.catch_up(id, None).await?.0
            }
            found => found?.0,
        };
        let is_kept = |seat: &Seat| seat.invited && seat.player_id == caller.player.as_str();
        if loaded.game.status() == MatchStatus::Open && loaded.game.seats().iter().any(is_kept) {
            let order = Order {
                match_id: id,
                request_id: Uuid::new_v4().into(),
                fingerprint: 0,
                command: Command::Join { seat: None, player: None },
                expected_version: None,
                invitation_code: String::new(),
            };
            // If a repeat of this call or an expiry got in first, the match shows it.
            match self.carry_out(caller, &order).await {
                Err(status) if status.code() != Code::FailedPrecondition => return Err(status),
                _ => {}
            }
        }
        self.get(caller, id, None).await
    }
}
