//! One commit: a call of the procedure `commit_batch`, with an array for each column.

use std::time::Duration;

use sqlx::Row;
use teban_proto::history::v1::{AppendResult, AppendStatus, Mark};

use super::valid::ValidAppend;
use super::{invalid, projection};
use crate::database::{Database, QUERY_TIMEOUT, Query, column, first};
use crate::error::Result;
use crate::live::{Commit, Tail};
use crate::read::{self, fold_name};
use crate::row::StoredEvent;

const CALL: &str = "CALL commit_batch($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, \
    $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, $25, $26, $27, $28, $29, $30, $31, \
    $32, $33, $34, $35, $36, $37, $38, NULL, NULL, NULL)";

/// Stores appends that all name different matches, and gives a result for each.
pub async fn commit(
    database: &Database,
    tail: &Tail,
    appends: &[&ValidAppend],
) -> Result<Vec<AppendResult>> {
    let tag = crate::tag::random();
    // A large import gets a second more for each megabyte.
    let bytes: usize = appends.iter().map(|append| append.bytes()).sum();
    let timeout = QUERY_TIMEOUT + Duration::from_micros(bytes as u64);
    let rows = database.fetch(timeout, || call(&tail.writer, tag, appends)).await?;
    let row = first(&rows)?;
    let verdicts = read::column::<i8>(row, "verdicts")?;
    let results = appends.iter().zip(verdicts).map(|(append, verdict)| {
        result(verdict.cast_unsigned(), Mark { version: append.last_version, tag })
    });
    let results: Vec<_> = results.collect::<Result<_>>()?;
    let since = (row.try_get("since")?, row.try_get("since_tag")?);
    let stored = appends.iter().zip(&results).filter(|(_, result)| result.mark.is_some());
    if stored.clone().next().is_some() {
        tail.offer(|| as_stored(since, tag, stored.map(|(&append, _)| append)));
    }
    Ok(results)
}

/// The events of appends that were stored, numbered as the procedure numbers them.
fn as_stored<'a>(
    since: (i64, i64),
    tag: i64,
    appends: impl Iterator<Item = &'a ValidAppend>,
) -> Commit {
    let mut events = Vec::new();
    for append in appends {
        let mut previous_tag = append.after.tag;
        for columns in append.events.iter().cloned() {
            let position = since.0 + events.len() as i64 + 1;
            events.push(StoredEvent { position, tag, previous_tag: Some(previous_tag), columns });
            previous_tag = tag;
        }
    }
    Commit { since, events }
}

fn result(verdict: u8, mark: Mark) -> Result<AppendResult> {
    let plain = |status: AppendStatus| AppendResult { status: status.into(), ..Default::default() };
    Ok(match verdict {
        b's' => AppendResult { mark: Some(mark), ..plain(AppendStatus::Stored) },
        b'd' => plain(AppendStatus::Duplicate),
        b'r' => plain(AppendStatus::IdReused),
        b'c' => plain(AppendStatus::Conflict),
        b'x' => plain(AppendStatus::Removed),
        b'e' => invalid("nothing may follow a match's end".into()),
        b'g' => invalid("the match is of another game".into()),
        _ => return Err(sqlx::Error::Protocol(format!("unknown verdict {verdict}")).into()),
    })
}

fn call(writer: &str, tag: i64, appends: &[&ValidAppend]) -> Query {
    let query =
        bind_events(bind_appends(sqlx::query(CALL).bind(writer).bind(tag), appends), appends);
    let changes =
        appends.iter().filter_map(|append| Some((append.match_id, append.change.as_ref()?)));
    bind_sources(projection::bind(query, changes), appends)
}

fn bind_appends(query: Query, appends: &[&ValidAppend]) -> Query {
    query
        .bind(column(appends, |append| append.match_id))
        .bind(column(appends, |append| append.game.as_str()))
        .bind(column(appends, |append| append.after.version))
        .bind(column(appends, |append| append.after.tag))
        .bind(column(appends, |append| append.last_version))
        .bind(column(appends, |append| append.request_id.as_str()))
        .bind(column(appends, |append| append.fingerprint))
}

fn bind_events(query: Query, appends: &[&ValidAppend]) -> Query {
    let (mut numbers, mut request_ids, mut events) = (Vec::new(), Vec::new(), Vec::new());
    for (append, number) in appends.iter().zip(1i32..) {
        for (index, event) in append.events.iter().enumerate() {
            numbers.push(number);
            request_ids.push((index == 0).then_some(append.request_id.as_str()));
            events.push(event);
        }
    }
    // If the batch has no due times, an empty array lets the procedure skip the alarms.
    let due_times = || appends.iter().flat_map(|append| &append.due_times).copied();
    let due_times: Vec<_> =
        if due_times().any(|due| due.is_some()) { due_times().collect() } else { Vec::new() };
    query
        .bind(numbers)
        .bind(column(&events, |event| event.version))
        .bind(column(&events, |event| event.game.as_str()))
        .bind(column(&events, |event| event.kind.as_str()))
        .bind(column(&events, |event| event.action.as_deref()))
        .bind(request_ids)
        .bind(column(&events, |event| event.body.as_slice()))
        .bind(due_times)
}

fn bind_sources(query: Query, appends: &[&ValidAppend]) -> Query {
    let (mut files, mut players) = (Vec::new(), Vec::new());
    for append in appends {
        let Some(source) = &append.source else { continue };
        let Some(info) = &source.info else { continue };
        files.push((append.match_id, info, source.text.as_str()));
        let seats = info.player_names.iter().zip(0i32..);
        players.extend(seats.map(|(name, seat)| (append.match_id, seat, name.as_str())));
    }
    query
        .bind(column(&files, |(match_id, _, _)| *match_id))
        .bind(column(&files, |(_, info, _)| info.format.as_str()))
        .bind(column(&files, |(_, info, _)| info.date.as_str()))
        .bind(column(&files, |(_, _, text)| *text))
        .bind(column(&players, |(match_id, _, _)| *match_id))
        .bind(column(&players, |(_, seat, _)| *seat))
        .bind(column(&players, |(_, _, name)| *name))
        .bind(column(&players, |(_, _, name)| fold_name(name)))
}
