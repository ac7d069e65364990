//! A small run of the growth trial. Whether it passes depends on the machine, so that is not asked.

mod report;

#[test]
fn every_copied_match_can_be_played_on() {
    let report = report::of("growth --events 1 --open 100 --matches 8 --late-move 5 --seconds 1");
    assert_eq!(report["spread"]["second_round"]["moves"], 92, "{report}");
    assert!(report["old_matches"]["cached"]["latency_ratio"].is_f64(), "{report}");
}
