use teban_proto::gateway::v1::expire_matches_request::Cutoff;
use teban_proto::log::v1::notice;

use super::*;

const GAMES: [&str; 2] = ["(;GM[Blokus Duo]PB[Ann Lee];B[e10])", "(;GM[Blokus Duo];B[e10,f10])"];

fn removed(feed: &ReadFeedResponse) -> Vec<String> {
    let ids =
        |kind| if let notice::Kind::MatchesRemoved(gone) = kind { gone.match_ids } else { vec![] };
    feed.notices.iter().flat_map(|notice| ids(notice.kind.clone().unwrap())).collect()
}

fn after(cursor: &str) -> ReadFeedRequest {
    ReadFeedRequest { cursor: cursor.to_owned(), ..Default::default() }
}

impl Stack {
    async fn listed(&self) -> Vec<String> {
        let page = ask!(self.host(1), list_matches, ListMatchesRequest {}).unwrap();
        page.matches.into_iter().rev().map(|listed| listed.match_id).collect()
    }

    async fn aborted(&self, request: CreateMatchRequest) -> String {
        let id = self.host(0).begin(request).await;
        ask!(self.host(0), abort_match, AbortMatchRequest { match_id: &id }).unwrap();
        id
    }
}

#[tokio::test]
async fn only_finished_matches_that_pass_every_filter_go() {
    let stack = Stack::start().await;
    let (host, (guest, _), (other, _)) = (stack.host(0), stack.guest().await, stack.guest().await);
    let cup = std::collections::BTreeMap::from([("cup".to_owned(), "a".to_owned())]);
    let running = host.begin(between(&[&guest, &other], shogi())).await;
    let mut ids = vec![
        stack.beat(&guest, &other).await,
        stack.aborted(CreateMatchRequest { labels: cup.clone(), ..shogi() }).await,
        stack.aborted(new_match("blokus", "duo", 2)).await,
        stack.beat(&guest, "bo").await,
    ];
    let all = ExpireMatchesRequest::default;
    for (request, count) in [
        (ExpireMatchesRequest { dry_run: true, ..all() }, 4),
        (ExpireMatchesRequest { cutoff: Some(Cutoff::Age(span(HOUR_MS))), ..all() }, 0),
        (ExpireMatchesRequest { guests_only: true, game: "blokus".into(), ..all() }, 0),
    ] {
        assert_eq!(host.expire(request).await.unwrap(), count);
    }
    for request in [
        ExpireMatchesRequest { guests_only: true, ..all() },
        ExpireMatchesRequest { labels: cup, ..all() },
        ExpireMatchesRequest { game: "Blokus".into(), ..all() },
        all(),
    ] {
        assert_eq!(stack.listed().await[1..], ids);
        assert_eq!(host.expire(request).await.unwrap(), 1);
        assert_refused(
            stack.host(1).get_at(&ids.remove(0), None).await,
            Code::NotFound,
            "MATCH_REMOVED",
        );
    }
    assert_eq!(stack.listed().await, [running]);
    let unsaid = ask!(host, feed.expire_matches, ExpireMatchesRequest {});
    assert_refused(unsaid, Code::InvalidArgument, "INVALID_FILTER");
}

