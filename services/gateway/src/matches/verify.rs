//! Judging stored matches again, a whole line at a time.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use teban_proto::game::v1::Traits;
use teban_proto::gateway::v1::{Mismatch, VerifiedMatch};
use teban_proto::log::v1::Event;
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::{Case, Point, Standing, ViewRequest};
use teban_referee::{Audit, Fault, MatchId};
use tokio::time::{Instant, sleep};

use super::Store;
use crate::error::{Error, ErrorKind, Result};
use crate::upstream::{Games, MAX_SHORT_MATCHES, Rules};

/// Keeps one call to the rules well under 4 MiB.
const MAX_CALL_BYTES: usize = 1 << 20;

/// How long an extra rules service is waited for, as when it restarts.
const RESTART_TIMEOUT: Duration = Duration::from_secs(10);

struct Run {
    /// Its match's index among the answers.
    index: usize,
    audit: Arc<Audit>,
    run: usize,
}

type Pending = (Run, Case);

pub struct Auditor {
    pub(super) games: Arc<Games>,
    pub(super) store: Arc<Store>,
}

impl Auditor {
    pub async fn verify(&self, ids: Vec<MatchId>) -> Result<Vec<VerifiedMatch>> {
        let mut short = Vec::new().into_iter();
        let mut verified = Vec::new();
        let mut by_game: BTreeMap<String, (usize, Vec<Pending>)> = BTreeMap::new();
        let mut absent = BTreeMap::new();
        for (index, &id) in ids.iter().enumerate() {
            if index % MAX_SHORT_MATCHES == 0 {
                let next = &ids[index..ids.len().min(index + MAX_SHORT_MATCHES)];
                short = self.store.history.short_matches(next).await?.into_iter();
            }
            let events = match short.next().filter(|whole| !whole.events.is_empty()) {
                Some(whole) => Ok(whole.events),
                None => self.store.events(id).await,
            };
            let mut answer = VerifiedMatch { match_id: id.to_string(), ..Default::default() };
            if events.as_ref().is_err_and(Error::is_removed) {
                verified.push(VerifiedMatch { removed: true, ..answer });
                continue;
            }
            answer.events = events.as_ref().map_or(0, Vec::len) as i32;
            let (opened, mismatch) = match open(events)? {
                Ok(opened) => (Some(opened), None),
                Err(mismatch) => (None, Some(mismatch)),
            };
            verified.push(VerifiedMatch { mismatch, ..answer });
            let Some(audit) = opened.map(Arc::new) else { continue };
            let game = audit.state().game();
            if self.games.is_extra(game) {
                self.judge_extra(&audit, &mut verified, &mut absent).await?;
                continue;
            }
            let (bytes, pending) = by_game.entry(game.to_owned()).or_default();
            for run in 0..audit.runs() {
                let case = audit.case(run);
                *bytes += prost::Message::encoded_len(&case);
                pending.push((Run { index: verified.len() - 1, audit: audit.clone(), run }, case));
                if *bytes > MAX_CALL_BYTES {
                    *bytes = 0;
                    self.judge_again(game, std::mem::take(pending), &mut verified).await?;
                }
            }
        }
        for (game, (_, pending)) in by_game {
            self.judge_again(&game, pending, &mut verified).await?;
        }
        Ok(verified)
    }

    /// Judges the last of `verified` alone, so that a failure of its rules leaves no other match
    /// unjudged. `absent` has the games that have been waited for in vain.
    async fn judge_extra(
        &self,
        audit: &Arc<Audit>,
        verified: &mut [VerifiedMatch],
        absent: &mut BTreeMap<String, Error>,
    ) -> Result<()> {
        let (game, index, end) =
            (audit.state().game(), verified.len() - 1, Instant::now() + RESTART_TIMEOUT);
        let unjudged = |error: &Error| {
            let (reason, message) = ("UNJUDGED".to_owned(), error.message());
            Mismatch { version: 1, reason, message }
        };
        verified[index].mismatch = absent.get(game).map(unjudged);
        let mut run = 0;
        while run < audit.runs() && verified[index].mismatch.is_none() {
            let pending = vec![(Run { index, audit: audit.clone(), run }, audit.case(run))];
            let Err(error) = self.judge_again(game, pending, verified).await else {
                run += 1;
                continue;
            };
            match error.kind() {
                ErrorKind::Limit => return Err(error),
                ErrorKind::Unavailable
                    if Instant::now() < end && self.games.has_answered(game, RESTART_TIMEOUT) =>
                {
                    sleep(Duration::from_millis(250)).await;
                    continue;
                }
                ErrorKind::Unavailable => _ = absent.insert(game.to_owned(), error.clone()),
                _ => {}
            }
            verified[index].mismatch = Some(unjudged(&error));
        }
        Ok(())
    }

    async fn judge_again(
        &self,
        game: &str,
        pending: Vec<Pending>,
        verified: &mut [VerifiedMatch],
    ) -> Result<()> {
        let rules = self.games.rules(game).await?;
        let start_of = |Run { audit, run, .. }: &Run, case: &Case| {
            case.point.as_ref().filter(|_| audit.needs_start(*run)).cloned()
        };
        let (runs, cases): (Vec<_>, Vec<_>) =
            pending.into_iter().map(|(run, case)| ((start_of(&run, &case), run), case)).unzip();
        for ((start, Run { index, audit, run }), verdict) in
            runs.into_iter().zip(rules.judge_lines(cases).await?)
        {
            let start = match start {
                Some(point) => standing_at(&rules, point, audit.state().traits()).await?,
                None => None,
            };
            let found = audit.compare(run, &verdict, start.as_ref());
            verified[index].mismatch = verified[index].mismatch.take().or(found);
        }
        Ok(())
    }
}

/// `None` if the rules refuse the point.
async fn standing_at(rules: &Rules, point: Point, traits: Traits) -> Result<Option<Standing>> {
    // A spectator's view may leave the bounds of the first draw out.
    if let (Some(Base::Setup(setup)), []) = (&point.base, &point.steps[..])
        && traits.secrets
        && rules.game().rules_version == point.rules_version
    {
        return match rules.start(setup.clone()).await {
            Err(Error::BadInput(..)) => Ok(None),
            start => Ok(start?.standing),
        };
    }
    match rules.view(ViewRequest { point: Some(point), viewer: None }).await {
        Err(Error::Violation(_)) => Ok(None),
        view => Ok(view?.standing),
    }
}

/// Events that do not fit together are their match's fault. Any other failure stops the call.
fn open(events: Result<Vec<Event>>) -> Result<Result<Audit, Mismatch>> {
    let (version, message) = match events.map(Audit::open) {
        Ok(Ok(opened)) => return Ok(Ok(opened)),
        Ok(Err(Fault::Unreadable { version, problem, .. })) => (version, problem),
        Ok(Err(fault)) => return Err(fault.into()),
        Err(error) => match error.damaged_version() {
            Some(version) => (version, error.message()),
            None => return Err(error),
        },
    };
    Ok(Err(Mismatch { version, reason: "SEQUENCE".to_owned(), message }))
}
