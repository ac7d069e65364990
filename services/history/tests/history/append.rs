use futures_util::future::join_all;
use teban_proto::game::v1::RecordInfo;
use teban_proto::history::v1::AppendStatus::{Conflict, Duplicate, IdReused, Invalid, Stored};
use teban_proto::history::v1::{Append, AppendResult, AppendStatus, Mark, Source};
use teban_proto::log::v1::MatchStatus;
use teban_proto::log::v1::event::Kind;

use crate::log::Log;
use crate::script::{Match, action, created, ended, seats};
use crate::streams::from;

fn statuses(results: &[AppendResult]) -> Vec<AppendStatus> {
    results.iter().map(AppendResult::status).collect()
}

#[tokio::test]
async fn of_32_racing_appends_over_two_replicas_one_is_stored() {
    let log = Log::new().await;
    let replicas = [log.replica().await, log.replica().await];
    let match_ = Match::started(&replicas[0], 1).await;
    let racers =
        (0..32).map(|n| replicas[n % 2].append(vec![match_.next([action("a1"), action("b2")])]));
    let mut outcome = statuses(&join_all(racers).await.concat());
    outcome.sort();
    assert_eq!(outcome, [vec![Stored], vec![Conflict; 31]].concat());
    assert_eq!(log.number("SELECT count(*) FROM events").await, 3);
}

#[tokio::test]
async fn the_request_id_is_checked_before_the_version() {
    let log = Log::new().await;
    let (one, other) = (log.replica().await, log.replica().await);
    let mut match_ = Match::numbered(1);
    let first = match_.next([created(&["ann"])]);
    match_.store(&one, first.clone()).await;
    match_.play(&one, [action("a1"), ended()]).await;
    let reused = Append { fingerprint: 1, ..first.clone() };
    let elsewhere =
        Append { request_id: first.request_id.clone(), ..Match::numbered(2).next([created(&[])]) };
    let results = other.append(vec![first, reused, elsewhere]).await;
    assert_eq!(statuses(&results), [Duplicate, IdReused, Stored]);
}

#[tokio::test]
async fn an_append_must_name_both_the_version_and_the_tag_of_the_last_event() {
    let replica = Log::new().await.replica().await;
    let match_ = Match::started(&replica, 1).await;
    let Mark { version, tag } = match_.mark.unwrap();
    let after = |version, tag| Match { mark: Some(Mark { version, tag }), ..match_.clone() };
    let appends = vec![
        after(version, tag ^ 1).next([action("a1")]),
        after(version + 1, tag).next([action("a1")]),
        Match::numbered(1).next([created(&[])]),
        Match { mark: match_.mark, ..Match::numbered(2) }.next([action("a1")]),
    ];
    assert_eq!(statuses(&replica.append(appends).await), [Conflict; 4]);
}

#[tokio::test]
async fn an_invalid_append_is_named_and_spoils_no_other() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let (open, mut over) = (Match::started(&replica, 1).await, Match::started(&replica, 2).await);
    over.play(&replica, [ended()]).await;
    let new = Match::numbered(3);
    let broken = |damage: fn(&mut Append)| {
        let mut append = open.next([action("a1")]);
        damage(&mut append);
        append
    };
    let imported = |name: &str, text: &str| {
        let info =
            RecordInfo { format: "kif".into(), player_names: vec![name.into()], date: "".into() };
        let source = Some(Source { info: Some(info), text: text.into() });
        Append { source, ..new.next([created(&[])]) }
    };
    let cases = [
        (broken(|append| append.match_id = "7".into()), "not a UUID"),
        (broken(|append| append.request_id.clear()), "request id is empty"),
        (broken(|append| append.request_id = "a\0".into()), "NUL"),
        (broken(|append| append.request_id = "a".repeat(129)), "129 bytes"),
        (broken(|append| append.events.clear()), "no events"),
        (broken(|append| append.after = Some(Mark { version: -1, tag: 0 })), "negative"),
        (broken(|append| append.after = Some(Mark { version: i32::MAX, tag: 0 })), "too many"),
        (broken(|append| append.events[0].version = 3), "out of order"),
        (broken(|append| append.events[0].match_id.clear()), "another match"),
        (broken(|append| append.events[0].game = "shogi".into()), "another game"),
        (broken(|append| append.events[0].game = "\0".into()), "NUL"),
        (broken(|append| append.events[0].format = teban_proto::EVENT_FORMAT + 1), "format"),
        (broken(|append| append.events[0].kind = None), "no known kind"),
        (broken(|append| append.source = Some(Source::default())), "only with"),
        (open.next([action("a\0")]), "NUL"),
        (broken(|append| append.events[0].status = 99), "no known status"),
        (
            broken(|append| append.events[0].set_status(MatchStatus::Finished)),
            "finished by its end",
        ),
        (broken(|append| append.events[0].seats_to_move = vec![0; 5000]), "says of the match"),
        (open.next_due(action("a1"), i64::MAX), "due time"),
        (open.next_due(ended(), 0), "nothing is due"),
        (open.next([Kind::SeatTaken(seats(&["a\0"]))]), "NUL"),
        (open.next([Kind::SeatTaken(seats(&["a"; 65]))]), "65 seats"),
        (open.next([Kind::SeatLeft(seats(&[]))]), "not among"),
        (open.next([action("")]), "no text"),
        (open.next([action(&"a".repeat(4 << 20))]), "the most is"),
        (open.next([created(&[])]), "first event"),
        (open.next([ended(), action("a1")]), "nothing may follow"),
        (over.next([action("a1")]), "nothing may follow"),
        (new.next([action("a1")]), "first event"),
        (new.next([created(&["a\0"])]), "NUL"),
        (new.next([created(&[&"a".repeat(3000)])]), "3000 bytes"),
        (imported("a\0", ""), "NUL"),
        (imported("a", "\0"), "NUL"),
    ];
    let (mut appends, problems): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    appends.push(Match::numbered(4).next([created(&[])]));
    let results = replica.append(appends).await;
    for (result, problem) in results.iter().zip(problems) {
        assert!(
            result.status() == Invalid && result.problem.contains(problem),
            "{problem}: {result:?}"
        );
    }
    assert_eq!(results.last().unwrap().status(), Stored);
    assert_eq!(log.number("SELECT count(*) FROM events").await, 4);
}

