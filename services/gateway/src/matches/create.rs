//! Beginning a match.

use teban_proto::game::v1::Setup;
use teban_proto::gateway::v1::Match;
use teban_proto::history::v1::Append;
use teban_proto::rules::v1::StartResponse;
use teban_referee::{Caller, Creation, Fault, Inheritance, MatchId, RequestId, Terms};
use teban_runtime::failure;
use tonic::{Code, Status};

use super::{Loaded, Matches};
use crate::errors::{faulted, invalid, request_id_reused};
use crate::input::{RESOLVED_SETUP_BYTES, require_small};
use crate::limits::Write;
use crate::upstream::Rules;

/// What makes a creation safe to repeat.
pub struct Ticket {
    pub request_id: RequestId,
    pub fingerprint: u64,
}

pub struct NewMatch {
    pub game: String,
    pub setup: Setup,
    pub terms: Terms,
    pub inheritance: Inheritance,
}

impl Matches {
    /// Begins a match, and gives it as it began.
    pub async fn create(
        &self,
        caller: &Caller,
        ticket: &Ticket,
        new: Result<NewMatch, Status>,
    ) -> Result<Match, Status> {
        let id = MatchId::created_by(&caller.player, &ticket.request_id);
        let not_stored = match async { self.begin(caller, id, ticket, new?).await }.await {
            Ok(Some(loaded)) => return self.show(caller, &self.store.remember(loaded)).await,
            Ok(None) => failure(Code::Aborted, "CONTENDED", "the log changed; send it again"),
            Err(status) => status,
        };
        // A repeat gets its first answer, even if it would now be refused.
        let receipt = match self.store.catch_up(id, Some(&ticket.request_id)).await {
            Ok((_, Some(receipt))) if receipt.fingerprint == ticket.fingerprint => receipt,
            Ok((_, Some(_))) => return Err(request_id_reused()),
            Err(status) if status.code() == Code::Unavailable => return Err(status),
            _ => return Err(not_stored),
        };
        let events = self.store.first_answer(id, receipt).await?;
        self.show(caller, &Loaded::from_events(&events)?).await
    }

    /// `None` if the match exists already.
    pub(super) async fn begin(
        &self,
        caller: &Caller,
        id: MatchId,
        ticket: &Ticket,
        new: NewMatch,
    ) -> Result<Option<Loaded>, Status> {
        let write = if new.inheritance.has_copies() { Write::Copy } else { Write::Play };
        self.limits.storage.require_room(caller, write)?;
        let rules = self.games.rules(&new.game).await?;
        let (mut start, seat_count) = self.start(&rules, new.setup).await?;
        if new.terms.seats.len() != seat_count {
            let given = new.terms.seats.len();
            let message = format!("this variant has {seat_count} seats, but {given} were given");
            return Err(invalid("WRONG_SEAT_COUNT", message));
        }
        let levels: Vec<_> = new.terms.bot_levels().collect();
        self.simulation.require_bots(&rules.game().id, levels).await?;
        let _turn = self.limits.open_matches.reserve(caller, &self.store.history).await?;
        // With no clocks to set, the append says better what is wrong.
        self.timing.require_recent_poll().await.or_else(|error| match new.terms.time_control {
            Some(_) => Err(error),
            None => Ok(()),
        })?;
        let state = start.state.take();
        let (game, creator) = (rules.game().id.clone(), caller.player.clone());
        let creation =
            Creation { id, game, creator, time: self.timing.clock.now(), terms: new.terms, start };
        let events = creation.play(&new.inheritance).map_err(faulted)?;
        let mut loaded = Loaded::from_events(&events)?;
        if loaded.steps().is_empty() {
            loaded.settle(state);
        }
        let append = Append {
            match_id: id.to_string(),
            request_id: ticket.request_id.as_str().to_owned(),
            fingerprint: ticket.fingerprint,
            events,
            ..Default::default()
        };
        loaded.mark = self.append(Some(caller.player.as_str()), write, append).await?;
        Ok(loaded.mark.map(|_| loaded).inspect(|loaded| self.bots.notice(&loaded.game)))
    }

    /// Has the rules check a setup, and gives its number of seats too.
    pub(super) async fn start(
        &self,
        rules: &Rules,
        setup: Setup,
    ) -> Result<(StartResponse, usize), Status> {
        let start = rules.start(setup).await?;
        if let Some(setup) = &start.setup {
            require_small("SETUP_TOO_LARGE", "a filled-in setup", setup, RESOLVED_SETUP_BYTES)?;
        }
        let variant = start.setup.as_ref().map_or("", |setup| &setup.variant);
        let seat_count = self.games.seat_count(rules, variant).await?;
        let unlisted = || faulted(Fault::Rules("Start gave a variant that ListGames does not"));
        Ok((start, seat_count.ok_or_else(unlisted)?))
    }
}
