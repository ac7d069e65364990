use std::collections::BTreeMap;

use super::*;

fn labels(pairs: &[(&str, &str)]) -> BTreeMap<String, String> {
    pairs.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect()
}

fn labelled(pairs: &[(&str, &str)]) -> CreateMatchRequest {
    CreateMatchRequest { labels: labels(pairs), ..shogi() }
}

/// Oldest first. It reads one to a page, so that each token is tried.
async fn listed(caller: &Caller, filters: &ListMatchesRequest) -> Vec<String> {
    let (mut ids, mut request) =
        (Vec::new(), ListMatchesRequest { page_size: 1, ..filters.clone() });
    loop {
        let page = caller.matches().list_matches(request.clone()).await.unwrap().into_inner();
        ids.splice(..0, page.matches.into_iter().map(|found| found.match_id));
        if page.next_page_token.is_empty() {
            return ids;
        }
        request.page_token = page.next_page_token;
    }
}

#[tokio::test]
async fn lists_filter_by_label_variant_creator_and_turn_also_after_a_rebuild() {
    let stack = Stack::start().await;
    let (host, p0, p1) = (stack.host(0), stack.player(0, "p0"), stack.player(1, "p1"));
    let ids = [
        host.begin(labelled(&[("cup", "spring"), ("round", "1")])).await,
        host.begin(labelled(&[("cup", "spring"), ("round", "2")])).await,
        p0.begin(labelled(&[("cup", "spring' OR '%")])).await,
        p0.begin(new_match("blokus", "duo", 2)).await,
        p1.begin(with_open_seat(between(&["p1", ""], shogi()))).await,
    ];
    host.play_all(&ids[1], "7g7f").await;
    let any = ListMatchesRequest::default;
    let with = |pairs: &[_]| ListMatchesRequest { labels: labels(pairs), ..any() };
    let my_turn = || ListMatchesRequest { my_turn: true, ..any() };
    for _ in 0..2 {
        for (viewer, filters, expected) in [
            (&p1, with(&[("cup", "spring")]), &[0, 1][..]),
            (&p1, with(&[("cup", "spring"), ("round", "2")]), &[1]),
            (&p1, with(&[("cup", "spring' OR '%")]), &[2]),
            (&p1, with(&[("cup", "")]), &[]),
            (&p1, ListMatchesRequest { variant: "even".into(), ..any() }, &[0, 1, 2, 4]),
            (
                &p1,
                ListMatchesRequest { game: "blokus".into(), variant: "Duo".into(), ..any() },
                &[3],
            ),
            (
                &p1,
                ListMatchesRequest { game: "shogi".into(), variant: "平手".into(), ..any() },
                &[0, 1, 2, 4],
            ),
            (&p1, ListMatchesRequest { creator: "p0".into(), ..any() }, &[2, 3]),
            (&p1, my_turn(), &[1]),
            (&p0, my_turn(), &[0, 2, 3]),
            (&p0, ListMatchesRequest { creator: "host".into(), ..my_turn() }, &[0]),
            (&host, ListMatchesRequest { player_id: "p0".into(), ..my_turn() }, &[]),
        ] {
            let expected = Vec::from_iter(expected.iter().map(|&index| &*ids[index]));
            assert_eq!(listed(viewer, &filters).await, expected, "{filters:?}");
        }
        stack.connect().await.execute("UPDATE match_labels SET value = ''").await.unwrap();
        stack.rebuild_tables().await;
    }
    let Some(Kind::MatchCreated(created)) = stack.log().await.remove(0).kind else { panic!() };
    assert_eq!(created.labels, labels(&[("cup", "spring"), ("round", "1")]));
    assert_eq!(p1.get(&ids[0]).await.labels, created.labels);
}

#[tokio::test]
async fn labels_are_bounded_and_a_repeat_with_many_is_the_same_request() {
    let stack = Stack::start().await;
    let (player, long) = (stack.player(0, "p0"), "x".repeat(129));
    let many = |count| CreateMatchRequest {
        request_id: "many".into(),
        labels: (0..count).map(|key| (format!("{key:064}"), long[1..].to_owned())).collect(),
        ..shogi()
    };
    for label in [("", "a"), (&long[..65], "a"), ("a", &long), ("a", "\0"), ("\n", "a")] {
        assert_refused(
            player.create(labelled(&[label])).await,
            Code::InvalidArgument,
            "INVALID_LABEL",
        );
    }
    assert_refused(player.create(many(17)).await, Code::InvalidArgument, "INVALID_LABEL");
    let id = player.begin(many(16)).await;
    assert_eq!(stack.player(1, "p0").begin(many(16)).await, id);
    let filters = ListMatchesRequest { labels: many(16).labels, ..Default::default() };
    assert_eq!(listed(&player, &filters).await, [id]);
}

#[tokio::test]
async fn a_stranger_is_not_offered_a_match_whose_seats_are_all_reserved() {
    let stack = Stack::start().await;
    let (creator, stranger) = (stack.player(0, "p0"), stack.player(1, "stranger"));
    let mut request =
        CreateMatchRequest { variant: "classic_3".into(), ..new_match("blokus", "", 3) };
    (request.seats[1].invited, request.seats[2]) = (true, Seat::default());
    let ids = [creator.begin(request.clone()).await, creator.begin(request).await];
    ask!(stack.player(1, "p2"), join_match, JoinMatchRequest { match_id: &ids[1] }).unwrap();
    let open = ListMatchesRequest { status: MatchStatus::Open.into(), ..Default::default() };
    for _ in 0..2 {
        assert_eq!(listed(&stranger, &open).await, ids[..1]);
        for member in [&creator, &stack.player(1, "p1"), &stack.player(1, "p2"), &stack.host(1)] {
            assert_eq!(listed(member, &open).await, ids);
        }
        // That is how release 1 wrote the rows.
        stack.connect().await.execute("UPDATE matches SET reserved = false").await.unwrap();
    }
}

#[tokio::test]
async fn a_players_import_is_private_and_theirs_unless_they_asked_otherwise() {
    let stack = Stack::start().await;
    let (ann, stranger, host) = (stack.player(0, "ann"), stack.player(1, "x"), stack.host(0));
    let [old, new] = ["e10", "e10,e11"].map(|cells| format!("(;GM[Blokus Duo]PB[Ann];B[{cells}])"));
    let public = ask!(
        ann,
        import_match,
        ImportMatchRequest { content: old.clone(), visibility: Visibility::Public }
    );
    let public = public.unwrap().matches.remove(0).match_id;
    let [again, private] = &ann.import(format!("{old}\n{new}")).await.unwrap()[..] else {
        panic!()
    };
    assert_eq!((&again.match_id, again.already_imported), (&public, true));
    assert_eq!(ann.import(&new).await.unwrap()[0].match_id, private.match_id);
    assert_refused(
        stranger.get_at(&private.match_id, None).await,
        Code::NotFound,
        "MATCH_NOT_FOUND",
    );

    ann.begin(shogi()).await;
    let hers = ListMatchesRequest { player_id: "ann".into(), ..Default::default() };
    assert_eq!(listed(&ann, &hers).await, [&*public, &private.match_id]);
    assert_eq!(listed(&stranger, &hers).await, [public]);
    let hosts = host.import(&new).await.unwrap().remove(0).match_id;
    assert_eq!(stranger.get(&hosts).await.visibility(), Visibility::Public);
}
