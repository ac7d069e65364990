//! The moves that have reached this gateway and have had no answer that counts.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use teban_proto::history::v1::Arrival;
use teban_referee::{Caller, MatchId};
use teban_runtime::Deadline;
use tokio::time::Instant;

use super::Clock;
use crate::error::Error;
use crate::error::ErrorKind::{Conflict, Internal, TimedOut, Unavailable};

/// How long a move that failed waits for its retry.
const RETRY_WINDOW: Duration = Duration::from_secs(15);

/// A caller who gives up sooner than this has met no fault. They could otherwise stop their clock
/// with a deadline that nothing can meet.
const MIN_DEADLINE: Duration = Duration::from_millis(250);

/// The most that a report holds.
const MAX_ARRIVALS: usize = 4096;

/// The most of one player's in a report that would be too long.
const MAX_PLAYER_ARRIVALS: usize = 32;

#[derive(Default)]
pub struct Arrivals {
    matches: Mutex<HashMap<MatchId, Vec<Entry>>>,
    next_id: AtomicU64,
}

pub struct Report {
    pub arrivals: Vec<Arrival>,
    /// The games whose arrivals found no room, and whose clocks must stop instead. `None` is any.
    pub left_out: Vec<Option<String>>,
}

struct Entry {
    id: u64,
    /// If the match was in the cache.
    game: Option<String>,
    /// Its player has sent another move since, so no retry gains by it.
    is_replaced: bool,
    caller: Caller,
    fingerprint: u64,
    first_arrival: Instant,
    in_flight: u32,
    last_failure: Option<Instant>,
}

/// One attempt at a move. If it is dropped unanswered, its caller has gone.
pub struct Pending<'a> {
    arrivals: &'a Arrivals,
    match_id: MatchId,
    id: u64,
    pub fingerprint: u64,
    /// That of the first attempt on this gateway.
    pub first_arrival: Instant,
    arrival: Instant,
    ending: Ending,
}

#[derive(Clone, Copy)]
enum Ending {
    Answered,
    Failed,
    /// It earns nothing, but undoes nothing that an earlier attempt earned.
    Undecided,
    Abandoned,
}

impl Arrivals {
    /// `fingerprint` stands for the caller, the request id and the move.
    pub fn note(
        &self,
        match_id: MatchId,
        game: Option<&str>,
        caller: &Caller,
        fingerprint: u64,
    ) -> Pending<'_> {
        let (mut matches, arrival) = (self.matches(), Instant::now());
        let entries = matches.entry(match_id).or_default();
        entries.retain_mut(|entry| {
            entry.is_replaced |=
                entry.caller.player == caller.player && entry.fingerprint != fingerprint;
            entry.in_flight > 0 || entry.awaits_retry()
        });
        let index =
            entries.iter().position(|entry| entry.fingerprint == fingerprint && !entry.is_replaced);
        let entry = match index {
            Some(index) => &mut entries[index],
            None => entries.push_mut(Entry {
                id: self.next_id.fetch_add(1, Ordering::Relaxed),
                game: game.map(str::to_owned),
                is_replaced: false,
                caller: caller.clone(),
                fingerprint,
                first_arrival: arrival,
                in_flight: 0,
                last_failure: None,
            }),
        };
        entry.in_flight += 1;
        let (id, first_arrival, ending) = (entry.id, entry.first_arrival, Ending::Abandoned);
        Pending { arrivals: self, match_id, id, fingerprint, first_arrival, arrival, ending }
    }

    /// Those that had arrived by an instant.
    pub fn report(&self, until: Instant, clock: &Clock) -> Report {
        let mut matches = self.matches();
        matches.retain(|_, entries| {
            entries.retain(|entry| entry.in_flight > 0 || entry.awaits_retry());
            !entries.is_empty()
        });
        let all =
            matches.iter().flat_map(|(id, entries)| entries.iter().map(move |entry| (id, entry)));
        let mut due: Vec<_> = all.filter(|(_, entry)| entry.first_arrival <= until).collect();
        let left_out = shorten(&mut due);
        let arrivals = due.into_iter().map(|(match_id, entry)| Arrival {
            match_id: match_id.to_string(),
            player_id: entry.caller.player.to_string(),
            is_host: entry.caller.is_host,
            fingerprint: entry.fingerprint,
            time: Some(clock.at(entry.first_arrival).into()),
        });
        Report { arrivals: arrivals.collect(), left_out }
    }

    fn matches(&self) -> MutexGuard<'_, HashMap<MatchId, Vec<Entry>>> {
        self.matches.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Makes a report fit at the cost of those who fill it: first players, and then whole games.
fn shorten(entries: &mut Vec<(&MatchId, &Entry)>) -> Vec<Option<String>> {
    if entries.len() > MAX_ARRIVALS {
        let mut counts = HashMap::<_, usize>::new();
        entries.retain(|&(_, Entry { caller, .. })| {
            let count = counts.entry(caller.player.as_str()).or_default();
            *count += 1;
            caller.is_host || *count <= MAX_PLAYER_ARRIVALS
        });
    }
    let mut left_out = Vec::new();
    while entries.len() > MAX_ARRIVALS {
        let mut counts = HashMap::<_, usize>::new();
        entries.iter().for_each(|&(_, entry)| *counts.entry(&entry.game).or_default() += 1);
        let Some((fullest, _)) = counts.into_iter().max_by_key(|&(_, count)| count) else { break };
        entries.retain(|(_, entry)| entry.game != *fullest);
        left_out.push(fullest.clone());
    }
    left_out
}

impl Entry {
    fn awaits_retry(&self) -> bool {
        !self.is_replaced && self.last_failure.is_some_and(|time| time.elapsed() < RETRY_WINDOW)
    }
}

