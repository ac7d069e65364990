//! The load generator, against gateways that misbehave.

use sqlx::{Connection, PgConnection};
use teban_bench::{Caller, Load, Route, Script};

use crate::stack::{Stack, gateway_with, token};

async fn one_table(url: String) -> teban_bench::Result<Load> {
    let route = Route { urls: vec![url], tls_ca: None, connections: 1 };
    let caller = Caller::new("ann", &token("ann", &[]));
    Load::open(&route, &Script::mixed(1, 1)?, [caller].into_iter()).await
}

async fn limited(stack: &Stack, flags: &[&str]) -> teban_runtime::Running {
    let urls = [&stack.rules, &stack.histories[0], &stack.simulation].map(|service| service.url());
    gateway_with(&urls[0], &urls[1], &urls[2], flags).await
}

#[tokio::test]
async fn an_acknowledged_move_that_the_log_lacks_fails_the_count() {
    let stack = Stack::start().await;
    let mut load = one_table(stack.gateways[0].url()).await.unwrap();
    load.offer_moves(3, 1).await.unwrap();
    assert_eq!(load.logged().await.unwrap(), 3);

    let mut database = PgConnection::connect(&stack.database.url()).await.unwrap();
    let lose =
        "ALTER TABLE events DISABLE TRIGGER append_only; DELETE FROM events WHERE version = 4";
    sqlx::raw_sql(lose).execute(&mut database).await.unwrap();
    let error = load.logged().await.unwrap_err().to_string();
    assert!(error.starts_with("3 moves") && error.ends_with("the log has 2"), "{error}");
}

#[tokio::test]
async fn a_limit_on_the_player_ends_the_load_and_names_the_cure() {
    let stack = Stack::start().await;
    let gateway = limited(&stack, &["--max-open-matches=1"]).await;
    one_table(gateway.url()).await.unwrap();
    let error = one_table(gateway.url()).await.err().unwrap().to_string();
    assert!(error.contains("OPEN_MATCH_LIMIT") && error.contains("`host`"), "{error}");
}

#[tokio::test]
async fn the_load_goes_on_when_the_gateway_retires_its_connection() {
    let stack = Stack::start().await;
    let gateway = limited(&stack, &["--max-connection-age-seconds=1", "--max-player-rate=0"]).await;
    let mut load = one_table(gateway.url()).await.unwrap();
    let (pace, time) = (teban_bench::Pace::PerSecond(20.0), std::time::Duration::from_secs(2));
    let sent = load.offer(pace, time).await.unwrap().stored.count();
    assert_eq!(load.logged().await.unwrap(), sent);
}
