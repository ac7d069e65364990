//! What one player may store, and may claim to be.

use serde_json::json;

use super::*;

#[tokio::test]
async fn a_player_past_their_storage_can_only_finish_what_they_have_begun() {
    let stack = Stack::start().await;
    let (rules, history) = (stack.rules.url(), stack.histories[0].url());
    let flags = ["--max-player-mib-per-hour=1", "--max-player-rate=0", "--max-open-matches=0"];
    let gateway = gateway_with(&rules, &history, &stack.simulation.url(), &flags).await;
    let [greedy, other] = ["p0", "p1"].map(|id| Caller::new(&gateway.url(), &token(id, &[])));
    let against = greedy.begin(CreateMatchRequest { allow_assistance: true, ..shogi() }).await;
    let alone = greedy.begin(new_match("skills", "", 1)).await;
    let stored = submission(&alone, "m", "ELAPSE 1");
    let answer = greedy.submit(stored.clone()).await.unwrap();

    let games = "position startpos moves 7g7f 3c3d\n".repeat(1500);
    greedy.import(&games).await.unwrap();
    // The import has left a share for play, which new matches use up.
    let timed_alone = greedy.begin(timed(HOUR_MS, new_match("skills", "", 1))).await;
    for _ in 0..100 {
        drop(greedy.create(new_match("skills", "adele", 1)).await);
    }
    let fork = ask!(greedy, fork_match, ForkMatchRequest { match_id: &alone });
    for refusal in [
        greedy.import(&games).await.map(drop),
        fork.map(drop),
        greedy.create(shogi()).await.map(drop),
        greedy.play(&alone, "ELAPSE 1").await.map(drop),
        ask!(greedy, seat_bot, SeatBotRequest { match_id: &against, bot_level: 1 }).map(drop),
    ] {
        assert_refused(refusal, Code::ResourceExhausted, "STORAGE_LIMIT");
    }
    assert_eq!(greedy.submit(stored).await.unwrap(), answer);
    greedy.play(&against, "7g7f").await.unwrap();
    greedy.deliver(&submission(&timed_alone, "m", "ELAPSE 1")).await.unwrap();
    ask!(greedy, resign, ResignRequest { match_id: alone }).unwrap();
    other.begin(shogi()).await;
}

#[tokio::test]
async fn the_bots_id_can_be_looked_up_but_not_used() {
    let (stack, bot) = (Stack::start().await, "teban:bot");
    let host = stack.host(0);
    let open = host.begin(with_open_seat(shogi())).await;
    let joined = ask!(host, join_match, JoinMatchRequest { match_id: open, player_id: bot });
    assert_refused(joined, Code::InvalidArgument, "INVALID_PLAYER_ID");

    let key = jsonwebtoken::EncodingKey::from_secret(JWT_SECRET.as_bytes()).unwrap();
    let claims = json!({"sub": bot, "exp": u32::MAX});
    let token = jsonwebtoken::encode(&jsonwebtoken::Header::default(), &claims, &key).unwrap();
    let created = Caller::new(&stack.gateways[0].url(), &token).create(shogi()).await;
    assert_refused(created, Code::Unauthenticated, "TOKEN_INVALID");
    host.players().get_players(GetPlayersRequest { player_ids: vec![bot.into()] }).await.unwrap();
}
