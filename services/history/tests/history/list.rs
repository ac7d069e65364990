use teban_proto::game::v1::RecordInfo;
use teban_proto::history::v1::{
    Append, CountOpenMatchesRequest, ListMatchesRequest, ListMatchesResponse, ReadMatchRequest,
    Source,
};
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{MatchStatus, Origin, Visibility};
use tonic::{Code, Status};

use crate::log::{Log, Replica};
use crate::script::{Match, action, created, ended};
use crate::streams::assert_fails;

type Filter = fn(&mut ListMatchesRequest);

pub async fn list(
    replica: &Replica,
    filter: impl FnOnce(&mut ListMatchesRequest),
) -> Result<ListMatchesResponse, Status> {
    let mut request = ListMatchesRequest::default();
    filter(&mut request);
    Ok(replica.client().list_matches(request).await?.into_inner())
}

/// The numbers of all the matches that pass, read two at a time.
pub async fn numbers(replica: &Replica, filter: Filter) -> Vec<u32> {
    let (mut numbers, mut token) = (Vec::new(), String::new());
    loop {
        let paged = |request: &mut ListMatchesRequest| {
            filter(request);
            (request.page_size, request.page_token) = (2, token);
        };
        let page = list(replica, paged).await.unwrap();
        numbers.extend(
            page.matches.iter().map(|listed| listed.match_id[28..].parse::<u32>().unwrap()),
        );
        token = page.next_page_token;
        if token.is_empty() {
            return numbers;
        }
    }
}

fn import(number: u32, names: [&str; 2], date: &str) -> Append {
    let player_names = names.map(String::from).into();
    let info = RecordInfo { format: "kif".into(), player_names, date: date.into() };
    let match_ = Match { game: "shogi".into(), ..Match::numbered(number) };
    let source = Some(Source { info: Some(info), text: "手数".into() });
    Append { source, ..match_.next([created(&["", ""]), ended()]) }
}

#[tokio::test]
async fn filters_combine_and_pages_run_newest_first() {
    let replica = Log::new().await.replica().await;
    let mut first = Match::started(&replica, 1).await;
    let appends = vec![
        Match::numbered(2).next([created(&["ann", "ann"])]),
        Match::numbered(3).next([created(&["bob", "cy"])]),
        import(4, ["Émile", "羽生"], "2020-02-29"),
        import(5, ["ÉMILE", "émile"], "2021-06-01"),
        import(6, ["", "羽生 善治竜王"], ""),
    ];
    replica.append(appends).await;
    first.play(&replica, [ended()]).await;
    let cases: [(Filter, &[u32]); 13] = [
        (|_| {}, &[6, 5, 4, 3, 2, 1]),
        (|query| query.game = "blokus".into(), &[3, 2, 1]),
        (|query| query.game = "go".into(), &[]),
        (|query| query.player_id = "ann".into(), &[2, 1]),
        (|query| query.player_id = "' OR true --".into(), &[]),
        (|query| query.set_status(MatchStatus::Active), &[3, 2]),
        (|query| query.set_status(MatchStatus::Finished), &[6, 5, 4, 1]),
        (
            |query| (query.player_id, query.status) = ("bob".into(), MatchStatus::Active.into()),
            &[3],
        ),
        (|query| query.player_name = "émiLE ".into(), &[5, 4]),
        (|query| query.player_name = "羽生善治".into(), &[6]),
        (|query| query.from_date = "2020-02-29".into(), &[5, 4]),
        (|query| query.to_date = "2020-02-29".into(), &[4]),
        (|query| (query.player_name, query.from_date) = ("羽生".into(), "2020-03-01".into()), &[]),
    ];
    for (index, (filter, expected)) in cases.into_iter().enumerate() {
        assert_eq!(numbers(&replica, filter).await, expected, "case {index}");
    }
}

#[tokio::test]
async fn a_summary_follows_the_stored_events_and_no_refused_one() {
    let replica = Log::new().await.replica().await;
    let mut match_ = Match::started(&replica, 1).await;
    let stale = match_.next([ended()]);
    match_.play(&replica, [action("a1")]).await;
    replica.append(vec![stale, import(1, ["x", "y"], "")]).await;
    let summary = list(&replica, |_| {}).await.unwrap().matches.remove(0);
    assert_eq!((summary.status(), summary.version), (MatchStatus::Active, 2));
    assert_eq!((summary.origin(), summary.create_time), (Origin::Played, match_.events[0].time));
    assert_eq!((&*summary.game, &*summary.variant), ("blokus", "duo"));
    assert_eq!((&*summary.seats[1].player_id, summary.ending, summary.record), ("bob", None, None));

    match_.play(&replica, [ended()]).await;
    let summary = list(&replica, |_| {}).await.unwrap().matches.remove(0);
    assert_eq!((summary.status(), summary.version), (MatchStatus::Finished, 3));
    assert_eq!(summary.ending.map(Kind::MatchEnded), Some(ended()));
}

#[tokio::test]
async fn an_imported_file_is_kept_beside_the_log_and_can_be_erased() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let append = import(1, ["", "羽生"], "2020-02-29");
    replica.append(vec![append.clone()]).await;
    let source = append.source.unwrap();
    assert_eq!(list(&replica, |_| {}).await.unwrap().matches[0].record, source.info);
    let match_id = append.match_id.clone();
    let request = ReadMatchRequest { match_id, include_source_text: true, ..Default::default() };
    let page = replica.client().read_match(request).await.unwrap().into_inner();
    assert_eq!(page.source.as_ref(), Some(&source));
    let page = replica.read(&append.match_id, None).await.unwrap();
    assert_eq!(page.source, Some(Source { text: String::new(), ..source }));

    log.execute("DELETE FROM sources; DELETE FROM source_players").await.unwrap();
    let page = replica.read(&append.match_id, None).await.unwrap();
    assert_eq!((page.source, page.events), (None, append.events));
}

