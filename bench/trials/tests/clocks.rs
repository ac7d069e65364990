//! A small run of the clocks trial. Whether it passes depends on the machine, so that is not asked.
#![cfg(target_os = "linux")]

mod report;

#[test]
fn every_flag_falls_with_no_client_and_every_watcher_hears_every_event() {
    let report = report::of("clocks --clocks 50 --watchers 20 --seconds 1");
    assert_eq!(report["idle"]["flags_late"]["count"], 200, "{report}");
    assert_eq!(report["watched"]["events_heard"], 3 * 20 * 4, "{report}");
}