#[tokio::test]
async fn the_feed_its_cursors_the_jobs_and_the_ratings_go_on() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let running = host.begin(shogi()).await;
    let (mut ids, mut cursors) = (Vec::new(), vec![String::new()]);
    for (players, text) in
        [(["ann", "bo"], "7g7f"), (["bo", "cy"], "3c3d"), (["cy", "ann"], "2g2f")]
    {
        host.play_all(&running, text).await;
        ids.push(stack.beat(players[0], players[1]).await);
        cursors.push(host.events_after("").await.unwrap().1);
    }
    let classic =
        host.begin(between(&["ann", "bo", "cy", "di"], new_match("blokus", "classic", 0))).await;
    ask!(host, resign, ResignRequest { match_id: &classic, seat: 1 }).unwrap();
    ask!(host, adjudicate_match, AdjudicateMatchRequest { match_id: &classic, winners: [2] })
        .unwrap();
    ids.push(classic);
    let ratings =
        async || ask!(host, players.get_ratings, GetRatingsRequest { player_id: "ann" }).unwrap();
    let (board, anns) = (stack.leaderboard().await, ratings().await);
    let own = ask!(stack.player(1, "ann"), players.watch_player, WatchPlayerRequest {});
    let own_cursor = own.unwrap().message().await.unwrap().unwrap().cursor;
    let mut follower =
        ask!(stack.host(1), feed.read_feed, ReadFeedRequest { follow: true, from_now: true })
            .unwrap();
    assert_eq!(follower.message().await.unwrap().unwrap().events, []);

    assert_eq!(host.expire(Default::default()).await.unwrap(), 4);
    assert_eq!(removed(&follower.message().await.unwrap().unwrap()), ids);
    let next = host.play(&running, "8c8d").await.unwrap().events;
    while follower.message().await.unwrap().unwrap().events != next {}
    for (read, cursor) in cursors.iter().enumerate() {
        let feed = host.whole_feed(after(cursor)).await.unwrap();
        assert_eq!(
            (moves(&feed.events).len(), feed.missing, removed(&feed)),
            (4 - read, 0, ids.clone())
        );
        assert_eq!(
            Vec::from_iter(feed.kept_results.into_iter().map(|kept| kept.match_id)),
            ids[read..]
        );
    }
    let whole = host.whole_feed(after("")).await.unwrap();
    assert_eq!(whole.positions, [1, 2, 6, 10, 18]);
    assert_eq!(whole.kept_results[3].seats_ahead, [1, 3, 0, 1]);
    ask!(stack.player(1, "ann"), players.watch_player, WatchPlayerRequest { cursor: own_cursor })
        .unwrap();

    let mut shares = Vec::new();
    for partition in 0..3 {
        let request =
            ReadFeedRequest { partition, partition_count: 3, notices_only: true, ..after("") };
        let share = host.whole_feed(request).await.unwrap();
        assert_eq!(
            (share.events.len(), share.kept_results.len(), &share.cursor),
            (0, 0, &whole.cursor)
        );
        shares.extend(removed(&share));
    }
    assert_eq!(shares.len(), ids.len());

    stack.rebuild_tables().await;
    assert_eq!((stack.leaderboard().await, ratings().await), (board, anns));
    assert_eq!(stack.count("SELECT count(*) FROM rating_changes").await, 0);
    stack.assert_verifies().await;
    let verified =
        ask!(host, feed.verify_matches, VerifyMatchesRequest { match_ids: ids }).unwrap();
    assert!(verified.matches.iter().all(|one| one.removed && one.mismatch.is_none()));
}

#[tokio::test]
async fn a_lost_row_and_a_cursor_from_before_a_restore_are_still_found_out() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    stack.beat("ann", "bo").await;
    let cursor = host.events_after("").await.unwrap().1;
    let running = host.begin(shogi()).await;
    host.play_all(&running, "7g7f 3c3d").await;
    let (damaged, _) = (stack.beat("ann", "bo").await, stack.aborted(shogi()).await);
    stack.execute("SET teban.maintenance = on; DELETE FROM events WHERE position IN (5, 8)").await;
    assert_eq!(host.expire(Default::default()).await.unwrap(), 2);
    assert_eq!(stack.listed().await, [running, damaged]);
    assert_eq!(stack.verify().await.unwrap().missing_events, 2);

    let last_digit = if cursor.ends_with('0') { "1" } else { "0" };
    let of_another_history = [&cursor[..cursor.len() - 1], last_digit].concat();
    assert_refused(
        host.events_after(&of_another_history).await,
        Code::FailedPrecondition,
        "LOG_REWOUND",
    );
    assert!(stack.connect().await.execute("DELETE FROM events").await.is_err());
}

