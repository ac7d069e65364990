use serde_json::json;
use teban_proto::game::v1::Action;
use teban_proto::gateway::v1::*;
use teban_proto::log::v1::Seat;
use tonic::Code;

use crate::stack::*;

#[tokio::test]
async fn a_malformed_submission_is_refused_by_cause() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let id = host.classic().await;
    let with_detail = |detail| SubmitActionRequest {
        action: Some(Action { text: String::new(), detail: object(detail) }),
        ..submission(&id, "", "")
    };
    let deep = (0..30).fold(json!({}), |inner, _| json!({"cells": inner}));
    for (request, reason) in [
        (submission("", "", "a20"), "INVALID_MATCH_ID"),
        (submission("'; drop table events; --", "", "a20"), "INVALID_MATCH_ID"),
        (submission(&id, &"r".repeat(129), "a20"), "INVALID_REQUEST_ID"),
        (submission(&id, "nul\0", "a20"), "INVALID_REQUEST_ID"),
        (submission(&id, "", ""), "MALFORMED_ACTION"),
        (submission(&id, "", "a20\0"), "MALFORMED_ACTION"),
        (submission(&id, "", &"歩".repeat(5000)), "MALFORMED_ACTION"),
        (submission(&id, "", &"a20,".repeat(100_000)), "MALFORMED_ACTION"),
        (with_detail(json!({"matrix": "x"})), "MALFORMED_ACTION"),
        (with_detail(deep), "MALFORMED_ACTION"),
    ] {
        assert_refused(host.submit(request).await, Code::InvalidArgument, reason);
    }
    let unknown = "00000000-0000-4000-8000-000000000000";
    assert_refused(host.play(unknown, "a20").await, Code::NotFound, "MATCH_NOT_FOUND");
    let huge = "x".repeat(5 << 20);
    assert_refused(host.play(&id, &huge).await, Code::ResourceExhausted, "MESSAGE_TOO_LARGE");
    assert_eq!(stack.log().await.len(), 1);
    assert_eq!(host.play(&id.to_uppercase(), "a20").await.unwrap().events[0].match_id, id);
}

#[tokio::test]
async fn a_malformed_match_is_refused_by_cause() {
    let stack = Stack::start().await;
    let duo = || new_match("blokus", "duo", 2);
    let seated = |id: &str| vec![Seat { player_id: id.to_owned(), ..Default::default() }; 2];
    for (request, reason) in [
        (new_match("chess", "", 2), "UNKNOWN_GAME"),
        (new_match("blokus", "trigon", 2), "UNKNOWN_VARIANT"),
        (new_match("blokus", "duo", 3), "WRONG_SEAT_COUNT"),
        (CreateMatchRequest { seats: seated("a\0"), ..duo() }, "INVALID_PLAYER_ID"),
        (CreateMatchRequest { options: object(json!({"scoring": 3})), ..duo() }, "INVALID_OPTION"),
        (CreateMatchRequest { start_position: "e10/e10 1".into(), ..duo() }, "INVALID_POSITION"),
        (CreateMatchRequest { start_position: "x".repeat(1 << 20), ..duo() }, "SETUP_TOO_LARGE"),
    ] {
        assert_refused(stack.host(0).create(request).await, Code::InvalidArgument, reason);
    }
    assert_eq!(stack.log().await, []);
}
