//! A record file as text.

use encoding_rs::{SHIFT_JIS, UTF_8};

use teban_game::{Decoded, Legacy, RecordError};

use super::{kakinoki, malformed, psn};

/// The text, and an error if some of its bytes are damaged. The encoding that a file names is
/// often out of date, so it is not read.
pub(super) fn decode(file: &[u8]) -> (String, Option<RecordError>) {
    let Decoded { mut text, encoding, damaged_line, .. } = decoded(file);
    // Old editors end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches(['\u{1a}', '\0']).len());
    // Files that were joined keep their byte order marks.
    if text.contains('\u{feff}') {
        text = text.replace("\n\u{feff}", "\n");
    }
    let message = || format!("the file is {}, but some bytes here are damaged", encoding.name());
    (text, damaged_line.map(|line| malformed(Some(line), message())))
}

/// A name or two is too little text to detect an encoding from, so the format is considered too.
fn decoded(file: &[u8]) -> Decoded {
    let guessed = Decoded::new(file, Legacy::Japanese);
    match guessed.encoding {
        encoding if encoding == UTF_8 => guessed,
        // Shogidokoro always gives an SFEN, and Western tournaments do not.
        _ if psn::recognise(&guessed.text) && !guessed.text.contains("[SFEN") => {
            Decoded::new(file, Legacy::Any)
        }
        encoding if encoding == SHIFT_JIS || kakinoki::recognise(&guessed.text).is_some() => {
            guessed
        }
        // CSA prescribes Shift_JIS, whose half-width kana pass for EUC-JP.
        _ => Some(Decoded::new(file, Legacy::Known(SHIFT_JIS)))
            .filter(|prescribed| prescribed.damaged_line.is_none())
            .unwrap_or(guessed),
    }
}
