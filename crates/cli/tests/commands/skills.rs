//! `teban skills`.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, string};

/// Each hit deals its damage times `power` times `scale`.
const KIT: &str = r#"format 1
kit "small"
stat power
setting scale = 1
stats { power = 10 }
fn hit_damage(damage, hit, stats) = damage * hit * stats.power * scale
entity timer { left = 0 }
kind strike {
  param damage, wait = 0, modifier: stats = {}
  has cooldown: timer
  on use { require cooldown.left <= 0; cooldown.left = wait; deal(damage, 1); delay(1000) }
  on elapse(time) { cooldown.left -= time }
  view usable = cooldown.left <= 0
  view cooldown = max(cooldown.left, 0)
}
skill "Jab": strike { damage = 1 }
skill "강타 Mk.2": strike { damage = 7, wait = 5000 }
priority { "강타 Mk.2", "Jab" }
"#;
const PLAN: &str = "CAST \"강타 Mk.2\"\nx3 CAST \"Jab\"\nCAST \"강타 Mk.2\"\n";
const RUN: [&str; 4] = ["skills", "run", "small.kit", "a.plan"];

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("small.kit", KIT);
    sandbox.write("a.plan", PLAN);
    sandbox
}

fn run_with<'a>(flags: &[&'a str]) -> Vec<&'a str> {
    [&RUN, flags].concat()
}

#[test]
fn a_run_reports_its_damage_and_each_refused_cast_with_its_line() {
    let report = sandbox().json(0, &RUN);
    assert_eq!([&report["clock"], &report["total_damage"], &report["dpm"]], [4e3, 100.0, 1500.0]);
    assert_eq!(report["damage_by_skill"], json!({"Jab": 30.0, "강타 Mk.2": 70.0}));
    let (text, _) = sandbox().text(0, &RUN);
    let refusal = "a.plan:3: \"강타 Mk.2\" was refused at 4 s, with 1 s of cooldown left";
    assert!(text.contains(refusal), "{text}");
}

#[test]
fn charts_line_up_and_fit_the_screen_with_korean_names() {
    let output = sandbox().command(&RUN).env("COLUMNS", "50").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("\n강타 Mk.2  70  70.0% █") && text.contains("\nJab        30  30.0% █"));
    let rows = text.lines().filter(|line| line.contains('·'));
    assert_eq!(rows.map(console::measure_text_width).collect::<Vec<_>>(), [50, 50], "{text}");
}

#[test]
fn a_skills_name_cannot_drive_the_terminal() {
    let sandbox = sandbox();
    sandbox.write("odd.kit", KIT.replace("Jab", "J\u{1b}[2J\u{9b}\u{202e}"));
    for words in [&["run", "odd.kit", "--trace"][..], &["compare", "odd.kit", "--vs", "power=1"]] {
        let mut command = sandbox.command(&[&["skills"], words].concat());
        let output = command.env("CLICOLOR_FORCE", "1").output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(text.contains("J\\u{1b}[2J"), "{text}");
        assert!(!text.contains("\u{1b}[2J") && !text.contains(['\u{9b}', '\u{202e}']));
    }
}

#[test]
fn changes_reach_stats_settings_and_parameters_files_first() {
    let sandbox = sandbox();
    sandbox.write("me.kit", "stats { power = 20 }");
    for (flags, total) in [
        (&["--set", "POWER = 1_000"][..], 10_000.0),
        (&["--set", "scale*=3", "--set", "scale-=1"], 200.0),
        (&["--set", "강타 mk.2.Damage+=1"], 110.0),
        (&["--set", "jab.modifier={power: 10}"], 130.0),
        (&["--set", "power+=5", "--with", "me.kit"], 250.0),
    ] {
        assert_eq!(sandbox.json(0, &run_with(flags))["total_damage"], total, "{flags:?}");
    }
}

#[test]
fn an_assignment_holds_one_value_and_nothing_else() {
    let sandbox = sandbox();
    for wrong in [
        "power",
        "power=",
        "power=NaN",
        "power=1,000",
        "power=1 }; kit \"x\"",
        "power=1\n#",
        "power=1, scale=2",
        "Jab.modifier={} }; priority {",
        "Jab.modifier={}, damage: {}",
    ] {
        assert_eq!(sandbox.json(2, &run_with(&["--set", wrong]))["error"]["reason"], "WRONG_USAGE");
    }
    assert_eq!(
        sandbox.refusal(&run_with(&["--set", "Jab\" {}; skill \"Jab.damage=2"])),
        "UNKNOWN_SKILL"
    );
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    let sandbox = sandbox();
    for (wrong, right) in
        [("powr", "power"), ("scael", "scale"), ("Jap.damage", "Jab"), ("Jab.damge", "damage")]
    {
        let (_, error) = sandbox.text(1, &run_with(&["--set", &format!("{wrong}=1")]));
        assert!(error.contains(&format!("did you mean \"{right}\"")), "{error}");
    }
    assert!(sandbox.text(1, &["skills", "run", "embr"]).1.contains("did you mean \"ember\""));
}

