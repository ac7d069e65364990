//! A small run of the verification trial. Whether it passes depends on the machine.

mod report;

#[test]
fn the_copied_log_is_ten_times_as_long_and_verifies() {
    // Two tables would race, and the two logs could differ by a match.
    let report = report::of("verify --rounds 1 --tables 1");
    let [small, large] = ["small", "large"].map(|log| report[log]["events"].as_f64().unwrap());
    assert_eq!(large, 10.0 * small, "{report}");
}
