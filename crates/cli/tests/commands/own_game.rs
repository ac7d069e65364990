//! The commands, with a game that only the server knows.

use std::time::Duration;

use clap::Parser;
use teban_catalog::Catalog;
use teban_game::{Game, GameInfo, Setup, State, Variant, Violation};

use crate::sandbox::{Sandbox, string};

const SECRET: &str = "the-secret-of-an-own-game";

/// Shogi, under other names.
struct Hunt(Catalog);

impl Game for Hunt {
    fn info(&self) -> GameInfo {
        GameInfo::new("hunt", "Hunt", "1", vec![Variant::new("even", "Even", &["fox", "hound"])])
    }

    fn resolve(&self, setup: &Setup) -> Result<Setup, Violation> {
        self.0.game("shogi")?.resolve(setup)
    }

    fn start(&self, setup: &Setup) -> Result<Box<dyn State>, Violation> {
        self.0.game("shogi")?.start(setup)
    }

    fn decode(&self, bytes: &[u8]) -> Option<Box<dyn State>> {
        self.0.game("shogi").ok()?.decode(bytes)
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn seats_go_by_the_names_that_the_server_lists() {
    let flags = ["rules", "--listen", "127.0.0.1:0", "--service-secret", SECRET];
    let catalog = Catalog::default().with(Hunt(Catalog::standard()));
    let rules = teban_rules::start_with(Parser::parse_from(flags), catalog).await.unwrap();
    let (sandbox, url) = (Sandbox::new(), format!("http://{}", rules.address()));
    let _up =
        sandbox.up_with(&[("TEBAN_EXTRA_RULES_URL", &url), ("TEBAN_EXTRA_RULES_SECRET", SECRET)]);
    while !sandbox.text(0, &["games"]).0.contains("hunt") {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }

    let mut game = sandbox.spawn(&["play", "hunt", "--clock", "10m"]);
    game.type_in("move 7g7f\nresign");
    game.end_input();
    for words in ["You play fox and hound", "clocks: fox", "fox: 7g7f", "fox wins"] {
        game.read_until(words);
    }
    let id = &string(&sandbox.json(0, &["match", "list"])["matches"][0]["match_id"]);
    for command in [&["match", "list"][..], &["match", "show", id], &["match", "watch", id]] {
        let (text, _) = sandbox.text(0, command);
        assert!(text.contains("fox wins"), "{text}");
    }

    // The service chooses no actions, so the default level of a takeover is the only one.
    let created = sandbox.json(0, &["match", "create", "hunt", "--takeover", "1h"]);
    assert_eq!(created["takeover"]["bot_level"], 1);
}
