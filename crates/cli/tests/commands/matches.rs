use serde_json::json;

use crate::sandbox::{ILLEGAL_GAME, SAMPLE, SHORT_GAME, Sandbox, string};

fn create_duo(sandbox: &Sandbox) -> String {
    let arguments =
        ["match", "create", "blokus", "--variant", "duo", "--player", "ann", "--as", "bo"];
    let created = sandbox.json(0, &arguments);
    assert_eq!(
        created["seats"],
        json!(["ann", "bo"].map(|id| json!({"player_id": id, "invited": false, "bot_level": 0})))
    );
    string(&created["match_id"])
}

#[test]
fn only_a_legal_action_of_the_player_to_move_is_stored_and_watched() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    let id = &create_duo(&sandbox);
    let mut watch = sandbox.spawn(&["match", "watch", id, "--json"]);
    assert_eq!(watch.next_json()["match_created"]["setup"]["variant"], "duo");

    sandbox.json(1, &["match", "act", id, "e10", "--as", "bo"]);
    let checked = sandbox.json(1, &["match", "act", id, "a1", "--check"]);
    assert_eq!(checked["violation"]["reason"], sandbox.refusal(&["match", "act", id, "a1"]));
    assert_eq!(sandbox.json(0, &["match", "act", id, "E10", "--check"])["action"]["text"], "e10");

    let first = ["match", "act", id, "e10", "--as", "ann", "--request-id", "first"];
    let stored = sandbox.json(0, &first);
    assert_eq!(stored["version"], 2);
    assert_eq!(watch.next_json(), stored["events"][0]);

    let legal =
        &sandbox.json(0, &["match", "legal", id, "--detail", "--filter", "piece=F"])["actions"][0];
    sandbox.json(0, &["match", "act", id, &legal["detail"].to_string()]);
    assert_eq!(watch.next_json()["action_accepted"]["action"]["text"], legal["text"]);
    assert_eq!(sandbox.json(0, &first), stored);
    assert_eq!(sandbox.json(0, &["match", "show", id, "--version", "2"])["scores"], json!([1, 0]));

    let playouts = ["playouts", "--match", id, "--count", "20", "--seed", "7"];
    assert_eq!(sandbox.json(0, &playouts), sandbox.json(0, &playouts));
    let from_the_start = sandbox.json(0, &["playouts", "blokus", "--count", "5"]);
    assert_eq!(from_the_start["seats"].as_array().unwrap().len(), 4);

    assert_eq!(sandbox.refusal(&["match", "create", "go"]), "UNKNOWN_GAME");
    assert_eq!(sandbox.refusal(&["match", "show", "x"]), "INVALID_MATCH_ID");
}

#[test]
fn imported_files_are_listed_watched_and_exported_and_a_bad_one_stops_no_other() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    sandbox.write("games/a.blksgf", ILLEGAL_GAME);
    sandbox.write("games/b.blksgf", SHORT_GAME);
    let imported = sandbox.json(1, &["match", "import", "games"]);
    assert_eq!(imported["failures"], sandbox.json(1, &["record", "check", "games"])["failures"]);
    let later = sandbox.json(0, &["match", "import", SAMPLE]);
    let ids = [imported, later].map(|report| string(&report["matches"][0]["match_id"]));
    let again = &sandbox.json(0, &["match", "import", SAMPLE])["matches"][0];
    assert_eq!(
        (string(&again["match_id"]), &again["already_imported"]),
        (ids[1].clone(), &json!(true))
    );

    let newest = sandbox.json(0, &["match", "list", "--status", "finished", "--limit", "1"]);
    assert_eq!(newest["matches"][0]["match_id"], ids[1]);
    let token = string(&newest["next_page_token"]);
    let older = sandbox.json(0, &["match", "list", "--status", "finished", "--page-token", &token]);
    assert_eq!(older["matches"][0]["record"]["player_names"], json!(["Ann", "Bo"]));

    let named = sandbox.json(0, &["match", "list", "--name", "ann"]);
    assert_eq!(named["matches"].as_array().unwrap().len(), 1);
    assert_eq!(named["matches"][0]["match_id"], ids[0]);

    let (events, _) = sandbox.text(0, &["match", "watch", &ids[0], "--after-version", "2"]);
    assert_eq!(events, "   3  orange: j5\n   4  ended: 1-1, no winner (UNFINISHED)\n");

    let (record, _) = sandbox.text(0, &["match", "export", &ids[1]]);
    assert_eq!(sandbox.json(0, &["match", "export", &ids[1]])["content"], record);
    sandbox.json(0, &["match", "export", &ids[1], "--out", "copy"]);
    let actions = |file| sandbox.json(0, &["record", "check", file])["games"][0]["actions"].take();
    assert_eq!(actions("copy"), actions(SAMPLE));
}

#[test]
fn an_export_takes_its_format_from_the_files_extension() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    let id = string(&sandbox.json(0, &["match", "create", "shogi"])["match_id"]);
    for (file, format) in [("game.CSA", "csa"), ("game.txt", "kif")] {
        assert_eq!(sandbox.json(0, &["match", "export", &id, "--out", file])["format"], format);
    }
}

#[test]
fn a_variant_goes_by_any_name_that_its_rules_know() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    let create = |variant| ["match", "create", "shogi", "--variant", variant];
    assert_eq!(sandbox.json(0, &create("角落ち"))["variant"], "bishop");
    assert_eq!(sandbox.refusal(&create("角")), "UNKNOWN_VARIANT");
}

#[test]
fn an_action_may_start_with_a_hyphen_and_flags_around_it_are_still_flags() {
    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    let id = &string(&sandbox.json(0, &["match", "create", "shogi"])["match_id"]);
    sandbox.json(0, &["match", "act", id, "+7776FU"]);
    assert_eq!(sandbox.json(0, &["match", "act", id, "--check", "-3334FU"])["legal"], true);
    sandbox.text(2, &["match", "act", id, "--chek", "3c3d"]);
    assert_eq!(sandbox.json(0, &["match", "act", id, "-3334FU", "--seat", "1"])["version"], 3);
}
