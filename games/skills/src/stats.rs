//! How two amounts of one stat combine. The kit decides which stats exist.

/// A rule for combining. Zero changes nothing under any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stacking {
    /// 10 and 10 give 20.
    Additive,
    /// Percentages that multiply: 10 and 10 give 21.
    Compound,
    /// Percentages of what is left: 10 and 10 give 19.
    Diminishing,
}

impl Stacking {
    pub const NAMES: [(&str, Self); 3] = [
        ("additive", Self::Additive),
        ("compound", Self::Compound),
        ("diminishing", Self::Diminishing),
    ];

    #[inline]
    pub fn combine(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Additive => a + b,
            Self::Compound => a + b + 0.01 * a * b,
            Self::Diminishing => a + b - 0.01 * a * b,
        }
    }
}

/// A stat, and how much of it the character has.
#[derive(Clone, Debug)]
pub struct Stat {
    pub name: String,
    pub stacking: Stacking,
    pub character: f64,
}

/// How many of the character's stats the files of changes set outright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OwnStats {
    #[default]
    None,
    Some,
    All,
}
