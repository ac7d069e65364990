//! The streaming jobs.

use std::time::{Duration, UNIX_EPOCH};

use futures_util::TryStreamExt;
use teban_client::Client;
use teban_proto::game::v1::{Budget, MateResult};
use teban_proto::gateway::v1::*;
use teban_proto::simulation::v1::ChooseActionRequest;
use teban_proto::simulation::v1::simulation_service_client::SimulationServiceClient;
use tonic::{Code, Status, Streaming};

use crate::stack::*;

fn subject(game: &str, variant: &str, actions: &[&str]) -> Option<Subject> {
    let actions = actions.iter().map(|&action| action.to_owned()).collect();
    Some(Subject { game: game.into(), variant: variant.into(), actions, ..Default::default() })
}

fn nodes(nodes: i64) -> Option<Budget> {
    Some(Budget { nodes, seed: 5, ..Default::default() })
}

async fn analyze(
    caller: &Caller,
    subject: Option<Subject>,
    budget: Option<Budget>,
) -> Result<Streaming<AnalyzeResponse>, Status> {
    let request = AnalyzeRequest { subject, budget, ..Default::default() };
    Ok(caller.simulation().analyze(request).await?.into_inner())
}

async fn endless(caller: &Caller) -> Result<Streaming<AnalyzeResponse>, Status> {
    analyze(caller, subject("shogi", "", &[]), nodes(1_000_000_000)).await
}

#[tokio::test]
async fn an_analysis_streams_progress_and_marks_its_last_message() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let mut running = endless(&host).await.unwrap();
    while running.message().await.unwrap().unwrap().analysis.is_none() {}
    drop(running);

    let messages = analyze(&host, subject("blokus", "duo", &["E10"]), nodes(200)).await.unwrap();
    let mut messages: Vec<_> = messages.try_collect().await.unwrap();
    let last = messages.pop().unwrap();
    assert!(last.done && messages.iter().all(|message| !message.done));
    let analysis = last.analysis.unwrap();
    assert_eq!((analysis.seat, analysis.candidates.len()), (Some(1), 3));
}

#[tokio::test]
async fn a_seed_and_nodes_give_the_same_review_of_a_match_or_its_actions_on_any_pool() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let id = host.classic().await;
    let actions = ["a20", "t20", "t1", "a1", "b19,c19"];
    for action in &actions[..3] {
        host.play(&id, action).await.unwrap();
    }
    let further = actions[3..].iter().map(|&action| action.to_owned()).collect();
    let stored = Some(Subject { match_id: id, actions: further, ..Default::default() });
    let mut reviews = Vec::new();
    for (threads, subject) in [("1", stored), ("5", subject("blokus", "classic", &actions))] {
        let pool = teban_simulation::start(config(&["--threads", threads])).await.unwrap();
        let gateway = gateway(&stack.rules.url(), &stack.histories[0].url(), &pool.url()).await;
        let client =
            Client::new(&gateway.url(), &token("p0", &[teban_gateway::Scope::Host])).unwrap();
        let request = ReviewRequest { subject, budget: nodes(500), ..Default::default() };
        reviews.push(client.review(request).await.unwrap().finish(drop).await.unwrap());
    }
    assert_eq!(reviews[0], reviews[1]);
    let moves: Vec<_> =
        reviews[0].moves.iter().map(|played| (played.number, played.seat)).collect();
    assert_eq!(moves, [(1, 0), (2, 1), (3, 2), (4, 3), (5, 0)]);
}

