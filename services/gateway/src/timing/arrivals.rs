//! The moves that have reached this gateway and have had no answer that counts.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use teban_proto::history::v1::Arrival;
use teban_referee::{Caller, MatchId};
use teban_runtime::{Deadline, reason_of};
use tokio::time::Instant;
use tonic::{Code, Status};

use super::Clock;

/// How long a move that failed waits for its retry.
const RETRY_WINDOW: Duration = Duration::from_secs(15);

/// A caller who gives up sooner than this has met no fault. They could otherwise stop their clock
/// with a deadline that nothing can meet.
const MIN_DEADLINE: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Arrivals(Mutex<HashMap<MatchId, Vec<Entry>>>);

struct Entry {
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
    pub fn note(&self, match_id: MatchId, caller: &Caller, fingerprint: u64) -> Pending<'_> {
        let (mut matches, arrival) = (self.matches(), Instant::now());
        let entries = matches.entry(match_id).or_default();
        // A player who sends another move has given the last one up.
        entries.retain(|entry| {
            let is_replaced =
                entry.caller.player == caller.player && entry.fingerprint != fingerprint;
            entry.in_flight > 0 || entry.awaits_retry() && !is_replaced
        });
        let index = entries.iter().position(|entry| entry.fingerprint == fingerprint);
        let entry = match index {
            Some(index) => &mut entries[index],
            None => entries.push_mut(Entry {
                caller: caller.clone(),
                fingerprint,
                first_arrival: arrival,
                in_flight: 0,
                last_failure: None,
            }),
        };
        entry.in_flight += 1;
        let (first_arrival, ending) = (entry.first_arrival, Ending::Abandoned);
        Pending { arrivals: self, match_id, fingerprint, first_arrival, arrival, ending }
    }

    /// Those that had arrived by an instant.
    pub fn report(&self, until: Instant, clock: &Clock) -> Vec<Arrival> {
        let mut report = Vec::new();
        self.matches().retain(|match_id, entries| {
            entries.retain(|entry| entry.in_flight > 0 || entry.awaits_retry());
            report.extend(entries.iter().filter(|entry| entry.first_arrival <= until).map(
                |entry| Arrival {
                    match_id: match_id.to_string(),
                    player_id: entry.caller.player.to_string(),
                    is_host: entry.caller.is_host,
                    fingerprint: entry.fingerprint,
                    time: Some(clock.at(entry.first_arrival).into()),
                },
            ));
            !entries.is_empty()
        });
        report
    }

    fn matches(&self) -> MutexGuard<'_, HashMap<MatchId, Vec<Entry>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Entry {
    fn awaits_retry(&self) -> bool {
        self.last_failure.is_some_and(|time| time.elapsed() < RETRY_WINDOW)
    }
}

impl Pending<'_> {
    /// Notes the error that the caller gets, if any.
    pub fn end(mut self, error: Option<&Status>) {
        // The services behind are held to the caller's deadline, and may report it as their failure.
        let is_out_of_time =
            Deadline::current().is_some_and(|it| it.remaining() < Duration::from_millis(20));
        let has_reason = |reason| error.and_then(reason_of).is_some_and(|found| found == reason);
        self.ending = match error.map(Status::code) {
            None => Ending::Answered,
            Some(Code::DeadlineExceeded | Code::Unavailable) if is_out_of_time => Ending::Abandoned,
            Some(Code::DeadlineExceeded | Code::Unavailable | Code::Internal) => Ending::Failed,
            Some(_) if has_reason("OVERLOADED") || has_reason("CONTENDED") => Ending::Failed,
            Some(Code::Aborted) => Ending::Undecided,
            Some(_) => Ending::Answered,
        };
    }
}

impl Drop for Pending<'_> {
    fn drop(&mut self) {
        let mut matches = self.arrivals.matches();
        let mut entries = matches.get_mut(&self.match_id).into_iter().flatten();
        let Some(entry) = entries.find(|entry| entry.fingerprint == self.fingerprint) else {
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

    use super::*;

    fn note(arrivals: &Arrivals, fingerprint: u64) -> Pending<'_> {
        let player = PlayerId::new("ann".to_owned()).unwrap();
        let match_id = MatchId::parse(&uuid::Uuid::max().to_string()).unwrap();
        arrivals.note(match_id, &Caller { player, is_host: false, sees_all: false }, fingerprint)
    }

    fn reported(arrivals: &Arrivals) -> Vec<u64> {
        let report = arrivals.report(Instant::now(), &Clock::new(0));
        report.iter().map(|arrival| arrival.fingerprint).collect()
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
            note(&arrivals, 1).end(error.as_ref());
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
    async fn an_arrival_lapses_with_another_move_or_15_seconds_after_its_last_failure() {
        let (arrivals, error) = (Arrivals::default(), failure(Code::Unavailable, "TIMED_OUT", ""));
        note(&arrivals, 1).end(Some(&error));
        note(&arrivals, 2).end(Some(&error));
        advance(RETRY_WINDOW - Duration::from_millis(1)).await;
        assert_eq!(reported(&arrivals), [2]);
        advance(Duration::from_millis(1)).await;
        assert!(reported(&arrivals).is_empty() && arrivals.matches().is_empty());
    }
}
