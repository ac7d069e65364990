use teban_proto::history::v1::{Mark, Run};
use teban_referee::Refusal;

use super::*;
use crate::error::Error;

#[tokio::test]
async fn a_move_in_a_cached_match_takes_one_judgement_and_one_append() {
    let (fake, matches, id) = started().await;
    let events = matches.send(id, "ann", "1", act("a")).await.unwrap();
    assert_eq!((events[0].version, &events[0].seats_to_move), (2, &vec![1]));
    assert_eq!(fake.take_calls(), ["Judge", "Append"]);
}

#[tokio::test]
async fn a_gateway_that_missed_a_move_reads_only_that_move() {
    let (fake, matches, id) = started().await;
    gateway(&fake).await.send(id, "ann", "1", act("a")).await.unwrap();
    fake.take_calls();
    assert_eq!(matches.send(id, "bob", "2", act("b")).await.unwrap()[0].version, 3);
    assert_eq!(fake.take_calls(), ["ReadMissed", "Judge", "Append"]);
}

#[tokio::test]
async fn a_move_in_a_match_that_is_not_cached_takes_one_more_read() {
    let (fake, _, id) = started().await;
    let other = gateway(&fake).await;
    fake.take_calls();
    assert_eq!(other.send(id, "ann", "1", act("a")).await.unwrap()[0].version, 2);
    assert_eq!(fake.take_calls(), ["ReadShortMatches", "Judge", "Append"]);
}

#[tokio::test]
async fn the_cache_takes_a_watchers_events_only_if_they_follow_its_very_event() {
    for (tag, calls) in [(1, &["Judge", "Append"][..]), (2, &["ReadMissed", "Judge", "Append"])] {
        let (fake, matches, id) = started().await;
        let events = gateway(&fake).await.send(id, "ann", "1", act("a")).await.unwrap();
        let (after, mark) = (Some(Mark { version: 1, tag }), Some(Mark { version: 2, tag: 1 }));
        matches.log.store.follow(id, &Run { after, events, mark, ..Run::default() });
        fake.take_calls();
        assert_eq!(matches.send(id, "bob", "2", act("b")).await.unwrap()[0].version, 3);
        assert_eq!(fake.take_calls(), calls);
    }
}

#[tokio::test]
async fn a_retry_after_the_opponents_reply_gets_the_first_answer_while_the_rules_fail() {
    let (fake, matches, id) = started().await;
    let first = matches.send(id, "ann", "1", act("a")).await.unwrap();
    matches.send(id, "bob", "2", act("b")).await.unwrap();
    fake.services().rules_fail = true;
    assert_eq!(matches.send(id, "ann", "1", act("a")).await.unwrap(), first);
    assert_eq!(fake.services().matches[&id.to_string()].len(), 3);
}

#[tokio::test]
async fn a_duplicate_that_the_append_reports_is_answered_with_one_read() {
    let (fake, matches, id) = started().await;
    let first = gateway(&fake).await.send(id, "ann", "1", act("a")).await.unwrap();
    fake.take_calls();
    assert_eq!(matches.send(id, "ann", "1", act("a")).await.unwrap(), first);
    assert_eq!(fake.take_calls(), ["Judge", "Append", "ReadMatch"]);
}

#[tokio::test]
async fn a_reused_id_that_the_append_reports_is_refused_with_no_read() {
    let (fake, matches, id) = started().await;
    matches.send(id, "ann", "1", act("a")).await.unwrap();
    fake.take_calls();
    assert!(matches!(matches.send(id, "bob", "1", act("b")).await, Err(Error::RequestIdReused)));
    assert_eq!(fake.take_calls(), ["Judge", "Append"]);
}

#[tokio::test]
async fn a_player_who_left_a_private_match_on_another_gateway_is_not_told_of_a_reused_id() {
    let (fake, matches, _) = started().await;
    let id = matches.start(Visibility::Private).await;
    let leave = || Command::Leave { seat: None };
    let first = gateway(&fake).await.send(id, "bob", "1", leave()).await.unwrap();
    let reused =
        matches.send(id, "bob", "1", Command::Leave { seat: Some(teban_referee::Seat(1)) }).await;
    assert!(matches!(reused, Err(Error::Hidden(_))), "{reused:?}");
    assert_eq!(matches.send(id, "bob", "1", leave()).await.unwrap(), first);
}

#[tokio::test]
async fn a_refusal_is_checked_against_the_log_and_is_not_remembered() {
    let (fake, matches, id) = started().await;
    let refused = matches.send(id, "ann", "1", act("illegal")).await;
    assert!(matches!(refused, Err(Error::Violation(violation)) if violation.reason == "ILLEGAL"));
    assert_eq!(fake.take_calls(), ["Judge", "ReadMissed", "ReadMatch", "Judge"]);
    assert_eq!(matches.send(id, "ann", "1", act("a")).await.unwrap()[0].version, 2);
}

#[tokio::test]
async fn the_rules_explain_a_move_out_of_turn_unless_they_fail() {
    let (fake, matches, id) = started().await;
    let refused = matches.send(id, "bob", "1", act("b")).await.unwrap_err();
    assert_eq!(refused.message(), "in the game's words");
    fake.services().rules_fail = true;
    let refused = matches.send(id, "bob", "1", act("b")).await;
    assert!(matches!(refused, Err(Error::Refused(Refusal::NotYourTurn { .. }))));
}

#[tokio::test]
async fn a_replica_that_cannot_read_a_state_is_sent_the_whole_line() {
    let (fake, matches, id) = started().await;
    matches.send(id, "ann", "1", act("a")).await.unwrap();
    fake.services().has_lost_states = true;
    fake.take_calls();
    assert_eq!(matches.send(id, "bob", "2", act("b")).await.unwrap()[0].seats_to_move, [0]);
    assert_eq!(fake.take_calls(), ["Judge", "ReadMatch", "Judge", "Append"]);
}

#[tokio::test]
async fn a_write_that_always_loses_its_race_gives_up_after_eight_more_attempts() {
    let (fake, matches, id) = started().await;
    fake.services().always_conflicts = true;
    assert!(matches!(matches.send(id, "ann", "1", act("a")).await, Err(Error::Contended(_))));
    assert_eq!(fake.take_calls().iter().filter(|&call| call == "Append").count(), 1 + 8);
}

#[tokio::test]
async fn after_a_takeback_the_rules_are_asked_about_the_shorter_line() {
    let (_fake, matches, id) = started().await;
    matches.send(id, "ann", "1", act("a")).await.unwrap();
    matches
        .send(id, "ann", "2", Command::RequestTakeback { seat: None, to_version: None })
        .await
        .unwrap();
    matches.send(id, "bob", "3", Command::AnswerOffer { seat: None, accept: true }).await.unwrap();
    assert_eq!(matches.send(id, "ann", "4", act("b")).await.unwrap()[0].seats_to_move, [1]);
}

#[tokio::test]
async fn a_host_can_end_a_match_whose_rules_fail() {
    let (fake, matches, id) = started().await;
    fake.services().rules_fail = true;
    let events = matches.send(id, "host", "1", Command::Adjudicate { winners: Vec::new() }).await;
    assert_eq!(events.unwrap()[0].status(), teban_proto::log::v1::MatchStatus::Finished);
}
