//! Turns a file's bytes into text.

use teban_game::{Decoded, Legacy};

use crate::Diagnostic;

/// The text of a kit or a plan, from UTF-8, UTF-16 or the Korean code page 949.
///
/// ```
/// let text = teban_skills::decode_text("my.plan", b"CAST \"\xc7\xd1\"\r\n")?;
/// assert_eq!(text, "CAST \"한\"\n");
/// # Ok::<(), teban_skills::Diagnostic>(())
/// ```
///
/// # Errors
///
/// `INVALID_ENCODING` if the file is damaged, or is no text.
pub fn decode_text(name: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    let Decoded { text, damaged_line, .. } = Decoded::new(bytes, Legacy::Korean);
    if damaged_line.is_none() && !text.contains('\0') {
        return Ok(text);
    }
    let message = "this is not text in a known encoding; save it as UTF-8";
    Err(Diagnostic::new("INVALID_ENCODING", name, damaged_line.unwrap_or(0), message))
}
