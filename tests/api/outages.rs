//! A dependency that is down gives UNAVAILABLE, and its return needs no restart of the rest.

use teban_postgres::Cluster;
use teban_proto::gateway::v1::*;
use tonic::Code;

use crate::stack::*;

#[tokio::test]
async fn moves_go_on_when_history_returns() {
    let mut stack = Stack::start().await;
    let host = stack.host(0);
    let id = host.classic().await;
    let history = stack.histories.remove(0);
    let address = history.address().to_string();
    history.stop().await;
    assert_refused(host.play(&id, "a20").await, Code::Unavailable, "HISTORY_UNAVAILABLE");

    let flags = ["--listen", &address, "--database-url", &stack.database.url()];
    let _history = teban_history::start(config(&flags)).await.unwrap();
    retry_while(Code::Unavailable, async || host.play(&id, "a20").await).await;
}

#[tokio::test]
async fn moves_need_no_simulation_service_and_playouts_go_on_when_it_returns() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let subject = Some(Subject { game: "blokus".into(), ..Default::default() });
    let request = RunPlayoutsRequest { subject, playouts: 1, seed: 0 };
    let playout = async || host.simulation().run_playouts(request.clone()).await;
    playout().await.unwrap();
    let address = stack.simulation.address().to_string();
    stack.simulation.stop().await;
    assert_refused(playout().await, Code::Unavailable, "SIMULATION_UNAVAILABLE");
    host.play(&host.classic().await, "a20").await.unwrap();

    let _simulation = teban_simulation::start(config(&["--listen", &address])).await.unwrap();
    retry_while(Code::Unavailable, playout).await;
}

#[tokio::test]
async fn moves_go_on_when_postgres_returns() {
    let home = tempfile::tempdir().unwrap();
    let mut cluster = Cluster::start(&home.path().join("postgres")).await.unwrap();
    let stack = Stack::at(&cluster.url(), ()).await;
    let host = stack.host(0);
    let id = host.classic().await;
    let play = async || host.submit(submission(&id, "m", "a20")).await;
    cluster.crash().await.unwrap();
    assert_refused(play().await, Code::Unavailable, "DATABASE_UNAVAILABLE");

    cluster.restart().await.unwrap();
    assert_eq!(retry_while(Code::Unavailable, play).await.version, 2);
}
