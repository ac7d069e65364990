use std::fmt;
use std::str::FromStr;

/// One of several equal shares of the matches. It reads and prints as `i/n`, with `i` from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Partition {
    pub(crate) index: u16,
    pub(crate) count: u16,
}

impl Partition {
    /// Every match.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Whether a match is in it, by the feed's own rule: its id's last 32 bits, modulo the count.
    pub(crate) fn holds(self, match_id: &str) -> bool {
        let digits = match_id.get(match_id.len().saturating_sub(8)..);
        let tail = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        tail.is_some_and(|tail| tail % u32::from(self.count) == u32::from(self.index))
    }
}

impl FromStr for Partition {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        let read = |(index, count): (&str, &str)| {
            Some(Self { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        let partition =
            text.split_once('/').and_then(read).filter(|share| share.index < share.count);
        partition.ok_or("expected i/n, with i from 0 to n - 1, such as 0/4")
    }
}

impl fmt::Display for Partition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
