use teban_proto::log::v1::{Mention, PlayerErased, notice};
use teban_referee::{MatchId, RequestId};

use super::*;

const ANN: &str = "auth0|ann-5f2c9e";

fn erasures(feed: &ReadFeedResponse) -> Vec<PlayerErased> {
    let erased =
        |kind| if let notice::Kind::PlayerErased(erased) = kind { Some(erased) } else { None };
    feed.notices.iter().filter_map(|notice| erased(notice.kind.clone()?)).collect()
}

/// Leaves the id in every place that can hold one, and gives the matches that stay.
async fn leave_traces(stack: &Stack) -> Vec<String> {
    let (host, ann, bo) = (stack.host(0), stack.player(0, ANN), stack.player(1, "bo"));
    stack.beat(ANN, "cy").await;
    let private = CreateMatchRequest {
        visibility: Visibility::Private.into(),
        ..between(&[ANN, "bo"], shogi())
    };
    let private = ann.begin(private).await;
    ask!(ann, abort_match, AbortMatchRequest { match_id: private }).unwrap();
    assert_eq!(host.expire(Default::default()).await.unwrap(), 2);

    let wish = FindMatchRequest {
        request_id: format!("{ANN}-1"),
        game: "shogi".into(),
        ..Default::default()
    };
    let seek = async |caller: &Caller, wish| {
        let found = caller.matches().find_match(wish).await.unwrap().into_inner();
        found.try_collect::<Vec<_>>().await.unwrap().pop().unwrap().r#match.unwrap().match_id
    };
    let (paired, _) = tokio::join!(
        seek(&ann, wish.clone()),
        seek(&bo, FindMatchRequest { request_id: "1".into(), ..wish })
    );
    ask!(bo, resign, ResignRequest { match_id: &paired }).unwrap();
    let record = host.export(&paired, "csa").await.unwrap().content;
    let copied = bo.import(record).await.unwrap().remove(0).match_id;
    let own =
        ann.import("(;GM[Blokus Duo]PB[Ann Lee]PW[Bo];B[e10])").await.unwrap().remove(0).match_id;
    ask!(ann, players.set_display_name, SetDisplayNameRequest { display_name: "Ann Lee" }).unwrap();

    let left = bo.begin(with_open_seat(between(&["bo", ""], shogi()))).await;
    ask!(ann, join_match, JoinMatchRequest { match_id: &left }).unwrap();
    ask!(ann, leave_match, LeaveMatchRequest { match_id: &left }).unwrap();
    let hosted = host.begin(shogi()).await;
    stack.with_scopes(ANN, &[Scope::Host]).play_all(&hosted, "7g7f").await;
    let labels = [("sponsor".into(), format!("by {ANN}")), (ANN.into(), "yes".into())].into();
    let labelled = host
        .begin(CreateMatchRequest { labels, request_id: format!("for/{ANN}"), ..shogi() })
        .await;
    let rated = stack.beat("bo", ANN).await;
    ask!(host, players.ban_player, BanPlayerRequest { player_id: ANN }).unwrap();
    vec![paired, copied, own, left, hosted, labelled, rated]
}

/// What every call that could show an id answers, on both gateways.
async fn answers(stack: &Stack, ids: &[String]) -> String {
    let mut all = format!("{:?}", stack.leaderboard().await);
    for host in [stack.host(0), stack.host(1)] {
        all += &format!("{:?}", host.whole_feed(Default::default()).await.unwrap());
        all += &format!("{:?}", ask!(host, list_matches, ListMatchesRequest {}).unwrap());
        all += &format!("{:?}", ask!(host, players.list_bans, ListBansRequest {}).unwrap());
        for id in ids {
            all += &format!(
                "{:?}{:?}",
                host.get(id).await,
                host.watch(id).await.message().await.unwrap()
            );
            all += &String::from_utf8_lossy(&host.export(id, "").await.unwrap().content);
        }
    }
    all
}

