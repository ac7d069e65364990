//! Metrics and traces. Metrics are global to a process, so these tests are a program of their own.

#[path = "../api/authority.rs"]
mod authority;
mod collector;
mod metrics;
#[allow(dead_code)]
#[path = "../api/stack.rs"]
mod stack;
mod tap;
mod traces;
mod variables;

use std::sync::{Mutex, PoisonError};

use teban_postgres::TestDatabase;
use teban_runtime::Running;

use crate::stack::{Caller, JWT_SECRET, config, token};
use crate::tap::Tap;

/// Runs a test, and ends its tasks, while no other runs.
fn alone(test: impl Future<Output = ()>) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(test);
}

/// The services of a move, with a tap on each of the gateway's connections.
struct Services {
    gateway: Running,
    rules: Running,
    history: Running,
    taps: [Tap; 2],
    _database: TestDatabase,
}

impl Services {
    async fn start(gateway_flags: &[&str], inner_flags: &[&str]) -> Self {
        let database = TestDatabase::create().await.unwrap();
        let rules = teban_rules::start(config(inner_flags)).await.unwrap();
        let url = database.url();
        let history = config(&[&["--database-url", &url], inner_flags].concat());
        let history = teban_history::start(history).await.unwrap();
        let taps = [Tap::before(&rules), Tap::before(&history)];
        let [to_rules, to_history] = [&*taps[0].url, &*taps[1].url];
        let urls =
            ["--rules-url", to_rules, "--history-url", to_history, "--simulation-url", to_rules];
        let flags = [&["--jwt-secret", JWT_SECRET], &urls[..], gateway_flags].concat();
        let gateway = teban_gateway::start(config(&flags)).await.unwrap();
        Self { gateway, rules, history, taps, _database: database }
    }

    fn caller(&self) -> Caller {
        let scopes = [teban_gateway::Scope::Host, teban_gateway::Scope::Feed];
        Caller::new(&self.gateway.url(), &token("p0", &scopes))
    }

    async fn stop(self) {
        tokio::join!(self.gateway.stop(), self.rules.stop(), self.history.stop());
    }
}