#[tokio::test]
async fn a_mate_is_solved_only_in_a_game_that_has_them() {
    let stack = Stack::start().await;
    let client = Client::new(&stack.gateways[0].url(), &token("p0", &[])).unwrap();
    let solve = async |game: &str, position: &str| {
        let subject =
            Subject { game: game.into(), position: position.into(), ..Default::default() };
        let request = SolveMateRequest { subject: Some(subject), ..Default::default() };
        client.solve_mate(request).await?.finish(drop).await
    };
    let solved = solve("shogi", "4k4/9/4P4/9/9/9/9/9/4K4 b G 1").await.unwrap().solution.unwrap();
    assert_eq!((solved.result(), solved.line), (MateResult::Mate, vec!["G*5b".to_owned()]));
    assert_eq!(solve("blokus", "").await.unwrap_err().reason, "NOT_SEARCHABLE");
}

#[tokio::test]
async fn a_job_holds_its_permits_until_its_caller_goes_away_and_delays_no_bot() {
    let stack = Stack::start().await;
    let pool = teban_simulation::start(config(&["--threads=1", "--max-jobs=1"])).await.unwrap();
    let (rules, history) = (stack.rules.url(), stack.histories[0].url());
    let gateway = gateway_with(&rules, &history, &pool.url(), &["--max-player-jobs=1"]).await;
    let [first, second] = ["p0", "p1"].map(|name| Caller::new(&gateway.url(), &token(name, &[])));
    let running = endless(&first).await.unwrap();
    assert_refused(endless(&first).await, Code::ResourceExhausted, "PLAYER_JOB_LIMIT");
    assert_refused(endless(&second).await, Code::ResourceExhausted, "SIMULATION_BUSY");

    let secret = teban_runtime::Secret::new(SERVICE_SECRET).unwrap();
    let upstream = teban_runtime::Upstream::new(&pool.url().parse().unwrap(), &secret, None);
    let mut bots = SimulationServiceClient::new(upstream.unwrap());
    let setup =
        teban_catalog::Catalog::standard().game("shogi").unwrap().resolve(&Default::default());
    let request = ChooseActionRequest {
        game: "shogi".into(),
        line: Some(teban_game::Line { setup: setup.unwrap(), steps: Vec::new() }.into()),
        level: 5,
        time: Duration::ZERO.try_into().ok(),
        ..Default::default()
    };
    assert_ne!(bots.choose_action(request).await.unwrap().into_inner().action, "");

    drop(running);
    retry_while(Code::ResourceExhausted, async || endless(&first).await).await;
}

#[tokio::test]
async fn a_job_ends_when_its_token_expires() {
    let stack = Stack::start().await;
    let expiry = UNIX_EPOCH.elapsed().unwrap().as_secs() + 3;
    let key = jsonwebtoken::EncodingKey::from_secret(JWT_SECRET.as_bytes()).unwrap();
    let claims = serde_json::json!({"sub": "p0", "exp": expiry});
    let token = jsonwebtoken::encode(&Default::default(), &claims, &key).unwrap();
    let running = endless(&Caller::new(&stack.gateways[0].url(), &token)).await.unwrap();
    assert_refused(running.try_collect::<Vec<_>>().await, Code::Unauthenticated, "TOKEN_EXPIRED");
}

#[tokio::test]
async fn a_bad_budget_or_action_is_refused() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let time = |seconds| {
        Some(Budget {
            time: Some(prost_types::Duration { seconds, nanos: 0 }),
            ..Default::default()
        })
    };
    for (budget, code, reason) in [
        (nodes(-1), Code::InvalidArgument, "INVALID_BUDGET"),
        (time(-1), Code::InvalidArgument, "INVALID_BUDGET"),
        (nodes(i64::MAX), Code::ResourceExhausted, "BUDGET_TOO_LARGE"),
        (time(i64::MAX), Code::ResourceExhausted, "BUDGET_TOO_LARGE"),
    ] {
        assert_refused(analyze(&host, subject("shogi", "", &[]), budget).await, code, reason);
    }
    let illegal = analyze(&host, subject("blokus", "duo", &["e10", "j5", "e11,e12"]), None).await;
    let refusal = assert_refused(illegal, Code::InvalidArgument, "EDGE_CONTACT");
    assert!(refusal.message().starts_with("action 3: "), "{refusal:?}");
}
