//! The bots' levels. They are spaced by matches, so measure them again after any change to the search.

use teban_search::Handicap;

pub const LEVELS: [Handicap; 14] = [
    shallow(900),
    shallow(490),
    shallow(200),
    Handicap { depth: Some(2), nodes: 2_000, noise: 300 },
    deep(520, 90),
    deep(880, 65),
    deep(1_500, 45),
    deep(2_600, 35),
    deep(4_500, 25),
    deep(8_000, 18),
    deep(15_000, 12),
    deep(29_000, 8),
    deep(58_000, 6),
    deep(120_000, 4),
];

pub fn handicap(level: u8) -> Handicap {
    LEVELS[usize::from(level).clamp(1, LEVELS.len()) - 1]
}

const fn shallow(noise: i32) -> Handicap {
    Handicap { depth: Some(1), nodes: 2_000, noise }
}

const fn deep(nodes: u64, noise: i32) -> Handicap {
    Handicap { depth: None, nodes, noise }
}
