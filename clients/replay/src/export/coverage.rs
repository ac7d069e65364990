//! How much of the log an export holds. Matches are deleted on its word, so any doubt is an error.

use std::collections::BTreeSet;

use super::folder::Folder;
use super::layout;
use super::state::{JOB, State};
use super::tables::TABLES;
use crate::checkpoint::Saved;
use crate::{Error, Location, Partition};

/// The part of the log that an export holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    /// The only game that it holds, or empty if it holds every game.
    pub game: String,
    /// The feed's cursor of each partition. It is empty if that partition has no checkpoint.
    pub cursors: Vec<String>,
}

/// Reads an export without locking or changing it, so a run may be writing to it meanwhile.
///
/// # Errors
///
/// `INVALID_EXPORT` if the folder is no export, if a part that a checkpoint covers is gone, or if
/// the export left events out. `IO_ERROR` if it cannot be read.
pub async fn coverage(root: &Location) -> Result<Coverage, Error> {
    let (format, count) = layout::find(&root.list().await?).ok_or_else(|| {
        invalid(root, "this is not the folder of an export, which has one file named .layout-*")
    })?;
    let mut partitions = Vec::new();
    let mut coverage = Coverage::default();
    for partition in (0..count).map(|index| Partition { index, count }) {
        let folder = Folder::new(root, partition, format);
        let file = folder.checkpoint();
        let Some(bytes) = file.read().await? else {
            coverage.cursors.push(String::new());
            continue;
        };
        let saved = Saved::<State>::parse(&bytes).map_err(|problem| invalid(&file, problem))?;
        let game = (saved.game(JOB, partition))
            .filter(|game| partitions.is_empty() || game.eq_ignore_ascii_case(&coverage.game))
            .ok_or_else(|| invalid(&file, "this is the checkpoint of another job or export"))?;
        let unknown = "release 1 wrote this checkpoint; run the export with this release first";
        if saved.state.left_out.ok_or_else(|| invalid(&file, unknown))? > 0 {
            return Err(invalid(&file, "this export left out events that were too new for it"));
        }
        coverage.game = game.to_owned();
        coverage.cursors.push(saved.cursor);
        partitions.push((folder, saved.state));
    }
    require_parts(root, &partitions).await?;
    Ok(coverage)
}

async fn require_parts(root: &Location, partitions: &[(Folder, State)]) -> Result<(), Error> {
    // The drafts are listed first, so that one which a run moves meanwhile is seen in its table.
    let drafts = root.list().await?;
    for table in TABLES.map(|table| table.name) {
        let names = root.join(table).list().await?;
        for (folder, state) in partitions {
            let committed = (state.committed.iter().filter(|name| drafts.contains(name)))
                .filter_map(|name| folder.draft_of(name).filter(|draft| draft.0 == table))
                .filter_map(|(_, label)| label.parse().ok());
            let numbers = folder.numbers_in(&names).chain(committed);
            let found: BTreeSet<_> = numbers.filter(|&number| number < state.parts).collect();
            let expected = state.expected_files(table, found.iter().copied());
            if found.len() < expected as usize {
                let problem = format!(
                    "only {} of the {expected} parts of {table} that it covers are there",
                    found.len()
                );
                return Err(invalid(&folder.checkpoint(), problem));
            }
        }
    }
    Ok(())
}

fn invalid(location: &Location, problem: impl Into<String>) -> Error {
    Error::Export { location: location.to_string(), problem: problem.into() }
}