#[tokio::test]
async fn the_documented_sql_erases_one_name_from_lists_reads_and_files() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let mut appends = vec![import(1, ["Ann  LEE", "Bo"], ""), import(2, ["Cy", "Bo"], "")];
    for source in appends.iter_mut().flat_map(|append| &mut append.source) {
        source.text = source.info.as_ref().unwrap().player_names.join(" against ");
    }
    replica.append(appends.clone()).await;
    assert_eq!(numbers(&replica, |query| query.player_name = "ann".into()).await, [1]);

    let (_, section) = include_str!("retention.md").split_once("### A name in a file").unwrap();
    let sql = section.split("```").nth(1).unwrap().strip_prefix("sql").unwrap();
    log.execute(sql).await.unwrap();

    assert!(numbers(&replica, |query| query.player_name = "ann".into()).await.is_empty());
    assert_eq!(numbers(&replica, |query| query.player_name = "bo".into()).await, [2, 1]);
    let mut shown = format!("{:?}", list(&replica, |_| {}).await.unwrap());
    for append in appends {
        let match_id = append.match_id;
        let request =
            ReadMatchRequest { match_id, include_source_text: true, ..Default::default() };
        let page = replica.client().read_match(request).await.unwrap().into_inner();
        assert_eq!(page.events, append.events);
        shown += &format!("{page:?}");
    }
    assert!(!shown.contains("LEE") && shown.contains("Cy against Bo"), "{shown}");
}

#[tokio::test]
async fn a_page_is_bounded_by_count_and_by_bytes() {
    let replica = Log::new().await.replica().await;
    replica.append((0..501).map(|n| Match::numbered(n).next([created(&[])])).collect()).await;
    assert_eq!(list(&replica, |_| {}).await.unwrap().matches.len(), 50);
    assert_eq!(
        list(&replica, |query| query.page_size = i32::MAX).await.unwrap().matches.len(),
        500
    );
    let many_seats = created(&[&*"a".repeat(1000); 64]);
    replica
        .append((600..700).map(|n| Match::numbered(n).next([many_seats.clone()])).collect())
        .await;
    let page = list(&replica, |query| query.page_size = 500).await.unwrap();
    assert_eq!((page.matches.len(), page.next_page_token.is_empty()), (17, false));
}

#[tokio::test]
async fn bad_filters_sizes_and_tokens_are_refused_by_name() {
    let replica = Log::new().await.replica().await;
    let cases: [(Filter, &str); 7] = [
        (|query| query.game = "\0".into(), "INVALID_FILTER"),
        (|query| query.status = 99, "INVALID_FILTER"),
        (|query| query.from_date = "2021-02-29".into(), "INVALID_FILTER"),
        (|query| query.to_date = "2021-2-3".into(), "INVALID_FILTER"),
        (|query| query.page_size = -1, "INVALID_PAGE_SIZE"),
        (|query| query.page_token = "é".repeat(16), "INVALID_PAGE_TOKEN"),
        (|query| query.page_token = "0".repeat(32), "INVALID_PAGE_TOKEN"),
    ];
    for (filter, reason) in cases {
        assert_fails(list(&replica, filter).await, Code::InvalidArgument, reason);
    }
    replica.append((0..2).map(|n| Match::numbered(n).next([created(&[])])).collect()).await;
    let token = list(&replica, |query| query.page_size = 1).await.unwrap().next_page_token;
    let other =
        list(&replica, |query| (query.game, query.page_token) = ("blokus".into(), token)).await;
    assert_fails(other, Code::InvalidArgument, "INVALID_PAGE_TOKEN");
}

#[tokio::test]
async fn a_private_match_is_listed_for_its_creator_and_players_alone() {
    let log = Log::new().await;
    let replica = log.replica().await;
    for number in 1..=6 {
        let mut kind = created(if number < 5 { &["bob"] } else { &["cy"] });
        if let (Kind::MatchCreated(created), 1) = (&mut kind, number % 2) {
            created.set_visibility(Visibility::Private);
        }
        Match::numbered(number).play(&replica, [kind]).await;
    }
    assert_eq!(numbers(&replica, |_| {}).await, [6, 5, 4, 3, 2, 1]);
    assert_eq!(numbers(&replica, |query| query.viewer = "ann".into()).await, [6, 5, 4, 3, 2, 1]);
    assert_eq!(numbers(&replica, |query| query.viewer = "bob".into()).await, [6, 4, 3, 2, 1]);
    let bobs: Filter = |query| (query.viewer, query.player_id) = ("cy".into(), "bob".into());
    assert_eq!(numbers(&replica, bobs).await, [4, 2]);
    assert_eq!(numbers(&replica, |query| query.player_id = "ann".into()).await, [0; 0]);
}

#[tokio::test]
async fn an_open_match_counts_against_its_creator_until_it_ends() {
    let log = Log::new().await;
    let replica = log.replica().await;
    let count = async |player: &str| {
        let request = CountOpenMatchesRequest { player_id: player.into() };
        replica.client().count_open_matches(request).await.unwrap().into_inner().count
    };
    Match::started(&replica, 1).await;
    let mut second = Match::started(&replica, 2).await;
    assert_eq!((count("ann").await, count("bob").await), (2, 0));
    second.play(&replica, [ended()]).await;
    assert_eq!(count("ann").await, 1);
}
