//! Sealed bids, in a game that takes no care of its secrets.

use futures_util::future::join_all;

use super::auction::Auction;
use super::*;

fn auction() -> CreateMatchRequest {
    new_match("auction", "", 4)
}

#[tokio::test]
async fn seats_that_move_at_once_all_pass_their_turn_guards() {
    let stack = Auction::stack().await;
    let id = stack.host(0).begin(auction()).await;
    let bid = async |seat: usize| {
        let request = SubmitActionRequest {
            turn_version: Some(1),
            ..submission(&id, "", &format!("{}", seat + 2))
        };
        stack.player(seat % 2, PLAYERS[seat]).submit(request).await
    };
    for answer in join_all([0, 1, 2].map(bid)).await {
        answer.unwrap();
    }
    assert_refused(bid(0).await, Code::Aborted, "TURN_ENDED");
    bid(3).await.unwrap();
    assert_eq!(stack.host(0).get(&id).await.outcome, outcome("SOLD", &[3]));
    assert_eq!(moves(&stack.host(0).await_end(&id).await), ["(hidden)"; 4], "it is never revealed");
    stack.assert_verifies().await;
}

#[tokio::test]
async fn bots_move_for_every_seat_and_a_late_seat_gets_its_default_action() {
    let stack = Auction::stack().await;
    let mut request = timed(1500, auction());
    request.seats[1..].fill(Seat { bot_level: 1, ..Seat::default() });
    let id = stack.host(0).begin(request).await;
    let events = stack.with_scopes("auditor", &[Scope::Secrets]).await_end(&id).await;
    let bid = |event: &Event| match event.kind.clone() {
        Some(Kind::ActionAccepted(bid)) => Some((bid.seat, bid.action?.text, bid.timed_out)),
        _ => None,
    };
    let mut bids: Vec<_> = events.iter().filter_map(bid).collect();
    bids.sort();
    assert_eq!(bids, [0, 1, 2, 3].map(|seat| (seat, (seat + 1).to_string(), seat == 0)));
    stack.assert_verifies().await;
}

#[tokio::test]
async fn scores_previews_refusals_and_failures_give_no_bid_away() {
    let stack = Auction::stack().await;
    let (host, [first, .., last]) = (stack.host(0), PLAYERS.map(|id| stack.player(1, id)));
    let id = host.begin(auction()).await;
    let stored =
        host.submit(SubmitActionRequest { seat: Some(0), ..submission(&id, "", "7") }).await;
    assert_eq!(moves(&stored.unwrap().events), ["(hidden)"]);
    host.play_all(&id, "7 7").await;
    assert_eq!((last.get(&id).await.scores, host.get(&id).await.scores), (vec![], vec![]));

    let preview =
        ask!(last, check_action, CheckActionRequest { match_id: &id, action: action("8") })
            .unwrap();
    assert_eq!((preview.legal, preview.effects), (true, None));
    let late = ask!(first, check_action, CheckActionRequest { match_id: &id, action: action("8") })
        .unwrap();
    assert_eq!(
        (&*late.violation.unwrap().reason, first.legal(&id).await),
        ("NOT_YOUR_TURN", vec![])
    );

    let early = ask!(
        first,
        list_legal_actions,
        ListLegalActionsRequest { match_id: &id, ignore_turn: true }
    );
    assert_eq!(early.unwrap().actions, []);

    assert_refused(last.play(&id, "0").await, Code::FailedPrecondition, "BAD_BID");
    assert_refused(host.play(&id, "0").await, Code::FailedPrecondition, "RULES_REFUSED");
    let failure = assert_refused(last.play(&id, "crash").await, Code::Internal, "RULES_FAILED");
    assert!(!failure.message().contains('7'), "{failure}");

    let ended = ask!(host, adjudicate_match, AdjudicateMatchRequest { match_id: &id }).unwrap();
    assert!(matches!(&ended.events[0].kind, Some(Kind::MatchEnded(end)) if end.scores.is_empty()));
    assert_refused(last.export(&id, "").await, Code::PermissionDenied, "SECRET");
    assert_refused(
        ask!(last, fork_match, ForkMatchRequest { match_id: &id }),
        Code::PermissionDenied,
        "SECRET",
    );
    ask!(last, rematch, RematchRequest { match_id: &id }).unwrap();
    stack.assert_verifies().await;
}

#[tokio::test]
async fn a_withdrawal_tells_what_its_rules_say_and_to_whom() {
    let stack = Auction::stack().await;
    let id = stack.host(0).begin(auction()).await;
    ask!(stack.host(0), resign, ResignRequest { match_id: &id, seat: 1 }).unwrap();
    for (player, notes) in [("p0", 0), ("p1", 1)] {
        let page = stack.player(1, player).watch(&id).await.message().await.unwrap().unwrap();
        let Some(Kind::SeatWithdrew(left)) = &page.events[1].kind else { panic!("{page:?}") };
        assert_eq!((&*left.public_text, left.notes.len()), ("it bids 1", notes));
    }
    stack.assert_verifies().await;
}