impl Pending<'_> {
    /// Keeps the arrival for a retry, whatever the caller is told.
    pub fn keep(mut self) {
        self.ending = Ending::Failed;
    }

    /// Notes the error that the caller gets, if any.
    pub fn end(mut self, error: Option<&Error>) {
        // The services behind are held to the caller's deadline, and may report it as their failure.
        let is_out_of_time = Deadline::current()
            .is_some_and(|deadline| deadline.remaining() < Duration::from_millis(20));
        self.ending = match error.map(|error| (error.kind(), error.is_overload())) {
            None => Ending::Answered,
            Some((TimedOut | Unavailable, _)) if is_out_of_time => Ending::Abandoned,
            Some((TimedOut | Unavailable | Internal, _) | (_, true)) => Ending::Failed,
            Some((Conflict, _)) => Ending::Undecided,
            Some(_) => Ending::Answered,
        };
    }
}

impl Drop for Pending<'_> {
    fn drop(&mut self) {
        let mut matches = self.arrivals.matches();
        let mut entries = matches.get_mut(&self.match_id).into_iter().flatten();
        let Some(entry) = entries.find(|entry| entry.id == self.id) else {
            return;
        };
        entry.in_flight -= 1;
        match self.ending {
            Ending::Answered => entry.last_failure = None,
            Ending::Undecided => {}
            Ending::Abandoned if self.arrival.elapsed() < MIN_DEADLINE => {}
            Ending::Failed | Ending::Abandoned => entry.last_failure = Some(Instant::now()),
        }
    }
}

#[cfg(test)]
mod tests {
    use teban_referee::PlayerId;
    use teban_runtime::{failure, try_later};
    use tokio::time::advance;
    use tonic::Code;

    use super::*;

    fn note(arrivals: &Arrivals, fingerprint: u64) -> Pending<'_> {
        let player = PlayerId::new("ann".to_owned()).unwrap();
        let match_id = MatchId::parse(&uuid::Uuid::max().to_string()).unwrap();
        arrivals.note(match_id, None, &Caller::player(player), fingerprint)
    }

    fn reported(arrivals: &Arrivals) -> Vec<u64> {
        let report = arrivals.report(Instant::now(), &Clock::new(0));
        report.arrivals.iter().map(|arrival| arrival.fingerprint).collect()
    }

    #[tokio::test(start_paused = true)]
    async fn only_a_failure_of_tebans_keeps_an_arrival() {
        let wait = Duration::from_secs(1);
        for (error, is_kept) in [
            (None, false),
            (Some(failure(Code::Unavailable, "RULES_UNAVAILABLE", "")), true),
            (Some(failure(Code::Internal, "RULES_FAILED", "")), true),
            (Some(try_later("OVERLOADED", "", wait)), true),
            (Some(try_later("STORAGE_LIMIT", "", wait)), false),
            (Some(failure(Code::Aborted, "VERSION_MISMATCH", "")), false),
            (Some(failure(Code::FailedPrecondition, "TWO_PAWNS", "")), false),
        ] {
            let (arrivals, first) = (Arrivals::default(), Instant::now());
            note(&arrivals, 1).end(error.clone().map(Error::from).as_ref());
            advance(wait).await;
            assert_eq!(note(&arrivals, 1).first_arrival == first, is_kept, "{error:?}");
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_caller_earns_nothing_by_giving_up_at_once() {
        for (millis, kept) in [(249, vec![]), (250, vec![1])] {
            let arrivals = Arrivals::default();
            let pending = note(&arrivals, 1);
            advance(Duration::from_millis(millis)).await;
            assert_eq!(reported(&arrivals), [1]);
            drop(pending);
            assert_eq!(reported(&arrivals), kept);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn of_several_moves_in_flight_only_the_last_is_kept() {
        let (arrivals, first) = (Arrivals::default(), Instant::now());
        let in_flight = [note(&arrivals, 1), note(&arrivals, 2)];
        advance(MIN_DEADLINE).await;
        let again = note(&arrivals, 1);
        assert!(again.first_arrival > first);
        advance(MIN_DEADLINE).await;
        drop((in_flight, again));
        assert_eq!(reported(&arrivals), [1]);
    }

    #[tokio::test(start_paused = true)]
    async fn too_many_arrivals_cost_only_the_player_or_the_game_that_has_them() {
        for (players, kept, left_out) in [(1, 33, vec![]), (5000, 1, vec![Some("go".to_owned())])] {
            let arrivals = Arrivals::default();
            for number in 0..=5000 {
                let (game, player) = match number {
                    0 => ("shogi", "ann".to_owned()),
                    _ => ("go", format!("p{}", number % players)),
                };
                let id = MatchId::parse(&uuid::Uuid::from_u128(number + 1).to_string()).unwrap();
                let player = PlayerId::new(player).unwrap();
                let caller = Caller::player(player);
                arrivals.note(id, Some(game), &caller, 1).keep();
            }
            let report = arrivals.report(Instant::now(), &Clock::new(0));
            assert_eq!((report.arrivals.len(), report.left_out), (kept, left_out));
            assert!(report.arrivals.iter().any(|arrival| arrival.player_id == "ann"));
        }
    }

    #[tokio::test(start_paused = true)]
    async fn an_arrival_lapses_with_another_move_or_15_seconds_after_its_last_failure() {
        let (arrivals, error) =
            (Arrivals::default(), failure(Code::Unavailable, "TIMED_OUT", "").into());
        note(&arrivals, 1).end(Some(&error));
        note(&arrivals, 2).end(Some(&error));
        advance(RETRY_WINDOW - Duration::from_millis(1)).await;
        assert_eq!(reported(&arrivals), [2]);
        advance(Duration::from_millis(1)).await;
        assert!(reported(&arrivals).is_empty() && arrivals.matches().is_empty());
    }
}
