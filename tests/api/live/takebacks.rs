use super::*;

#[tokio::test]
async fn a_takeback_puts_the_repetition_count_back_on_both_gateways() {
    let stack = Stack::start().await;
    let hosts = [stack.host(0), stack.host(1)];
    for (asked_at, played_at) in [(0, 0), (0, 1), (1, 0)] {
        let id = &hosts[0].begin(shogi()).await;
        let round = "2h3h 8b7b 3h2h 7b8b";
        hosts[0].play_all(id, round).await;
        hosts[1].play_all(id, round).await;
        hosts[0].get(id).await;

        let host = &hosts[asked_at];
        ask!(
            host,
            request_takeback,
            RequestTakebackRequest { match_id: id, seat: 0, to_version: 5 }
        )
        .unwrap();
        ask!(host, answer_offer, AnswerOfferRequest { match_id: id, seat: 1, accept: true })
            .unwrap();
        // The start position has now stood twice, not three times.
        let host = &hosts[played_at];
        host.play_all(id, round).await;
        assert_eq!(host.get(id).await.outcome, None);
        host.play_all(id, round).await;
        assert_eq!(hosts[1 - played_at].get(id).await.outcome, outcome("REPETITION", &[]));
    }
    stack.assert_verifies().await;
}

#[tokio::test]
async fn a_skill_match_rolls_back_with_nobodys_consent() {
    let stack = Stack::start().await;
    let players = [0, 1].map(|gateway| stack.player(gateway, "p0"));
    let (id, cry) = (&players[0].begin(new_match("skills", "", 1)).await, "CAST \"Battle Cry\"");
    players[0].play(id, "CAST \"Slash\"").await.unwrap();
    let before = players[1].get(id).await;
    players[1].play(id, cry).await.unwrap();
    players[1].play(id, "ELAPSE 1000").await.unwrap();
    let back =
        ask!(players[0], request_takeback, RequestTakebackRequest { match_id: id, to_version: 2 });
    assert!(matches!(back.unwrap().events[..], [Event { kind: Some(Kind::TakenBack(_)), .. }]));
    let after = players[0].get(id).await;
    assert_eq!((after.position, after.scores), (before.position, before.scores));
    // Its cooldown is forgotten too.
    players[1].play(id, cry).await.unwrap();
    stack.assert_verifies().await;
}
