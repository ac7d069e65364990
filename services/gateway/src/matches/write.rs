//! The path of a move, and of every other command.

use std::time::Duration;

use prost::Message;
use teban_proto::history::v1::{Append, Mark};
use teban_proto::log::v1::{Event, MatchEnded, MatchStatus};
use teban_referee::{
    Caller, Command, Halt, Match, MatchId, Refusal, RequestId, Version, fingerprint,
};
use teban_runtime::failure;
use tokio::time::{Instant, timeout_at};
use tonic::{Code, Status};

use super::evidence::{Decided, Insistence, step};
use super::{Loaded, Matches};
use crate::errors::{faulted, not_found, refused, request_id_reused, violated};
use crate::limits::{Write, stored_bytes};
use crate::timing::{Pending, Timeline, clocks_stopped};

/// How often a command is judged again after others got in first.
const ATTEMPTS: usize = 8;

/// How long a command waits to learn whether a flag that is due has fallen.
const FLAG_TIMEOUT: Duration = Duration::from_secs(3);

/// How long an event may take to reach a player.
const NEWS_DELAY: Duration = Duration::from_secs(1);

pub struct Order {
    pub match_id: MatchId,
    pub request_id: RequestId,
    pub fingerprint: u64,
    pub command: Command,
    pub expected_version: Option<Version>,
    pub invitation_code: String,
}

/// An order that has arrived.
struct Call<'a> {
    caller: &'a Caller,
    order: &'a Order,
    arrival: Instant,
    /// Present if it is a move that may stop a clock.
    pending: Option<Pending<'a>>,
}

enum Attempt {
    Stored(Vec<Event>),
    /// The log has moved on, perhaps by this very request.
    Overtaken,
    Overdue(Timeline),
    Refused(Refusal),
    OverQuota(Status),
}

impl Matches {
    /// Decides a command and stores its events.
    pub async fn carry_out(&self, caller: &Caller, order: &Order) -> Result<Vec<Event>, Status> {
        let (arrival, cached) = (Instant::now(), self.store.perhaps_stale(order.match_id));
        let pending = self.note_arrival(caller, order, cached.as_deref().map(|it| &it.game));
        let call = Call { caller, order, arrival, pending };
        let stored = self.store_order(&call, cached.as_deref()).await;
        match (call.pending, stored.as_ref().err()) {
            (Some(pending), Some(error)) if self.was_crossed(caller, order, arrival, error) => {
                pending.keep();
            }
            (Some(pending), error) => pending.end(error),
            (None, _) => {}
        }
        stored
    }

    /// Whether a call was refused for someone else's event, which its caller could not have seen.
    fn was_crossed(
        &self,
        caller: &Caller,
        order: &Order,
        arrival: Instant,
        error: &Status,
    ) -> bool {
        error.code() == Code::Aborted
            && self.store.perhaps_stale(order.match_id).is_some_and(|it| {
                it.game.last_player() != caller.player.as_str()
                    && it.game.time().plus(NEWS_DELAY) > self.timing.clock.at(arrival)
            })
    }

