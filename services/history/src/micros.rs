//! Times as they cross the wire to Postgres: in microseconds since 1970.

use teban_proto::prost_types::Timestamp;

pub const SECOND: i64 = 1_000_000;

/// `None` unless the time is between 1970 and the year 9999.
pub fn of(Timestamp { seconds, nanos }: Timestamp) -> Option<i64> {
    let is_valid = (0..253_402_300_800).contains(&seconds) && (0..1_000_000_000).contains(&nanos);
    is_valid.then(|| seconds * SECOND + i64::from(nanos / 1000))
}

pub fn timestamp(micros: i64) -> Timestamp {
    Timestamp { seconds: micros.div_euclid(SECOND), nanos: micros.rem_euclid(SECOND) as i32 * 1000 }
}
