//! A match can be ended and read, whatever becomes of its rules.

use teban_catalog::Catalog;

use super::race::Race;
use super::*;

/// A race to four after five steps, which would have won a race to three. It is paused, with little
/// time left.
async fn almost_over(stack: &Stack) -> String {
    let host = stack.host(0);
    let id = host.begin(new_match("race", "", 2)).await;
    host.play_all(&id, "step step step step step").await;
    let time_control = timed(2000, shogi()).time_control;
    let fork =
        ask!(host, fork_match, ForkMatchRequest { match_id: id, time_control: time_control });
    let id = fork.unwrap().r#match.unwrap().match_id;
    ask!(host, pause_match, PauseMatchRequest { match_id: &id }).unwrap();
    id
}

#[tokio::test]
async fn a_flag_falls_though_new_rules_hold_the_game_to_be_over() {
    let mut stack = Race::to(4).stack().await;
    let ids = [almost_over(&stack).await, almost_over(&stack).await, almost_over(&stack).await];
    stack.serve(Catalog::default().with(Race::to(3))).await;
    let (host, [flagged, resigned, adjudicated]) = (stack.host(0), &ids);
    ask!(host, resume_match, ResumeMatchRequest { match_id: flagged }).unwrap();
    ask!(host, resign, ResignRequest { match_id: resigned, seat: 0 }).unwrap();
    ask!(host, adjudicate_match, AdjudicateMatchRequest { match_id: adjudicated }).unwrap();
    host.await_end(flagged).await;
    let endings = [outcome("TIME_UP", &[0]), outcome("RESIGN", &[1]), outcome("ADJUDICATION", &[])];
    for (id, ending) in ids.iter().zip(endings) {
        assert_eq!(host.get(id).await.outcome, ending);
    }
}

#[tokio::test]
async fn old_matches_and_their_forks_keep_their_rules_where_the_service_does() {
    let mut stack = Race::to(4).stack().await;
    let old = almost_over(&stack).await;
    stack.serve(Catalog::default().with(Race::to(3)).with_earlier(Race::to(4))).await;
    let host = stack.host(0);
    let fork = ask!(host, fork_match, ForkMatchRequest { match_id: old }).unwrap().r#match.unwrap();
    let new = host.begin(new_match("race", "", 2)).await;
    for (id, steps, position) in [(&fork.match_id, 2, "4 3"), (&new, 5, "3 2")] {
        host.play_all(id, &"step ".repeat(steps)).await;
        let current = host.get(id).await;
        assert_eq!(
            (current.outcome, &*current.position.unwrap().text),
            (outcome("GOAL", &[0]), position)
        );
    }
    stack.assert_verifies().await;
}

#[tokio::test]
async fn with_its_rules_gone_a_match_can_be_closed_and_then_read() {
    let mut stack = Race::to(9).stack().await;
    let running = stack.host(0).begin(timed(HOUR_MS, new_match("race", "", 2))).await;
    let open = stack.player(0, "p0").begin(with_open_seat(new_match("race", "", 2))).await;
    stack.host(0).play_all(&running, "step").await;
    stack.serve(Catalog::standard()).await;
    let (host, player) = (stack.host(0), stack.player(1, "p0"));
    assert_refused(player.get_at(&running, None).await, Code::InvalidArgument, "UNKNOWN_GAME");

    ask!(host, adjudicate_match, AdjudicateMatchRequest { match_id: &running, winners: [1] })
        .unwrap();
    ask!(player, abort_match, AbortMatchRequest { match_id: &open }).unwrap();
    let current = player.get(&running).await;
    assert_eq!((current.outcome, current.position), (outcome("ADJUDICATION", &[1]), None));
    assert_eq!(player.get_at(&running, Some(2)).await.unwrap().seats_to_move, [1]);
    assert_eq!(player.get(&open).await.outcome, outcome("ABORTED", &[]));

    stack.serve(Catalog::default().with(Race::to(9))).await;
    stack.assert_verifies().await;
}
