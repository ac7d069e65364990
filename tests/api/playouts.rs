use teban_proto::gateway::v1::*;
use tonic::{Code, Status};

use crate::stack::*;

async fn run(
    caller: &Caller,
    subject: &Subject,
    playouts: i32,
    seed: u64,
) -> Result<RunPlayoutsResponse, Status> {
    let request = RunPlayoutsRequest { subject: Some(subject.clone()), playouts, seed };
    Ok(caller.simulation().run_playouts(request).await?.into_inner())
}

fn duo(position: &str) -> Subject {
    Subject {
        game: "blokus".into(),
        variant: "duo".into(),
        position: position.into(),
        ..Default::default()
    }
}

#[tokio::test]
async fn a_seed_gives_the_same_figures_from_a_match_or_its_position_on_any_pool() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let id = host.create(new_match("blokus", "duo", 2)).await.unwrap().match_id;
    host.play(&id, "e10").await.unwrap();
    host.play(&id, "j5").await.unwrap();
    let stored = Subject { match_id: id, version: Some(2), ..Default::default() };
    let figures = run(&host, &stored, 230, 5).await.unwrap();
    assert_eq!((figures.playouts, figures.seats.len()), (230, 2));
    assert!((figures.seats.iter().map(|seat| seat.win_rate).sum::<f64>() - 1.0).abs() < 1e-9);
    assert_ne!(run(&host, &stored, 230, 6).await.unwrap(), figures);

    let wide = teban_simulation::start(config(&["--threads", "5"])).await.unwrap();
    let other = gateway(&stack.rules.url(), &stack.histories[0].url(), &wide.url()).await;
    let other = Caller::new(&other.url(), &token("p0", &[]));
    assert_eq!(run(&other, &duo("e10/- 2"), 230, 5).await.unwrap(), figures);
}

#[tokio::test]
async fn playouts_of_a_finished_match_give_its_result() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let id = host.classic().await;
    host.play_out(&id).await;
    let finished = host.get(&id).await;
    let figures = run(&host, &Subject { match_id: id, ..Default::default() }, 4, 0).await.unwrap();
    assert!(figures.seats.iter().map(|seat| seat.mean_score).eq(finished.scores));
    let winners = (0..).zip(&figures.seats).filter(|(_, seat)| seat.win_rate > 0.0);
    assert!(winners.map(|(seat, _)| seat).eq(finished.outcome.unwrap().winners));
}

#[tokio::test]
async fn a_bad_subject_or_budget_is_refused() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    assert_refused(
        run(&host, &Subject::default(), 1, 0).await,
        Code::InvalidArgument,
        "INVALID_SUBJECT",
    );
    assert_refused(run(&host, &duo("?"), 1, 0).await, Code::InvalidArgument, "INVALID_POSITION");
    assert_refused(run(&host, &duo(""), -1, 0).await, Code::InvalidArgument, "INVALID_BUDGET");
    assert_refused(
        run(&host, &duo(""), i32::MAX, 0).await,
        Code::ResourceExhausted,
        "BUDGET_TOO_LARGE",
    );
}
