//! Text files that people have saved, in whatever encoding.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use teban_skills::decode_text;

use crate::failure::{Failure, Result};

/// Reads a bounded amount, even from an endless file: enough for `max_bytes` of UTF-8 text in any
/// supported encoding.
pub fn read_text(path: &Path, what: &str, max_bytes: usize) -> Result<String> {
    let max_in_utf16 = 2 * max_bytes + 2;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(max_in_utf16 as u64 + 1).read_to_end(&mut bytes))
        .map_err(Failure::cannot("read", path))?;
    if bytes.len() > max_in_utf16 {
        let message = format!("a {what} has at most {max_bytes} bytes");
        return Err(Failure::new("FILE_TOO_LARGE", message).at(path.display()));
    }
    Ok(decode_text(&path.display().to_string(), &bytes)?)
}
