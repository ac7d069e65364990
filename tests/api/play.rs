use serde_json::json;
use teban_proto::game::v1::Action;
use teban_proto::gateway::v1::*;
use teban_proto::log::v1::{MatchStatus, event};
use tonic::Code;
use tonic_types::StatusExt;

use crate::stack::*;

#[tokio::test]
async fn a_whole_game_is_the_same_after_a_restart() {
    let stack = Stack::start().await;
    let id = stack.host(0).classic().await;
    stack.host(0).play_out(&id).await;
    let before = stack.host(0).get(&id).await;
    assert_eq!(before.status(), MatchStatus::Finished);
    assert_eq!(before.outcome.as_ref().unwrap().reason, "ALL_BLOCKED");

    let stack = stack.restart().await;
    assert_eq!(stack.host(1).get(&id).await, before);
    assert_refused(stack.host(1).play(&id, "j10").await, Code::FailedPrecondition, "GAME_OVER");
    let log = stack.log().await;
    assert!(log.iter().map(|event| event.version).eq(1..=before.version));
    assert!(matches!(log.last().unwrap().kind, Some(event::Kind::MatchEnded(_))));
}

#[tokio::test]
async fn a_refusal_names_the_cells_and_stores_nothing() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let id = host.classic().await;
    for first in ["a20", "t20", "t1", "a1"] {
        host.play(&id, first).await.unwrap();
    }
    let refusal =
        assert_refused(host.play(&id, "b20,c20").await, Code::FailedPrecondition, "EDGE_CONTACT");
    assert!(refusal.message().contains("b20"), "{refusal}");
    assert_eq!(refusal.get_details_error_info().unwrap().metadata["locations"], "b20");
    assert_eq!(stack.log().await.len(), 5);
}

#[tokio::test]
async fn a_structured_action_is_stored_as_canonical_text() {
    let stack = Stack::start().await;
    let id = stack.host(0).classic().await;
    let detail = object(json!({"matrix": [[1, 1], [1, 0]], "position": [0, 0]}));
    let action = Some(Action { text: String::new(), detail });
    let request = SubmitActionRequest { action, ..submission(&id, "", "") };
    let answer = stack.player(0, "p0").submit(request).await.unwrap();
    assert_eq!((answer.version, moves(&answer.events)), (2, vec!["a19,a20,b20".to_owned()]));
    assert_eq!(stack.log().await[1..], answer.events);
}

#[tokio::test]
async fn an_expected_version_must_be_the_matchs() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let id = host.classic().await;
    let at = |version| SubmitActionRequest {
        expected_version: Some(version),
        ..submission(&id, "", "a20")
    };
    for wrong in [-1, 0, 2] {
        assert_refused(host.submit(at(wrong)).await, Code::Aborted, "VERSION_MISMATCH");
    }
    assert_eq!(host.submit(at(1)).await.unwrap().version, 2);
}

#[tokio::test]
async fn a_match_can_be_read_as_it_was() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let id = host.classic().await;
    host.play(&id, "a20").await.unwrap();
    let then = host.get(&id).await;
    host.play(&id, "t20").await.unwrap();
    assert_eq!(host.get_at(&id, Some(2)).await.unwrap(), then);
    assert_refused(host.get_at(&id, Some(4)).await, Code::OutOfRange, "VERSION_NOT_FOUND");
    assert_refused(host.get_at(&id, Some(0)).await, Code::InvalidArgument, "INVALID_VERSION");
}

#[tokio::test]
async fn a_waiting_player_can_preview_without_storing() {
    let stack = Stack::start().await;
    let id = stack.host(0).classic().await;
    let mut third = stack.player(0, "p2").matches();
    let check = |text, ignore_turn| CheckActionRequest {
        match_id: id.clone(),
        action: action(text),
        ignore_turn,
        seat: None,
    };
    let early = third.check_action(check("t1,s1", false)).await.unwrap().into_inner();
    assert_eq!((early.legal, &*early.violation.unwrap().reason), (false, "NOT_YOUR_TURN"));
    let fits = third.check_action(check("t1,s1", true)).await.unwrap().into_inner();
    assert_eq!((fits.legal, fits.action), (true, action("s1,t1")));
    let misses = third.check_action(check("a20", true)).await.unwrap().into_inner();
    assert_eq!(misses.violation.unwrap().reason, "START_SQUARE_NOT_COVERED");

    let request = ListLegalActionsRequest {
        match_id: id.clone(),
        ignore_turn: true,
        filter: object(json!({"piece": "2"})),
        ..Default::default()
    };
    let dominoes = third.list_legal_actions(request).await.unwrap().into_inner().actions;
    assert_eq!(dominoes, [action("s1,t1").unwrap(), action("t1,t2").unwrap()]);
    assert_eq!(stack.log().await.len(), 1);
}

#[tokio::test]
async fn a_watcher_on_another_gateway_gets_every_event_and_then_the_end() {
    let stack = Stack::start().await;
    let id = stack.host(0).create(new_match("blokus", "duo", 2)).await.unwrap().match_id;
    stack.host(0).play(&id, "e10").await.unwrap();
    let request =
        WatchMatchRequest { match_id: id.clone(), after_version: 1, ..Default::default() };
    let watch = stack.player(1, "spectator").matches().watch_match(request).await;
    let (mut pages, mut seen) = (watch.unwrap().into_inner(), Vec::new());
    stack.host(0).play_out(&id).await;
    while let Some(page) = pages.message().await.unwrap() {
        seen.extend(page.events);
    }
    assert_eq!(seen, stack.log().await[1..]);
}

#[tokio::test]
async fn matches_are_listed_by_player_and_status_in_pages() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let duo = host.create(new_match("blokus", "duo", 2)).await.unwrap().match_id;
    host.play_out(&duo).await;
    let (older, newer) = (host.classic().await, host.classic().await);
    let list = async |request| host.matches().list_matches(request).await.unwrap().into_inner();
    let ids = |page: &ListMatchesResponse| {
        page.matches.iter().map(|found| found.match_id.clone()).collect::<Vec<_>>()
    };

    let of_p3 = ListMatchesRequest {
        game: "Blokus".into(),
        player_id: "p3".into(),
        page_size: 1,
        ..Default::default()
    };
    let first = list(of_p3.clone()).await;
    let second =
        list(ListMatchesRequest { page_token: first.next_page_token.clone(), ..of_p3 }).await;
    assert_eq!((ids(&first), ids(&second)), (vec![newer], vec![older]));

    let finished =
        list(ListMatchesRequest { status: MatchStatus::Finished.into(), ..Default::default() })
            .await;
    let whole = host.get(&duo).await;
    assert_eq!(ids(&finished), [duo]);
    assert_eq!(
        (&finished.matches[0].outcome, &finished.matches[0].scores),
        (&whole.outcome, &whole.scores)
    );
}
