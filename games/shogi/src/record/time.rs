//! The times beside a move in KIF and PSN.

use std::time::Duration;

use super::model::{Time, Visit};

/// Reads `( 0:02/00:00:05)`, whose total may be missing.
pub(super) fn read(text: &str) -> Option<Time> {
    let inner = text.strip_prefix('(')?.strip_suffix(')')?;
    let (spent, total) = inner.split_once('/').unwrap_or((inner, ""));
    let total = if total.trim().is_empty() { None } else { Some(duration(total)?) };
    Some(Time { spent: duration(spent)?, total })
}

/// `m:s` or `h:m:s`; the seconds may have a fraction.
fn duration(text: &str) -> Option<Duration> {
    let (clock, fraction) = text.split_once('.').unwrap_or((text, ""));
    let (mut seconds, mut parts) = (0, 0);
    for part in clock.splitn(3, ':') {
        seconds = seconds * 60 + u64::from(part.trim().parse::<u32>().ok()?);
        parts += 1;
    }
    let millis = match fraction.trim() {
        "" => 0,
        digits => format!("{digits:0<3.3}").parse().ok()?,
    };
    (parts > 1).then(|| Duration::from_secs(seconds) + Duration::from_millis(millis))
}

/// The mover's running total after each entry that leads to the one being written.
#[derive(Default)]
pub(super) struct Totals(Vec<Duration>);

impl Totals {
    /// An entry's own time, and its mover's total as `hh:mm:ss`. Call it for every entry.
    pub fn after(&mut self, visit: &Visit) -> Option<(Duration, String)> {
        self.0.truncate(visit.depth);
        let before = visit.depth.checked_sub(2).map_or(Duration::ZERO, |depth| self.0[depth]);
        let time = visit.entry.time.as_deref();
        let total =
            time.map_or(before, |time| time.total.unwrap_or(before.saturating_add(time.spent)));
        self.0.push(total);
        let (spent, total) = (time?.spent, total.as_secs());
        Some((spent, format!("{:02}:{:02}:{:02}", total / 3600, total / 60 % 60, total % 60)))
    }
}