#[test]
fn a_warning_is_told_once_and_is_an_error_when_strict() {
    let sandbox = sandbox();
    sandbox.write("a.plan", "CAST \"Jab\"\nCAST \"Jap\"");
    assert_eq!(sandbox.text(0, &RUN).1.matches("warning: a.plan:2: ").count(), 1);
    assert_eq!(sandbox.json(0, &RUN)["warnings"][0]["line"], 2);
    assert_eq!(sandbox.refusal(&run_with(&["--strict"])), "UNKNOWN_SKILL");
}

#[test]
fn a_trace_is_the_same_in_a_file_on_standard_output_and_inside_json() {
    let sandbox = sandbox();
    let (printed, report) = sandbox.text(0, &run_with(&["--trace"]));
    assert!(report.contains("Total damage"));
    sandbox.text(0, &run_with(&["--trace=events"]));
    assert_eq!(fs::read_to_string(sandbox.path("events")).unwrap(), printed);
    let lines: Vec<Value> =
        printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.len(), 5);
    assert_eq!(sandbox.json(0, &run_with(&["--trace"]))["trace"], json!(lines));
}

#[test]
fn a_saved_policy_replays_to_the_same_damage() {
    let sandbox = sandbox();
    let policy = sandbox.json(0, &["skills", "run", "ember", "--out", "auto.plan"]);
    let replay = sandbox.json(0, &["skills", "run", "ember", "auto.plan"]);
    assert_eq!(policy["damage_by_skill"], replay["damage_by_skill"]);
}

#[test]
fn no_output_replaces_an_input() {
    let sandbox = sandbox();
    for words in
        [&run_with(&["--trace=./a.plan"])[..], &["skills", "run", "small.kit", "-o", "small.kit"]]
    {
        assert_eq!(sandbox.refusal(words), "WOULD_OVERWRITE_INPUT");
    }
    assert_eq!(sandbox.json(0, &RUN)["total_damage"], 100.0);
}