    /// The expected version is no part of a move, since an opponent's offer can change it.
    fn note_arrival(
        &self,
        caller: &Caller,
        order: &Order,
        cached: Option<&Match>,
    ) -> Option<Pending<'_>> {
        let Command::Act { seat, action } = &order.command else { return None };
        if cached.is_some_and(|game| game.created().time_control.is_none()) {
            return None;
        }
        let fingerprint = fingerprint(&[
            caller.player.as_str().as_bytes(),
            order.request_id.as_str().as_bytes(),
            &seat.map_or(-1, |seat| seat.0).to_be_bytes(),
            &action.encode_to_vec(),
        ]);
        Some(self.timing.arrivals.note(
            order.match_id,
            cached.map(Match::game),
            caller,
            fingerprint,
        ))
    }

    async fn store_order(
        &self,
        call: &Call<'_>,
        cached: Option<&Loaded>,
    ) -> Result<Vec<Event>, Status> {
        // The cache may be stale, and a retry of a stored move looks illegal by now. So from the
        // cache, only success counts.
        if let Some(cached) = cached {
            if let Some(Attempt::Stored(events)) =
                unless_overloaded(self.attempt(call, cached).await)?
            {
                return Ok(events);
            }
            if let Some(Some(fresher)) = unless_overloaded(self.store.less_stale(cached).await)?
                && let Some(Attempt::Stored(events)) =
                    unless_overloaded(self.attempt(call, &fresher).await)?
            {
                return Ok(events);
            }
        }
        let Call { caller, order, .. } = *call;
        let (mut attempts, flag_deadline) = (0, Instant::now() + FLAG_TIMEOUT);
        while attempts < ATTEMPTS {
            let (loaded, receipt) =
                self.store.catch_up(order.match_id, Some(&order.request_id)).await?;
            if let Some(receipt) = receipt {
                // Whoever has left a private match still gets their own first answers.
                if receipt.fingerprint == order.fingerprint {
                    return self.store.first_answer(order.match_id, receipt).await;
                }
                self.require_entry(caller, order, &loaded)?;
                return Err(request_id_reused());
            }
            match self.attempt(call, &loaded).await? {
                Attempt::Stored(events) => return Ok(events),
                Attempt::Overtaken => attempts += 1,
                Attempt::Overdue(timeline) if self.wake(&loaded, &timeline).await? => attempts += 1,
                Attempt::Overdue(_) => {
                    let undecided =
                        |_| clocks_stopped("a move may have arrived before its flag fell");
                    timeout_at(flag_deadline, self.timing.next_poll()).await.map_err(undecided)?;
                }
                Attempt::Refused(refusal) => {
                    return Err(self.explain(caller, order, &loaded, refusal).await);
                }
                Attempt::OverQuota(status) => return Err(status),
            }
        }
        Err(failure(
            Code::Aborted,
            "CONTENDED",
            "other writes kept getting in first; send it again",
        ))
    }

    async fn attempt(&self, call: &Call<'_>, loaded: &Loaded) -> Result<Attempt, Status> {
        let (Call { caller, order, .. }, game, clock) = (call, &loaded.game, &self.timing.clock);
        self.require_entry(caller, order, loaded)?;
        if let Command::SeatBot { level, .. } = order.command
            && level != 0
        {
            self.simulation.require_bots(game.game(), [level]).await?;
        }
        let mut timeline = self.timing.timeline(game).await?;
        let mut arrival = clock.at(call.arrival);
        if let Some(Pending { fingerprint, first_arrival, .. }) = call.pending {
            timeline.add(caller, fingerprint, clock.at(first_arrival));
            timeline.keep_only(&caller.player, fingerprint);
            let first = timeline.first_arrival(game, fingerprint, clock.now());
            arrival = first.map_or(arrival, |first| first.min(arrival));
        }
        let insistence =
            if order.command.is_closing() { Insistence::Final } else { Insistence::Asked };
        let decided = self.decide(loaded, &timeline, arrival, insistence, |moment, evidence| {
            game.decide(caller, &order.command, order.expected_version, moment, evidence)
        });
        let decided = match decided.await? {
            Ok(decided) => decided,
            Err(Halt::Overdue) => return Ok(Attempt::Overdue(timeline)),
            Err(Halt::Refused(refusal)) => return Ok(Attempt::Refused(refusal)),
            Err(halt) => return Err(halted(halt)),
        };
        if is_refusable(game, caller, &order.command, &decided.events)
            && let Err(status) = self.limits.storage.require_room(caller, Write::Play)
        {
            return Ok(Attempt::OverQuota(status));
        }
        let payer =
            if caller.player.is_bot() { game.last_player() } else { caller.player.as_str() };
        let request = (&order.request_id, order.fingerprint);
        let stored = self.commit(loaded, request, Some(payer), decided).await?;
        Ok(stored.map_or(Attempt::Overtaken, Attempt::Stored))
    }

    /// Gives the events back if they were stored.
    pub(super) async fn commit(
        &self,
        loaded: &Loaded,
        (request_id, fingerprint): (&RequestId, u64),
        payer: Option<&str>,
        Decided { events, state }: Decided,
    ) -> Result<Option<Vec<Event>>, Status> {
        let append = Append {
            match_id: loaded.game.id().to_string(),
            after: loaded.mark,
            request_id: request_id.as_str().to_owned(),
            fingerprint,
            events: events.clone(),
            source: None,
        };
        let Some(mark) = self.append(payer, Write::Play, append).await? else { return Ok(None) };
        if loaded.can_follow(&events) {
            let mut next = Loaded { mark: Some(mark), ..loaded.clone() };
            next.follow(&events)?;
            next.settle(state);
            self.bots.notice(&self.store.remember(next).game);
        } else {
            let mut game = loaded.game.clone();
            events.iter().try_for_each(|event| game.apply(event).map(drop)).map_err(faulted)?;
            self.bots.notice(&game);
            self.store.forget(loaded.game.id());
        }
        Ok(Some(events))
    }

    /// Appends at the expense of a player's allowance.
    pub(super) async fn append(
        &self,
        payer: Option<&str>,
        write: Write,
        append: Append,
    ) -> Result<Option<Mark>, Status> {
        let Some(payer) = payer.filter(|_| self.limits.storage.is_limited()) else {
            return self.store.history.append(append).await;
        };
        let bytes = stored_bytes(&append);
        self.limits.storage.charge(payer, write, bytes);
        let mark = self.store.history.append(append).await;
        if !matches!(mark, Ok(Some(_))) {
            self.limits.storage.refund(payer, write, bytes);
        }
        mark
    }

    /// A stranger comes into a private match only to join it, with its code.
    fn require_entry(&self, caller: &Caller, order: &Order, loaded: &Loaded) -> Result<(), Status> {
        let (id, joins) = (order.match_id, matches!(order.command, Command::Join { .. }));
        if loaded.game.admits(caller) || joins && self.invitations.opens(id, &order.invitation_code)
        {
            return Ok(());
        }
        match (loaded.game.is_visible_to(caller), joins) {
            (false, _) => Err(not_found(id)),
            (true, true) => Err(refused(Refusal::InvitationRequired)),
            (true, false) => Ok(()),
        }
    }

    /// The rules can say in the game's own words whose turn it is, and which cells were tried.
    async fn explain(
        &self,
        caller: &Caller,
        order: &Order,
        loaded: &Loaded,
        refusal: Refusal,
    ) -> Status {
        let is_played_out =
            |end: &MatchEnded| end.board_outcome.is_some() && end.board_outcome == end.outcome;
        let ended_on_board = loaded.game.ending().is_some_and(is_played_out);
        if (ended_on_board && refusal == Refusal::GameOver
            || matches!(refusal, Refusal::NotYourTurn { .. }))
            && let Command::Act { seat, action } = &order.command
            && let Ok(seat) = loaded.game.acting_seat(caller, *seat)
            && let Ok(rules) = self.games.rules(loaded.game.game()).await
            && let Ok(Err(violation)) =
                self.ask(loaded, |point| rules.judge(point, step(seat, action), false)).await
            && (violation.reason == refusal.reason() || ended_on_board && !violation.malformed)
        {
            return violated(violation);
        }
        refused(refusal)
    }
}

