//! The games that the demo plays.

use std::path::{Path, PathBuf};

use teban_catalog::Catalog;
use teban_game::{Game, GameInfo, Record, RecordFile};

use crate::failure::Result;
use crate::output::Output;
use crate::record_files::{self, FileFault};

const SAMPLES: [(&str, &[u8]); 3] = [
    ("blokus.blksgf", include_bytes!("../../../samples/blokus.blksgf")),
    ("shogi.kifu", include_bytes!("../../../samples/shogi.kifu")),
    ("skills.simaple", include_bytes!("../../../samples/skills.simaple")),
];

pub struct Script {
    /// The file's name, and the game's number if the file has several.
    pub name: String,
    pub game: GameInfo,
    pub record: Record,
}

/// Reads every file before anything is started, so that a bad one costs no wait.
pub fn load(catalog: &Catalog, paths: &[PathBuf], output: &Output) -> Result<Vec<Script>> {
    let mut scripts = Vec::new();
    if paths.is_empty() {
        for (name, content) in SAMPLES {
            let path = Path::new(name);
            let read = catalog.read_records(content);
            let (game, file) = read.map_err(|error| FileFault::from(error).in_file(path))?;
            scripts.extend(scripts_of(path, game, file));
        }
        return Ok(scripts);
    }
    let mut skipped = 0;
    for found in record_files::find(catalog, paths)? {
        match record_files::judge(catalog, &found.path) {
            Ok((game, file)) => scripts.extend(scripts_of(&found.path, game, file)),
            Err(fault) if found.is_unrelated(&fault) => skipped += 1,
            Err(fault) => return Err(fault.in_file(&found.path)),
        }
    }
    output.note(&record_files::skipped_note(skipped));
    if scripts.is_empty() { Err(record_files::no_records()) } else { Ok(scripts) }
}

fn scripts_of(path: &Path, game: &dyn Game, file: RecordFile) -> Vec<Script> {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let several = file.records.len() > 1;
    let scripts = file.records.into_iter().zip(1..).map(|(record, number)| {
        let name =
            if several { format!("{file_name}, game {number}") } else { file_name.to_string() };
        Script { name, game: game.info(), record }
    });
    scripts.collect()
}
