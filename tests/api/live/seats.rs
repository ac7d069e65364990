use super::*;

fn private(request: CreateMatchRequest) -> CreateMatchRequest {
    CreateMatchRequest { visibility: Visibility::Private.into(), ..request }
}

#[tokio::test]
async fn an_open_match_is_listed_until_one_of_two_rivals_takes_its_last_seat() {
    let stack = Stack::start().await;
    let (owner, ann, bo) = (stack.player(0, "p0"), stack.player(0, "ann"), stack.player(1, "bo"));
    let id = &owner.begin(timed(HOUR_MS, with_open_seat(shogi()))).await;
    owner.begin(shogi()).await;
    let open = async || {
        ask!(bo, list_matches, ListMatchesRequest { status: MatchStatus::Open }).unwrap().matches
    };
    let [listed] = &open().await[..] else { panic!("one match is open") };
    assert_eq!((&listed.match_id, holders(listed)), (id, vec!["p0", ""]));
    assert_eq!(listed.time_control.unwrap().main, Some(span(HOUR_MS)));
    assert_refused(owner.play(id, "7g7f").await, Code::FailedPrecondition, "MATCH_NOT_STARTED");

    let join = async |who: &Caller| ask!(who, join_match, JoinMatchRequest { match_id: id });
    let (seated, late) = match tokio::join!(join(&ann), join(&bo)) {
        (Ok(_), late) => ("ann", late),
        (late, _) => ("bo", late),
    };
    assert_refused(late, Code::FailedPrecondition, "MATCH_FULL");
    assert_eq!(open().await, []);
    let theirs = ask!(bo, list_matches, ListMatchesRequest { player_id: seated }).unwrap().matches;
    assert_eq!(theirs.iter().map(holders).collect::<Vec<_>>(), [["p0", seated]]);
    owner.play_all(id, "7g7f").await;
    stack.player(1, seated).play_all(id, "3c3d").await;
    stack.assert_verifies().await;
}

#[tokio::test]
async fn only_its_own_code_lets_a_stranger_into_a_private_match() {
    let stack = Stack::start().await;
    let (owner, guest) = (stack.player(0, "p0"), stack.player(1, "guest"));
    let current = owner.create(private(with_open_seat(shogi()))).await.unwrap();
    let other = owner.create(private(with_open_seat(shogi()))).await.unwrap();
    let id = &current.match_id;
    let join = async |who: &Caller, code: &str| {
        ask!(who, join_match, JoinMatchRequest { match_id: id, invitation_code: code })
    };
    for code in ["", &other.invitation_code, &current.invitation_code[1..]] {
        assert_refused(join(&guest, code).await, Code::NotFound, "MATCH_NOT_FOUND");
    }
    let feed = token("job", &[teban_gateway::Scope::Feed]);
    let reader = Caller::new(&stack.gateways[1].url(), &feed);
    assert_eq!(reader.get(id).await.invitation_code, "");
    assert_refused(join(&reader, "").await, Code::PermissionDenied, "INVITATION_REQUIRED");

    join(&guest, &current.invitation_code.to_uppercase()).await.unwrap();
    let joined = guest.get(id).await;
    assert_eq!((joined.status(), &*joined.invitation_code), (MatchStatus::Active, ""));
}

#[tokio::test]
async fn a_leaver_of_a_private_match_sees_their_leaving_and_no_more() {
    let stack = Stack::start().await;
    let (owner, leaver) = (stack.player(0, "p0"), stack.player(1, "p1"));
    let id = &owner.begin(private(shogi())).await;
    let mut watch = leaver.watch(id).await;
    ask!(leaver, leave_match, LeaveMatchRequest { match_id: id }).unwrap();
    ask!(owner, abort_match, AbortMatchRequest { match_id: id }).unwrap();
    let mut seen = Vec::new();
    let ending = loop {
        match watch.message().await {
            Ok(Some(page)) => seen.extend(page.events),
            ending => break ending,
        }
    };
    assert_refused(ending, Code::NotFound, "MATCH_NOT_FOUND");
    assert_eq!(seen, owner.await_end(id).await[..2]);
    assert_refused(leaver.get_at(id, Some(1)).await, Code::NotFound, "MATCH_NOT_FOUND");
    assert_eq!(ask!(leaver, list_matches, ListMatchesRequest {}).unwrap().matches, []);
    stack.assert_verifies().await;
}

#[tokio::test]
async fn a_rematch_asked_for_from_both_sides_at_once_is_one_match_with_the_seats_rotated() {
    let stack = Stack::start().await;
    let (first, second) = (stack.player(0, "p0"), stack.player(1, "p1"));
    for _ in 0..5 {
        let id = &first.begin(private(shogi())).await;
        let rematch = async |who: &Caller| {
            ask!(who, rematch, RematchRequest { match_id: id }).map(|reply| reply.r#match.unwrap())
        };
        assert_refused(rematch(&first).await, Code::FailedPrecondition, "NO_REMATCH");
        ask!(first, resign, ResignRequest { match_id: id }).unwrap();
        let (one, other) = tokio::join!(rematch(&first), rematch(&second));
        let current = rematch(&first).await.unwrap();
        assert_eq!([one.unwrap().match_id, other.unwrap().match_id], [&*current.match_id; 2]);
        assert_eq!((current.status(), holders(&current)), (MatchStatus::Active, vec!["p1", "p0"]));
        assert_eq!((&current.rematch_of, current.version), (id, 2));
        assert_eq!(current.visibility(), Visibility::Private);
    }
    stack.assert_verifies().await;
}

#[tokio::test]
async fn a_match_that_nobody_joins_expires() {
    let stack = Stack::start().await;
    let request = CreateMatchRequest { expire_after: Some(span(50)), ..with_open_seat(shogi()) };
    let (id, late) = (&stack.player(0, "p0").begin(request).await, stack.player(1, "late"));
    assert_eq!(late.await_end(id).await[1].actor, "");
    assert_eq!(late.get(id).await.outcome, outcome("EXPIRED", &[]));
    let joined = ask!(late, join_match, JoinMatchRequest { match_id: id });
    assert_refused(joined, Code::FailedPrecondition, "GAME_OVER");
    stack.assert_verifies().await;
}