#[tokio::test]
async fn a_large_import_is_one_commit_in_the_order_given() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let kinds = [vec![created(&["", ""])], vec![action("7g7f"); 8], vec![ended()]].concat();
    let appends: Vec<_> = (0..2000).map(|n| Match::numbered(n).next(kinds.clone())).collect();
    let events: Vec<_> = appends.iter().flat_map(|append| append.events.clone()).collect();
    assert_eq!(statuses(&replica.append(appends).await), [Stored; 2000]);
    assert_eq!(log.number("SELECT count(DISTINCT xmin::text) FROM events").await, 1);
    assert_eq!(log.number("SELECT count(*) FROM matches WHERE status = 2").await, 2000);
    assert!(replica.whole_feed(from("")).await.0 == events);
}

#[tokio::test]
async fn overlapping_requests_each_stay_in_one_commit() {
    let replica = Log::new().await.replica().await;
    let requests = (0..20).map(|n| {
        let numbers = [100 + n, 0, 200 + n];
        replica.append(numbers.map(|number| Match::numbered(number).next([created(&[])])).into())
    });
    for results in join_all(requests).await {
        assert_eq!(results[0].mark.unwrap().tag, results[2].mark.unwrap().tag);
    }
}

#[tokio::test]
async fn a_move_leaves_the_match_row_untouched() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let mut match_ = Match::started(&replica, 1).await;
    let writer = "SELECT xmin::text::bigint FROM matches";
    let before = log.number(writer).await;
    match_.play(&replica, [action("a1")]).await;
    assert_eq!(log.number(writer).await, before);
}

#[tokio::test]
async fn a_commit_is_synchronous_and_read_committed_whatever_the_defaults() {
    let log = Log::new().await;
    let defaults =
        "options=-c%20synchronous_commit%3Doff%20-c%20default_transaction_isolation%3Dserializable";
    let joiner = if log.0.url().contains('?') { '&' } else { '?' };
    let url = format!("{}{joiner}{defaults}", log.0.url());
    let replica = crate::log::Replica::start(&url).await.unwrap();
    let spy = "
        CREATE TABLE seen (setting text);
        CREATE FUNCTION spy() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            INSERT INTO seen SELECT name || ': ' || reset_val || ' to ' || setting FROM pg_settings
            WHERE name = 'synchronous_commit';
            INSERT INTO seen VALUES (current_setting('transaction_isolation'));
            RETURN NULL;
        END $$;
        CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON events
            INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION spy()";
    log.execute(spy).await.unwrap();
    Match::started(&replica, 1).await;
    let seen = "SELECT count(*) FROM seen
        WHERE setting IN ('synchronous_commit: off to on', 'read committed')";
    assert_eq!(log.number(seen).await, 2);
}

#[tokio::test]
async fn events_cannot_be_changed_by_accident() {
    let log = Log::new().await;
    Match::started(&log.replica().await, 1).await;
    for sql in ["UPDATE events SET game = 'x'", "DELETE FROM events", "TRUNCATE events"] {
        assert!(log.execute(sql).await.unwrap_err().to_string().contains("never changed"));
    }
}

#[tokio::test]
async fn two_request_ids_with_one_key_in_the_index_are_told_apart() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let mut match_ = Match::started(&replica, 1).await;
    // The key has 32 bits for the request, so these ids hold about 29 such pairs.
    let pair = "SELECT min(n)::text, max(n)::text FROM generate_series(1, 500000) n
        GROUP BY request_key($1::uuid, n::text) HAVING count(*) > 1 LIMIT 1";
    let pair = sqlx::query_as(pair).bind(&match_.id);
    let pair: (String, String) = pair.fetch_one(&mut log.connect().await).await.unwrap();
    let mut appends = Vec::new();
    for (request_id, fingerprint) in [(pair.0, 1), (pair.1, 2)] {
        appends.push(Append { request_id, fingerprint, ..match_.next([action("a1")]) });
        match_.store(&replica, appends[appends.len() - 1].clone()).await;
    }
    for result in replica.append(appends).await {
        assert_eq!(result.status(), AppendStatus::Duplicate);
    }
}
