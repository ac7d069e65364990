use super::*;

const VERIFY: [&str; 4] = ["replay", "verify", "--incremental", "--checkpoint=saved"];

fn counts(sandbox: &Sandbox, status: i32, flags: &[&str]) -> [u64; 3] {
    let verified = sandbox.json(status, &[&VERIFY[..], flags].concat());
    ["matches", "mismatches", "missing_events"].map(|key| verified[key].as_u64().unwrap())
}

#[test]
fn a_run_judges_once_each_match_that_began_went_on_or_ended() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    let [goes_on, ends, _rests] = [(); 3].map(|()| create(&sandbox, &FOOLS_MATE[..1]));
    assert_eq!(counts(&sandbox, 0, &[]), [3, 0, 0]);
    assert_eq!(counts(&sandbox, 0, &[]), [0, 0, 0]);

    run_match(&sandbox, &goes_on, "act @ 3c3d");
    // A page of the feed lies between its two moves.
    fill_pages(&sandbox, 1);
    run_match(&sandbox, &goes_on, "act @ 2g2f");
    run_match(&sandbox, &ends, "resign @ --seat 1");
    assert_eq!(counts(&sandbox, 0, &[]), [GAMES_IN_A_PAGE + 2, 0, 0]);
    // A full run would delete it.
    assert_eq!(sandbox.refusal(&["replay", "verify", "--checkpoint=saved"]), "INVALID_CHECKPOINT");
}

#[test]
fn a_killed_run_resumes() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    fill_pages(&sandbox, 2);
    let mut job = sandbox.spawn(&VERIFY);
    wait_until(|| sandbox.path("saved").exists());
    job.signal(Signal::KILL);
    assert_eq!(job.wait(), None);
    // The match that the first page cuts in two is judged again.
    assert_eq!(counts(&sandbox, 0, &[]), [GAMES_IN_A_PAGE + 1, 0, 0]);
}

#[tokio::test]
async fn a_finding_fails_every_run_until_it_is_mended_or_acknowledged() {
    let sandbox = Sandbox::new();
    let (_up, server) = sandbox.up();
    let [changed, lost, _sound] = [(); 3].map(|()| create(&sandbox, &FOOLS_MATE[..3]));
    let set_move = |text| {
        format!("UPDATE events SET action = '{text}' WHERE match_id = '{changed}' AND version = 2")
    };
    alter(&server, &set_move("2g2f")).await;
    alter(&server, &format!("DELETE FROM events WHERE match_id = '{lost}' AND version = 2")).await;
    assert_eq!(counts(&sandbox, 1, &[]), [3, 2, 1]);
    assert_eq!(counts(&sandbox, 1, &[]), [2, 2, 1]);

    alter(&server, &set_move(FOOLS_MATE[0])).await;
    assert_eq!(counts(&sandbox, 1, &[]), [2, 1, 1]);
    assert_eq!(counts(&sandbox, 0, &["--acknowledge"]), [0, 0, 0]);
    assert_eq!(counts(&sandbox, 0, &[]), [0, 0, 0]);
}

#[tokio::test]
async fn a_run_that_cannot_remember_more_mismatches_leaves_the_rest_for_later() {
    let sandbox = Sandbox::new();
    let (_up, server) = sandbox.up();
    import(&sandbox, "2g2f 8c8d", 1100);
    alter(&server, "UPDATE events SET action = '7g7f' WHERE version = 2").await;
    assert_eq!(counts(&sandbox, 1, &[]), [1024, 1024, 0]);
    assert_eq!(counts(&sandbox, 1, &["--acknowledge"]), [76, 76, 0]);
}
