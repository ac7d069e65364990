//! Clocks as a player reads them.

use std::time::Duration;

use teban_proto::gateway::v1::Match;
use teban_proto::log::v1::{SeatClock, TimeControl};

use super::seats::Seats;
use crate::connection::DAY;
use crate::span;

/// Such as `10m+5s`, or `10m, byoyomi 3 x 30s`.
pub fn control(control: &TimeControl) -> String {
    let given = |field| Some(span::of(field)).filter(|it| !it.is_zero()).map(span::show);
    let increment = given(control.increment).map(|it| format!("+{it}")).unwrap_or_default();
    let parts = [
        given(control.main).map(|main| main + &increment),
        given(control.byoyomi).map(|it| format!("byoyomi {} x {it}", control.periods)),
        (control.days_per_move > 0).then(|| format!("{}d a move", control.days_per_move)),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

/// Such as `black 9:58, white 10:00`, once each running clock has run for `since` more.
pub fn readings(held: &Match, seats: Seats, since: Duration) -> Option<String> {
    let (control, clocks) = (held.time_control.as_ref()?, held.clocks.as_ref()?);
    let each = (0..).zip(&clocks.seats).map(|(seat, clock)| {
        let turn = span::of(clock.elapsed.or(clocks.elapsed)).saturating_add(since);
        let turn = if held.seats_to_move.contains(&seat) { turn } else { Duration::ZERO };
        format!("{} {}", seats.names(&[seat]), reading(control, clock, turn))
    });
    Some(each.collect::<Vec<_>>().join(", "))
}

fn reading(control: &TimeControl, clock: &SeatClock, turn: Duration) -> String {
    let charged = turn.saturating_sub(span::of(control.lag_allowance));
    let (main, periods) = (span::of(clock.main), u32::try_from(clock.periods).unwrap_or(0));
    let period = span::of(control.byoyomi);
    let days = DAY.saturating_mul(control.days_per_move.try_into().unwrap_or(0));
    let reserve = period.max(days).saturating_mul(periods);
    let left = main.saturating_add(reserve).saturating_sub(charged);
    if period.is_zero() || left.is_zero() {
        return face(left);
    }
    if charged < main {
        return format!("{} + {periods} x {}", face(main - charged), span::show(period));
    }
    let spare = ((left.as_nanos() - 1) / period.as_nanos()) as u32;
    format!("{} (byoyomi, {} left)", face(left - period * spare), spare + 1)
}

/// Rounded up, so that 0:00 means that the time is gone.
fn face(left: Duration) -> String {
    let total = left.as_millis().div_ceil(1000);
    match (total / 86_400, total / 3600 % 24, total / 60 % 60, total % 60) {
        (0, 0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (0, hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
        (days, hours, ..) => format!("{days}d {hours}h"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_runs_through_its_lag_its_main_time_and_each_period() {
        let seconds = |count| span::field(Some(Duration::from_secs(count)));
        let control =
            TimeControl { byoyomi: seconds(30), lag_allowance: seconds(1), ..Default::default() };
        let clock = SeatClock { main: seconds(60), periods: 2, elapsed: None };
        for (turn, shown) in [
            (1, "1:00 + 2 x 30s"),
            (60, "0:01 + 2 x 30s"),
            (61, "0:30 (byoyomi, 2 left)"),
            (92, "0:29 (byoyomi, 1 left)"),
            (500, "0:00"),
        ] {
            assert_eq!(reading(&control, &clock, Duration::from_secs(turn)), shown);
        }
        let days = TimeControl { days_per_move: 2, ..Default::default() };
        let clock = SeatClock { main: None, periods: 1, elapsed: None };
        assert_eq!(reading(&days, &clock, Duration::from_secs(3600)), "1d 23h");
    }
}
