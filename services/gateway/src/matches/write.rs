//! The path of a move, and of every other command.
//!
//! A future is as large as its largest branch, and each call copies it. So the branches that an ordinary
//! move never takes are boxed, here and in what this calls.

use std::sync::Arc;
use std::time::Duration;

use prost::Message;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, MatchEnded, MatchStatus};
use teban_referee::{Caller, Command, Halt, Match, MatchId, Refusal, Version, fingerprint};
use tokio::time::{Instant, timeout_at};

use super::judge::{Decided, Occasion, Urgency, action_step};
use super::loaded::Loaded;
use super::{Alarms, Committer, Invitations, Judge, RequestKey};
use crate::error::{Error, ErrorKind, Result, ViolationKind};
use crate::limits::Write;
use crate::projection::{Clearance, Events, Visible, project};
use crate::timing::{Pending, Timeline};
use crate::upstream::{Appended, Simulation};

/// How often a command is judged again after other writes got in first. It gets one more attempt for
/// each further seat that may be moving at the same time.
const MAX_ATTEMPTS: usize = 8;

/// How long a command waits to learn whether a flag that is due has fallen.
const FLAG_TIMEOUT: Duration = Duration::from_secs(3);

/// How long an event may take to reach a player.
const DELIVERY_DELAY: Duration = Duration::from_secs(1);

pub struct Writer {
    pub(super) judge: Judge,
    pub(super) committer: Committer,
    pub(super) alarms: Arc<Alarms>,
    pub(super) simulation: Arc<Simulation>,
    pub(super) invitations: Invitations,
}

/// A command for one match.
pub struct Submission {
    pub match_id: MatchId,
    pub key: RequestKey,
    pub command: Command,
    pub expected_version: Option<Version>,
    pub invitation_code: String,
}

impl Submission {
    /// One that the gateway makes itself.
    pub fn internal(
        match_id: MatchId,
        command: Command,
        expected_version: Option<Version>,
    ) -> Self {
        let (key, invitation_code) = (RequestKey::random(), String::new());
        Self { match_id, key, command, expected_version, invitation_code }
    }
}

/// A submission that has arrived.
struct Call<'a> {
    caller: &'a Caller,
    submission: &'a Submission,
    arrival: Instant,
    /// Present if it is a move that may stop a clock.
    pending: Option<Pending<'a>>,
}

enum Attempt {
    /// The events that this request has stored, now or before.
    Stored(Vec<Event>),
    IdReused,
    /// Another write got in first.
    Conflict,
    Overdue(Timeline),
    Refused(Refusal),
    OverQuota(Error),
}

impl Writer {
    /// Decides a command and stores its events.
    pub async fn submit(
        &self,
        caller: &Caller,
        submission: &Submission,
    ) -> Result<Visible<Vec<Event>>> {
        let (arrival, cached) = (Instant::now(), self.judge.store.cached(submission.match_id));
        let pending =
            self.note_arrival(caller, submission, cached.as_deref().map(|cached| &cached.state));
        let call = Call { caller, submission, arrival, pending };
        let stored = match self.try_from_cache(&call, cached.as_deref()).await {
            Ok(None) => Box::pin(self.try_from_log(&call)).await,
            Ok(Some(events)) => Ok(events),
            Err(error) => Err(error),
        };
        let error = stored.as_ref().err();
        match call.pending {
            Some(pending) if self.lost_a_race(caller, submission, arrival, error) => pending.keep(),
            Some(pending) => pending.end(error),
            None => {}
        }
        let events = stored?;
        let clearance = match Clearance::matters_for(&events) {
            true => Box::pin(self.clearance(caller, submission.match_id)).await?,
            false => Clearance::default(),
        };
        Ok(project(caller, Events(events, &clearance)))
    }

    /// A repeat gets the first answer, so no later reveal counts.
    async fn clearance(&self, caller: &Caller, id: MatchId) -> Result<Clearance> {
        let store = &self.judge.store;
        let loaded = match store.cached(id).filter(|cached| cached.state.is_under_way()) {
            Some(cached) => cached,
            None => store.newest(id).await?,
        };
        Ok(Clearance::of_seats(&loaded.state, caller))
    }

    /// Whether a call was refused for someone else's event, which its caller could not have seen.
    fn lost_a_race(
        &self,
        caller: &Caller,
        submission: &Submission,
        arrival: Instant,
        error: Option<&Error>,
    ) -> bool {
        error.is_some_and(|error| error.kind() == ErrorKind::Conflict)
            && self.judge.store.cached(submission.match_id).is_some_and(|cached| {
                cached.state.last_player() != caller.player.as_str()
                    && cached.state.time().plus(DELIVERY_DELAY)
                        > self.judge.timing.clock.at(arrival)
            })
    }

