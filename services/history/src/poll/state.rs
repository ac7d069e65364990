//! Computes each game's pulse and outages from the gateways' reports. It does no I/O.
//!
//! A game's pulse is the time up to which *every* gateway in service could take its moves. One that
//! has stalled may hold a move that arrived in time, so the clocks wait for it, though not for ever.

use std::collections::HashMap;

use teban_proto::history::v1::{Arrival, GatewayState, PollState};

use crate::micros::SECOND;

/// Gateways report four times a second. If a pulse jumps by more than this, the gap is an outage.
const MAX_STEP: i64 = SECOND * 3 / 4;

/// How long a gateway that cannot take moves stops the clocks, while others can. By then its
/// callers' deadlines have passed, and they have gone to another.
const STALL_TIMEOUT: i64 = 15 * SECOND;

/// The same timeout for a gateway whose connection has closed. Its callers got an error at once.
const DEPARTURE_TIMEOUT: i64 = SECOND;

/// Times are in microseconds since 1970.
pub struct Report {
    pub gateway_id: u64,
    pub time: i64,
    pub healthy_times: HashMap<String, i64>,
    pub arrivals: Vec<Arrival>,
}

pub enum Change {
    Report(Report),
    /// A gateway has nothing to report yet, but will take moves once it has the answer.
    Registration {
        gateway_id: u64,
    },
    Departure {
        gateway_id: u64,
    },
}

#[derive(Debug, PartialEq, Eq)]
pub struct Gap {
    pub game: String,
    pub start: i64,
    pub end: i64,
}

pub fn is_stopped(pulse: i64, now: i64) -> bool {
    now - pulse > MAX_STEP
}

/// Applies the changes, and returns the outages that they end.
pub fn apply(state: &mut PollState, changes: &[Change], now: i64) -> Vec<Gap> {
    for change in changes {
        match change {
            Change::Report(report) => {
                record_report(state.gateways.entry(report.gateway_id).or_default(), report, now);
            }
            Change::Registration { gateway_id } => {
                let new = GatewayState { report_time: now, ..GatewayState::default() };
                let gateway = state.gateways.entry(*gateway_id).or_insert(new);
                (gateway.poll_time, gateway.has_left) = (now, false);
            }
            Change::Departure { gateway_id } => {
                state.gateways.entry(*gateway_id).and_modify(|gateway| gateway.has_left = true);
            }
        }
    }
    drop_stalled_gateways(state, now);
    advance_pulses(state, now)
}

fn record_report(gateway: &mut GatewayState, report: &Report, now: i64) {
    (gateway.poll_time, gateway.has_left) = (now, false);
    // A poll that was held up on its way may come after a later one.
    if report.time >= gateway.report_time {
        gateway.report_time = report.time;
        gateway.healthy_times.extend(report.healthy_times.clone());
        gateway.arrivals.clone_from(&report.arrivals);
    }
}

fn drop_stalled_gateways(state: &mut PollState, now: i64) {
    state.gateways.retain(|_, gateway| {
        // No time stays in the future, in case the database's clock has been set back.
        let times = [&mut gateway.poll_time, &mut gateway.report_time];
        for time in times.into_iter().chain(gateway.healthy_times.values_mut()) {
            *time = now.min(*time);
        }
        let is_gone = is_gone(gateway, now);
        gateway.healthy_times.retain(|_, time| !is_gone && now - *time <= STALL_TIMEOUT);
        now - gateway.poll_time <= STALL_TIMEOUT
    });
}

fn is_gone(gateway: &GatewayState, now: i64) -> bool {
    gateway.has_left && now - gateway.poll_time > DEPARTURE_TIMEOUT
}

fn advance_pulses(state: &mut PollState, now: i64) -> Vec<Gap> {
    // Since its last report, a gateway may have taken a move in a game that it has yet to name.
    let in_service = state.gateways.values().filter(|gateway| !is_gone(gateway, now));
    let reported =
        in_service.map(|gateway| gateway.report_time).filter(|time| now - time <= STALL_TIMEOUT);
    let reported = reported.min().unwrap_or(now);
    let mut earliest = HashMap::<&String, i64>::new();
    for (game, &time) in state.gateways.values().flat_map(|gateway| &gateway.healthy_times) {
        earliest
            .entry(game)
            .and_modify(|other| *other = time.min(*other))
            .or_insert(time.min(reported));
    }
    let mut gaps = Vec::new();
    for (game, end) in earliest {
        let pulse = state.pulses.entry(game.clone()).or_insert(end);
        if end - *pulse > MAX_STEP {
            gaps.push(Gap { game: game.clone(), start: *pulse, end });
        }
        *pulse = end.max(*pulse).min(now);
    }
    gaps
}

#[cfg(test)]
mod tests;
