//! Races, repeats and stale caches.

use futures_util::future::join_all;
use sqlx::{Connection as _, PgConnection};
use teban_catalog::Catalog;
use teban_game::{Game, GameInfo, Setup, State, Violation};
use teban_proto::gateway::v1::*;
use tonic::Code;

use crate::stack::*;

#[tokio::test(flavor = "multi_thread")]
async fn of_32_racing_submissions_over_two_gateways_exactly_one_is_stored() {
    let stack = Stack::start().await;
    let gateways = [stack.player(0, "p0"), stack.player(1, "p0")];
    for expected_version in [None, Some(1)] {
        let id = gateways[0].classic().await;
        let openings = gateways[1].legal(&id).await;
        let racers = openings.iter().take(32).enumerate().map(|(index, text)| {
            let request = SubmitActionRequest { expected_version, ..submission(&id, text, text) };
            gateways[index % 2].submit(request)
        });
        let (won, lost): (Vec<_>, Vec<_>) =
            join_all(racers).await.into_iter().partition(Result::is_ok);
        assert_eq!((won.len(), lost.len()), (1, 31));
        for answer in lost {
            match expected_version {
                None => assert_refused(answer, Code::FailedPrecondition, "NOT_YOUR_TURN"),
                Some(_) => assert_refused(answer, Code::Aborted, "VERSION_MISMATCH"),
            };
        }
        let stored: Vec<_> =
            stack.log().await.into_iter().filter(|event| event.match_id == id).collect();
        assert_eq!(stored[1..], won[0].as_ref().unwrap().events);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn racing_copies_of_one_request_all_get_the_same_answer() {
    let stack = Stack::start().await;
    let gateways = [stack.player(0, "p0"), stack.player(1, "p0")];
    let create = CreateMatchRequest { request_id: "r".into(), ..new_match("blokus", "", 4) };
    let created = join_all((0..8).map(|index| gateways[index % 2].create(create.clone()))).await;
    let first = created[0].as_ref().unwrap();
    assert!(created.iter().all(|answer| answer.as_ref().unwrap() == first));

    let request = submission(&first.match_id, "m", "a20");
    let played = join_all((0..8).map(|index| gateways[index % 2].submit(request.clone()))).await;
    let log = stack.log().await;
    assert_eq!(log.len(), 2);
    assert!(played.into_iter().all(|answer| answer.unwrap().events == log[1..]));
}

#[tokio::test]
async fn a_repeat_gets_its_first_answer_after_later_moves_and_from_the_other_gateway() {
    let stack = Stack::start().await;
    let create = CreateMatchRequest { request_id: "r".into(), ..new_match("blokus", "duo", 2) };
    let created = stack.player(0, "p0").create(create.clone()).await.unwrap();
    let request = SubmitActionRequest {
        expected_version: Some(1),
        ..submission(&created.match_id, "m", "e10")
    };
    let answer = stack.player(0, "p0").submit(request.clone()).await.unwrap();
    stack.host(0).play_out(&created.match_id).await;
    let events = stack.log().await.len();
    for gateway in [1, 0] {
        assert_eq!(stack.player(gateway, "p0").submit(request.clone()).await.unwrap(), answer);
        assert_eq!(stack.player(gateway, "p0").create(create.clone()).await.unwrap(), created);
    }
    assert_eq!(stack.log().await.len(), events);
}

#[tokio::test]
async fn a_request_id_with_other_content_or_another_caller_is_refused() {
    let stack = Stack::start().await;
    let (first, second) = (stack.player(0, "p0"), stack.player(0, "p1"));
    let create =
        |variant| CreateMatchRequest { request_id: "r".into(), ..new_match("blokus", variant, 2) };
    let id = first.create(create("duo")).await.unwrap().match_id;
    first.submit(submission(&id, "m", "e10")).await.unwrap();
    assert_refused(
        first.create(create("classic_2")).await,
        Code::AlreadyExists,
        "REQUEST_ID_REUSED",
    );
    for (caller, text) in [(&first, "e10,f10"), (&second, "e10"), (&second, "j5")] {
        assert_refused(
            caller.submit(submission(&id, "m", text)).await,
            Code::AlreadyExists,
            "REQUEST_ID_REUSED",
        );
    }
    assert_ne!(second.create(create("duo")).await.unwrap().match_id, id);
}

#[tokio::test]
async fn a_stale_gateway_neither_refuses_a_legal_move_nor_serves_an_old_position() {
    let stack = Stack::start().await;
    let (stale, other) = (stack.host(0), stack.host(1));
    let id = stale.classic().await;
    other.play(&id, "a20").await.unwrap();
    stack.player(0, "p1").play(&id, "t20").await.unwrap();
    other.play(&id, "t1").await.unwrap();
    let request = SubmitActionRequest { expected_version: Some(4), ..submission(&id, "", "a1") };
    stale.submit(request).await.unwrap();

    other.play(&id, "b19,c19").await.unwrap();
    assert_eq!(stale.get(&id).await.position.unwrap().text, "a20+b19,c19/t20/t1/a1 2");
    other.play(&id, "r19,s19").await.unwrap();
    assert_eq!(stale.legal(&id).await, other.legal(&id).await);
    other.play(&id, "r2,s2").await.unwrap();
    let check =
        CheckActionRequest { match_id: id.clone(), action: action("b2,c2"), ..Default::default() };
    assert!(stale.matches().check_action(check).await.unwrap().into_inner().legal);
}

#[tokio::test]
async fn a_stale_gateway_does_not_store_a_move_that_was_legal_only_before() {
    let stack = Stack::start().await;
    let id = stack.host(0).classic().await;
    stack.host(1).play(&id, "a20").await.unwrap();
    let late = stack.player(0, "p0").play(&id, "a20,b20").await;
    assert_refused(late, Code::FailedPrecondition, "NOT_YOUR_TURN");
}

#[tokio::test]
async fn gateways_take_moves_in_turn_with_either_way_of_catching_up_alone() {
    for other_way in ["DROP FUNCTION match_page", "DROP FUNCTION missed_events"] {
        let stack = Stack::start().await;
        let hosts = [stack.host(0), stack.host(1)];
        let id = hosts[0].classic().await;
        hosts[1].play(&id, "a20").await.unwrap();
        let mut database = PgConnection::connect(&stack.database.url()).await.unwrap();
        sqlx::raw_sql(other_way).execute(&mut database).await.unwrap();
        for (text, host) in ["t20", "t1", "a1", "b19,c19"].into_iter().zip(hosts.iter().cycle()) {
            host.play(&id, text).await.unwrap();
        }
    }
}

#[tokio::test]
async fn a_gateway_that_missed_most_of_a_game_judges_the_position_as_it_is() {
    let stack = Stack::start().await;
    let (stale, other) = (stack.host(0), stack.host(1));
    let id = stale.classic().await;
    for _ in 0..40 {
        other.play(&id, &other.legal(&id).await[0]).await.unwrap();
    }
    assert_eq!(stale.play(&id, &other.legal(&id).await[0]).await.unwrap().version, 42);
    assert_eq!(stack.verify().await.unwrap().mismatches, 0);
}

/// Blokus as a later release would serve it, unable to read an earlier one's states.
struct Upgraded(Catalog);

impl Upgraded {
    fn blokus(&self) -> &dyn Game {
        self.0.game("blokus").unwrap()
    }
}

impl Game for Upgraded {
    fn info(&self) -> GameInfo {
        let mut info = self.blokus().info();
        info.rules_version = "later".to_owned();
        info
    }

    fn resolve(&self, setup: &Setup) -> Result<Setup, Violation> {
        self.blokus().resolve(setup)
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn State>, Violation> {
        self.blokus().start(setup)
    }

    fn decode(&self, _bytes: &[u8]) -> Option<Box<dyn State>> {
        None
    }
}

#[tokio::test]
async fn a_match_goes_on_across_an_outage_and_an_upgrade_of_the_rules() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let id = host.classic().await;
    let answer = host.submit(submission(&id, "m", "a20")).await.unwrap();
    let address = stack.rules.address().to_string();
    stack.rules.stop().await;
    assert_refused(host.play(&id, "t20").await, Code::Unavailable, "RULES_UNAVAILABLE");
    assert_eq!(host.submit(submission(&id, "m", "a20")).await.unwrap(), answer);

    let catalog = Catalog::default().with(Upgraded(Catalog::standard()));
    let _rules = teban_rules::start_with(config(&["--listen", &address]), catalog).await.unwrap();
    host.play(&id, "t20").await.unwrap();
    assert_eq!(host.get(&id).await.position.unwrap().text, "a20/t20/-/- 3");
}