#[tokio::test]
async fn after_an_erasure_no_dump_and_no_call_holds_the_id_and_opponents_keep_all() {
    let stack = Stack::start().await;
    let ids = leave_traces(&stack).await;
    let (mut board, before) =
        (stack.leaderboard().await, stack.host(0).whole_feed(Default::default()).await.unwrap());
    assert!(answers(&stack, &ids).await.contains(ANN));
    let tables = "bans events match_labels match_players matches pairings player_keys player_names \
        rating_changes ratings removed_matches source_players sources";
    assert_eq!(stack.tables_with(ANN).join(" "), tables);

    let erased = stack.host(1).erase(ANN).await;
    assert_eq!(erased.matches, ids.len() as i64 + 1);
    assert_eq!([stack.tables_with(ANN), stack.tables_with("Ann Lee")], [[""; 0]; 2]);
    let all = answers(&stack, &ids).await;
    assert!(!all.contains(ANN) && !all.contains("Ann Lee") && all.contains(&erased.pseudonym));

    board
        .iter_mut()
        .filter(|entry| entry.player_id == ANN)
        .for_each(|entry| entry.player_id.clone_from(&erased.pseudonym));
    assert_eq!(stack.leaderboard().await, board);
    stack.rebuild_tables().await;
    assert_eq!((stack.leaderboard().await, stack.tables_with(ANN)), (board, vec![]));
    stack.assert_verifies().await;
    assert_eq!(moves(&stack.log().await), moves(&before.events));

    let news = ReadFeedRequest { cursor: before.cursor, ..Default::default() };
    let notices = erasures(&stack.host(0).whole_feed(news).await.unwrap());
    assert_eq!(notices.iter().position(|notice| notice.done), Some(notices.len() - 1));
    let mentions = Vec::from_iter(notices.into_iter().flat_map(|notice| notice.mentions));
    assert!(mentions.contains(&Mention { match_id: ids[6].clone(), seats: vec![1], version: 0 }));
    assert!(mentions.contains(&Mention { match_id: ids[4].clone(), seats: vec![], version: 2 }));
}

#[tokio::test]
async fn unfinished_matches_end_as_if_the_player_had_resigned_and_others_play_on() {
    let stack = Stack::start().await;
    let (host, ann, bo) = (stack.host(0), stack.player(0, ANN), stack.player(1, "bo"));
    let [active, paused] = [
        host.begin(between(&[ANN, "bo"], shogi())).await,
        host.begin(between(&["bo", ANN], shogi())).await,
    ];
    ask!(host, pause_match, PauseMatchRequest { match_id: &paused }).unwrap();
    let own_table = ann.begin(with_open_seat(between(&[ANN, ""], shogi()))).await;
    let table = bo.begin(between(&["bo", "", "", ""], new_match("blokus", "classic", 0))).await;
    ask!(ann, join_match, JoinMatchRequest { match_id: &table }).unwrap();
    let classic =
        host.begin(between(&["bo", ANN, "cy", "di"], new_match("blokus", "classic", 0))).await;
    let first_move = submission(&classic, "first", "a20");
    let first_answer = bo.submit(first_move.clone()).await.unwrap();
    let mut watch = bo.watch(&classic).await;
    let cursor = watch.message().await.unwrap().unwrap().cursor;

    let pseudonym = host.erase(ANN).await.pseudonym;
    assert_eq!(bo.get(&active).await.outcome, outcome("RESIGN", &[1]));
    assert_eq!(bo.get(&paused).await.outcome, outcome("RESIGN", &[0]));
    assert_eq!(bo.get(&own_table).await.outcome, outcome("ABORTED", &[]));
    assert_eq!(holders(&bo.get(&table).await), ["bo", "", "", ""]);
    assert_eq!(ask!(bo, players.get_ratings, GetRatingsRequest {}).unwrap().ratings[0].matches, 2);
    let rematch = ask!(bo, rematch, RematchRequest { match_id: active });
    assert_refused(rematch, Code::FailedPrecondition, "NO_REMATCH");

    // The second gateway still has the match in its cache, with the id.
    assert_eq!(bo.submit(first_move).await.unwrap().events, first_answer.events);
    let ending =
        ask!(stack.host(1), adjudicate_match, AdjudicateMatchRequest { match_id: &classic });
    let Some(Kind::MatchEnded(ending)) = ending.unwrap().events.remove(0).kind else { panic!() };
    assert_eq!(ending.seats[1].player_id, pseudonym);
    let resumed = ask!(bo, watch_match, WatchMatchRequest { match_id: &classic, cursor: cursor });
    for stream in [watch, resumed.unwrap()] {
        let events = stream.map_ok(|page| page.events).try_concat().await.unwrap();
        assert_eq!(Vec::from_iter(events.iter().map(|event| event.version)), [3, 4]);
    }
    assert_eq!(stack.tables_with(ANN), [""; 0]);
    stack.assert_verifies().await;
    stack.assert_stats_agree().await;
}

