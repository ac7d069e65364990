//! The bots' levels. They are spaced by matches, so measure them again after any change to the search.

use crate::Variant;

pub const LEVELS: usize = 10;

/// The simulations, and the noise on the priors of the first moves.
type Handicap = (u64, f32);

#[rustfmt::skip]
const DUO: [Handicap; LEVELS] = [
    (0, 2.0), (0, 1.4), (0, 1.0), (0, 0.68), (0, 0.38),
    (5, 0.5), (18, 0.5), (60, 0.4), (450, 0.3), (8_000, 0.3),
];
#[rustfmt::skip]
const CLASSIC: [Handicap; LEVELS] = [
    (0, 1.55), (0, 1.25), (0, 0.98), (0, 0.72), (0, 0.42),
    (7, 0.5), (22, 0.4), (70, 0.3), (250, 0.3), (1_500, 0.3),
];

pub fn handicap(variant: Variant, level: u8) -> Handicap {
    (if variant == Variant::Duo { DUO } else { CLASSIC })[usize::from(level).clamp(1, LEVELS) - 1]
}
