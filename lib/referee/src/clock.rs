//! Game clocks: sudden death, Fischer, byoyomi and days per move are one rule.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use teban_proto::log::v1::{self as log, TimeControl};

use crate::Seat;
use crate::time::{duration, stored};

pub(crate) const DAY: Duration = Duration::from_secs(24 * 3600);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Clocks {
    increment: Duration,
    byoyomi: Duration,
    lag_allowance: Duration,
    seats: Vec<SeatClock>,
}

/// `main` and `periods` are as they were when the seat's turn began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct SeatClock {
    main: Duration,
    periods: u32,
    /// Zero unless the seat is to move.
    elapsed: Duration,
}

impl Clocks {
    pub fn new(control: &TimeControl, seats: usize) -> Self {
        let (byoyomi, periods) = match u32::try_from(control.days_per_move) {
            Ok(days @ 1..) => (DAY * days, 1),
            _ => (duration(control.byoyomi), control.periods.try_into().unwrap_or(0)),
        };
        let clock = SeatClock { main: duration(control.main), periods, elapsed: Duration::ZERO };
        Self {
            increment: duration(control.increment),
            byoyomi,
            lag_allowance: duration(control.lag_allowance),
            seats: vec![clock; seats],
        }
    }

    /// Shows what an event recorded.
    pub fn set(&mut self, recorded: &log::Clocks, to_move: &[i32]) {
        for ((clock, own), seat) in self.seats.iter_mut().zip(&recorded.seats).zip(0..) {
            let elapsed = own.elapsed.or(recorded.elapsed).filter(|_| to_move.contains(&seat));
            clock.main = duration(own.main);
            clock.periods = own.periods.try_into().unwrap_or(0);
            clock.elapsed = duration(elapsed);
        }
    }

    pub fn record(&self, to_move: &[i32], credited: Duration) -> log::Clocks {
        let is_one_of_several = |seat| to_move.len() > 1 && to_move.contains(&seat);
        let seats = self.seats.iter().zip(0..).map(|(clock, seat)| log::SeatClock {
            main: Some(stored(clock.main)),
            periods: clock.periods.cast_signed(),
            elapsed: is_one_of_several(seat).then(|| stored(clock.elapsed)),
        });
        let first = to_move.first().map(|&seat| self.of(Seat(seat))).unwrap_or_default();
        log::Clocks {
            seats: seats.collect(),
            elapsed: Some(stored(first.elapsed)),
            credited: (!credited.is_zero()).then(|| stored(credited)),
        }
    }

    pub fn run(&mut self, seat: Seat, time: Duration) {
        if let Some(clock) = self.seats.get_mut(seat.index()) {
            clock.elapsed = clock.elapsed.saturating_add(time);
        }
    }

    /// Makes a seat's turn at least so long, and gives what that added.
    pub fn run_to(&mut self, seat: Seat, elapsed: Duration) -> Duration {
        let added = elapsed.saturating_sub(self.of(seat).elapsed);
        self.run(seat, added);
        added
    }

    /// How much longer a seat's turn may run. At zero its flag has fallen.
    pub fn until_flag(&self, seat: Seat) -> Duration {
        self.allowed(seat).saturating_sub(self.of(seat).elapsed)
    }

    /// How long ago a seat's flag fell, if it has.
    pub fn since_flag(&self, seat: Seat) -> Option<Duration> {
        self.of(seat).elapsed.checked_sub(self.allowed(seat))
    }

    /// What a bot can spend on its move: a share of its main time, and most of what it gets back.
    pub fn bot_budget(&self, seat: Seat) -> Duration {
        let SeatClock { main, elapsed, .. } = self.of(seat);
        let share = (main / 30).saturating_add(self.increment.max(self.byoyomi) / 2);
        share.saturating_sub(elapsed).min(self.until_flag(seat) / 4)
    }

    /// Ends a seat's turn with a move that arrived `ago`.
    pub fn press(&mut self, seat: Seat, ago: Duration) {
        self.stop(seat, ago);
        if !self.of(seat).main.is_zero() {
            self.add(seat, self.increment);
        }
    }

    /// Lets a seat play on after its flag fell. It has one increment, and one period of byoyomi.
    pub fn raise_flag(&mut self, seat: Seat) {
        if let Some(clock) = self.seats.get_mut(seat.index()) {
            let periods = u32::from(!self.byoyomi.is_zero());
            *clock = SeatClock { main: self.increment, periods, elapsed: Duration::ZERO };
        }
    }

    /// Charges a seat for a turn that ended `ago`.
    pub fn stop(&mut self, seat: Seat, ago: Duration) {
        let Some(clock) = self.seats.get_mut(seat.index()) else { return };
        let turn = std::mem::take(&mut clock.elapsed).saturating_sub(ago);
        let charged = turn.saturating_sub(self.lag_allowance);
        let overtime = charged.saturating_sub(clock.main);
        let used_up = overtime.as_nanos().checked_div(self.byoyomi.as_nanos()).unwrap_or(0);
        clock.periods = clock.periods.saturating_sub(used_up.try_into().unwrap_or(u32::MAX));
        clock.main = clock.main.saturating_sub(charged);
    }

    pub fn add(&mut self, seat: Seat, time: Duration) {
        if let Some(clock) = self.seats.get_mut(seat.index()) {
            clock.main = clock.main.saturating_add(time);
        }
    }

    /// Begins every turn again, free of charge.
    pub fn restart_turns(&mut self) {
        self.seats.iter_mut().for_each(|clock| clock.elapsed = Duration::ZERO);
    }

    /// The longest that a seat's turn may run.
    fn allowed(&self, seat: Seat) -> Duration {
        let SeatClock { main, periods, .. } = self.of(seat);
        main.saturating_add(self.byoyomi.saturating_mul(periods)).saturating_add(self.lag_allowance)
    }

    fn of(&self, seat: Seat) -> SeatClock {
        self.seats.get(seat.index()).copied().unwrap_or_default()
    }
}