#[tokio::test]
async fn whoever_has_the_id_afterwards_cannot_see_the_private_matches_that_it_created() {
    let stack = Stack::start().await;
    let (ann, visibility) = (stack.player(0, ANN), Visibility::Private.into());
    let create = || ann.begin(CreateMatchRequest { visibility, ..between(&[ANN, "bo"], shogi()) });
    let [watched, read] = [create().await, create().await];
    for id in [&watched, &read] {
        ask!(ann, abort_match, AbortMatchRequest { match_id: id }).unwrap();
    }
    stack.host(1).erase(ANN).await;
    // With this call, the first gateway learns that the erasure's ban is over.
    ask!(stack.host(0), players.list_bans, ListBansRequest {}).unwrap();

    let watch = WatchMatchRequest { match_id: watched, ..Default::default() };
    assert_refused(ann.matches().watch_match(watch).await, Code::NotFound, "MATCH_NOT_FOUND");
    let old = GetMatchRequest { match_id: read, version: Some(1), ..Default::default() };
    assert_refused(ann.matches().get_match(old).await, Code::NotFound, "MATCH_NOT_FOUND");
}

#[tokio::test]
async fn no_receipt_or_match_id_confirms_a_guess() {
    let stack = Stack::start().await;
    let (host, ann) = (stack.host(0), stack.player(0, ANN));
    let named =
        CreateMatchRequest { request_id: "round-1".into(), ..between(&[ANN, "bo"], shogi()) };
    let own = CreateMatchRequest { request_id: "1".into(), ..between(&[ANN, ANN], shogi()) };
    let (id, own_id) = (host.begin(named.clone()).await, ann.begin(own.clone()).await);
    ann.submit(submission(&id, "1", "7g7f")).await.unwrap();
    stack.player(0, "bo").submit(submission(&id, "2", "3c3d")).await.unwrap();
    let guessed =
        MatchId::created_by(ANN.as_bytes(), &RequestId::new("1".into()).unwrap().unwrap());
    assert_ne!(own_id, guessed.to_string());
    stack
        .execute("CREATE TABLE before AS SELECT position, request_id, fingerprint FROM events")
        .await;

    host.erase(ANN).await;
    let same = async |columns: &str| {
        let query = format!(
            "SELECT b.request_id FROM before b JOIN events USING ({columns}) ORDER BY position"
        );
        let query = sqlx::query_scalar::<_, String>(sqlx::AssertSqlSafe(query));
        query.fetch_all(&mut stack.connect().await).await.unwrap()
    };
    assert_eq!(same("position, fingerprint").await, ["2"]);
    assert_eq!(same("position, request_id").await, ["round-1", "2"]);
    assert_refused(host.create(named).await, Code::AlreadyExists, "REQUEST_ID_REUSED");
    assert_ne!(ann.begin(own).await, own_id, "a player who comes back is a new one");
}

#[tokio::test]
async fn a_guest_stays_unrated_and_a_short_id_is_left_in_strangers_labels() {
    let stack = Stack::start().await;
    let (host, (guest, _)) = (stack.host(0), stack.guest().await);
    stack.beat(&guest, "bo").await;
    stack.beat("1", "12").await;
    let labels = std::collections::BTreeMap::from([("round".to_owned(), "1".to_owned())]);
    let strangers = host.begin(CreateMatchRequest { labels: labels.clone(), ..shogi() }).await;
    let (_, one) = tokio::join!(host.erase(&guest), host.erase("1"));
    stack.rebuild_tables().await;
    let board = stack.assert_stats_agree().await;
    assert_eq!(Vec::from_iter(board.iter().map(|entry| &*entry.player_id)), [&one.pseudonym, "12"]);
    assert_eq!(host.get(&strangers).await.labels, labels);
}

