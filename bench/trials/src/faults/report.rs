//! Runs the checks, and builds the trial's report.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value, json};
use teban_replay::{Job, Partition};
use tokio::time::timeout;

use super::events::{other_positions, rows};
use super::fairness::{self, Tolerance};
use super::fault::Fault;
use super::{Args, Shared, TIMEOUT, checker, leavers, ratings};
use crate::deployment::Deployment;
use crate::ledger::Answer;
use crate::listeners::Feed;
use crate::storage::connect;
use crate::{Result, listeners};

pub async fn report(
    args: &Args,
    deployment: &Deployment,
    shared: &Shared,
    mut feeds: Vec<Feed>,
    recoveries: Vec<(Fault, Duration)>,
) -> Result<Value> {
    let client = &shared.listeners[0];
    let (rows, others) = (rows(deployment).await?, other_positions(deployment).await?);
    feeds.push(listeners::read_feed(client.clone(), None).await?);
    let trace = leavers::check_dump(deployment).await?;
    let job = Job { client, game: String::new(), partition: Partition::WHOLE, progress: &|_| {} };
    let verified = teban_replay::verify(&job, None, &|_| {}).await?;
    let rated =
        timeout(TIMEOUT, ratings::check(&job)).await.map_err(|_| "the ratings are stuck")?;
    let (ratings, rating_problems) = rated?;
    let kinds = counts(deployment, "SELECT kind::text, count(*) FROM events GROUP BY 1").await?;
    let games = counts(deployment, "SELECT game, count(*) FROM events GROUP BY 1").await?;
    let timed = shared.ledger.records().timed_matches();
    let logs = listeners::read_logs(client, &timed).await?;

    let mut records = shared.ledger.records();
    let mut problems = Vec::from_iter(trace);
    for feed in &mut feeds {
        problems.extend(leavers::check_notices(&records.leavers, &feed.notices));
        problems
            .extend((feed.missing != 0).then(|| format!("gap: a feed missed {}", feed.missing)));
        feed.events.retain(|event| !records.leavers.matches.contains(&event.match_id));
    }
    let (leavers_rows, rows): (Vec<_>, Vec<_>) =
        rows.into_iter().partition(|row| records.leavers.matches.contains(&row.match_id));
    records.other_positions = leavers_rows.iter().map(|row| row.position).chain(others).collect();
    records.feeds = feeds.into_iter().map(|feed| feed.events).collect();
    let events = records.feeds.pop().unwrap_or_default();
    let tolerance = Tolerance {
        margin: Duration::from_millis(args.margin_ms),
        per_fault: Duration::from_millis(args.charged_ms),
    };
    let clocks = fairness::check(&records, &logs, tolerance);
    problems.extend(checker::check(&records, &rows, &events));
    problems.extend(clocks.problems);
    problems.extend(rating_problems);
    problems.extend(verified.details.iter().map(|detail| format!("mismatch: {detail:?}")));
    let slow = recoveries.iter().filter(|(_, time)| time.as_secs_f64() > args.recovery_seconds);
    problems.extend(slow.map(|(fault, time)| format!("slow: {time:?} after {fault:?}")));

    let mut faults = BTreeMap::<_, u32>::new();
    recoveries.iter().for_each(|(fault, _)| *faults.entry(format!("{fault:?}")).or_default() += 1);
    let mut problem_kinds = BTreeMap::<_, u32>::new();
    for kind in problems.iter().filter_map(|problem| problem.split(':').next()) {
        *problem_kinds.entry(kind).or_default() += 1;
    }
    let count =
        |wanted: &Answer| records.answers.values().filter(|answer| *answer == wanted).count();
    let is_unknown = |id: &String| records.answers.get(id) == Some(&Answer::Unknown);
    Ok(json!({
        "passed": problems.is_empty(),
        "problems": problems.iter().take(50).collect::<Vec<_>>(),
        "problem_kinds": problem_kinds,
        "seed": args.seed,
        "faults": faults,
        "acknowledged": shared.ledger.acknowledged_moves(),
        "refused": count(&Answer::Refused),
        "unknown": count(&Answer::Unknown),
        "unknown_but_stored": rows.iter().filter(|row| row.request_id.as_ref().is_some_and(is_unknown)).count(),
        "events": rows.len(),
        "kinds": kinds,
        "games": games,
        "short_clocks": records.abandoned.len(),
        "timed_turns": records.turns.len(),
        "movers_flagged": clocks.movers_flagged,
        "bot_matches": records.bot_matches.len(),
        "repeated_rolls": records.repeated_rolls,
        "largest_excess_seconds": clocks.largest_excess.as_secs_f64(),
        "largest_excess_in_faults_seconds": clocks.largest_excess_in_faults.as_secs_f64(),
        "ratings": ratings,
        "erased": records.leavers.pseudonyms.len(),
        "expired": records.leavers.expiring.len(),
        "watchers": records.watched.len(),
        "slowest_recovery_seconds": recoveries.iter().map(|(_, time)| time).max().map(Duration::as_secs_f64),
    }))
}

async fn counts(deployment: &Deployment, query: &'static str) -> Result<BTreeMap<String, i64>> {
    let mut database = connect(&deployment.postgres.url()).await?;
    Ok(sqlx::query_as(query).fetch_all(&mut database).await?.into_iter().collect())
}
