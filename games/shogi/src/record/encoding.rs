//! A record file as text.

use memchr::memchr;
use teban_game::{Decoded, Legacy, RecordError};

use super::malformed;

/// The text, and an error if some of its bytes are damaged. The encoding that a file names is
/// often out of date, so it is not read.
pub(super) fn decode(file: &[u8]) -> (String, Option<RecordError>) {
    let Decoded { mut text, encoding, damaged_line, .. } = Decoded::new(file, Legacy::Japanese);
    // Old editors end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches(['\u{1a}', '\0']).len());
    // Files that were joined keep their byte order marks.
    if text.contains('\u{feff}') {
        text = text.replace("\n\u{feff}", "\n");
    }
    let message = || format!("the file is {}, but some bytes here are damaged", encoding.name());
    (text, damaged_line.map(|line| malformed(Some(line), message())))
}

/// Each line with its end. On engines' long comments it is much faster than `str`'s own search.
pub(super) fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = memchr(b'\n', text.as_bytes()).map_or(text.len(), |at| at + 1);
        let line;
        (line, text) = text.split_at(end);
        (end > 0).then_some(line)
    })
}
