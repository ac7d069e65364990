//! Compares the log with the answers that clients got and the events that listeners received.

use std::collections::{HashMap, HashSet};

use uuid::Uuid;

use crate::ledger::{Answer, Cause, Digest, Records, rematch_request};

/// A row of the events table, read straight from Postgres.
#[derive(Clone, Debug)]
pub struct Row {
    pub position: i64,
    pub match_id: Uuid,
    pub version: i32,
    pub request_id: Option<String>,
}

/// Everything that is wrong, each beginning with its kind. `events` is a fresh read of the feed.
pub fn check(records: &Records, rows: &[Row], events: &[Digest]) -> Vec<String> {
    let mut by_match: HashMap<Uuid, Vec<Digest>> = HashMap::new();
    events.iter().for_each(|event| by_match.entry(event.match_id).or_default().push(*event));

    let mut problems: Vec<_> =
        records.wrong_answers.iter().map(|answer| format!("answer: {answer}")).collect();
    problems.extend(gaps(rows, &records.other_positions));
    problems.extend(requests(records, rows, &by_match));
    problems.extend(flags(records, &by_match));
    if !events
        .iter()
        .map(|event| (event.match_id, event.version))
        .eq(rows.iter().map(|row| (row.match_id, row.version)))
    {
        problems.push("listener: a fresh read of the feed differs from the table".to_owned());
    }
    for seen in records.feeds.iter().filter(|seen| *seen != events) {
        let same = seen.iter().zip(events).take_while(|(one, other)| one == other).count();
        problems.push(format!("listener: a live feed differs from the log after {same} events"));
    }
    for (id, seen) in records.watched.iter().filter(|(id, seen)| by_match.get(id) != Some(seen)) {
        problems
            .push(format!("listener: the {} events watched of {id} are not its log", seen.len()));
    }
    problems
}

fn gaps(rows: &[Row], other_positions: &HashSet<i64>) -> Vec<String> {
    let (mut problems, mut versions, mut position) = (Vec::new(), HashMap::new(), 0);
    for row in rows {
        let version = versions.insert(row.match_id, row.version).unwrap_or(0);
        let mut skipped = std::mem::replace(&mut position, row.position) + 1..row.position;
        if row.version != version + 1 || skipped.any(|place| !other_positions.contains(&place)) {
            problems.push(format!("gap: before {row:?}"));
        }
    }
    problems
}

/// teban writes events of its own only to a match with a short clock. An abandoned match's flag falls
/// once, and a bot's never. `fairness` checks whether a timed player's flag was fair.
fn flags(records: &Records, by_match: &HashMap<Uuid, Vec<Digest>>) -> Vec<String> {
    let timed = records.timed_matches();
    let wrong = |(id, log): (&Uuid, &Vec<Digest>)| {
        let count = |cause| log.iter().filter(|event| event.cause == cause).count();
        let (fallen, others) = (count(Cause::Flag), count(Cause::Teban));
        if records.bot_matches.contains(id) {
            (fallen > 0).then(|| format!("bot: one lost on time in {id}"))
        } else if count(Cause::Bot) > 0 {
            Some(format!("bot: one moved in {id}, which has none"))
        } else if records.abandoned.contains(id) {
            (fallen != 1).then(|| format!("flag: {fallen} fell on the short clock of {id}"))
        } else if timed.contains(id) {
            (fallen > 1).then(|| format!("flag: {fallen} fell in {id}"))
        } else {
            (fallen + others > 0).then(|| format!("flag: teban stepped in at {id}"))
        }
    };
    by_match.iter().filter_map(wrong).collect()
}