#[test]
fn files_saved_on_windows_give_the_same_result_and_huge_ones_are_refused() {
    let sandbox = sandbox();
    let kit = format!("\u{feff}{}", KIT.replace('\n', "\r\n"));
    sandbox.write("small.kit", kit.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    sandbox.write("a.plan", encoding_rs::EUC_KR.encode(PLAN).0);
    assert_eq!(sandbox.json(0, &RUN)["total_damage"], 100.0);
    sandbox.write("small.kit", "#".repeat(600_000));
    assert_eq!(sandbox.refusal(&RUN), "FILE_TOO_LARGE");
}

#[test]
fn an_empty_file_of_changes_is_refused() {
    let sandbox = sandbox();
    sandbox.write("me.kit", "\n");
    assert!(
        sandbox.text(1, &run_with(&["--with", "me.kit"])).1.contains("me.kit: the file is empty")
    );
}

#[test]
fn every_built_in_kit_runs_the_same_printed_and_with_its_template_uncommented_or_not() {
    let sandbox = sandbox();
    let kits = sandbox.json(0, &["skills", "kits"]);
    assert_eq!(kits["kits"][0]["name"], "ember");
    for kit in kits["kits"].as_array().unwrap() {
        let name = &*string(&kit["name"]);
        let printed = |words: &[&str]| sandbox.text(0, &[&["skills"], words].concat()).0;
        let run = |words: &[&str]| {
            let mut report = sandbox.json(0, &[&["skills", "run", "--strict"], words].concat());
            // A changed kit's plan has the changes in a header, so its lines are numbered later.
            let plan = string(&report["plan"]).to_string();
            let (header, commands) = plan.split_at(plan.find("*/\n").map_or(0, |at| at + 3));
            report["plan"] = commands.into();
            for cast in report["casts"].as_array_mut().unwrap() {
                cast["line"] =
                    (cast["line"].as_u64().unwrap() - header.lines().count() as u64).into();
            }
            report
        };
        let template = printed(&["template", name]);
        sandbox.write("printed.kit", printed(&["kit", name]));
        sandbox.write("me.kit", &template);
        sandbox.write("all.kit", template.replace("\n  # ", "\n  "));
        let expected = run(&[name]);
        assert_eq!(run(&["printed.kit", "--with", "me.kit"]), expected, "{name}");
        assert_eq!(run(&[name, "--with", "all.kit"]), expected, "{name}");
    }
}

#[test]
fn a_library_file_stands_in_for_the_built_in_one() {
    let sandbox = sandbox();
    sandbox.write("common.kit", KIT);
    sandbox.write("small.kit", "format 1\nuse common");
    let flags = ["--library", "common.kit", "--set", "power=20"];
    assert_eq!(sandbox.json(0, &run_with(&flags))["total_damage"], 200.0);
}

#[test]
fn a_comparison_measures_each_run_against_the_first() {
    let sandbox = sandbox();
    sandbox.write("b.plan", "x5 CAST \"Jab\"");
    let compare = |words: &[&str]| {
        sandbox.json(0, &[&["skills", "compare", "small.kit"], words].concat())["runs"][1].take()
    };
    assert_eq!(
        compare(&["a.plan", "--vs", "Jab.damage=2"])["difference_percent"],
        json!({"total_damage": 30.0, "dpm": 30.0, "damage_by_skill": {"Jab": 100.0, "강타 Mk.2": 0.0}})
    );
    assert_eq!(
        compare(&["b.plan", "a.plan"])["difference_percent"],
        json!({"total_damage": 100.0, "dpm": 150.0, "damage_by_skill": {"Jab": -40.0, "강타 Mk.2": null}})
    );
    let policy = compare(&["b.plan"]);
    assert_eq!([&policy["clock"], &policy["total_damage"]], [5000.0, 110.0]);
}

#[test]
fn the_tutorials_commands_print_what_it_shows() {
    let sandbox = Sandbox::new();
    let programs = Path::new(env!("CARGO_BIN_EXE_teban")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let (mut printed, mut shown) = (String::new(), 0);
    for block in include_str!("skills.md").split("```").skip(1).step_by(2) {
        let (language, content) = block.split_once('\n').unwrap();
        if language == "text" {
            assert!(printed.contains(content), "{content}\nis not in\n{printed}");
            shown += 1;
            continue;
        }
        let mut shell = Command::new("sh");
        shell.args(["-ec", content]).current_dir(sandbox.path(""));
        shell.env_clear().env("PATH", &path);
        let output = shell.output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{content}\n{output:?}");
        printed = String::from_utf8(output.stdout).unwrap();
    }
    assert!(shown > 0);
}

#[test]
fn an_optimised_plan_is_playable_and_one_that_is_not_is_refused_with_its_line() {
    let sandbox = sandbox();
    let search = "skills optimize small.kit --fight-ms 5500 --nodes 50 --set power=20 -o b.plan";
    let found = sandbox.json(0, &search.split(' ').collect::<Vec<_>>());
    assert_eq!([&found["total_damage"], &found["baseline_damage"]], [220.0, 360.0]);
    assert_eq!(found["stat_weights"], json!({"power": 11.0}));
    let report = sandbox.json(0, &["skills", "run", "small.kit", "b.plan", "--playable"]);
    assert_eq!([&report["clock"], &report["total_damage"]], [5500.0, 110.0]);

    let (_, error) = sandbox.text(1, &run_with(&["--playable"]));
    assert!(error.contains("a.plan:3") && error.contains("is not usable"), "{error}");
}

#[test]
fn a_search_gives_all_its_warnings_and_if_strict_fails_before_it_writes() {
    let sandbox = sandbox();
    sandbox.write("dead.kit", r#"skill "Jab" { listening_actions { "Jap.use": use } }"#);
    let search = ["skills", "optimize", "small.kit", "--from", "a.plan", "--nodes", "8"];
    let found = sandbox.json(0, &[&search[..], &["--with", "dead.kit"]].concat());
    let reasons =
        found["warnings"].as_array().unwrap().iter().map(|warning| string(&warning["reason"]));
    assert_eq!(reasons.collect::<Vec<_>>(), ["DEAD_LISTENER", "NOT_PLAYABLE"]);

    sandbox.write("b.plan", "ELAPSE 1");
    sandbox.text(1, &[&search[..], &["--strict", "-o", "b.plan"]].concat());
    assert_eq!(sandbox.json(0, &["skills", "run", "small.kit", "b.plan"])["clock"], 1.0);
}

#[test]
fn a_length_with_a_plan_is_wrong_usage() {
    let (_, error) = sandbox().text(2, &run_with(&["--fight-ms", "5"]));
    assert!(error.contains("only under --playable"), "{error}");
}
