use std::path::Path;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, string};

#[test]
#[ignore = "needs TEBAN_VECTORS"]
fn the_demo_of_the_complete_classic_game_ends_the_same_before_and_after_the_restart() {
    let record = vector("blokus/records/classic_complete.blksgf");
    let (story, _) = Sandbox::new().text(0, &["demo", &record]);
    assert!(story.contains("before 81-68-81-73, after 81-68-81-73  same"), "{story}");
}

#[test]
#[ignore = "needs TEBAN_VECTORS"]
fn the_demo_of_a_resigned_shogi_game_plays_every_move_and_names_the_winner() {
    let record = vector("shogi/records/pro-even-resign.kif");
    let (json, story) = Sandbox::new().text(0, &["demo", &record, "--json"]);
    assert!(story.contains("black wins by resignation, as the file states"), "{story}");
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!((&json["events"], &json["verified"]), (&json!(1 + 107), &json!(true)));
    assert_eq!(json["results"][0]["stated_outcome"], json!({"reason": "RESIGN", "winners": [0]}));
}

#[test]
#[ignore = "needs TEBAN_VECTORS"]
fn every_everyday_input_gets_its_answer() {
    let cases = std::fs::read_to_string(vector("inputs/cases.jsonl")).unwrap();
    assert!(cases.lines().count() >= 20);
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let words: Vec<_> =
            case["command"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
        let sandbox = Sandbox::new();
        let output = sandbox.command(&words).current_dir(vector("inputs")).output().unwrap();
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
        let expected = case["expect"].as_object().unwrap();
        assert_eq!(
            output.status.success(),
            !expected.contains_key("refused_with"),
            "{words:?}: {answer}"
        );
        for (key, value) in
            expected.iter().filter(|entry| !matches!(&**entry.0, "description" | "how_known"))
        {
            assert!(agrees(&answer, key, value), "{words:?}: {key} is not {value} in {answer}");
        }
    }
}

fn agrees(answer: &Value, key: &str, expected: &Value) -> bool {
    let (is_record, game) = (answer["games"].is_array(), &answer["games"][0]);
    let stated = &game["stated_outcome"];
    let found = match key {
        _ if is_record && answer["games"][1].is_object() => return false,
        "refused_with" => {
            let message = string(&answer["error"]["message"]);
            return string(expected).split('|').any(|words| message.contains(words));
        }
        "total_damage" => {
            return (answer[key].as_f64().unwrap() / expected.as_f64().unwrap() - 1.0).abs() < 1e-9;
        }
        "stated_winners" => &stated["winners"],
        "stated_reason" => &stated["reason"],
        _ if is_record => &game[key],
        // `judge` does not repeat where it began.
        "start_position" => return true,
        "final_position" => &answer["position"],
        _ => &answer[key],
    };
    found == expected
}

fn vector(name: &str) -> String {
    let vectors = std::env::var("TEBAN_VECTORS").expect("TEBAN_VECTORS names the vectors' folder");
    Path::new(&vectors).join(name).canonicalize().unwrap().to_str().unwrap().to_owned()
}
