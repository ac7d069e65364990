//! Finds, reads and joins record files.

mod batch;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use teban_catalog::Catalog;
use teban_game::{Game, MAX_RECORD_BYTES, RecordError, RecordFile};

pub use self::batch::Batch;
use crate::failure::{Failure, Result};
use crate::render::summary;
use crate::render::text::Text;

/// A file that was named on the command line, or found in a folder that was.
pub struct FoundFile {
    pub path: PathBuf,
    /// It was named itself, or has the extension of a record format.
    pub is_expected: bool,
}

impl FoundFile {
    /// Expects the file to be a record if it has the extension of one of these formats.
    pub fn expect_formats(&mut self, formats: &[String]) {
        let Some(extension) = self.path.extension() else { return };
        self.is_expected |= formats.iter().any(|format| extension.eq_ignore_ascii_case(format));
    }

    /// Whether the file only happens to be among the records, as a README might be.
    pub fn is_unrelated(&self, fault: &FileFault) -> bool {
        let is_too_large_to_tell =
            || fs::metadata(&self.path).is_ok_and(|file| file.len() > MAX_RECORD_BYTES as u64);
        !self.is_expected && (fault.failure.reason == "UNKNOWN_FORMAT" || is_too_large_to_tell())
    }
}

/// What is wrong with one file.
pub struct FileFault {
    pub line: Option<u32>,
    pub failure: Failure,
}

impl FileFault {
    /// The failure as `FILE:LINE: message`.
    pub fn in_file(self, path: &Path) -> Failure {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        self.failure.at(format!("{}{line}", path.display()))
    }
}

impl From<RecordError> for FileFault {
    fn from(error: RecordError) -> Self {
        Self { line: error.line, failure: error.violation.into() }
    }
}

impl From<io::Error> for FileFault {
    fn from(error: io::Error) -> Self {
        Self { line: None, failure: error.into() }
    }
}

/// Reads a record file. It stops one byte past the limit, even in an endless file.
pub fn read(path: &Path) -> std::result::Result<Vec<u8>, FileFault> {
    let mut content = Vec::new();
    File::open(path)?.take(MAX_RECORD_BYTES as u64 + 1).read_to_end(&mut content)?;
    if content.len() > MAX_RECORD_BYTES {
        let message = format!("a record file may have at most {MAX_RECORD_BYTES} bytes");
        return Err(FileFault { line: None, failure: Failure::new("RECORD_TOO_LARGE", message) });
    }
    Ok(content)
}

/// Reads a file, and judges every game in it.
pub fn judge<'a>(
    catalog: &'a Catalog,
    path: &Path,
) -> std::result::Result<(&'a dyn Game, RecordFile), FileFault> {
    Ok(catalog.read_records(&read(path)?)?)
}

/// Joins files of one game each into one file, if their format can hold several games.
pub fn join(catalog: &Catalog, files: &[&[u8]]) -> Option<Vec<u8>> {
    let sources = |file: &[u8]| {
        let (_, file) = catalog.read_records(file).ok()?;
        Some(file.records.into_iter().map(|record| record.source).collect::<Vec<_>>())
    };
    let apart = files.iter().map(|file| sources(file)).collect::<Option<Vec<_>>>()?.concat();
    let ended: Vec<_> = files.iter().map(|file| [file.trim_ascii_end(), b"\n"].concat()).collect();
    // Formats separate games with nothing, or with a line that has a slash. Try reading both.
    let mut joined = [&b""[..], b"/\n"].into_iter().map(|separator| ended.join(separator));
    joined.find(|file| sources(file).as_ref() == Some(&apart))
}

/// The files named, and those in the folders named, at any depth and in the order of their names.
pub fn find(catalog: &Catalog, paths: &[PathBuf]) -> Result<Vec<FoundFile>> {
    let formats: Vec<_> = catalog.games().flat_map(|game| game.info().record_formats).collect();
    let mut found = Vec::new();
    for named in paths {
        let mut files = Vec::new();
        collect(named, &mut files);
        found.extend(files.into_iter().map(|path| FoundFile { is_expected: path == *named, path }));
    }
    found.iter_mut().for_each(|file| file.expect_formats(&formats));
    if found.is_empty() { Err(no_records()) } else { Ok(found) }
}

pub fn no_records() -> Failure {
    Failure::new("NO_FILES", "there is no record file in the folders given")
}

pub fn skipped_note(skipped: usize) -> Text {
    if skipped == 0 {
        return Text::new();
    }
    let files = summary::count(skipped, "file that is not a record", "files that are not records");
    Text::new().line(format!("skipped {files}"))
}

fn collect(path: &Path, files: &mut Vec<PathBuf>) {
    let entries = fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    // A path that cannot be listed is treated as a file, so that reading it reports any error.
    let Ok(mut entries) = entries else { return files.push(path.to_owned()) };
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        // A link to a folder could make a loop, and a pipe would never end.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) || entry.path().is_file() {
            collect(&entry.path(), files);
        }
    }
}
