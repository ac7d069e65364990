//! Creating matches: new ones and forks.

use std::sync::Arc;

use ring::rand::{SystemRandom, generate};
use teban_proto::game::v1::Setup;
use teban_proto::gateway::v1::Match;
use teban_proto::log::v1::{Event, Seat, Visibility};
use teban_proto::rules::v1::StartResponse;
use teban_referee::{Caller, Creation, Inheritance, MatchId, RequestId, Seed, Terms, Version};

use super::judge::{Decided, Occasion, Urgency};
use super::loaded::Loaded;
use super::{Committer, Judge, Reader, RequestKey, Writer};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Write;
use crate::projection::{Visible, project_line};
use crate::timing::Timeline;
use crate::upstream::{Appended, Rules, Simulation, Work};

pub struct Creator {
    pub(super) judge: Judge,
    pub(super) committer: Committer,
    pub(super) reader: Arc<Reader>,
    pub(super) writer: Arc<Writer>,
    pub(super) simulation: Arc<Simulation>,
}

pub struct NewMatch {
    pub game: String,
    pub start: Start,
    pub terms: Terms,
}

pub enum Start {
    Requested(Setup),
    /// What a fork or a rematch takes from the older match.
    Inherited(Visible<(Setup, Inheritance)>),
}

impl Creator {
    /// Creates a match, and gives it as it began. `new` may be an error, since a repeat gets its
    /// first answer even if it would now be refused.
    pub async fn create(
        &self,
        caller: &Caller,
        key: &RequestKey,
        new: Result<NewMatch>,
    ) -> Result<Visible<Match>> {
        let (id, store) = (self.id_for(caller, &key.id).await?, &self.judge.store);
        let not_stored = match async { self.store_new(caller, id, key, new?).await }.await {
            Ok(Ok(loaded)) => return self.reader.show(caller, &store.remember(loaded)).await,
            Ok(Err(Appended::IdReused)) => return Err(Error::RequestIdReused),
            Ok(Err(_)) => Error::Contended("the log changed"),
            Err(error) => error,
        };
        match store.first_answer(id, key).await {
            Ok(Some(events)) => self.reader.show(caller, &Loaded::from_events(&events)?).await,
            // An erasure has taken the receipt away.
            Ok(None) | Err(Error::RequestIdReused) => Err(Error::RequestIdReused),
            Err(error) if error.is_removed() || error.kind() == ErrorKind::Unavailable => {
                Err(error)
            }
            Err(_) => Err(not_stored),
        }
    }

    /// A repeat of a request that release 1 stored must find the id that release 1 derived.
    async fn id_for(&self, caller: &Caller, request: &RequestId) -> Result<MatchId> {
        let unkeyed = MatchId::created_by(caller.player.as_str().as_bytes(), request);
        let creator = self.judge.store.history.creator(&caller.player, &[unkeyed]).await?;
        Ok(if creator.found == [true] {
            unkeyed
        } else {
            MatchId::created_by(&creator.key, request)
        })
    }

    /// Seats and visibility are filled in if `terms` has none.
    pub async fn fork(
        &self,
        caller: &Caller,
        key: &RequestKey,
        parent: (MatchId, Option<Version>),
        terms: Terms,
    ) -> Result<Visible<Match>> {
        let _guard = self.committer.limits.lock_whole_match().await;
        let new = self.plan_fork(caller, parent, terms).await;
        let rules = new.as_ref().ok().and_then(|new| self.judge.games.find(&new.game));
        let _permit = rules.as_ref().map(|rules| rules.acquire(Work::Bulk)).transpose()?;
        self.create(caller, key, new).await
    }

    async fn plan_fork(
        &self,
        caller: &Caller,
        (id, version): (MatchId, Option<Version>),
        mut terms: Terms,
    ) -> Result<NewMatch> {
        self.reader.require_assistance(caller, id).await?;
        let replay = self.judge.store.replay(id, version).await?;
        let (state, status) = (replay.state().clone(), replay.status_now());
        let (game, created) = (state.game().to_owned(), state.created());
        if terms.seats.is_empty() {
            let own = Seat { player_id: caller.player.to_string(), ..Seat::default() };
            terms.seats = vec![own; created.seats.len()];
        }
        if terms.visibility == Visibility::Unspecified {
            terms.visibility = created.visibility();
        }
        let inherited = (created.setup.clone().unwrap_or_default(), replay.fork(terms.visibility)?);
        let start = Start::Inherited(project_line(caller, &state, status, inherited)?);
        Ok(NewMatch { game, start, terms })
    }

    /// The stored match, or else the log's reason for not storing it.
    pub(super) async fn store_new(
        &self,
        caller: &Caller,
        id: MatchId,
        key: &RequestKey,
        new: NewMatch,
    ) -> Result<Result<Loaded, Appended>> {
        let (NewMatch { game, start, terms }, limits) = (new, &self.committer.limits);
        let (setup, inheritance) = match start {
            Start::Requested(setup) => (setup, Inheritance::default()),
            Start::Inherited(inherited) => inherited.into_inner(),
        };
        limits.creators.require_creation(caller)?;
        limits.storage.require_room(caller, write_of(&inheritance))?;
        let creation = self.prepare(Some(caller), id, &game, setup, terms).await?;
        creation.terms.require_assistance(caller)?;
        let _guard = limits.open_matches.reserve(caller, &self.judge.store.history).await?;
        self.begin(caller, key, creation, &inheritance).await
    }

