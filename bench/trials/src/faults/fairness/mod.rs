//! Compares what the log charged for each turn with the time that its player took.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::ops::Range;
use std::time::{Duration, SystemTime};

use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;
use uuid::Uuid;

use crate::ledger::{Records, Turn};
use crate::player::BYOYOMI;

#[derive(Clone, Copy)]
pub struct Tolerance {
    /// How long a move may take from its player to a gateway.
    pub margin: Duration,
    /// How much of one fault may be charged.
    pub per_fault: Duration,
}

#[derive(Debug, Default)]
pub struct Findings {
    /// Each begins with its kind.
    pub problems: Vec<String>,
    /// The most that any turn was charged beyond its player's own time.
    pub largest_excess: Duration,
    /// The same, less the turn's waiting while there was no fault.
    pub largest_excess_in_faults: Duration,
    /// The flags of players who sent a move, in time or not.
    pub movers_flagged: u32,
}

/// `logs` has every event of each match in which turns were timed.
pub fn check(
    records: &Records,
    logs: &HashMap<Uuid, Vec<Event>>,
    tolerance: Tolerance,
) -> Findings {
    let mut findings = Findings::default();
    for turn in &records.turns {
        let place = format!("{} after version {}", turn.match_id, turn.version);
        let Some(logged) = logs.get(&turn.match_id).and_then(|log| Logged::find(log, turn)) else {
            findings.problems.push(format!("unended: no move or flag follows in {place}"));
            continue;
        };
        let sent = turn.attempts.first().map_or(logged.end, |attempt| attempt.time);
        let own = length(&(turn.learnt..sent.min(logged.end)));
        let waits = [logged.start..turn.learnt.min(logged.end), sent..logged.end];
        let faults = faults_met(records, &waits);
        let names: Vec<_> = faults.iter().map(|&(name, _)| name).collect();

        if logged.is_flag && !turn.attempts.is_empty() {
            findings.movers_flagged += 1;
            let arrival = arrival(records, turn, tolerance.margin);
            if let Some(spare) = arrival.and_then(|time| logged.due.duration_since(time).ok()) {
                let spare = spare + tolerance.margin;
                let turn = length(&(logged.start..logged.due));
                let problem = format!(
                    "flagged: {spare:.2?} early, after {own:.2?} of its own in a turn of \
                     {turn:.2?}, in {place}, during {names:?}"
                );
                findings.problems.push(problem);
            }
        }

        // A machine that is merely slow is not a fault.
        let in_faults = faults.iter().map(|&(_, time)| time).sum();
        let calm = waits.iter().map(length).sum::<Duration>().saturating_sub(in_faults);
        let excess = logged.charged.saturating_sub(own);
        let blamed = excess.saturating_sub(calm);
        let allowed: Duration = faults.iter().map(|&(_, time)| time.min(tolerance.per_fault)).sum();
        if blamed > allowed.max(tolerance.per_fault) {
            let problem = format!("charged: {blamed:.2?} too much, in {place}, during {names:?}");
            findings.problems.push(problem);
        }
        findings.largest_excess = findings.largest_excess.max(excess);
        findings.largest_excess_in_faults = findings.largest_excess_in_faults.max(blamed);
    }
    findings
}

/// A turn as the log has it.
struct Logged {
    start: SystemTime,
    end: SystemTime,
    /// The last that the log gave.
    due: SystemTime,
    charged: Duration,
    is_flag: bool,
}

impl Logged {
    fn find(log: &[Event], turn: &Turn) -> Option<Self> {
        let events = &log[log.iter().position(|event| event.version == turn.version)?..];
        let is_credit = |event: &Event| matches!(event.kind, Some(Kind::OutageCredited(_)));
        let count = 1 + events[1..].iter().position(|event| !is_credit(event))?;
        let (first, last) = (&events[0], &events[count]);
        let (start, end) = (first.time?.try_into().ok()?, last.time?.try_into().ok()?);

        let credit = |event: &Event| Duration::try_from(event.clocks.as_ref()?.credited?).ok();
        let credited = events[1..=count].iter().filter_map(credit).sum();
        let by_times = length(&(start..end)).saturating_sub(credited);
        let seat = usize::try_from(*first.seats_to_move.first()?).ok()?;
        let main = |event: &Event| {
            let main = event.clocks.as_ref()?.seats.get(seat)?.main;
            Duration::try_from(main.unwrap_or_default()).ok()
        };
        let by_main_time = main(first)?.saturating_sub(main(last)?);

        let (charged, is_flag) = match last.kind {
            Some(Kind::ActionAccepted(_)) => (by_times.max(by_main_time), false),
            // However late a flag falls, it takes all that the seat had and no more.
            Some(Kind::SeatWithdrew(_)) => (main(first)? + BYOYOMI, true),
            _ => return None,
        };
        let due = events[count - 1].due_time?.try_into().ok()?;
        Some(Self { start, end, due, charged, is_flag })
    }
}

/// When the move had surely reached a gateway: a dead or frozen one is not reached.
fn arrival(records: &Records, turn: &Turn, margin: Duration) -> Option<SystemTime> {
    turn.attempts.iter().find_map(|attempt| {
        let way = attempt.time..attempt.time + margin;
        let is_lost = records.gateway_downtimes.iter().any(|(gateway, downtime)| {
            *gateway == attempt.gateway && !overlap(downtime, &way).is_zero()
        });
        (!is_lost).then_some(way.end)
    })
}

/// Each fault during which the player waited for teban, and for how long.
fn faults_met<'a>(records: &'a Records, waits: &[Range<SystemTime>]) -> Vec<(&'a str, Duration)> {
    let met = records.faults.iter().map(|(name, during)| {
        (name.as_str(), waits.iter().map(|wait| overlap(wait, during)).sum::<Duration>())
    });
    met.filter(|(_, time)| !time.is_zero()).collect()
}

fn overlap(one: &Range<SystemTime>, other: &Range<SystemTime>) -> Duration {
    length(&(one.start.max(other.start)..one.end.min(other.end)))
}

/// Zero if it ends before it starts.
fn length(span: &Range<SystemTime>) -> Duration {
    span.end.duration_since(span.start).unwrap_or_default()
}
