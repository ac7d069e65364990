use std::collections::BTreeSet;

use super::*;

#[tokio::test]
async fn in_blokus_the_others_play_on_and_share_the_shared_colour_and_the_leaver_cannot_win() {
    let stack = Stack::start().await;
    let (host, leaver) = (stack.host(0), stack.player(1, "p1"));
    for (variant, seats, last_colours_seats) in
        [("classic_3", 3, &[0, 2][..]), ("classic", 4, &[3])]
    {
        let id = &host.begin(new_match("blokus", variant, seats)).await;
        let resign = async || ask!(leaver, resign, ResignRequest { match_id: id });
        assert_eq!(resign().await.unwrap().events[0].status(), MatchStatus::Active);
        assert_refused(resign().await, Code::FailedPrecondition, "ALREADY_WITHDRAWN");
        host.play_out(id).await;

        let mut played = BTreeSet::new();
        for event in host.await_end(id).await {
            if let Some(Kind::ActionAccepted(accepted)) = event.kind {
                let colour = accepted.effects.unwrap().to_json()["colour"].as_i64().unwrap();
                played.insert((colour, accepted.seat));
            }
        }
        let last_colour = last_colours_seats.iter().map(|&seat| (4, seat));
        assert_eq!(played, [(1, 0), (3, 2)].into_iter().chain(last_colour).collect());
        let current = leaver.get(id).await;
        let ending = current.outcome.unwrap();
        assert_eq!((&*ending.reason, current.withdrawn_seats), ("ALL_BLOCKED", vec![1]));
        assert!(!ending.winners.is_empty() && !ending.winners.contains(&1), "{ending:?}");
    }
    stack.assert_verifies().await;
}

#[tokio::test]
async fn in_blokus_the_last_seat_left_wins_against_any_score() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let id = &host.begin(new_match("blokus", "classic_3", 3)).await;
    host.play_all(id, "a20,b20,c20").await;
    for seat in [0, 2] {
        ask!(host, resign, ResignRequest { match_id: id, seat: seat }).unwrap();
    }
    let current = host.get(id).await;
    assert_eq!((current.outcome, current.scores), (outcome("RESIGN", &[1]), vec![3.0, 0.0, 0.0]));
}

#[tokio::test]
async fn in_blokus_flags_fall_one_by_one_until_a_seat_is_left() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    for (variant, seats) in [("classic_3", 3), ("classic", 4)] {
        let id = &host.begin(timed(20, new_match("blokus", variant, seats))).await;
        host.await_end(id).await;
        let (current, last) = (stack.host(1).get(id).await, seats as i32 - 1);
        assert_eq!(current.withdrawn_seats, Vec::from_iter(0..last));
        assert_eq!(current.outcome, outcome("TIME_UP", &[last]));
    }
    stack.assert_verifies().await;
}

#[tokio::test]
async fn a_skill_match_can_be_resigned_or_lost_on_time_and_still_exports() {
    let stack = Stack::start().await;
    let player = stack.player(0, "p0");
    let resigned = &player.begin(new_match("skills", "", 1)).await;
    player.play(resigned, "CAST \"Slash\"").await.unwrap();
    ask!(player, resign, ResignRequest { match_id: resigned }).unwrap();
    let flagged = &player.begin(timed(20, new_match("skills", "", 1))).await;
    player.await_end(flagged).await;
    for (id, reason) in [(resigned, "RESIGN"), (flagged, "TIME_UP")] {
        assert_eq!(player.get(id).await.outcome, outcome(reason, &[]));
        let plan = String::from_utf8(player.export(id, "").await.unwrap().content).unwrap();
        assert_eq!(plan.contains("Slash"), id == resigned, "{plan}");
    }
    stack.assert_verifies().await;
}
