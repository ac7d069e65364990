//! Finds opponents. History pairs the seeks, and whichever of their gateways is first stores the match.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{FutureExt, Stream, StreamExt, stream};
use prost::Message;
use teban_proto::game::v1::Setup;
use teban_proto::gateway::v1::Match;
use teban_proto::history::v1::{Pairing, Seek};
use teban_proto::log::v1::Seat;
use teban_referee::{Caller, Inheritance, MatchId, RequestId, Terms, fingerprint};
use tokio::time::{Instant, sleep, timeout};

use super::seeks::{Seeks, Ticket};
use super::{Creator, NewMatch, RequestKey, Start};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Write;
use crate::projection::Visible;
use crate::upstream::with_timeout;

const HEARTBEAT: Duration = Duration::from_secs(10);
const START_TIMEOUT: Duration = Duration::from_secs(10);
const RETRY_DELAY: Duration = Duration::from_millis(250);

/// If nobody has started a pairing's match in this time, its other players may have gone.
const MAX_PAIRING_AGE: Duration = Duration::from_secs(30);

pub struct Matchmaker {
    pub(super) creator: Arc<Creator>,
    pub(super) seeks: Arc<Seeks>,
}

/// The match that a player wants. Its terms have no seats.
pub struct Wish {
    pub request_id: RequestId,
    pub game: String,
    pub setup: Setup,
    pub terms: Terms,
}

impl Matchmaker {
    /// Gives `None` at once and as a heartbeat, and at last the match.
    pub async fn find(
        self: Arc<Self>,
        caller: Caller,
        wish: Wish,
    ) -> Result<impl Stream<Item = Result<Visible<Option<Match>>>> + use<>> {
        let limits = &self.creator.committer.limits;
        limits.creators.require_matchmaking(&caller)?;
        limits.storage.require_room(&caller, Write::Play)?;
        let ticket = self.seeks.clone().add(self.seek(&caller, &wish).await?).await?;
        let search = async move { self.await_match(&caller, &wish, ticket).await }.boxed();
        let progress = stream::unfold(Some(search), |search| async move {
            let mut search = search?;
            Some(match timeout(HEARTBEAT, &mut search).await {
                Ok(found) => (found.map(|found| found.map(Some)), None),
                Err(_) => (Ok(Visible::NOTHING), Some(search)),
            })
        });
        Ok(stream::iter([Ok(Visible::NOTHING)]).chain(progress))
    }

    /// The pool is that of the resolved terms, so a default and its value meet.
    async fn seek(&self, caller: &Caller, wish: &Wish) -> Result<Seek> {
        let games = &self.creator.judge.games;
        let rules = games.rules(&wish.game).await?;
        let (game, (_, variant)) =
            (&rules.game().id, games.start(&rules, wish.setup.clone()).await?);
        let pool = fingerprint(&[
            game.as_bytes(),
            variant.id.as_bytes(),
            &wish.terms.time_control.unwrap_or_default().encode_to_vec(),
            &[u8::from(wish.terms.rated == Some(false))],
        ]);
        Ok(Seek {
            player_id: caller.player.to_string(),
            request_id: wish.request_id.as_str().to_owned(),
            pool: pool.cast_signed(),
            game: game.clone(),
            seats: variant.seats.len() as i32,
            waited: None,
        })
    }

    /// A pairing is final, so its match is tried for as long as the caller waits.
    async fn await_match(
        &self,
        caller: &Caller,
        wish: &Wish,
        ticket: Ticket,
    ) -> Result<Visible<Match>> {
        let (pairing, told) = (ticket.pairing().await?, Instant::now());
        let first_age = Duration::try_from(pairing.age.unwrap_or_default()).unwrap_or_default();
        let is_passing = |error: &Error| {
            error.is_overload()
                || matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Unavailable)
        };
        loop {
            let is_stale = first_age + told.elapsed() > MAX_PAIRING_AGE;
            match with_timeout(START_TIMEOUT, self.start(caller, wish, &pairing, is_stale)).await {
                Err(error) if is_passing(&error) => sleep(RETRY_DELAY).await,
                started => return started,
            }
        }
    }

    async fn start(
        &self,
        caller: &Caller,
        wish: &Wish,
        pairing: &Pairing,
        is_stale: bool,
    ) -> Result<Visible<Match>> {
        let (creator, id) = (&self.creator, MatchId::parse(&pairing.match_id)?);
        match creator.reader.get(caller, id, None, None).await {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            found => return found,
        }
        let seat = |id: &String| Seat { player_id: id.clone(), ..Seat::default() };
        let terms =
            Terms { seats: pairing.player_ids.iter().map(seat).collect(), ..wish.terms.clone() };
        let (game, setup, key) = (wish.game.clone(), wish.setup.clone(), RequestKey::random());
        // If another gateway stores it first, that one is read.
        if terms.seats.len() == 1 {
            // With nobody to meet, it is the player's own match, and counts against their limits.
            let new = NewMatch { game, start: Start::Requested(setup), terms };
            _ = creator.store_new(caller, id, &key, new).await?;
        } else if is_stale {
            let events = creator.prepare(None, id, &game, setup, terms).await?.abort()?;
            let payer = Some(caller.player.as_str());
            creator.committer.append(payer, Write::Play, key.append(id, events)).await?;
        } else {
            let creation = creator.prepare(None, id, &game, setup, terms).await?;
            _ = creator.begin(caller, &key, creation, &Inheritance::default()).await?;
        }
        creator.reader.get(caller, id, None, None).await
    }
}
