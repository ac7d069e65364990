//! What release 1 left out of an export. It skipped newer matches, and did not say so.

use crate::pages::{positioned, require_positions};
use crate::{Error, Job};

/// Counts the matches of a newer format that began before a cursor of release 1.
pub async fn before(job: &Job<'_>, cursor: &str) -> Result<u64, Error> {
    if cursor.is_empty() {
        return Ok(0);
    }
    let creations = |cursor| job.feed(cursor, &["match_created"]);
    let (mut all, mut newer) = (creations(""), Vec::new());
    while let Some(page) = all.receive().await? {
        require_positions(&page)?;
        newer.extend(positioned(&page).filter(|(_, event)| event.format > 1).map(|(at, _)| at));
    }
    // A cursor is opaque, so its place is told by the first creation that follows it.
    let mut later = creations(cursor);
    while let Some(page) = later.receive().await? {
        if let Some(first) = page.positions.first() {
            return Ok(newer.partition_point(|position| position < first) as u64);
        }
    }
    Ok(newer.len() as u64)
}
