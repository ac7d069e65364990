use std::collections::BTreeSet;

use futures_util::future::join_all;

use super::*;

fn wish(request_id: &str, game: &str) -> FindMatchRequest {
    FindMatchRequest { request_id: request_id.into(), game: game.into(), ..Default::default() }
}

/// A call of FindMatch that is in the queue.
struct Seeker(Streaming<FindMatchResponse>);

impl Caller {
    async fn seek(&self, request: FindMatchRequest) -> Result<Seeker, Status> {
        Ok(Seeker(self.matches().find_match(request).await?.into_inner()))
    }
}

impl Seeker {
    async fn found(self) -> Match {
        let messages =
            tokio::time::timeout(Duration::from_secs(60), self.0.try_collect::<Vec<_>>());
        let mut messages = messages.await.expect("a match").unwrap();
        let last = messages.pop().unwrap().r#match.unwrap();
        assert!(!messages.is_empty() && messages.iter().all(|early| early.r#match.is_none()));
        last
    }

    async fn players(self) -> String {
        let found = self.found().await;
        Vec::from_iter(BTreeSet::from_iter(holders(&found))).join(" ")
    }
}

#[tokio::test]
async fn seekers_of_the_same_terms_meet_in_a_rated_match_that_a_repeat_finds_again() {
    let stack = Stack::start().await;
    let clock = |millis| timed(millis, shogi()).time_control;
    let blitz = FindMatchRequest { time_control: clock(HOUR_MS), ..wish("one", "shogi") };
    let mut others = Vec::new();
    for other in [
        FindMatchRequest { time_control: clock(2 * HOUR_MS), ..blitz.clone() },
        FindMatchRequest { variant: "lance".into(), ..blitz.clone() },
        FindMatchRequest { rated: Some(false), ..blitz.clone() },
        FindMatchRequest { game: "blokus".into(), variant: "duo".into(), ..blitz.clone() },
    ] {
        others.push(stack.player(0, &format!("other{}", others.len())).seek(other).await.unwrap());
    }
    let (ann, bo) = (stack.player(0, "ann"), stack.player(1, "bo"));
    let first = ann.seek(blitz.clone()).await.unwrap();
    let spelt_out =
        FindMatchRequest { game: "Shogi".into(), variant: "even".into(), ..blitz.clone() };
    let (found, same) = tokio::join!(first.found(), bo.seek(spelt_out).await.unwrap().found());
    assert_eq!(BTreeSet::from_iter(holders(&found)), ["ann", "bo"].into());
    assert_eq!((&found.match_id, found.status()), (&same.match_id, MatchStatus::Active));
    assert_eq!((found.rated, found.time_control), (true, clock(HOUR_MS)));

    ask!(ann, resign, ResignRequest { match_id: &found.match_id }).unwrap();
    let again = stack.player(1, "ann").seek(blitz).await.unwrap().found().await;
    assert_eq!((&again.match_id, again.rating_changes.len()), (&found.match_id, 2));
    let reused = ann.seek(wish("one", "blokus")).await.map(drop);
    assert_refused(reused, Code::AlreadyExists, "REQUEST_ID_REUSED");
    let unknown = ann.seek(wish("", "chess")).await.map(drop);
    assert_refused(unknown, Code::InvalidArgument, "UNKNOWN_GAME");
    assert_eq!(stack.log().await.iter().filter(|event| event.version == 1).count(), 1);
    stack.assert_verifies().await;
}

#[tokio::test]
async fn a_table_of_any_size_is_filled_with_different_players_and_dealt() {
    let stack = Stack::start().await;
    for (game, seats) in [("blokus", 4), ("liars_dice", 2), ("skills", 1)] {
        let mut seekers = Vec::new();
        let first = stack.player(0, "p0").seek(wish("", game)).await.unwrap();
        for (gateway, player) in [0, 1].into_iter().cycle().zip(&PLAYERS[1..seats]) {
            seekers.push(stack.player(gateway, player).seek(wish("", game)).await.unwrap());
        }
        seekers.push(first);
        for found in join_all(seekers.into_iter().map(Seeker::found)).await {
            assert_eq!(
                BTreeSet::from_iter(holders(&found)),
                PLAYERS[..seats].iter().copied().collect()
            );
            assert_eq!(found.creator, if seats == 1 { "p0" } else { "" });
            assert!(found.status() == MatchStatus::Active && !found.seats_to_move.is_empty());
        }
    }
    stack.assert_verifies().await;
}

#[tokio::test]
async fn a_paired_player_who_leaves_hands_the_seat_to_nobody() {
    let stack = Stack::start().await;
    let (ann, bo) = (stack.player(0, "ann"), stack.player(1, "bo"));
    let _bo = bo.seek(wish("", "shogi")).await.unwrap();
    let id = &ann.seek(wish("", "shogi")).await.unwrap().found().await.match_id;
    ask!(ann, leave_match, LeaveMatchRequest { match_id: id }).unwrap();
    assert_eq!(bo.get(id).await.outcome, outcome("ABORTED", &[]));
}

#[tokio::test]
async fn a_seeker_who_hangs_up_is_withdrawn() {
    let stack = Stack::start().await;
    let mut database = stack.connect().await;
    drop(stack.player(0, "gone").seek(wish("", "shogi")).await.unwrap());
    while database.fetch_optional("SELECT FROM seeks").await.unwrap().is_some() {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    let ann = stack.player(1, "ann").seek(wish("", "shogi")).await.unwrap();
    let _bo = stack.player(0, "bo").seek(wish("", "shogi")).await.unwrap();
    assert_eq!(ann.players().await, "ann bo");
}

#[tokio::test]
async fn close_ratings_meet_first_and_distant_ones_after_a_wait() {
    let stack = Stack::start().await;
    let mut database = stack.connect().await;
    let ratings = "INSERT INTO ratings (player_id, game, rating, deviation, volatility, matches)
        SELECT *, 50, 0.06, 99 FROM (VALUES ('master', 'shogi', 9000), ('rival', 'shogi', 8950),
            ('third', 'shogi', 9000)) given";
    database.execute(ratings).await.unwrap();
    let seek = async |player| stack.player(0, player).seek(wish("", "shogi")).await.unwrap();
    let (novice, master, _rival) =
        (seek("novice").await, seek("master").await, seek("rival").await);
    assert_eq!(master.players().await, "master rival");

    let _third = seek("third").await;
    database.execute("UPDATE seeks SET start_time = start_time - interval '5 min'").await.unwrap();
    assert_eq!(novice.players().await, "novice third");
}

#[tokio::test]
async fn a_pairing_that_nobody_came_back_to_in_time_costs_nobody_a_game() {
    let stack = Stack::start().await;
    let mut database = stack.connect().await;
    let seek = async |player, game| stack.player(0, player).seek(wish(game, game)).await.unwrap();
    for game in ["shogi", "liars_dice"] {
        let (ann, _bo) = (seek("ann", game).await, seek("bo", game).await);
        ann.found().await;
    }
    // As if both gateways had died between the pairing and the creation.
    let forget =
        "UPDATE pairings SET match_id = md5(match_id::text)::uuid, time = time - interval '1 h'";
    database.execute(forget).await.unwrap();
    for game in ["shogi", "liars_dice"] {
        let late = seek("ann", game).await.found().await;
        assert_eq!((&late.outcome, late.rated), (&outcome("ABORTED", &[]), false));
        assert_eq!(seek("bo", game).await.found().await.match_id, late.match_id);
    }
    stack.assert_verifies().await;
}
