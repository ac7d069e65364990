//! The commands of a ladder.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, string, words};

#[test]
fn two_seekers_play_a_rated_match_and_one_is_banned() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    let run = |line: &str| sandbox.json(0, &words(line));
    let mut ann = sandbox.spawn(&words("match find shogi --clock 1h+3s --as ann --json"));
    let id = string(&run("match find shogi --clock 1h+3s --as bo")["match_id"]);
    assert_eq!(ann.next_json()["match_id"], id);
    run(&format!("match resign {id} --as bo"));
    run("name Ann --as ann");

    let board = std::iter::repeat_with(|| run("leaderboard shogi --limit 1"))
        .find(|board| board["backlog"] == 0)
        .unwrap();
    let next = format!("leaderboard shogi --page-token {}", string(&board["next_page_token"]));
    assert_eq!([&board, &run(&next)].map(|page| page["entries"][0]["rank"].clone()), [1, 2]);
    let text = |line: &str| sandbox.text(0, &words(line)).0;
    assert!(text("leaderboard shogi").contains("1     Ann (ann)  1662 (provisional)  290"));
    assert!(text("player ratings --as bo").contains("2     shogi  1338 (provisional)"));
    assert!(
        text(&format!("match show {id}")).contains("rated: yes; ann 1662 (+162); bo 1338 (-162)")
    );

    run("player ban ann");
    assert_eq!(sandbox.refusal(&words("games --as ann")), "PLAYER_BANNED");
    assert_eq!(run("player bans")["player_ids"], json!(["ann"]));
    run("player unban ann");
    run("games --as ann");
}

#[test]
fn terms_and_labels_reach_the_match_the_lists_and_the_export() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    let run = |line: &str| sandbox.json(0, &words(line));
    let create = "match create shogi --player ann --player bo --label cup=a=b";
    let strict = run(&format!("{create} --label round=1 --no-takebacks"));
    let casual = run(&format!("{create} --unrated --allow-assistance --allow-abort"));
    let terms = ["rated", "allow_takebacks", "allow_assistance", "allow_abort"];
    assert_eq!(terms.map(|term| &strict[term]), [true, false, false, false]);
    assert_eq!(terms.map(|term| &casual[term]), [false, true, true, true]);
    assert_eq!(sandbox.refusal(&words(&format!("{create} --label cup=c"))), "INVALID_LABEL");
    let fork = format!("match fork {} --rated", string(&casual["match_id"]));
    assert_eq!(sandbox.json(2, &words(&fork))["error"]["reason"], "WRONG_USAGE");

    let invited = string(&run("match create shogi --invite bo --as ann")["match_id"]);
    let declined = run(&format!("match decline-invitation {invited} --as bo"));
    assert_eq!(declined["events"][0]["match_ended"]["outcome"]["reason"], "ABORTED");
    run(&format!("match resign {} --as bo", string(&strict["match_id"])));
    for (filters, expected) in [
        ("--label round=1 --label cup=a=b", &strict),
        ("--my-turn --variant even --creator local --as ann", &casual),
    ] {
        let listed = run(&format!("match list {filters}"))["matches"].take();
        assert_eq!((&listed[0]["match_id"], &listed[1]), (&expected["match_id"], &Value::Null));
    }

    run("replay export --out out --format jsonl");
    for (part, rated, labels) in
        [("000000", true, r#"{"cup":"a=b","round":"1"}"#), ("active", false, r#"{"cup":"a=b"}"#)]
    {
        let rows = std::fs::read_to_string(sandbox.path(&format!("out/matches/p0-{part}.jsonl")));
        let row: Value = serde_json::from_str(rows.unwrap().lines().last().unwrap()).unwrap();
        assert_eq!(
            json!([row["creator"], row["rated"], row["labels"]]),
            json!(["local", rated, labels])
        );
    }
}

#[test]
fn a_players_import_is_public_only_when_they_say_so() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    sandbox.write("game.usi", "position startpos moves 7g7f");
    for (flags, visible) in [("--as ann", 0), ("--as ann --public", 1), ("--game shogi", 2)] {
        sandbox.json(0, &words(&format!("match import game.usi {flags}")));
        let listed = sandbox.json(0, &words("match list --as stranger"));
        assert_eq!(listed["matches"].as_array().unwrap().len(), visible);
    }
}
