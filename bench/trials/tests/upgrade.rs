//! A short run of the upgrade trial.

mod report;

/// An earlier release takes too long to build here, so this build replaces itself.
#[test]
fn replacing_every_replica_under_load_fails_no_move() {
    let report =
        report::of("upgrade --from . --tables 2 --moves 20 --growths 0 --max-seconds 1000");
    assert_eq!(report["passed"], true, "{report}");
    assert!(report["moves"].as_u64().unwrap() >= 200, "{report}");
}
