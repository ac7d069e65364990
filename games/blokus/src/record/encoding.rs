use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use teban_game::{Decoded, Legacy};

/// A file's text, and a warning if its encoding is in doubt.
pub(super) fn decode(file: &[u8]) -> (String, Option<String>) {
    let declared = declared(file);
    // Latin-1 is SGF's default.
    let Decoded { text, encoding, damaged_line, .. } =
        Decoded::new(file, Legacy::Known(declared.unwrap_or(WINDOWS_1252)));
    let warning = if declared.is_none() && encoding == WINDOWS_1252 {
        Some("The file is not UTF-8 and its CA names no other encoding; read as Latin-1.".into())
    } else {
        damaged_line.map(|_| format!("Some bytes are not {}, and were replaced.", encoding.name()))
    };
    (text, warning)
}

/// The encoding that the property `CA` names.
fn declared(file: &[u8]) -> Option<&'static Encoding> {
    let start = file.windows(3).position(|id| id.eq_ignore_ascii_case(b"CA["))?;
    let label = file[start + 3..].split(|&byte| byte == b']').next()?;
    let encoding = if label.eq_ignore_ascii_case(b"latin-1") {
        WINDOWS_1252
    } else {
        Encoding::for_label_no_replacement(label)?
    };
    (encoding.is_ascii_compatible() && encoding != UTF_8).then_some(encoding)
}
