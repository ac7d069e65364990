//! Clocks as a player reads them.

use std::time::Duration;

use teban_proto::gateway::v1::Match;
use teban_proto::log::v1::{SeatClock, TimeControl};

use super::seats::Seats;
use crate::connection::DAY;
use crate::duration;

/// Such as `10m+5s`, or `10m, byoyomi 3 x 30s`.
pub fn control(control: &TimeControl) -> String {
    let given =
        |field| Some(duration::of(field)).filter(|time| !time.is_zero()).map(duration::show);
    let increment = given(control.increment).map(|time| format!("+{time}")).unwrap_or_default();
    let parts = [
        given(control.main).map(|main| main + &increment),
        given(control.byoyomi).map(|period| format!("byoyomi {} x {period}", control.periods)),
        (control.days_per_move > 0).then(|| format!("{}d a move", control.days_per_move)),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

/// Such as `black 9:58, white 10:00`, once each running clock has run for `since` more.
pub fn readings(match_: &Match, seats: Seats, since: Duration) -> Option<String> {
    let (control, clocks) = (match_.time_control.as_ref()?, match_.clocks.as_ref()?);
    let each = (0..).zip(&clocks.seats).map(|(seat, clock)| {
        let turn = duration::of(clock.elapsed.or(clocks.elapsed)).saturating_add(since);
        let turn = if match_.seats_to_move.contains(&seat) { turn } else { Duration::ZERO };
        format!("{} {}", seats.names(&[seat]), reading(control, clock, turn))
    });
    Some(each.collect::<Vec<_>>().join(", "))
}

fn reading(control: &TimeControl, clock: &SeatClock, turn: Duration) -> String {
    let charged = turn.saturating_sub(duration::of(control.lag_allowance));
    let (main, periods) = (duration::of(clock.main), u32::try_from(clock.periods).unwrap_or(0));
    let period = duration::of(control.byoyomi);
    let days = DAY.saturating_mul(control.days_per_move.try_into().unwrap_or(0));
    let reserve = period.max(days).saturating_mul(periods);
    let left = main.saturating_add(reserve).saturating_sub(charged);
    if period.is_zero() || left.is_zero() {
        return digits(left);
    }
    if charged < main {
        return format!("{} + {periods} x {}", digits(main - charged), duration::show(period));
    }
    let spare = ((left.as_nanos() - 1) / period.as_nanos()) as u32;
    format!("{} (byoyomi, {} left)", digits(left - period * spare), spare + 1)
}

/// Rounded up, so that 0:00 means that the time is gone.
fn digits(left: Duration) -> String {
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
        let seconds = |count| duration::proto(Some(Duration::from_secs(count)));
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