#[tokio::test]
async fn a_strangers_file_changes_only_if_it_lists_the_id_as_a_player() {
    let stack = Stack::start().await;
    let (host, eve) = (stack.host(0), stack.player(0, "eve"));
    let import = async |file: Vec<u8>| eve.import(file).await.unwrap().remove(0).match_id;
    let other = import("(;GM[Blokus Duo]PB[annette]PW[Bo];B[e10])".into()).await;
    let before = host.export(&other, "").await.unwrap().content;
    let mut copies = Vec::new();
    for id in ["ann", r#"o"neil"bob"#] {
        let played = host.begin(between(&[id, "cy"], shogi())).await;
        host.play_all(&played, "7g7f").await;
        ask!(host, resign, ResignRequest { match_id: &played, seat: 1 }).unwrap();
        copies.push(import(host.export(&played, "jkf").await.unwrap().content).await);
    }
    let (ann, bob, _) =
        tokio::join!(host.erase("ann"), host.erase(r#"o"neil"bob"#), host.erase("Blokus Duo"));
    for (copy, (erased, has_text)) in copies.iter().zip([(ann, true), (bob, false)]) {
        let record = String::from_utf8(host.export(copy, "csa").await.unwrap().content).unwrap();
        assert!(record.contains("+7776FU"), "{record}");
        assert_eq!(record.contains("N-cy"), has_text, "{record}");
        assert_eq!(host.get(copy).await.record.unwrap().player_names, [&*erased.pseudonym, "cy"]);
    }
    assert_eq!([stack.tables_with("neil"), stack.tables_with(r#""ann""#)], [[""; 0]; 2]);
    assert_eq!(host.export(&other, "").await.unwrap().content, before);
}

#[tokio::test]
async fn an_interrupted_erasure_goes_on_and_its_receipt_spares_a_player_who_came_back() {
    let mut stack = Stack::start().await;
    stack.beat(ANN, "bo").await;
    let erase = async |stack: &Stack, id: &str, pseudonym: &str| {
        ask!(
            stack.host(0),
            players.erase_player,
            ErasePlayerRequest { player_id: id, pseudonym: pseudonym }
        )
    };
    let begun = erase(&stack, ANN, "").await.unwrap();
    assert!(!begun.done);
    assert_refused(
        stack.player(0, ANN).create(shogi()).await,
        Code::PermissionDenied,
        "PLAYER_BANNED",
    );
    for wrong in [&begun.pseudonym, "bo", "teban:erased-guest-00000000000000000000000000000000"] {
        assert_refused(
            erase(&stack, "cy", wrong).await,
            Code::InvalidArgument,
            "INVALID_PSEUDONYM",
        );
    }
    for id in ["host", "", "teban:bot-3", &begun.pseudonym] {
        assert_refused(erase(&stack, id, "").await, Code::InvalidArgument, "INVALID_PLAYER_ID");
    }
    // New matches could keep the erasure from ever finishing.
    let named = stack.host(0).create(between(&[ANN, "bo"], shogi())).await;
    assert_refused(named, Code::InvalidArgument, "INVALID_PLAYER_ID");
    // Meanwhile the id is seated in a match that is rated, and the ratings are made again.
    let table = stack.host(0).begin(with_open_seat(between(&["bo", ""], shogi()))).await;
    ask!(stack.host(0), join_match, JoinMatchRequest { match_id: &table, player_id: ANN }).unwrap();
    ask!(stack.host(0), resign, ResignRequest { match_id: &table, seat: 0 }).unwrap();
    stack.rebuild_tables().await;
    stack = stack.restart().await;
    assert_eq!(stack.host(1).erase(ANN).await.pseudonym, begun.pseudonym);
    assert_eq!((stack.assert_stats_agree().await.len(), stack.tables_with(ANN)), (2, vec![]));

    // The other gateway learns of the end from this call, without waiting for its next refresh.
    assert!(erase(&stack, ANN, &begun.pseudonym).await.unwrap().done);
    let later = stack.beat(ANN, "bo").await;
    assert!(erase(&stack, ANN, &begun.pseudonym).await.unwrap().done);
    assert_eq!(holders(&stack.host(0).get(&later).await), [ANN, "bo"]);
    let as_pseudonym = stack.host(0).create(between(&[&begun.pseudonym, "bo"], shogi())).await;
    assert_refused(as_pseudonym, Code::InvalidArgument, "INVALID_PLAYER_ID");
    ask!(stack.host(0), players.get_players, GetPlayersRequest { player_ids: [begun.pseudonym] })
        .unwrap();
}

#[tokio::test]
async fn a_call_whose_answers_are_lost_begins_only_one_erasure() {
    let stack = Stack::start().await;
    let id = stack.beat(ANN, "bo").await;
    let host = stack.host(0);
    let mut pseudonyms = Vec::new();
    for _ in 0..3 {
        let lost = ask!(host, players.erase_player, ErasePlayerRequest { player_id: ANN });
        pseudonyms.push(lost.unwrap().pseudonym);
        stack.execute("UPDATE erasures SET search_time = now() - interval '1 minute'").await;
    }
    let pseudonym = host.erase(ANN).await.pseudonym;
    assert_eq!(pseudonyms, [&*pseudonym; 3]);
    assert_eq!(holders(&host.get(&id).await), [&*pseudonym, "bo"]);
}

#[tokio::test]
async fn a_damaged_event_does_not_keep_an_id_in_the_log() {
    let stack = Stack::start().await;
    let id = stack.host(0).begin(between(&[ANN, "bo"], shogi())).await;
    stack.player(0, ANN).play_all(&id, "7g7f").await;
    ask!(stack.host(0), adjudicate_match, AdjudicateMatchRequest { match_id: id }).unwrap();
    stack.execute("SET teban.maintenance = on; UPDATE events SET body = '\\xff'::bytea || body WHERE version = 2").await;
    stack.host(0).erase(ANN).await;
    assert_eq!(stack.tables_with(ANN), [""; 0]);
}
