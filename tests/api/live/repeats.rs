use futures_util::FutureExt;

use super::*;

/// Makes a call, which goes on `$repeats` to be made again on the other gateway.
macro_rules! first {
    ($stack:ident, $repeats:ident, $who:expr, $method:ident, $request:ident { $($fields:tt)* }) => {{
        let (stack, request_id) = (&$stack, format!("r{}", $repeats.len()));
        let caller = move |gateway| match $who {
            "host" => stack.host(gateway),
            player => stack.player(gateway, player),
        };
        let send = async move |gateway, expected_version: Option<i32>| {
            ask!(caller(gateway), $method, $request {
                request_id: &request_id, expected_version: expected_version, $($fields)*
            })
        };
        let answer = retry_while(Code::Unavailable, async || send(0, None).await).await;
        let repeat = async move {
            let again = send(1, None).await.unwrap();
            assert_eq!((again.version, again.events), (answer.version, answer.events));
            assert_refused(send(1, Some(1)).await, Code::AlreadyExists, "REQUEST_ID_REUSED");
        };
        $repeats.push(repeat.boxed_local());
    }};
}

#[tokio::test]
#[rustfmt::skip]
async fn each_command_repeated_on_another_gateway_gets_its_first_answer_and_keeps_its_id() {
    let stack = Stack::start().await;
    let id = &stack.player(0, "p0").begin(timed(HOUR_MS, shogi())).await;
    let unwanted = &stack.player(0, "p0").begin(shogi()).await;
    let declined = &stack.player(0, "p0").begin(shogi()).await;
    let disputed = &stack.host(0).begin(shogi()).await;
    let mut all = Vec::new();
    first!(stack, all, "p1", leave_match, LeaveMatchRequest { match_id: id });
    first!(stack, all, "p2", join_match, JoinMatchRequest { match_id: id });
    first!(stack, all, "p0", submit_action, SubmitActionRequest { match_id: id, action: action("7g7f") });
    first!(stack, all, "p0", request_takeback, RequestTakebackRequest { match_id: id });
    first!(stack, all, "p2", answer_offer, AnswerOfferRequest { match_id: id, accept: true });
    first!(stack, all, "p2", offer_draw, OfferDrawRequest { match_id: id });
    first!(stack, all, "host", pause_match, PauseMatchRequest { match_id: id });
    first!(stack, all, "host", add_time, AddTimeRequest { match_id: id, amount: span(1000) });
    first!(stack, all, "host", resume_match, ResumeMatchRequest { match_id: id });
    first!(stack, all, "p0", resign, ResignRequest { match_id: id });
    first!(stack, all, "p0", abort_match, AbortMatchRequest { match_id: unwanted });
    first!(stack, all, "p1", decline_invitation, DeclineInvitationRequest { match_id: declined });
    first!(stack, all, "host", adjudicate_match, AdjudicateMatchRequest { match_id: disputed, winners: [1] });

    let log = stack.log().await;
    for repeat in all {
        repeat.await;
    }
    // The same fields in another call are another request.
    let other = ask!(stack.player(1, "p1"), resign, ResignRequest { match_id: id, request_id: "r0" });
    assert_refused(other, Code::AlreadyExists, "REQUEST_ID_REUSED");
    assert_eq!(stack.log().await, log);
    stack.assert_verifies().await;
}
