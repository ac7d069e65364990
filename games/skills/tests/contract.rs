//! Skills as a match of one seat.

use std::sync::Arc;

use serde_json::{Value, json};
use teban_game::{Action, Attempt, Export, Game, Query, Seat, Setup, State, Step, Violation};
use teban_skills::{Kit, Plan, Rotation, Simulation, Skills};

const SEAT: Seat = Seat(0);
const KIT: &str = r#"format 1
kit "toy */"
fn hit_damage(damage, hit, stats) = damage * hit
kind tool {
  param divisor = 1
  on use { deal(10 / (divisor + clock), 1) }
  view usable = true
}
kind trap { on use { while clock >= 0 { } } }
skill "Tap": tool {}
skill "Zero": tool { divisor = 0 }
skill "Spin": trap {}
"#;

fn resolve(variant: &str, options: Value) -> Result<Setup, Violation> {
    let mut setup = Setup::of_variant(variant);
    setup.options = options.as_object().unwrap().clone();
    Skills::default().resolve(&setup)
}

fn begin(options: Value) -> Box<dyn State> {
    Skills::default().start(&resolve("", options).unwrap()).unwrap()
}

fn play(state: &mut dyn State, text: &str) -> Result<Value, Violation> {
    let canonical = state.check(&Attempt::text(SEAT, text))?;
    Ok(state.apply(SEAT, &canonical).unwrap().into())
}

fn legal(state: &dyn State) -> Vec<String> {
    state.legal(&Query::default()).unwrap().into_iter().map(|action| action.text).collect()
}

#[test]
fn a_new_match_refuses_a_long_name_or_a_control_character_and_a_stored_match_keeps_it() {
    let skill = |name: &str| format!("{KIT}skill \"{name}\": tool {{ alias \"t\" }}");
    assert!(resolve("", json!({"kit": skill(&"x".repeat(1000))})).is_ok());
    let cases = [
        ("x".repeat(1001), "has 1001 bytes, and may have at most 1000"),
        ("a\0b".to_owned(), "has the control character U+0000"),
        ("a\u{85}b".to_owned(), "has the control character U+0085"),
    ];
    for (name, fault) in cases {
        let alias = format!("\nskill \"Tap\" {{ alias \"{name}\" }}");
        for (options, place) in [
            (json!({"kit": skill(&name)}), "kit:13: "),
            (json!({"kit": KIT, "changes": alias}), "changes:2: "),
        ] {
            let refusal = resolve("", options).unwrap_err();
            assert_eq!(refusal.reason, "INVALID_KIT");
            let message = refusal.message;
            assert!(message.starts_with(place) && message.contains(fault), "{message}");
        }

        let mut stored = Setup::of_variant("custom");
        stored.content = json!([["kit", skill(&name)]]).to_string();
        assert_eq!(Skills::default().resolve(&stored).unwrap(), stored);
        let mut state = Skills::default().start(&stored).unwrap();
        assert_eq!(play(&mut *state, "CAST \"t\"").unwrap()["damage_by_skill"][&name], 10.0);
    }
}

#[test]
fn a_resolved_setup_holds_its_kit_and_libraries_and_resolves_to_itself() {
    let changes = "stats { power *= 2 }";
    let setup =
        resolve("", json!({"kit": "EMBER", "changes": changes, "fight_ms": "9e3"})).unwrap();
    assert_eq!(json!([setup.variant, setup.options]), json!(["ember", {"fight_ms": 9000}]));
    assert!(setup.content.contains("library:common") && setup.content.contains(changes));
    assert_eq!(Skills::default().resolve(&setup).unwrap(), setup);
    let mut state = Skills::default().start(&setup).unwrap();
    play(&mut *state, "CAST \"Slash\"").unwrap();
    assert_eq!(state.standing().position, "clock 600 damage 4860");
}

#[test]
fn a_setup_that_cannot_be_meant_is_refused() {
    for (variant, options, reason) in [
        ("custom", json!({}), "INVALID_OPTION"),
        ("ember", json!({"kit": KIT}), "INVALID_OPTION"),
        ("", json!({"kit": "embre"}), "UNKNOWN_KIT"),
        ("", json!({"changes": "stats { powr = 1 }"}), "INVALID_KIT"),
        ("", json!({"fight_ms": 0}), "INVALID_OPTION"),
        ("", json!({"fight_ms": "NaN"}), "INVALID_OPTION"),
    ] {
        assert_eq!(resolve(variant, options.clone()).unwrap_err().reason, reason, "{options}");
    }
}

