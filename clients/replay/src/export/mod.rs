//! The log as files for analysis.

mod events;
mod folder;
mod matches;
mod part;
mod tables;
mod takebacks;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::pin::pin;

use futures_util::TryStreamExt;
pub use part::Format;
use serde::{Deserialize, Serialize};
use teban_proto::gateway::v1::ListMatchesRequest;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, MatchStatus};

use self::folder::Folder;
use self::part::Part;
use self::tables::{EVENTS, MATCHES, SEATS, TAKEN_BACK};
use crate::checkpoint::Checkpoint;
use crate::{Error, Job, finished};

/// What one run added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Exported {
    /// Matches that began.
    pub matches: u64,
    /// Events.
    pub events: u64,
    /// How often a match was left out of a table other than `events`, as its events have a gap.
    pub mismatches: u64,
}

#[derive(Default, Serialize, Deserialize)]
struct ExportState {
    parts: u32,
    /// The forks with more copied moves to come, each with the version of the last such move.
    copying: BTreeMap<String, i32>,
}

impl ExportState {
    /// Takes the next event of the feed, and returns whether a fork copied it.
    fn is_copied(&mut self, event: &Event) -> bool {
        let last = self.copying.remove(&event.match_id);
        let until = match &event.kind {
            Some(Kind::MatchCreated(created)) => {
                created.fork.as_ref().map(|fork| fork.steps.saturating_add(1))
            }
            _ => last,
        };
        if let Some(until) = until.filter(|&until| until > event.version) {
            self.copying.insert(event.match_id.clone(), until);
        }
        last.is_some_and(|last| event.version <= last)
    }
}

/// Adds what is new in the log to a folder, in parts of about `part_events` events.
///
/// A part gets its name only once it is whole, and the checkpoint moves after that. A run that
/// resumes first deletes the parts that the checkpoint does not cover.
pub async fn export(
    job: &Job<'_>,
    out: &Path,
    format: Format,
    part_events: u64,
) -> Result<Exported, Error> {
    let folder = Folder::claim(out, job, format)?;
    let mut checkpoint =
        Checkpoint::<ExportState>::open(Some(&folder.checkpoint()), "export", job)?;
    folder.delete_parts_from(checkpoint.state.parts)?;
    let (mut pages, report) = (job.feed(&checkpoint.cursor, &[]), job.reporter());
    let mut exported = Exported::default();
    let mut is_at_end = false;
    while !is_at_end {
        let number = checkpoint.state.parts;
        let mut parts = [
            folder.part(&EVENTS, number)?,
            folder.part(&TAKEN_BACK, number)?,
            folder.part(&MATCHES, number)?,
            folder.part(&SEATS, number)?,
        ];
        while !is_at_end && parts[0].rows() < part_events {
            match pages.receive().await? {
                Some(page) => {
                    let state = &mut checkpoint.state;
                    write_page(job, &page.events, &mut parts, state, &mut exported).await?;
                    report(&page);
                    checkpoint.cursor = page.cursor;
                }
                None => is_at_end = true,
            }
        }
        // The first parts are kept even if empty, so that a query finds the tables' columns.
        if parts[0].rows() > 0 || number == 0 {
            parts
                .into_iter()
                .filter(|part| part.rows() > 0 || number == 0)
                .try_for_each(Part::publish)?;
            checkpoint.state.parts += 1;
        }
        checkpoint.save()?;
    }
    write_active(job, &folder).await?;
    Ok(exported)
}

async fn write_page(
    job: &Job<'_>,
    page: &[Event],
    [events, taken_back, matches, seats]: &mut [Part; 4],
    state: &mut ExportState,
    exported: &mut Exported,
) -> Result<(), Error> {
    for event in page {
        events.push(events::row(event, state.is_copied(event))?)?;
        exported.events += 1;
        exported.matches += u64::from(event.version == 1);
    }
    exported.mismatches += takebacks::write(job.client, page, taken_back).await?;
    let mut ended = pin!(finished::ending_in(job.client, page));
    while let Some(match_) = ended.try_next().await? {
        let Some(match_) = match_ else {
            exported.mismatches += 1;
            continue;
        };
        let (row, seat_rows) = matches::finished(&match_);
        matches.push(row)?;
        seat_rows.into_iter().try_for_each(|row| seats.push(row))?;
    }
    Ok(())
}

/// Unfinished matches change, so each run replaces the part that holds them.
async fn write_active(job: &Job<'_>, folder: &Folder) -> Result<(), Error> {
    let (mut matches, mut seats) = (folder.active_part(&MATCHES)?, folder.active_part(&SEATS)?);
    // A match that starts or resumes between two of these lists would otherwise be written twice.
    let mut seen = HashSet::new();
    for status in [MatchStatus::Open, MatchStatus::Paused, MatchStatus::Active] {
        let mut request =
            ListMatchesRequest { game: job.game.clone(), page_size: 500, ..Default::default() };
        request.set_status(status);
        loop {
            let page = job.client.list_matches(request.clone()).await?;
            for listed in page.matches {
                if !job.partition.holds(&listed.match_id) || seen.contains(&listed.match_id) {
                    continue;
                }
                let (row, seat_rows) = matches::unfinished(&listed);
                matches.push(row)?;
                seat_rows.into_iter().try_for_each(|row| seats.push(row))?;
                seen.extend((status != MatchStatus::Active).then_some(listed.match_id));
            }
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                break;
            }
        }
    }
    [matches, seats].into_iter().try_for_each(Part::publish)
}