#[tokio::test]
async fn a_late_repeat_brings_nothing_back_and_fails_no_other_game() {
    let stack = Stack::start().await;
    let (ann, host) = (stack.player(0, "ann"), stack.host(0));
    let creation =
        CreateMatchRequest { request_id: "1".into(), ..between(&["ann", "ann"], shogi()) };
    let id = ann.begin(creation.clone()).await;
    ann.submit(submission(&id, "2", "7g7f")).await.unwrap();
    ask!(ann, resign, ResignRequest { match_id: &id }).unwrap();
    let old = ann.import(GAMES[0]).await.unwrap().remove(0).match_id;
    assert_eq!(host.expire(Default::default()).await.unwrap(), 2);
    assert_eq!(stack.tables_with("ann"), ["player_keys"]);
    assert_eq!(stack.tables_with("Ann Lee"), [""; 0]);

    assert_refused(ann.create(creation).await, Code::NotFound, "MATCH_REMOVED");
    assert_refused(ann.submit(submission(&id, "2", "7g7f")).await, Code::NotFound, "MATCH_REMOVED");
    let [gone, new] = &ann.import(GAMES.concat()).await.unwrap()[..] else { panic!() };
    assert_eq!(
        (&gone.match_id, gone.removed, new.removed, new.already_imported),
        (&old, true, false, false)
    );
    assert_eq!(stack.listed().await, [&*new.match_id]);

    // The import was private.
    for (viewer, reason) in [
        (ann, "MATCH_REMOVED"),
        (host, "MATCH_REMOVED"),
        (stack.player(1, "eve"), "MATCH_NOT_FOUND"),
    ] {
        assert_refused(viewer.get_at(&old, None).await, Code::NotFound, reason);
        assert_refused(viewer.play(&old, "j5").await, Code::NotFound, reason);
        assert_refused(
            ask!(viewer, watch_match, WatchMatchRequest { match_id: &old }),
            Code::NotFound,
            reason,
        );
    }
}

#[tokio::test]
async fn a_partitions_cursor_keeps_what_its_reader_has_not_got() {
    let stack = Stack::start().await;
    let (host, mut early) = (stack.host(0), Vec::new());
    let is_even = |id: &String| u32::from_str_radix(&id[28..], 16).unwrap().is_multiple_of(2);
    while early.iter().all(is_even) || !early.iter().any(is_even) {
        early.push(stack.aborted(shogi()).await);
    }
    let late = host.begin(shogi()).await;
    let cursor = host.events_after("").await.unwrap().1;
    ask!(host, abort_match, AbortMatchRequest { match_id: &late }).unwrap();
    let expire = async |cursors: [&str; 2]| {
        let partition_cursors = cursors.map(str::to_owned).into();
        host.expire(ExpireMatchesRequest { partition_cursors, ..Default::default() }).await
    };
    let elsewhere = ["0123456789abcdef", &cursor[16..]].concat();
    assert_refused(
        expire([&cursor, &elsewhere]).await,
        Code::FailedPrecondition,
        "CURSOR_FROM_ANOTHER_LOG",
    );
    expire([&cursor, ""]).await.unwrap();
    early.retain(|id| !is_even(id));
    assert_eq!(stack.listed().await, [early, vec![late.clone()]].concat());
    expire([&cursor, &cursor]).await.unwrap();
    assert_eq!(stack.listed().await, [late]);
}

#[tokio::test]
async fn a_match_with_a_lost_event_is_not_taken_to_be_in_a_readers_copy() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let id = host.begin(CreateMatchRequest { rated: Some(false), ..shogi() }).await;
    host.play_all(&id, "7g7f").await;
    ask!(host, adjudicate_match, AdjudicateMatchRequest { match_id: &id }).unwrap();
    let partition_cursors = vec![host.events_after("").await.unwrap().1];
    stack.execute("SET teban.maintenance = on; DELETE FROM events WHERE version = 2").await;
    let copied = ExpireMatchesRequest { partition_cursors, ..Default::default() };
    assert_eq!(host.expire(copied).await.unwrap(), 0);
    assert_eq!(host.expire(Default::default()).await.unwrap(), 1);
}

#[tokio::test]
async fn many_matches_go_in_several_commits_and_a_new_reader_skips_them() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let game = "position startpos moves 7g7f 3c3d 2g2f 8c8d 2f2e 8d8e\n";
    host.import(game.repeat(700)).await.unwrap();
    let running = host.begin(shogi()).await;
    let dry_run = ExpireMatchesRequest { dry_run: true, ..Default::default() };
    assert_eq!(host.expire(dry_run).await.unwrap(), 700);
    let other = stack.host(1);
    let (one, two) =
        tokio::join!(host.expire(Default::default()), other.expire(Default::default()));
    assert_eq!(one.unwrap() + two.unwrap(), 700);

    let mut pages = ask!(host, feed.read_feed, ReadFeedRequest {}).unwrap();
    let page = pages.message().await.unwrap().unwrap();
    assert_eq!((&page.events[0].match_id, page.missing, removed(&page).len()), (&running, 0, 700));
    assert!(page.notices.len() > 1 && pages.message().await.unwrap().is_none());
}