#[test]
fn any_form_of_a_command_gives_the_real_name() {
    let state = begin(json!({}));
    let detail =
        |json: Value| Attempt::new(SEAT, Action::Detail(json.as_object().unwrap().clone()));
    for attempt in [Attempt::text(SEAT, " cast \"CRY\" # go"), detail(json!({"skill": "cry"}))] {
        assert_eq!(state.check(&attempt).unwrap(), "CAST \"Battle Cry\"");
    }
    let mut query = Query::default();
    query.include_detail = true;
    for action in state.legal(&query).unwrap() {
        assert_eq!(state.check(&detail(action.detail.unwrap().into())).unwrap(), action.text);
    }
    for bad in [json!({"time": -1}), json!({"skill": "cry", "time": 1}), json!({"skil": "cry"})] {
        assert_eq!(state.check(&detail(bad)).unwrap_err().reason, "MALFORMED_ACTION");
    }
    let unknown = state.check(&Attempt::text(SEAT, "CAST \"Slosh\"")).unwrap_err();
    assert_eq!(unknown.reason, "UNKNOWN_SKILL");
    assert!(unknown.message.ends_with("did you mean \"Slash\"?"), "{unknown}");
}

#[test]
fn a_running_channel_can_be_waited_on_or_stopped_but_not_cast() {
    let mut state = begin(json!({}));
    assert!(!legal(&*state).iter().any(|text| text.contains("Eruption") || text.contains("STOP")));
    play(&mut *state, "CAST \"wheel\"").unwrap();
    let actions = legal(&*state);
    let last = ["RESOLVE \"Flame Wheel\"", "KEYDOWNSTOP \"Flame Wheel\"", "ELAPSE 250"];
    assert_eq!(actions[actions.len() - 3..], last);
    assert!(!actions.contains(&"CAST \"Flame Wheel\"".to_owned()));
}

#[test]
fn a_wait_past_the_end_is_whole_and_ends_the_match() {
    let mut state = begin(json!({"fight_ms": 700}));
    let effects = play(&mut *state, "CAST \"Slash\"").unwrap();
    assert_eq!(effects, json!({"damage_by_skill": {"Slash": 2430.0}, "elapsed": 600.0}));
    assert_eq!(legal(&*state).last().unwrap(), "ELAPSE 100");
    play(&mut *state, "ELAPSE 5000").unwrap();
    let standing = state.standing();
    assert_eq!(standing.position, "clock 5600 damage 2430");
    assert_eq!((&*standing.outcome.unwrap().reason, standing.scores), ("FIGHT_OVER", vec![2430.0]));
    assert_eq!(play(&mut *state, "ELAPSE 1").unwrap_err().reason, "GAME_OVER");
    assert!(legal(&*state).is_empty());
}

#[test]
fn a_skill_that_fails_is_refused_and_changes_nothing() {
    let mut state = begin(json!({"kit": KIT}));
    let before = state.encode();
    for (text, reason) in [("USE \"Zero\"", "SKILL_FAILED"), ("USE \"Spin\"", "BUDGET_EXCEEDED")] {
        let refusal = play(&mut *state, text).unwrap_err();
        assert_eq!((&*refusal.reason, &refusal.message[..4]), (reason, "kit:"));
        assert_eq!(state.apply(SEAT, text).unwrap_err(), refusal);
    }
    assert_eq!(state.encode(), before);
    assert_eq!(legal(&*state), ["CAST \"Tap\"", "ELAPSE 1000"]);
}

#[test]
fn a_state_is_read_only_whole_and_by_a_game_that_has_its_kit() {
    let game = Skills::default();
    let mut state = game.start(&resolve("", json!({"fight_ms": 9000})).unwrap()).unwrap();
    play(&mut *state, "USE \"Slash\"").unwrap();
    let bytes = state.encode();
    assert_eq!(game.decode(&bytes).unwrap().picture(None), state.picture(None));
    assert!(Skills::default().decode(&bytes).is_none());
    for index in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[index] ^= 1;
        assert!(game.decode(&damaged).is_none() && game.decode(&bytes[..index]).is_none());
    }
}

#[test]
fn every_built_in_kits_policy_gives_its_total_as_a_match_that_travels_as_bytes() {
    for name in Kit::built_in_names() {
        let kit = Arc::new(Kit::from_request(name, "").unwrap());
        let report = Simulation::new(kit).run(Rotation::Priority { fight_ms: 40_000.0 }).unwrap();
        let game = Skills::default();
        let mut state = game.start(&resolve(name, json!({"fight_ms": 40_000})).unwrap()).unwrap();
        for (_, command) in Plan::parse(name, &report.plan.unwrap()).unwrap().commands() {
            play(&mut *state, &command.to_string()).unwrap_or_else(|why| panic!("{name}: {why}"));
            state = game.decode(&state.encode()).unwrap();
        }
        assert_eq!(state.standing().scores, [report.total_damage], "{name}");
        assert!(state.standing().outcome.is_some(), "{name}");
    }
}

fn export(options: Value, action: &str) -> Export {
    let mut export = Export::default();
    export.line.setup = resolve("", options).unwrap();
    export.line.steps = vec![Step::Action { seat: SEAT, text: action.to_owned() }];
    export
}

#[test]
fn an_exported_plan_is_read_back_however_it_was_saved() {
    let (game, export) = (Skills::default(), export(json!({"fight_ms": 900}), "CAST \"Slash\""));
    let text = String::from_utf8(game.write_record(&export).unwrap().content).unwrap();
    assert_eq!(text, "/*\njob: ember\nfight_ms: 900\n*/\nCAST \"Slash\"\n");
    let saved = format!("\u{feff}{}", text.to_uppercase().replace('\n', "\r\n"));
    for file in [text.into_bytes(), saved.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        assert_eq!(game.read_records(&file).unwrap().unwrap().records[0].line, export.line);
    }
}

