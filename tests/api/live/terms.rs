//! Consent, a host's terms, and who may create matches.

use super::*;

#[tokio::test]
async fn a_player_whom_a_stranger_seated_can_abort_but_one_whom_a_host_seated_cannot() {
    let stack = Stack::start().await;
    let (stranger, victim) = (stack.player(0, "p0"), stack.player(1, "p1"));
    let abort = async |id: &str| ask!(victim, abort_match, AbortMatchRequest { match_id: id });
    let id = &stranger.begin(shogi()).await;
    stranger.play_all(id, "7g7f").await;
    assert_eq!(victim.get(id).await.unconfirmed_seats, [1]);
    abort(id).await.unwrap();
    assert_eq!(victim.get(id).await.outcome, outcome("ABORTED", &[]));

    let id = &stack.host(0).begin(shogi()).await;
    assert_refused(abort(id).await, Code::FailedPrecondition, "ABORT_NOT_ALLOWED");
    let left = ask!(victim, leave_match, LeaveMatchRequest { match_id: id });
    assert_refused(left, Code::FailedPrecondition, "ABORT_NOT_ALLOWED");
    abort(&stack.host(0).begin(CreateMatchRequest { allow_abort: true, ..shogi() }).await)
        .await
        .unwrap();

    let dice = stranger.create(new_match("liars_dice", "", 2)).await.unwrap();
    assert_eq!((dice.status(), dice.seats[1].invited), (MatchStatus::Open, true));
    ask!(victim, join_match, JoinMatchRequest { match_id: &dice.match_id }).unwrap();
    assert_refused(abort(&dice.match_id).await, Code::FailedPrecondition, "MATCH_UNDER_WAY");
    stack.assert_verifies().await;
}

#[tokio::test]
async fn a_loss_that_a_player_never_agreed_to_is_not_on_their_public_record() {
    let stack = Stack::start().await;
    let start_position = "8k/9/7G1/9/9/9/9/9/K8 b G 1".to_owned();
    let id = stack.player(0, "p0").begin(CreateMatchRequest { start_position, ..shogi() }).await;
    stack.player(0, "p0").play_all(&id, "G*1b").await;
    let record = async |viewer| {
        ask!(stack.player(1, viewer), list_matches, ListMatchesRequest { player_id: "p1" })
            .unwrap()
            .matches
    };
    assert_eq!(record("fan").await, []);
    assert_eq!(record("p1").await[0].unconfirmed_seats, [1]);
}

#[tokio::test]
async fn a_declined_rematch_can_be_proposed_again_but_not_by_a_repeat_or_for_ever() {
    let stack = Stack::start().await;
    let (keen, tired) = (stack.player(0, "p0"), stack.player(1, "p1"));
    let labels = [("cup".to_owned(), "spring".to_owned())].into();
    let terms = CreateMatchRequest { labels, allow_takebacks: Some(false), ..shogi() };
    let id = &stack.host(0).begin(terms).await;
    ask!(keen, resign, ResignRequest { match_id: id }).unwrap();
    let rematch = async |who: &Caller, request_id: usize| {
        let request = RematchRequest { match_id: id.clone(), request_id: request_id.to_string() };
        who.matches().rematch(request).await.map(|reply| reply.into_inner().r#match.unwrap())
    };
    let mut ids = Vec::new();
    for number in 0..9 {
        let proposed = rematch(&keen, number).await.unwrap();
        assert!(proposed.status() == MatchStatus::Open && !ids.contains(&proposed.match_id));
        ask!(tired, decline_invitation, DeclineInvitationRequest { match_id: &proposed.match_id })
            .unwrap();
        ids.push(proposed.match_id);
    }
    assert_eq!(rematch(&keen, 3).await.unwrap().match_id, ids[3]);

    let (proposed, started) = (rematch(&keen, 9).await.unwrap(), rematch(&tired, 9).await.unwrap());
    assert_eq!((&started.match_id, started.status()), (&proposed.match_id, MatchStatus::Active));
    assert_eq!((started.rated, started.allow_takebacks, started.labels.len()), (true, false, 0));
    ask!(tired, abort_match, AbortMatchRequest { match_id: &started.match_id }).unwrap();
    assert_refused(rematch(&keen, 10).await, Code::FailedPrecondition, "NO_REMATCH");
}

#[tokio::test]
async fn a_server_can_keep_creating_matches_to_its_hosts() {
    let stack = Stack::start().await;
    let (rules, history) = (stack.rules.url(), stack.histories[0].url());
    let finished = &stack.beat("p0", "p1").await;
    for (setting, may_seek) in [("matchmaking", true), ("hosts", false)] {
        let flags = ["--match-creators", setting];
        let gateway = gateway_with(&rules, &history, &stack.simulation.url(), &flags).await;
        let player = Caller::new(&gateway.url(), &token("p0", &[]));
        for answer in [
            player.create(shogi()).await.map(drop),
            player.import("(;GM[Blokus Duo];B[e10])").await.map(drop),
            ask!(player, fork_match, ForkMatchRequest { match_id: finished }).map(drop),
            ask!(player, rematch, RematchRequest { match_id: finished }).map(drop),
        ] {
            assert_refused(answer, Code::PermissionDenied, "SCOPE_REQUIRED");
        }
        assert_eq!(ask!(player, find_match, FindMatchRequest { game: "shogi" }).is_ok(), may_seek);
        let host = Caller::new(&gateway.url(), &token("host", &[Scope::Host]));
        let id = host.begin(with_open_seat(between(&["p1", ""], shogi()))).await;
        ask!(player, join_match, JoinMatchRequest { match_id: id }).unwrap();
    }
}
