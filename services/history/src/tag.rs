//! Tags. Each commit gives its events a random one, by which a restore is detected.
//!
//! An erasure changes the high bits of a match's tags. A gateway's mark is compared whole, so its
//! cached copy goes stale, while a cursor is compared by the low bits, and so stays valid.

use uuid::Uuid;

const CURSOR_BITS: i64 = (1 << 40) - 1;

/// All that is kept of a removed event.
const REMOVED_BITS: i64 = (1 << 16) - 1;

/// Each half of a random UUID has a few fixed bits, but in different places.
pub fn random() -> i64 {
    let (high, low) = Uuid::new_v4().as_u64_pair();
    (high ^ low).cast_signed()
}

/// The bits that an erasure flips.
pub fn random_change() -> i64 {
    (random() & !CURSOR_BITS) | i64::MIN
}

/// Whether two tags are those of one event, before or after any erasure.
pub fn agree(one: i64, other: i64) -> bool {
    (one ^ other) & CURSOR_BITS == 0
}

/// The same, if the event has been removed.
pub fn agree_once_removed(one: i64, other: i64) -> bool {
    (one ^ other) & REMOVED_BITS == 0
}
