//! The log as files for analysis.

mod coverage;
mod events;
mod folder;
mod layout;
mod left_out;
mod matches;
mod part;
mod retention;
mod state;
mod tables;
mod takebacks;
mod writer;

use std::collections::HashSet;

use serde::Serialize;
use teban_proto::gateway::v1::ListMatchesRequest;
use teban_proto::log::v1::{MatchStatus, notice};

pub use self::coverage::{Coverage, coverage};
pub use self::part::Format;
use self::part::Part;
use self::state::State;
use self::tables::{ERASED, EVENTS, KEPT_RESULTS, MATCHES, REMOVED, SEATS, TAKEN_BACK};
use self::writer::Writer;
use crate::pages::{Page, Pages, positioned};
use crate::{Error, Job, Location};

const OPENING_MOVES: usize = 2;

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

/// Adds what is new in the log to a folder, in parts of about `part_events` events.
///
/// # Errors
///
/// `INVALID_CHECKPOINT` if the folder holds another export, or another run has the partition.
pub async fn export(
    job: &Job<'_>,
    out: &Location,
    format: Format,
    part_events: u64,
) -> Result<Exported, Error> {
    let mut writer = Writer::open(out, job, format).await?;
    let mut pages = Pages::new(job, &writer.checkpoint.cursor, &[], OPENING_MOVES);
    let (mut exported, report) = (Exported::default(), job.reporter());
    let mut is_at_end = false;
    while !is_at_end {
        let mut parts = Parts::next(&writer)?;
        while !is_at_end && parts.feed_rows() < part_events {
            match pages.next().await? {
                Some(page) => {
                    parts.write(job, &page, &mut writer.checkpoint.state, &mut exported).await?;
                    report(&page.feed);
                    writer.checkpoint.cursor = page.feed.cursor;
                }
                None => is_at_end = true,
            }
        }
        writer.commit_next(*parts.0).await?;
    }
    write_active(job, &mut writer).await?;
    Ok(exported)
}

/// The next part of each table.
struct Parts(Box<[Part; 7]>);

impl Parts {
    fn next(writer: &Writer) -> Result<Self, Error> {
        Ok(Self(Box::new([
            writer.next_part(&EVENTS)?,
            writer.next_part(&TAKEN_BACK)?,
            writer.next_part(&MATCHES)?,
            writer.next_part(&SEATS)?,
            writer.next_part(&KEPT_RESULTS)?,
            writer.next_part(&REMOVED)?,
            writer.next_part(&ERASED)?,
        ])))
    }

    /// A stretch of the log may have only kept results or notices, and its parts must end too.
    fn feed_rows(&self) -> u64 {
        let [events, _, _, _, kept, removed, erased] = &*self.0;
        [events, kept, removed, erased].map(Part::rows).iter().sum()
    }

    async fn write(
        &mut self,
        job: &Job<'_>,
        Page { feed, endings }: &Page,
        state: &mut State,
        exported: &mut Exported,
    ) -> Result<(), Error> {
        let [events, taken_back, matches, seats, kept, removed, erased] = &mut *self.0;
        for (position, event) in positioned(feed) {
            events.extend([events::row(event, position, state.is_copied(event))?]).await?;
            exported.events += 1;
            exported.matches += u64::from(event.version == 1);
        }
        let unknown = feed.notices.iter().filter(|notice| notice.kind.is_none()).count();
        *state.left_out.get_or_insert(0) += feed.left_out.unsigned_abs() + unknown as u64;
        exported.mismatches += takebacks::write(job.client, &feed.events, taken_back).await?;
        for (position, finished) in endings {
            let Some(finished) = finished else {
                exported.mismatches += 1;
                continue;
            };
            let (row, seat_rows) = matches::finished(finished, *position);
            matches.extend([row]).await?;
            seats.extend(seat_rows).await?;
        }
        kept.extend(feed.kept_results.iter().flat_map(retention::kept_result)).await?;
        for notice in &feed.notices {
            match &notice.kind {
                Some(notice::Kind::MatchesRemoved(removal)) => {
                    state.copying.retain(|id, _| !removal.match_ids.contains(id));
                    removed.extend(retention::removed(notice, removal)).await?;
                }
                Some(notice::Kind::PlayerErased(erasure)) => {
                    erased.extend(retention::erased(notice, erasure)).await?;
                }
                None => {}
            }
        }
        Ok(())
    }
}

/// Unfinished matches change, so each run replaces the part that holds them.
async fn write_active(job: &Job<'_>, writer: &mut Writer) -> Result<(), Error> {
    let (mut matches, mut seats) = (writer.active_part(&MATCHES)?, writer.active_part(&SEATS)?);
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
                matches.extend([row]).await?;
                seats.extend(seat_rows).await?;
                seen.extend((status != MatchStatus::Active).then_some(listed.match_id));
            }
            request.page_token = page.next_page_token;
            if request.page_token.is_empty() {
                break;
            }
        }
    }
    writer.commit_active([matches, seats]).await
}
