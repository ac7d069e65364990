//! Record files: KIF, KI2, CSA, JKF, PSN and USI.
//!
//! Every format is read into a [`Tree`] through a [`builder::Builder`], and written from one.
//! Each of `csa`, `jkf`, `psn` and `usi` has these three functions:
//!
//! ```text
//! fn recognise(text: &str) -> bool;
//! fn read(text: &str, games: &mut Games) -> Result<(), RecordError>;
//! fn write(tree: &Tree, warnings: &mut Vec<String>) -> String;
//! ```
//!
//! The text is decoded, with `\n` for every line end. `recognise` accepts a damaged record, so
//! that it gets an error, but nothing else. `read` gives at least one game,
//! and calls [`GameSink::check_limit`] before adding each. `write` gives text to be saved as UTF-8,
//! and a sentence for each kind of thing that the format cannot hold. Only JKF's can fail.

mod builder;
mod closing;
mod csa;
mod date;
mod encoding;
mod export;
mod games;
mod import;
mod jkf;
mod kakinoki;
mod limits;
mod losses;
mod model;
mod move_stack;
mod notes;
mod outline;
mod psn;
mod ruling;
mod text;
mod time;
mod time_control;
mod usi;

use teban_game::{
    Export, MAX_RECORD_BYTES, RecordError, RecordFile, RecordTree, Violation, Written,
};

use games::GameSink;
use model::Tree;

/// The formats that are written, the default first.
pub(crate) const FORMATS: [&str; 8] = ["kif", "kifu", "ki2", "ki2u", "csa", "jkf", "usi", "psn"];

/// The games of a file, or `None` if it is not a shogi record.
pub(crate) fn read(file: &[u8]) -> Option<Result<RecordFile, RecordError>> {
    if file.len() > MAX_RECORD_BYTES {
        recognise(&encoding::decode(&file[..1 << 16]).0)?;
        let message = format!("the file has more than {MAX_RECORD_BYTES} bytes");
        return Some(Err(too_large(None, message)));
    }
    let (text, damage) = encoding::decode(file);
    let (format, read) = recognise(&text)?;
    let mut records = Vec::new();
    let mut import = |tree| records.push(import::record(tree));
    let outcome = damage.map_or_else(|| read(&text, &mut GameSink::new(&mut import)), Err);
    Some(outcome.map(|()| RecordFile::new(format, records)))
}

/// The tree of a source that [`read`] gave.
pub(crate) fn read_tree(source: &str) -> Option<RecordTree> {
    reread(source).ok().map(|(_, tree)| outline::outline(&tree))
}

/// Writes an imported game from its source, or else a played one from its steps.
pub(crate) fn write(export: &Export) -> Result<Written, Violation> {
    let asked = export.format.trim().to_ascii_lowercase();
    let (own_format, tree) = match &export.source {
        Some(source) => reread(source).map_err(|error| error.violation)?,
        None => (FORMATS[0], export::tree(export, &asked)?),
    };
    let format = if asked.is_empty() { own_format } else { &asked };
    let mut warnings = if export.source.is_none() { tree.warnings.clone() } else { Vec::new() };
    let content = match format {
        "kif" | "kifu" | "ki2" | "ki2u" => kakinoki::write(&tree, format, &mut warnings),
        "csa" => csa::write(&tree, &mut warnings).into_bytes(),
        "jkf" => jkf::write(&tree, &mut warnings).map_err(|error| error.violation)?,
        "psn" => psn::write(&tree, &mut warnings).into_bytes(),
        "usi" => usi::write(&tree, &mut warnings).into_bytes(),
        _ => {
            let (asked, known) = (Violation::quote(&export.format), FORMATS.join(", "));
            let message = format!("shogi has no record format {asked}; it has {known}");
            return Err(Violation::malformed("UNKNOWN_FORMAT", message));
        }
    };
    if tree.closing_is_placeholder && !matches!(format, "csa" | "usi") {
        let why = "A variation begins after the last move, so the main line ends as interrupted.";
        warnings.push(why.to_owned());
    }
    Ok(Written::new(format, content, warnings))
}

type Reader = fn(&str, &mut GameSink) -> Result<(), RecordError>;

fn recognise(text: &str) -> Option<(&'static str, Reader)> {
    if jkf::recognise(text) {
        Some(("jkf", jkf::read))
    } else if psn::recognise(text) {
        Some(("psn", psn::read))
    } else if let Some(format) = kakinoki::recognise(text) {
        Some((format, kakinoki::read))
    } else if csa::recognise(text) {
        Some(("csa", csa::read))
    } else {
        usi::recognise(text).then_some(("usi", usi::read))
    }
}

fn reread(source: &str) -> Result<(&'static str, Tree), RecordError> {
    let unreadable = || malformed(None, "the kept file is not one game of shogi");
    let (format, read) = recognise(source).ok_or_else(unreadable)?;
    let (mut last, mut count) = (None, 0);
    read(source, &mut GameSink::new(&mut |tree| (last, count) = (Some(tree), count + 1)))?;
    let tree = last.filter(|_| count == 1).ok_or_else(unreadable)?;
    // No writer needs this second copy of the text.
    Ok((format, Tree { source: String::new(), ..tree }))
}

/// A move's text, made safe for a message.
fn unquoted(text: &str) -> String {
    let quoted = Violation::quote(text);
    quoted[1..quoted.len() - 1].to_owned()
}

fn malformed(line: Option<u32>, message: impl Into<String>) -> RecordError {
    RecordError::new(line, Violation::malformed("MALFORMED_RECORD", message))
}

fn too_large(line: Option<u32>, message: String) -> RecordError {
    RecordError::new(line, Violation::malformed("RECORD_TOO_LARGE", message))
}

/// Refuses another game of the shogi family, by the name that the file gives it.
fn unsupported(line: Option<u32>, name: &str) -> RecordError {
    let name = Violation::quote(name);
    let message = format!("{name} is not supported; only standard shogi and its handicaps are");
    RecordError::new(line, Violation::malformed("UNSUPPORTED_VARIANT", message))
}
