//! Short seeded runs of the fault trial. They need the four programs, which
//! `cargo test --workspace` builds.

mod report;

use serde_json::Value;

/// Exact times are the long run's business: a test must not depend on the machine's speed.
fn trial(flags: &str) -> Value {
    let small = "--players 8 --longest-ms 1000 --dead-rows 20000";
    let lenient = "--recovery-seconds 1000 --margin-ms 1500 --charged-ms 3000";
    report::of(&format!("faults {small} {lenient} {flags}"))
}

#[test]
fn no_fault_loses_an_answered_move_or_a_game_on_time() {
    let report = trial("--faults 34 --moves 1500 --seed 7");
    assert_eq!(report["passed"], true, "{report}");
    assert_eq!(report["faults"].as_object().unwrap().len(), 34);
    assert!(
        [
            "acknowledged",
            "refused",
            "watchers",
            "short_clocks",
            "timed_turns",
            "bot_matches",
            "ratings",
            "erased",
            "expired",
            "repeated_rolls"
        ]
        .iter()
        .all(|count| report[count] != 0),
        "{report}"
    );
    let games = Vec::from_iter(report["games"].as_object().unwrap().keys());
    assert_eq!(games, ["blokus", "liars_dice", "shogi", "skills"]);
    let kinds = "seat_taken seat_withdrew offer_made offer_answered taken_back match_paused match_resumed time_added chance_drawn";
    assert!(kinds.split(' ').all(|kind| report["kinds"][kind].is_u64()), "{report}");
}

#[test]
fn the_checker_catches_a_planted_loss() {
    let report = trial("--faults 0 --moves 100 --plant");
    let problems: Vec<_> =
        report["problems"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    for kind in ["lost", "gap", "listener", "mismatch"] {
        assert!(problems.iter().any(|problem| problem.starts_with(kind)), "{problems:?}");
    }
}
