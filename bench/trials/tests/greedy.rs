//! A small run of the greedy trial. Whether it passes depends on the machine, so that is not asked.
#![cfg(target_os = "linux")]

mod report;

#[test]
fn a_bystander_plays_both_games_beside_each_load() {
    let report = report::of("greedy --load replays,locked-reads --seconds 1");
    for load in ["replays", "locked-reads"].map(|name| &report["loads"][name]) {
        for game in ["shogi", "skills"] {
            assert!(load[game]["moves"].as_u64().unwrap() > 0, "{report}");
        }
        assert!(load["peak_megabytes"]["teban-rules"].is_f64(), "{report}");
        assert!(load["peak_connections"].as_u64().unwrap() > 1, "{report}");
    }
    // A creation and 12 moves.
    assert!(report["loads"]["replays"]["greedy_calls"]["OK"].as_u64().unwrap() >= 13, "{report}");
}
