use super::*;

#[tokio::test]
async fn a_fork_of_any_version_stands_as_its_source_did_and_plays_on() {
    let stack = Stack::start().await;
    let (host, student) = (stack.host(0), stack.player(1, "student"));
    let played = host.begin(timed(HOUR_MS, shogi())).await;
    host.play_all(&played, "7g7f 3c3d").await;
    ask!(host, request_takeback, RequestTakebackRequest { match_id: &played, seat: 1 }).unwrap();
    ask!(host, answer_offer, AnswerOfferRequest { match_id: &played, seat: 0, accept: true })
        .unwrap();
    host.play_all(&played, "8c8d").await;
    ask!(host, resign, ResignRequest { match_id: &played, seat: 0 }).unwrap();
    let edited = "(;GM[Blokus];1[a20];OUT[2];AE[a20]PL[1];1[a20,b20])";
    let imported = host.import(edited).await.unwrap().remove(0).match_id;
    let fight = host.begin(new_match("skills", "", 1)).await;
    for text in ["CAST \"Battle Cry\"", "CAST \"Slash\""] {
        host.play(&fight, text).await.unwrap();
    }

    for id in [&played, &imported, &fight] {
        for version in 1..=host.get(id).await.version {
            let source = host.get_at(id, Some(version)).await.unwrap();
            let fork =
                ask!(student, fork_match, ForkMatchRequest { match_id: id, version: version });
            let fork = fork.unwrap().r#match.unwrap();
            assert!(holders(&fork).iter().all(|&holder| holder == "student"));
            assert_eq!((fork.status(), &fork.clocks), (MatchStatus::Active, &None));
            assert_eq!(fork.fork.map(|of| (of.match_id, of.version)), Some((id.clone(), version)));
            assert_eq!(fork.position.unwrap().text, source.position.unwrap().text);
            let next = host.legal(&fork.match_id).await.remove(0);
            stack.player(0, "student").play(&fork.match_id, &next).await.unwrap();
            student.export(&fork.match_id, "").await.unwrap();
        }
    }
    stack.assert_verifies().await;
}

#[tokio::test]
async fn a_repeated_fork_gets_its_first_answer_though_its_source_has_since_been_played_out() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let start_position = "8k/9/7G1/9/9/9/9/9/K8 b G 1".to_owned();
    let id = &host.begin(CreateMatchRequest { start_position, ..shogi() }).await;
    host.play_all(id, "9i9h 1a2a 9h9i 2a1a").await;
    let fork = async |gateway, request_id: &str, version: Option<i32>| {
        let answer = ask!(
            stack.host(gateway),
            fork_match,
            ForkMatchRequest { match_id: id, request_id: request_id, version: version }
        );
        answer.map(|reply| Match { server_time: None, ..reply.r#match.unwrap() })
    };
    let first = fork(0, "f", None).await.unwrap();
    host.play_all(id, "G*1b").await;
    host.play_all(&first.match_id, "9i9h").await;
    assert_eq!(fork(1, "f", None).await.unwrap(), first);
    assert_refused(fork(1, "f", Some(1)).await, Code::AlreadyExists, "REQUEST_ID_REUSED");
    assert_refused(fork(1, "g", None).await, Code::FailedPrecondition, "GAME_OVER");
    assert_refused(fork(1, "g", Some(99)).await, Code::OutOfRange, "VERSION_NOT_FOUND");
}
