//! Nobody loses on time because teban was down.

use super::*;

/// Long enough for the short clock to run out.
const DOWN: Duration = Duration::from_secs(2);

/// A match with an hour on its clocks, and one whose flag is due during the outage.
async fn begin(stack: &Stack) -> [String; 2] {
    let host = stack.host(0);
    let slow = host.begin(timed(HOUR_MS, shogi())).await;
    host.play_all(&slow, "7g7f").await;
    stack.await_clocks("shogi").await;
    [slow, host.begin(timed(DOWN.as_millis() as u64, shogi())).await]
}

async fn assert_not_charged(stack: &Stack, [slow, short]: &[String; 2]) {
    let host = stack.host(0);
    let send = async || host.submit(submission(slow, "m", "3c3d")).await;
    let moved = retry_while(Code::Unavailable, send).await.events.remove(0);
    let clocks = moved.clocks.unwrap();
    assert!(length(clocks.credited) >= DOWN - Duration::from_millis(100), "{clocks:?}");

    let events = host.await_end(short).await;
    assert!(matches!(events[1].kind, Some(Kind::OutageCredited(_))), "{events:?}");
    assert_eq!(host.get(short).await.outcome, outcome("TIME_UP", &[1]));
    retry_while(Code::Unavailable, async || stack.host(1).get_at(slow, None).await).await;
    stack.assert_verifies().await;
}

#[tokio::test]
async fn an_outage_of_every_gateway_is_not_charged() {
    let mut stack = Stack::start().await;
    let ids = begin(&stack).await;
    for gateway in stack.gateways.drain(..) {
        gateway.stop().await;
    }
    tokio::time::sleep(DOWN).await;
    for history in &stack.histories {
        let (rules, simulation) = (stack.rules.url(), stack.simulation.url());
        stack.gateways.push(gateway(&rules, &history.url(), &simulation).await);
    }
    assert_not_charged(&stack, &ids).await;
}

#[tokio::test]
async fn an_outage_of_the_rules_is_not_charged() {
    let mut stack = Stack::start().await;
    let ids = begin(&stack).await;
    let address = stack.rules.address().to_string();
    stack.rules.stop().await;
    tokio::time::sleep(DOWN).await;
    stack.rules = teban_rules::start(config(&["--listen", &address])).await.unwrap();
    assert_not_charged(&stack, &ids).await;
}

#[tokio::test]
async fn an_outage_of_history_is_not_charged() {
    let mut stack = Stack::start().await;
    let ids = begin(&stack).await;
    let mut addresses = Vec::new();
    for history in stack.histories.drain(..) {
        addresses.push(history.address().to_string());
        history.stop().await;
    }
    tokio::time::sleep(DOWN).await;
    for address in addresses {
        let flags = ["--listen", &address, "--database-url", &stack.database.url()];
        stack.histories.push(teban_history::start(config(&flags)).await.unwrap());
    }
    assert_not_charged(&stack, &ids).await;
}
