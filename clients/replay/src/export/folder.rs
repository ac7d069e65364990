//! Where an export's files go.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::part::{Format, Part};
use super::tables::{TABLES, TableSchema};
use crate::{Error, Job};

const LAYOUT: &str = ".layout-";
const DRAFT: &str = ".draft";

pub struct Folder {
    root: PathBuf,
    format: Format,
    /// What the names of this partition's files begin with.
    prefix: String,
}

impl Folder {
    /// Partitions may share a folder. Exports that would overlap may not, as rows would double.
    pub fn claim(root: &Path, job: &Job, format: Format) -> Result<Self, Error> {
        let game: String = job.game.chars().filter(|c| c.is_alphanumeric()).take(60).collect();
        let layout = format!(
            "{LAYOUT}{}-{}-{}",
            format.extension(),
            job.partition.count,
            game.to_lowercase()
        );
        let claim = || {
            TABLES.iter().try_for_each(|table| fs::create_dir_all(root.join(table.name)))?;
            let other = names_in(root)?
                .into_iter()
                .find(|name| name.starts_with(LAYOUT) && *name != layout);
            if other.is_none() {
                File::create(root.join(&layout))?;
            }
            Ok(other)
        };
        if let Some(other) = claim().map_err(Error::in_file(root))? {
            let problem =
                "the folder holds an export with another format, game or number of partitions"
                    .to_owned();
            return Err(Error::Checkpoint { path: root.join(other), problem });
        }
        Ok(Self { root: root.to_owned(), format, prefix: format!("p{}-", job.partition.index) })
    }

    pub fn checkpoint(&self) -> PathBuf {
        self.root.join(format!("{}checkpoint.json", self.prefix))
    }

    pub fn part(&self, table: &'static TableSchema, number: u32) -> Result<Part, Error> {
        self.create(table, &format!("{number:06}"))
    }

    pub fn active_part(&self, table: &'static TableSchema) -> Result<Part, Error> {
        self.create(table, "active")
    }

    /// Deletes the parts from that number on, and the drafts of a killed run. The active parts go
    /// too: a match in them may be about to get its final row.
    pub fn delete_parts_from(&self, first: u32) -> Result<(), Error> {
        let is_stale = |name: &str| {
            let Some(rest) = name.strip_prefix(&self.prefix) else { return false };
            let label =
                rest.strip_suffix(self.format.extension()).and_then(|rest| rest.strip_suffix('.'));
            // Release 1 left its drafts among the parts.
            rest.ends_with(DRAFT)
                || label.is_some_and(|label| {
                    label == "active" || label.parse().is_ok_and(|number: u32| number >= first)
                })
        };
        TABLES.iter().try_for_each(|table| delete_in(&self.root.join(table.name), is_stale))?;
        let hidden = format!(".{}", self.prefix);
        delete_in(&self.root, |name| name.starts_with(&hidden) && name.ends_with(DRAFT))
    }

    /// The draft is outside the table's folder, since pandas and others read every file in that.
    fn create(&self, table: &'static TableSchema, label: &str) -> Result<Part, Error> {
        let name = format!("{}{label}.{}", self.prefix, self.format.extension());
        let draft = self.root.join(format!(".{}{label}.{}{DRAFT}", self.prefix, table.name));
        Part::create(self.root.join(table.name).join(name), draft, table, self.format)
    }
}

fn delete_in(folder: &Path, is_stale: impl Fn(&str) -> bool) -> Result<(), Error> {
    let delete = || {
        (names_in(folder)?.into_iter().filter(|name| is_stale(name)))
            .try_for_each(|name| fs::remove_file(folder.join(name)))
    };
    delete().map_err(Error::in_file(folder))
}

fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    fs::read_dir(folder)?
        .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
        .collect()
}
