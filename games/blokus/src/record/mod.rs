//! The `.blksgf` record format.

mod encoding;
mod header;
mod outline;
mod replay;
mod sgf;
mod write;

use teban_game::{MAX_RECORD_BYTES, Record, RecordError, RecordFile, Violation};

pub(crate) use outline::outline;
pub(crate) use write::write;

pub(crate) const FORMAT: &str = "blksgf";

/// The limit on a file's games, and on its setups in mid-game. Each takes far more memory than the
/// few bytes that it needs in the file.
const MAX_POSITIONS: usize = 10_000;

/// Reads and judges every game in a file; `None` if it is not SGF.
pub(crate) fn read(file: &[u8]) -> Option<Result<RecordFile, RecordError>> {
    // Other games' files come here too. This rejects most of them without decoding them.
    if !file.contains(&b';') && !file.contains(&b'[') {
        return None;
    }
    let (text, guess) = encoding::decode(&file[..file.len().min(MAX_RECORD_BYTES)]);
    if !sgf::is_sgf(&text) {
        return None;
    }
    if file.len() > MAX_RECORD_BYTES {
        let message = format!("a record file may have at most {MAX_RECORD_BYTES} bytes");
        return Some(Err(too_large(None, message)));
    }
    let records = read_games(&text, guess);
    Some(records.map(|records| RecordFile::new(FORMAT, records)))
}

fn read_games(text: &str, guess: Option<String>) -> Result<Vec<Record>, RecordError> {
    let (mut parser, mut records) = (sgf::Parser::new(text), Vec::new());
    let mut setups_left = MAX_POSITIONS;
    while let Some(tree) = parser.next_tree()? {
        if records.len() == MAX_POSITIONS {
            let message = format!("a record file may have at most {MAX_POSITIONS} games");
            return Err(too_large(Some(tree.line), message));
        }
        let mut record = Record::default();
        record.warnings.extend(guess.clone());
        let rules = header::read(&tree, &mut record)?;
        record.line = replay::replay(&tree, rules, &mut setups_left)?;
        record.source = tree.source;
        records.push(record);
    }
    if records.is_empty() {
        return Err(malformed(1, "the file has no game; one begins with \"(;\""));
    }
    Ok(records)
}

fn malformed(line: u32, message: impl Into<String>) -> RecordError {
    RecordError::new(Some(line), Violation::malformed("MALFORMED_RECORD", message))
}

fn too_large(line: Option<u32>, message: String) -> RecordError {
    RecordError::new(line, Violation::malformed("RECORD_TOO_LARGE", message))
}