    /// The expected version is not part of a move's identity, since an opponent's offer can change it.
    fn note_arrival(
        &self,
        caller: &Caller,
        submission: &Submission,
        cached: Option<&Match>,
    ) -> Option<Pending<'_>> {
        let Submission { match_id, key, command: Command::Act { seat, action, .. }, .. } =
            submission
        else {
            return None;
        };
        if cached.is_some_and(|state| state.created().time_control.is_none()) {
            return None;
        }
        let fingerprint = fingerprint(&[
            caller.player.as_str().as_bytes(),
            key.id.as_str().as_bytes(),
            &seat.map_or(-1, |seat| seat.0).to_be_bytes(),
            &action.encode_to_vec(),
        ]);
        Some(self.judge.timing.arrivals.note(
            *match_id,
            cached.map(Match::game),
            caller,
            fingerprint,
        ))
    }

    /// The cache may be stale, and a retry of a stored move looks illegal by now. So only what the
    /// log itself answers counts here, and all else is `None`.
    async fn try_from_cache(
        &self,
        call: &Call<'_>,
        cached: Option<&Loaded>,
    ) -> Result<Option<Vec<Event>>> {
        let store = &self.judge.store;
        let short = match cached {
            None => unless_limited(store.short_match(call.submission.match_id).await)?.flatten(),
            Some(_) => None,
        };
        let Some(cached) = cached.or(short.as_ref()) else { return Ok(None) };
        let conclusive = |attempt| match unless_limited(attempt)? {
            Some(Attempt::Stored(events)) => Ok(Some(events)),
            // The caller may have left a private match since, and must then not hear of it.
            Some(Attempt::IdReused) if !cached.is_private() => Err(Error::RequestIdReused),
            _ => Ok(None),
        };
        if let Some(events) = conclusive(self.attempt(call, cached).await)? {
            return Ok(Some(events));
        }
        if short.is_some() {
            return Ok(None);
        }
        match unless_limited(store.with_missed_events(cached).await)?.flatten() {
            Some(fresher) => conclusive(Box::pin(self.attempt(call, &fresher)).await),
            None => Ok(None),
        }
    }

    async fn try_from_log(&self, call: &Call<'_>) -> Result<Vec<Event>> {
        let (Call { caller, submission, .. }, Judge { store, timing, .. }) = (call, &self.judge);
        let (id, key) = (submission.match_id, &submission.key);
        let (mut attempts, flag_deadline) = (0, Instant::now() + FLAG_TIMEOUT);
        let mut movers = 1;
        while attempts + 1 < MAX_ATTEMPTS + movers {
            let (loaded, receipt) = store.newest_with_receipt(id, Some(&key.id)).await?;
            movers = movers.max(loaded.state.to_move().len());
            let attempt = match receipt {
                // Whoever has left a private match still gets their own first answers.
                Some(receipt) if receipt.fingerprint == key.fingerprint => {
                    self.repeat(submission).await?
                }
                Some(_) => self.require_entry(call, &loaded).map(|()| Attempt::IdReused)?,
                None => self.attempt(call, &loaded).await?,
            };
            match attempt {
                Attempt::Stored(events) => return Ok(events),
                Attempt::IdReused => return Err(Error::RequestIdReused),
                Attempt::Conflict => attempts += 1,
                Attempt::Overdue(timeline) if self.alarms.wake(&loaded, &timeline).await? => {
                    attempts += 1
                }
                Attempt::Overdue(_) => {
                    let undecided =
                        |_| Error::ClocksStopped("a move may have arrived before its flag fell");
                    timeout_at(flag_deadline, timing.next_poll()).await.map_err(undecided)?;
                }
                Attempt::Refused(refusal) => {
                    return Err(self.explain(caller, &submission.command, &loaded, refusal).await);
                }
                Attempt::OverQuota(error) => return Err(error),
            }
        }
        Err(Error::Contended("other writes kept getting in first"))
    }

    async fn attempt(&self, call: &Call<'_>, loaded: &Loaded) -> Result<Attempt> {
        let (Call { caller, submission, .. }, state, timing) =
            (call, &loaded.state, &self.judge.timing);
        let Submission { command, key, expected_version, .. } = submission;
        self.require_entry(call, loaded)?;
        if let &Command::SeatBot { level, .. } = command
            && level != 0
        {
            let rules = self.judge.games.rules(state.game()).await?;
            Box::pin(self.simulation.require_bots(&rules, [level])).await?;
        }
        let mut timeline = timing.timeline(state).await?;
        let mut arrival = timing.clock.at(call.arrival);
        if let Some(Pending { fingerprint, first_arrival, .. }) = call.pending {
            timeline.add(caller, fingerprint, timing.clock.at(first_arrival));
            timeline.keep_only(&caller.player, fingerprint);
            let first = timeline.first_arrival(state, fingerprint, timing.clock.now());
            arrival = first.map_or(arrival, |first| first.min(arrival));
        }
        let urgency = if command.is_closing() { Urgency::Forced } else { Urgency::Requested };
        let occasion = Occasion { caller: Some(caller), timeline: &timeline, arrival, urgency };
        let decided = self.judge.decide(loaded, occasion, |moment, evidence| {
            state.decide(caller, command, *expected_version, moment, evidence)
        });
        let Decided { events, rules_state } = match decided.await? {
            Err(Halt::Overdue) => return Ok(Attempt::Overdue(timeline)),
            Err(Halt::Refused(refusal)) => return Ok(Attempt::Refused(refusal)),
            decided => decided?,
        };
        if is_subject_to_quota(state, caller, command, &events)
            && let Err(error) = self.committer.limits.storage.require_room(caller, Write::Play)
        {
            return Ok(Attempt::OverQuota(error));
        }
        let payer =
            if caller.player.is_bot() { state.last_player() } else { caller.player.as_str() };
        match self.committer.commit(loaded, key, Some(payer), &events, rules_state).await? {
            Appended::Stored(_) => Ok(Attempt::Stored(events)),
            Appended::Duplicate => Box::pin(self.repeat(submission)).await,
            Appended::IdReused => Ok(Attempt::IdReused),
            Appended::Conflict | Appended::Removed => Ok(Attempt::Conflict),
        }
    }

    /// Answers a request that the log has already. It is gone only if a backup was restored since.
    async fn repeat(&self, submission: &Submission) -> Result<Attempt> {
        let first = self.judge.store.first_answer(submission.match_id, &submission.key).await?;
        Ok(first.map_or(Attempt::Conflict, Attempt::Stored))
    }

    /// An outsider's only way into a private match is to join it with its invitation code.
    fn require_entry(&self, call: &Call<'_>, loaded: &Loaded) -> Result<()> {
        let Submission { match_id, command, invitation_code, .. } = call.submission;
        let joins = matches!(command, Command::Join { .. });
        if loaded.state.admits(call.caller)
            || joins && self.invitations.is_valid(*match_id, invitation_code)
        {
            return Ok(());
        }
        loaded.require_visible(call.caller)?;
        if joins { Err(Refusal::InvitationRequired.into()) } else { Ok(()) }
    }

    /// The rules can say in the game's own words whose turn it is, and which cells were tried.
    async fn explain(
        &self,
        caller: &Caller,
        command: &Command,
        loaded: &Loaded,
        refusal: Refusal,
    ) -> Error {
        let is_played_out =
            |end: &MatchEnded| end.board_outcome.is_some() && end.board_outcome == end.outcome;
        let ended_on_board = loaded.state.ending().is_some_and(is_played_out);
        let expected = match refusal {
            // Rules that leave the turn to the gateway would judge it by another seat's hand.
            _ if loaded.state.traits().secrets => return refusal.into(),
            Refusal::GameOver if ended_on_board => ViolationKind::GameOver,
            Refusal::NotYourTurn { .. } => ViolationKind::NotYourTurn,
            _ => return refusal.into(),
        };
        if let Command::Act { seat, action, .. } = command
            && let Ok(seat) = loaded.state.acting_seat(caller, *seat)
            && let Err(Error::Violation(violation)) =
                self.judge.preview(loaded, &action_step(seat, action), false).await
            && (ViolationKind::of(&violation) == expected || ended_on_board && !violation.malformed)
        {
            return Error::Violation(violation);
        }
        refusal.into()
    }
}

/// A quota never costs a player a game, nor keeps a match from ending.
fn is_subject_to_quota(
    state: &Match,
    caller: &Caller,
    command: &Command,
    events: &[Event],
) -> bool {
    let mut players = state.seats().iter().map(|seat| seat.player_id.as_str());
    let can_wait = match command {
        Command::Act { .. } => {
            state.created().time_control.is_none()
                && players.all(|player| player.is_empty() || player == caller.player.as_str())
        }
        Command::SeatBot { level, .. } => *level > 0,
        Command::Join { .. } | Command::OfferDraw { .. } | Command::RequestTakeback { .. } => true,
        _ => false,
    };
    // If it depended on a draw, a refusal would tell something of that draw.
    let has_drawn = events.iter().any(|event| matches!(event.kind, Some(Kind::ChanceDrawn(_))));
    can_wait
        && (has_drawn || events.last().is_some_and(|last| last.status() != MatchStatus::Finished))
}

/// A stale cache can cause any error except that of a limit, so only that one is kept.
fn unless_limited<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Limit => Err(error),
        other => Ok(other.ok()),
    }
}