fn requests(records: &Records, rows: &[Row], by_match: &HashMap<Uuid, Vec<Digest>>) -> Vec<String> {
    let events = by_match.values().flatten();
    let causes: HashMap<_, _> =
        events.map(|event| ((event.match_id, event.version), event.cause)).collect();
    let mut stored: HashMap<String, Vec<&Row>> = HashMap::new();
    for row in rows {
        let id = match (causes.get(&(row.match_id, row.version)), &row.request_id) {
            (Some(Cause::Flag | Cause::Teban | Cause::Bot | Cause::Greedy), _) | (_, None) => {
                continue;
            }
            (Some(&Cause::Rematch(of)), _) => rematch_request(of),
            (_, Some(id)) => id.clone(),
        };
        stored.entry(id).or_default().push(row);
    }
    let is_logged =
        |event: &Digest| by_match.get(&event.match_id).is_some_and(|log| log.contains(event));
    let mut problems = Vec::new();
    for (id, answer) in &records.answers {
        let kind = match (answer, &stored.remove(id).unwrap_or_default()[..]) {
            (_, [_, _, ..]) => "doubled",
            (Answer::Unknown, _) | (Answer::Refused, []) => continue,
            (Answer::Refused, _) => "stored though refused",
            (_, []) => "lost",
            (Answer::Created(created), [row]) if row.match_id == *created => continue,
            (Answer::Acknowledged(events), [row])
                if events.first().is_some_and(|first| first.version == row.version)
                    && events.iter().all(is_logged) =>
            {
                continue;
            }
            _ => "changed",
        };
        problems.push(format!("{kind}: request {id}"));
    }
    problems.extend(stored.keys().map(|id| format!("invented: request {id}")));
    problems
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;
    use crate::ledger::Turn;

    type Corruption = fn(&mut Records, &mut Vec<Row>, &mut Vec<Digest>);

    /// The kinds of problem found after corrupting a sound history of three events.
    fn kinds(corrupt: Corruption) -> Vec<String> {
        let match_id = Uuid::max();
        let mut events: Vec<_> = (1..=3)
            .map(|version| Digest { match_id, version, content: 7, cause: Cause::Request })
            .collect();
        let row = |(event, id): (&Digest, &str)| Row {
            position: event.version.into(),
            match_id,
            version: event.version,
            request_id: Some(id.to_owned()),
        };
        let mut rows = events.iter().zip(["create", "move", "unheard"]).map(row).collect();
        let answers = [
            ("create", Answer::Created(match_id)),
            ("move", Answer::Acknowledged(vec![events[1]])),
            ("unheard", Answer::Unknown),
            ("dropped", Answer::Unknown),
            ("illegal", Answer::Refused),
        ];
        let mut records = Records {
            answers: answers.map(|(id, answer)| (id.to_owned(), answer)).into(),
            watched: vec![(match_id, events.clone())],
            feeds: vec![events.clone()],
            ..Records::default()
        };
        corrupt(&mut records, &mut rows, &mut events);
        check(&records, &rows, &events)
            .iter()
            .map(|problem| problem.split(':').next().unwrap().to_owned())
            .collect()
    }

    #[test]
    fn each_kind_of_wrong_history_is_named() {
        let cases: [(Corruption, &[&str]); 10] = [
            (|_, _, _| {}, &[]),
            (|_, rows, _| rows[1].request_id = Some("dropped".into()), &["lost"]),
            (|_, rows, _| rows[2].request_id = Some("move".into()), &["doubled"]),
            (|_, rows, _| rows[2].request_id = Some("illegal".into()), &["stored though refused"]),
            (|_, rows, _| rows[2].request_id = Some("nobody's".into()), &["invented"]),
            (|_, rows, _| rows[2].position = 4, &["gap"]),
            (|_, rows, _| rows[2].version = 4, &["gap", "listener"]),
            (|_, _, events| events[1].content = 8, &["changed", "listener", "listener"]),
            (|records, _, _| records.feeds[0].swap(1, 2), &["listener"]),
            (|records, _, _| records.watched[0].1.truncate(2), &["listener"]),
        ];
        for (corrupt, expected) in cases {
            assert_eq!(kinds(corrupt), expected);
        }
    }

    /// Gives the last events other causes, with no listener to notice.
    fn relabel(records: &mut Records, events: &mut [Digest], causes: &[Cause], is_short: bool) {
        events.iter_mut().rev().zip(causes).for_each(|(event, &cause)| event.cause = cause);
        (records.watched, records.feeds) = (Vec::new(), Vec::new());
        records.answers.insert("move".to_owned(), Answer::Unknown);
        records.answers.remove("unheard");
        records.abandoned.extend(is_short.then_some(Uuid::max()));
    }

    #[test]
    fn only_a_short_clock_runs_out_and_only_once() {
        let cases: [(Corruption, &[&str]); 5] = [
            (|notes, _, events| relabel(notes, events, &[Cause::Teban, Cause::Flag], true), &[]),
            (|notes, _, events| relabel(notes, events, &[Cause::Teban], true), &["flag"]),
            (|notes, _, events| relabel(notes, events, &[Cause::Flag; 2], true), &["flag"]),
            (|notes, _, events| relabel(notes, events, &[Cause::Flag], false), &["flag"]),
            (
                |notes, _, events| relabel(notes, events, &[Cause::Rematch(Uuid::nil())], false),
                &["invented"],
            ),
        ];
        for (corrupt, expected) in cases {
            assert_eq!(kinds(corrupt), expected);
        }
    }

    /// The same, in a match between bots.
    fn with_bots(records: &mut Records, events: &mut [Digest], causes: &[Cause]) {
        relabel(records, events, causes, false);
        records.bot_matches.insert(Uuid::max());
    }

    /// The same, in a match whose turns were timed.
    fn with_turns(records: &mut Records, events: &mut [Digest], causes: &[Cause]) {
        relabel(records, events, causes, false);
        let (match_id, learnt) = (Uuid::max(), SystemTime::UNIX_EPOCH);
        records.turns.push(Turn { match_id, version: 1, learnt, attempts: Vec::new() });
    }

    #[test]
    fn a_bot_is_never_flagged_and_a_timed_player_at_most_once() {
        let cases: [(Corruption, &[&str]); 5] = [
            (|notes, _, events| with_bots(notes, events, &[Cause::Bot, Cause::Teban]), &[]),
            (|notes, _, events| with_bots(notes, events, &[Cause::Flag, Cause::Bot]), &["bot"]),
            (|notes, _, events| relabel(notes, events, &[Cause::Bot], false), &["bot"]),
            (|notes, _, events| with_turns(notes, events, &[Cause::Flag, Cause::Teban]), &[]),
            (|notes, _, events| with_turns(notes, events, &[Cause::Flag; 2]), &["flag"]),
        ];
        for (corrupt, expected) in cases {
            assert_eq!(kinds(corrupt), expected);
        }
    }
}