#[test]
fn a_match_with_changes_is_exported_as_a_plan_that_comes_back_with_the_same_total() {
    let game = Skills::default();
    let changes = "# Mine\nsettings { v_skill_level -= 9 }\n\nstats { INT = 9000 } # a \"*/\" here";
    let export = export(json!({"kit": "bishop", "changes": changes}), "CAST \"피스메이커\"");
    let written = game.write_record(&export).unwrap();
    let record = game.read_records(&written.content).unwrap().unwrap().records.remove(0);
    assert_eq!([written.warnings, record.warnings], [[""; 0]; 2]);
    let total = |line| game.rebuild(line).unwrap().standing().position;
    assert_eq!(total(&record.line), total(&export.line));
    let mut unchanged = export.line.clone();
    unchanged.setup = resolve("bishop", json!({})).unwrap();
    assert_ne!(total(&unchanged), total(&export.line));
}

#[test]
fn a_plan_of_a_supplied_kit_is_exported_with_a_warning_and_not_read_back() {
    let game = Skills::default();
    let written = game.write_record(&export(json!({"kit": KIT}), "ELAPSE 1")).unwrap();
    assert_eq!(written.warnings.len(), 1);
    assert!(game.read_records(&written.content).is_none());
    let plan = Plan::parse("", str::from_utf8(&written.content).unwrap()).unwrap();
    assert_eq!(plan.commands().count(), 1);
    let headless = game.read_records(b"CAST \"Slash\"").unwrap().unwrap_err();
    assert!(headless.violation.message.contains("/* job: KIT */"), "{headless}");
    for foreign in ["/* job: baker */\nELAPSE 1", "(;GM[Blokus])", "\0\u{1}"] {
        assert!(game.read_records(foreign.as_bytes()).is_none(), "{foreign}");
    }
}

#[test]
fn whatever_a_match_would_refuse_is_left_out_of_a_record_with_a_warning() {
    let plan = "/* job: ember, fight_ms: 900 */\nx2 CAST \"cry\"\nCAST \"?\"\nx3 ELAPSE 600\n";
    let read = |text: &str| Skills::default().read_records(text.as_bytes()).unwrap();
    let record = read(plan).unwrap().records.remove(0);
    assert_eq!(record.line.steps.len(), 2);
    let warnings = [
        "line 2 is left out: \"Battle Cry\" is not ready: 29700 ms left (SKILL_NOT_READY)",
        "line 3 is left out: no skill is named \"?\" (UNKNOWN_SKILL)",
        "line 4: the fight is over; commands left out: 2",
    ];
    assert_eq!(record.warnings, warnings);
    assert_eq!(read(&format!("{plan}ELAPSE soon")).unwrap_err().line, Some(5));
}

#[test]
fn a_plan_and_its_import_agree_on_the_length_of_the_fight() {
    for (header, fight_ms) in [
        ("/* job: ember */\n# fight_ms: 900", Some(900.0)),
        ("/* job: ember, fight_ms: 900 */", Some(900.0)),
        ("/*\n * job: ember\n * FIGHT_MS: '900' # short\n */", Some(900.0)),
        ("---\njob: ember\n# fight_ms: 900\n---", None),
        ("/* job: ember */\nELAPSE 1\n# fight_ms: 900", None),
    ] {
        let text = format!("{header}\nELAPSE 1");
        assert_eq!(Plan::parse("", &text).unwrap().fight_ms(), fight_ms, "{header}");
        let file = Skills::default().read_records(text.as_bytes()).unwrap().unwrap();
        let imported = file.records[0].line.setup.options.get("fight_ms");
        assert_eq!(imported.and_then(Value::as_f64), fight_ms, "{header}");
    }
    assert_eq!(Plan::parse("", "/* fight_ms: 1,000 */").unwrap_err().reason, "INVALID_PLAN");
}

/// The file is a setup as the first release resolved it. Neither it nor these figures may change.
#[test]
fn a_stored_match_of_the_first_release_replays_to_the_same_position() {
    let stored: Value = serde_json::from_str(include_str!("stored-dualblade.json")).unwrap();
    let mut setup = Setup::of_variant(stored["variant"].as_str().unwrap());
    setup.options = stored["options"].as_object().unwrap().clone();
    setup.content = stored["content"].as_str().unwrap().to_owned();
    let mut state = Skills::default().start(&setup).unwrap();
    for action in stored["actions"].as_array().unwrap() {
        state.apply(SEAT, action.as_str().unwrap()).unwrap();
    }
    let standing = state.standing();
    assert_eq!(standing.position, "clock 20160 damage 2733930735000");
    assert!((standing.scores[0] / 2_733_930_734_503.162_6 - 1.0).abs() < 1e-12, "{standing:?}");
    assert_eq!(standing.outcome.unwrap().reason, "FIGHT_OVER");
}