    /// Has the rules and the simulation service check what a match is to be.
    pub(super) async fn prepare(
        &self,
        creator: Option<&Caller>,
        id: MatchId,
        game: &str,
        setup: Setup,
        terms: Terms,
    ) -> Result<Creation> {
        let Judge { games, timing, .. } = &self.judge;
        let rules = games.rules(game).await?;
        let has_options = setup.options.as_ref().is_some_and(|options| !options.is_empty());
        let (start, variant) = games.start(&rules, setup).await?;
        let (seat_count, traits) = (variant.seats.len(), variant.traits.unwrap_or_default());
        if terms.seats.len() != seat_count {
            let given = terms.seats.len();
            let message = format!("this variant has {seat_count} seats, but {given} were given");
            return Err(Error::Invalid("WRONG_SEAT_COUNT", message));
        }
        let (game, levels) = (rules.game().id.clone(), Vec::from_iter(terms.bot_levels()));
        self.simulation.require_bots(&rules, levels).await?;
        // An option can rig a game as well as a position can, as a limit of one move does.
        let could_rig = has_options && seat_count > 1 && creator.is_some_and(|who| !who.is_host);
        let custom_options = could_rig && !has_default_options(&rules, &start).await?;
        let (creator, time, seed) = (creator.cloned(), timing.clock.now(), new_seed()?);
        Ok(Creation { id, game, creator, time, terms, start, custom_options, traits, seed })
    }

    /// Stores a match, whose clocks start now.
    pub(super) async fn begin(
        &self,
        payer: &Caller,
        key: &RequestKey,
        mut creation: Creation,
        inheritance: &Inheritance,
    ) -> Result<Result<Loaded, Appended>> {
        let (id, timing) = (creation.id, &self.judge.timing);
        // With no clocks to set, the append's error says better what is wrong.
        if let (Err(error), Some(_)) =
            (timing.require_recent_poll().await, creation.terms.time_control)
        {
            return Err(error);
        }
        // The state is that of the start, so it does not fit a fork that copies steps.
        let rules_state = creation.start.state.take().filter(|_| !inheritance.has_copies());
        let creator = creation.creator.clone();
        let mut events = Creation { time: timing.clock.now(), ..creation }.play(inheritance)?;
        let mut loaded = Loaded::from_events(&events)?;
        if loaded.state.first_chance().is_empty() {
            loaded.set_rules_state(rules_state);
        } else {
            loaded = Box::pin(self.deal(creator.as_ref(), loaded, &mut events)).await?;
        }
        let payer = Some(payer.player.as_str());
        match self.committer.append(payer, write_of(inheritance), key.append(id, events)).await? {
            Appended::Stored(mark) => loaded.mark = Some(mark),
            not_stored => return Ok(Err(not_stored)),
        }
        self.committer.bot_queue.offer(&loaded.state);
        Ok(Ok(loaded))
    }

    /// Adds the first draws to the events of a match that is not stored yet.
    async fn deal(
        &self,
        caller: Option<&Caller>,
        loaded: Loaded,
        events: &mut Vec<Event>,
    ) -> Result<Loaded> {
        let (state, timeline) = (&loaded.state, &Timeline::default());
        let (arrival, urgency) = (state.time(), Urgency::Requested);
        let occasion = Occasion { caller, timeline, arrival, urgency };
        let dealt = self.judge.decide(&loaded, occasion, |moment, evidence| {
            state.deal(caller.map(|caller| &caller.player), moment, evidence)
        });
        let Decided { events: draws, rules_state } = dealt.await??;
        let mut loaded = loaded.followed_by(&draws, None)?;
        loaded.set_rules_state(rules_state);
        events.extend(draws);
        Ok(loaded)
    }
}

async fn has_default_options(rules: &Rules, start: &StartResponse) -> Result<bool> {
    let options = |start: &StartResponse| Some(start.setup.as_ref()?.options.as_ref()?.to_json());
    let variant = start.setup.as_ref().map(|setup| setup.variant.clone()).unwrap_or_default();
    match rules.start(Setup { variant, ..Setup::default() }).await {
        // A game that needs options has no defaults to depart from.
        Err(Error::BadInput(..)) => Ok(true),
        default => Ok(options(&default?) == options(start)),
    }
}

fn write_of(inheritance: &Inheritance) -> Write {
    if inheritance.has_copies() { Write::Copy } else { Write::Play }
}

fn new_seed() -> Result<Seed> {
    let failed = |_| Error::Internal("the system gives no random bytes".to_owned());
    Ok(generate(&SystemRandom::new()).map_err(failed)?.expose())
}
