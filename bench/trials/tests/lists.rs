//! A small run of the lists trial. Whether it passes depends on the machine, so that is not asked.

mod report;

#[test]
fn every_query_finds_something_among_the_copied_matches() {
    let report = report::of("lists --matches 2000 --small 2000 --calls 1");
    let queries = report["queries"].as_object().unwrap();
    assert!(queries.len() > 10 && queries.values().all(|query| query["rows"][1] != 0), "{report}");
}
