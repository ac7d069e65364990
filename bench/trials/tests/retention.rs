//! A small run of the retention trial. Whether it passes depends on the machine, so that is not asked.

mod report;

#[test]
fn play_goes_on_while_matches_expire_and_a_host_is_erased() {
    let report = report::of("retention --seconds 1 --rate 200");
    assert!(report["growth"].is_f64() && report["latency_ratios"]["rolling"].is_f64(), "{report}");
}
