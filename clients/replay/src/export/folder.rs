//! The names of one partition's files.

use super::part::Format;
use crate::{Location, Partition};

/// The label of the parts that hold the unfinished matches. Every other label is a number.
pub const ACTIVE: &str = "active";
const DRAFT: &str = ".draft";

pub struct Folder {
    pub root: Location,
    pub format: Format,
    /// What the names of this partition's files begin with.
    prefix: String,
}

pub fn label(number: u32) -> String {
    format!("{number:06}")
}

impl Folder {
    pub fn new(root: &Location, partition: Partition, format: Format) -> Self {
        Self { root: root.clone(), format, prefix: format!("p{}-", partition.index) }
    }

    pub fn checkpoint(&self) -> Location {
        self.root.join(&format!("{}checkpoint.json", self.prefix))
    }

    pub fn part(&self, table: &str, label: &str) -> Location {
        self.root.join(table).join(&format!("{}{label}.{}", self.prefix, self.format.extension()))
    }

    /// A draft is outside its table's folder, since pandas and others read every file in that.
    pub fn draft_name(&self, table: &str, label: &str, run: &str) -> String {
        format!(".{}{label}.{table}.{run}{DRAFT}", self.prefix)
    }

    /// The table and the label of one of this partition's drafts.
    pub fn draft_of<'a>(&self, name: &'a str) -> Option<(&'a str, &'a str)> {
        let name = name.strip_prefix('.')?.strip_prefix(&self.prefix)?.strip_suffix(DRAFT)?;
        let mut fields = name.split('.');
        let label = fields.next()?;
        Some((fields.next()?, label)).filter(|_| !name.contains('/'))
    }

    /// The label of one of this partition's parts.
    pub fn label_of<'a>(&self, name: &'a str) -> Option<&'a str> {
        name.strip_prefix(&self.prefix)?.strip_suffix(self.format.extension())?.strip_suffix('.')
    }

    /// The numbers of this partition's parts, among the files of a table.
    pub fn numbers_in(&self, names: &[String]) -> impl Iterator<Item = u32> {
        names.iter().filter_map(|name| self.label_of(name)?.parse().ok())
    }

    /// Whether a file in a table's folder must go before the parts from that number on are written.
    /// An active part must: a match in it may be about to get its final row.
    pub fn is_stale(&self, name: &str, first: u32) -> bool {
        let is_stale =
            |label: &str| label == ACTIVE || label.parse().is_ok_and(|n: u32| n >= first);
        // Release 1 left its drafts among the parts.
        (name.starts_with(&self.prefix) && name.ends_with(DRAFT))
            || self.label_of(name).is_some_and(is_stale)
    }
}
