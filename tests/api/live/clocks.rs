use futures_util::future::join_all;

use super::*;

#[tokio::test]
async fn a_flag_falls_with_no_client_and_without_the_gateway_that_took_the_last_move() {
    let mut stack = Stack::start().await;
    let id = &stack.host(0).begin(timed(3000, shogi())).await;
    stack.host(0).play_all(id, "7g7f").await;
    stack.gateways.remove(0).stop().await;
    // Reading the feed touches no match.
    let ended = async || {
        let ended = stack.log().await.pop().filter(|event| event.status() == MatchStatus::Finished);
        ended.ok_or_else(|| tonic::Status::not_found("no flag yet"))
    };
    assert_eq!(retry_while(Code::NotFound, ended).await.actor, "");
    let current = stack.host(0).get(id).await;
    assert_eq!(current.outcome, outcome("TIME_UP", &[0]));
    assert_eq!(length(current.clocks.unwrap().seats[1].main), Duration::ZERO);
}

#[tokio::test]
async fn of_a_move_and_the_flag_that_it_races_exactly_one_counts() {
    let stack = &Stack::start().await;
    let race = async |step: u32| {
        let current = stack.host(0).create(timed(500, shogi())).await.unwrap();
        let (id, offset) = (&current.match_id, Duration::from_millis(20) * step);
        sleep_until(instant(current.due_time) - Duration::from_millis(60) + offset).await;
        let send = async |gateway| stack.host(gateway).deliver(&submission(id, "m", "7g7f")).await;
        let answers = <[_; 2]>::from(tokio::join!(send(0), send(1)));
        let events = stack.host(1).await_end(id).await;
        let moved = moves(&events).len();
        assert!(moved <= 1, "{events:?}");
        let accepted = answers.iter().any(Result::is_ok);
        for refusal in answers.into_iter().filter(Result::is_err) {
            assert_refused(refusal, Code::FailedPrecondition, "GAME_OVER");
        }
        assert_eq!(accepted, moved == 1, "{events:?}");
        // After a move, it is the other flag that falls.
        let winner = if accepted { 0 } else { 1 };
        assert_eq!(stack.host(0).get(id).await.outcome, outcome("TIME_UP", &[winner]));
    };
    join_all((0..6).map(race)).await;
    stack.assert_verifies().await;
}

#[tokio::test]
async fn a_match_reads_at_each_version_as_that_event_left_it() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let id = &host.begin(timed(HOUR_MS, with_open_seat(shogi()))).await;
    ask!(host, join_match, JoinMatchRequest { match_id: id, player_id: "p1" }).unwrap();
    host.play_all(id, "7g7f 3c3d").await;
    ask!(host, request_takeback, RequestTakebackRequest { match_id: id, seat: 1 }).unwrap();
    ask!(host, answer_offer, AnswerOfferRequest { match_id: id, seat: 0, accept: true }).unwrap();
    let running = stack.host(1).get(id).await;
    let clocks = running.clocks.unwrap();
    let left = length(clocks.seats[1].main) - length(clocks.elapsed);
    assert_eq!(instant(running.server_time) + left, instant(running.due_time));
    ask!(host, pause_match, PauseMatchRequest { match_id: id }).unwrap();
    ask!(host, add_time, AddTimeRequest { match_id: id, amount: span(5000) }).unwrap();
    ask!(host, resign, ResignRequest { match_id: id, seat: 0 }).unwrap();

    let mut positions = Vec::new();
    for event in host.await_end(id).await {
        let current = stack.host(1).get_at(id, Some(event.version)).await.unwrap();
        let times = |clocks: Option<teban_proto::log::v1::Clocks>| {
            clocks.map(|clocks| (clocks.seats, clocks.elapsed))
        };
        assert_eq!(
            (current.status, current.seats_to_move, times(current.clocks), current.due_time),
            (event.status, event.seats_to_move, times(event.clocks), event.due_time),
            "version {}",
            event.version
        );
        assert_eq!(current.offer.is_some(), matches!(event.version, 5 | 6));
        positions.push(current.position.unwrap().text);
    }
    assert_ne!(positions[3], positions[2]);
    assert_eq!(positions[6], positions[2]);
    stack.assert_verifies().await;
}
