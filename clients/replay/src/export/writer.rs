//! How parts enter an export, so that neither a killed run nor a second run can double a row.
//!
//! A run writes drafts under names of its own, saves the checkpoint with their names, and only then
//! moves them into the tables. A run that has lost its checkpoint to another cannot save it, so its
//! drafts never become parts. A run that resumes finishes the moves first.

use super::folder::{ACTIVE, Folder, label};
use super::part::{Format, Part};
use super::state::{JOB, State};
use super::tables::{TABLES, TableSchema};
use super::{layout, left_out};
use crate::checkpoint::Checkpoint;
use crate::{Error, Job, Location};

pub struct Writer {
    pub checkpoint: Checkpoint<State>,
    folder: Folder,
}

impl Writer {
    /// Takes the partition over, and clears away what earlier runs left.
    pub async fn open(root: &Location, job: &Job<'_>, format: Format) -> Result<Self, Error> {
        layout::claim(root, job, format).await?;
        let folder = Folder::new(root, job.partition, format);
        let mut checkpoint =
            Checkpoint::<State>::open(Some(&folder.checkpoint()), JOB, job).await?;
        if checkpoint.state.left_out.is_none() {
            checkpoint.state.left_out = Some(left_out::before(job, &checkpoint.cursor).await?);
        }
        let mut writer = Self { checkpoint, folder };
        // They are listed before the save, which proves that none of them is a later run's.
        let leftovers = writer.survey().await?;
        writer.checkpoint.save().await?;
        writer.move_committed().await?;
        for file in leftovers {
            file.delete().await?;
        }
        writer.add_new_tables().await?;
        Ok(writer)
    }

    pub fn next_part(&self, table: &'static TableSchema) -> Result<Part, Error> {
        self.part(table, &label(self.checkpoint.state.parts))
    }

    pub fn active_part(&self, table: &'static TableSchema) -> Result<Part, Error> {
        self.part(table, ACTIVE)
    }

    /// Adds the next part of each table, the first of which is `events`, and saves the cursor.
    pub async fn commit_next(&mut self, parts: impl Into<Vec<Part>>) -> Result<(), Error> {
        let (mut parts, number) = (parts.into(), self.checkpoint.state.parts);
        // The first parts are kept even if empty, so that a query finds the tables' columns.
        if number > 0 {
            if parts.iter().all(|part| part.rows() == 0) {
                return self.checkpoint.save().await;
            }
            let others = parts.split_off(1);
            parts.extend(others.into_iter().filter(|part| part.rows() > 0));
        }
        self.checkpoint.state.parts += 1;
        self.commit(parts, &label(number)).await
    }

    pub async fn commit_active(&mut self, parts: impl Into<Vec<Part>>) -> Result<(), Error> {
        self.commit(parts.into(), ACTIVE).await
    }

    fn part(&self, table: &'static TableSchema, label: &str) -> Result<Part, Error> {
        let name = self.folder.draft_name(table.name, label, self.checkpoint.run());
        Part::new(self.folder.root.join(&name), table, self.folder.format)
    }

    async fn commit(&mut self, parts: Vec<Part>, label: &str) -> Result<(), Error> {
        for part in parts {
            let table = part.table.name;
            part.finish().await?;
            let name = self.folder.draft_name(table, label, self.checkpoint.run());
            let state = &mut self.checkpoint.state;
            state.committed.push(name);
            *state.files.entry(table.to_owned()).or_default() += u32::from(label != ACTIVE);
        }
        self.checkpoint.save().await?;
        self.move_committed().await
    }

    async fn move_committed(&mut self) -> Result<(), Error> {
        let committed = std::mem::take(&mut self.checkpoint.state.committed);
        for name in &committed {
            if let Some((table, label)) = self.folder.draft_of(name) {
                self.folder.root.join(name).move_to(&self.folder.part(table, label)).await?;
            }
        }
        if committed.is_empty() { Ok(()) } else { self.checkpoint.save().await }
    }

    /// Counts each table's parts, and gives the files that are to be deleted.
    async fn survey(&mut self) -> Result<Vec<Location>, Error> {
        let (folder, state) = (&self.folder, &mut self.checkpoint.state);
        // This run writes the active parts anew.
        state
            .committed
            .retain(|name| folder.draft_of(name).is_some_and(|(_, label)| label != ACTIVE));
        let is_stale =
            |name: &&String| folder.draft_of(name).is_some() && !state.committed.contains(name);
        let names = folder.root.list().await?;
        let mut stale: Vec<_> =
            names.iter().filter(is_stale).map(|name| folder.root.join(name)).collect();
        for table in TABLES {
            let location = folder.root.join(table.name);
            location.create_folder()?;
            let names = location.list().await?;
            let count = state.expected_files(table.name, folder.numbers_in(&names));
            state.files.insert(table.name.to_owned(), count);
            let names = names.iter().filter(|name| folder.is_stale(name, state.parts));
            stale.extend(names.map(|name| location.join(name)));
        }
        Ok(stale)
    }

    /// Gives an empty part 0 to each table that is newer than the export.
    async fn add_new_tables(&mut self) -> Result<(), Error> {
        let state = &self.checkpoint.state;
        let is_new =
            |table: &&TableSchema| state.parts > 0 && state.files.get(table.name) == Some(&0);
        let parts = TABLES.into_iter().filter(is_new).map(|table| self.part(table, &label(0)));
        let parts = parts.collect::<Result<Vec<_>, _>>()?;
        if parts.is_empty() { Ok(()) } else { self.commit(parts, &label(0)).await }
    }
}

#[cfg(test)]
mod tests;
