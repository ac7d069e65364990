use std::fmt;
use std::str::FromStr;

use crate::error::Error;
use crate::row::StoredEvent;
use crate::tag;

/// The point in a log just after the event with this position and tag. The tag detects a restore.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub log: i64,
    pub position: i64,
    pub tag: i64,
}

impl Cursor {
    /// The cursor just after another event of the same log.
    pub fn moved_to(self, event: &StoredEvent) -> Self {
        Self { position: event.position, tag: event.tag, ..self }
    }
}

impl PartialEq for Cursor {
    fn eq(&self, other: &Self) -> bool {
        (self.log, self.position) == (other.log, other.position) && tag::agree(self.tag, other.tag)
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}{:016x}{:016x}", self.log, self.position, self.tag)
    }
}

impl FromStr for Cursor {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match hex_words(text) {
            Some([log, position, tag]) if position >= 0 => Ok(Self { log, position, tag }),
            _ => Err(Error::InvalidCursor),
        }
    }
}

/// Reads exactly `N` numbers of 16 hexadecimal digits each.
pub fn hex_words<const N: usize>(text: &str) -> Option<[i64; N]> {
    let text = text.trim();
    if text.len() != N * 16 || !text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return None;
    }
    let mut words = [0; N];
    for (index, word) in words.iter_mut().enumerate() {
        *word = u64::from_str_radix(&text[index * 16..][..16], 16).ok()?.cast_signed();
    }
    Some(words)
}