/// A quota never costs a player a game, nor keeps a match from ending.
fn is_refusable(game: &Match, caller: &Caller, command: &Command, events: &[Event]) -> bool {
    let mut players = game.seats().iter().map(|seat| seat.player_id.as_str());
    let can_wait = match command {
        Command::Act { .. } => {
            game.created().time_control.is_none()
                && players.all(|player| player.is_empty() || player == caller.player.as_str())
        }
        Command::SeatBot { level, .. } => *level > 0,
        Command::Join { .. } | Command::OfferDraw { .. } | Command::RequestTakeback { .. } => true,
        _ => false,
    };
    can_wait && events.last().is_some_and(|last| last.status() != MatchStatus::Finished)
}

/// Any failure of a short cut but overload may come of a stale match, so the long way is tried.
fn unless_overloaded<T>(short_cut: Result<T, Status>) -> Result<Option<T>, Status> {
    match short_cut {
        Err(status) if status.code() == Code::ResourceExhausted => Err(status),
        other => Ok(other.ok()),
    }
}

pub(super) fn halted(halt: Halt) -> Status {
    match halt {
        Halt::Refused(refusal) => refused(refusal),
        Halt::Fault(fault) => faulted(fault),
        Halt::Overdue | Halt::Needs(_) => {
            failure(Code::Internal, "BROKEN_CONTRACT", "the referee reached no decision")
        }
    }
}
