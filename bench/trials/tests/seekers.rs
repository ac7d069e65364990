//! The whole seekers trial, which takes a few seconds.

mod report;

#[test]
fn a_thousand_seekers_each_end_in_one_match_though_a_gateway_is_killed() {
    let report = report::of("seekers");
    assert_eq!(report["passed"], true, "{report}");
    assert_eq!([&report["seekers"], &report["matches"]], [1000, 400]);
    assert_ne!(report["changed_gateway"], 0);
}
