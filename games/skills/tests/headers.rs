//! Levels, a boss and stats from a plan's header, on the built-in jobs.

use std::sync::Arc;

use teban_skills::{Diagnostic, Kit, KitFile, Plan, Rotation, Simulation};

const CASTS: &str =
    "CAST \"프레이\"\nCAST \"피스메이커\"\nCAST \"홀리 어드밴트\"\nx3 CAST \"엔젤레이 VI\"";
const LEVELS: [&str; 8] = [
    "v_skill_level: 21",
    "v_improvements_level: 40",
    "hexa_skill_level: 9",
    "hexa_mastery_level: 17",
    "hexa_improvements_level: 20",
    "armor: 380",
    "mob_level: 275",
    "force_advantage: 1.25",
];

fn bishop(header: &str, changes: &str) -> Result<(Arc<Kit>, Plan), Diagnostic> {
    let plan = Plan::parse("a.plan", &format!("{header}\n{CASTS}"))?;
    Ok((Arc::new(plan.load_kit(&KitFile::of_request("bishop", changes)?)?), plan))
}

fn total(header: &str, changes: &str) -> f64 {
    let (kit, plan) = bishop(header, changes).unwrap();
    assert_eq!(kit.warnings(), []);
    Simulation::new(kit).run(Rotation::Plan(&plan)).unwrap().total_damage
}

/// The figure is simaple 0.4.2's.
#[test]
fn each_style_of_header_and_a_file_of_changes_give_simaples_total() {
    let (nested, flow) = (LEVELS.join("\n    "), LEVELS.join(", "));
    for (header, changes) in [
        (format!("---\nauthor: ann\nprovider:\n  name: Baseline\n  data:\n    {nested}\n---"), ""),
        (
            format!(
                "/*\ndata:\n  simulation_setting:\n    job_category: 1 # mage\n    {nested}\n*/"
            ),
            "",
        ),
        (format!("/* data: {{{flow}}} */"), ""),
        (format!("/*\n * {}\n */", LEVELS.join("\n * ").to_uppercase()), ""),
        (String::new(), &format!("settings {{ {flow} }}")),
    ] {
        let total = total(&header, changes);
        assert!((total / 489_777_230_986.468 - 1.0).abs() < 1e-9, "{header}: {total}");
    }
}

#[test]
fn every_level_counts_and_changes_count_for_more_than_the_header() {
    for level in LEVELS {
        assert_ne!(total(&format!("/* {level} */"), ""), total("", ""), "{level}");
    }
    let header = "/* v_skill_level: 10 */";
    for changes in ["settings { v_skill_level = 25 }", "settings { v_skill_level += 15 }"] {
        let (kit, _) = bishop(header, changes).unwrap();
        assert!(kit.settings().any(|setting| setting == ("v_skill_level", 25.0)));
        assert_eq!(kit.warnings()[0].message, "a later change makes v_skill_level 25, not 10");
    }
}

#[test]
fn a_field_that_cannot_be_honoured_is_refused_unless_the_stats_are_the_users_own() {
    let own = "stats { INT = 4965 }";
    for field in ["tier: Unique", "level: 260", "artifact_level: 10", "combat_orders_level: 2"] {
        let header = format!("---\ndata:\n  {field}\n---");
        for changes in ["", "stats { INT += 1 }"] {
            let error = bishop(&header, changes).unwrap_err();
            assert_eq!((error.reason, error.line), ("UNSUPPORTED_HEADER", 3));
            assert!(error.message.contains(field.split(':').next().unwrap()), "{error}");
        }
        assert!(bishop(&header, own).is_ok(), "{field}");
    }
    assert_eq!(bishop("/* tier: Unique */", own).unwrap().0.warnings().len(), 1);
    let own = "stats = character";
    assert_eq!(
        total("/* tier: Unique */", own),
        total("/* tier: \"legendary\", level: 270 */", "")
    );
    assert!(total("/* level: 260 */", own) < total("", ""));
    for header in [
        "/* hexa_skill_levels: {홀리 어드밴트: 9} */",
        "/* jobtype: hero */",
        "/* job: adele */",
        "---\nactive_buffs:\n  Blessing:\n    INT: 50\n---",
    ] {
        assert_eq!(bishop(header, own).unwrap_err().reason, "UNSUPPORTED_HEADER", "{header}");
    }
}

#[test]
fn a_field_counts_as_people_type_it() {
    let expected = total("", "settings { armor = 380 }");
    for header in ["armor = 380", "armor：380", r#"{"author": "me#1", "armor": 380}"#] {
        assert_eq!(total(&format!("/* {header} */"), ""), expected, "{header}");
    }
    assert_eq!(total("/* stats: {INT: 5000} */", ""), total("", "stats { INT = 5000 }"));
    assert_eq!(bishop("/* INT: 5000 */", "").unwrap().0.warnings().len(), 1);
    let environment = r#"{"armor": 380, "character": {"stat": {}, "active_buffs": {}}}"#;
    assert!(bishop("", environment).unwrap().0.settings().any(|pair| pair == ("armor", 380.0)));
}

#[test]
fn a_bad_level_is_refused_and_a_misspelt_one_is_a_warning_at_its_line() {
    for field in ["v_skill_level: 31", "hexa_skill_level: 1.5", "armor: high", "armor: 1,000"] {
        let error = bishop(&format!("/*\n{field}\n*/"), "").unwrap_err();
        assert!(error.to_string().starts_with("a.plan:2: "), "{error}");
    }
    let (kit, _) = bishop("/*\nnote: mine\nv_skil_level: 9\n*/", "").unwrap();
    let [warning] = kit.warnings() else { panic!("{:?}", kit.warnings()) };
    assert!(warning.line == 3 && warning.message.ends_with("did you mean \"v_skill_level\"?"));
}

#[test]
fn a_character_file_is_gear_or_else_all_of_the_stats() {
    let stats = r#"{"INT": 4000, "magic_attack": 2000.5, "ignored_defence": 90}"#;
    let gear = format!(
        r#"{{"stat": {stats}, "action_stat": {{"buff_duration": 5, "summon_duration": 1}}}}"#
    );
    let (kit, _) = bishop("/* tier: Epic */", &gear).unwrap();
    let stat = |name| kit.stats().find(|stat| stat.0 == name).unwrap().1;
    assert_eq!([stat("INT"), stat("INT_static")], [4060.0, 0.0]);
    assert!((stat("ignored_defence") - 93.52).abs() < 1e-9);
    assert!(kit.settings().any(|setting| setting == ("buff_duration", 120.0)));

    let whole = total("", &format!(r#"{{"character_stat": {stats}}}"#));
    assert_eq!(total(&format!("---\ndata:\n  tier: Epic\n  stat: {stats}\n---"), ""), whole);
    for json in [r#"{"stat": {"a} b": 1}}"#, r#"{"stat": {"INT": "1"}}"#, "{}", "{"] {
        assert_eq!(KitFile::changes("me.json", json).unwrap_err().reason, "INVALID_KIT", "{json}");
    }
}

#[test]
fn a_saved_plan_holds_its_changes_and_giving_them_again_does_not_double_them() {
    let changes = "stats { INT += 500 }\nsettings { hexa_mastery_level = 0 }";
    let kit = Arc::new(Kit::from_request("bishop", changes).unwrap());
    let first = Simulation::new(kit).run(Rotation::Priority { fight_ms: 40_000.0 }).unwrap();
    let plan = Plan::parse("saved", first.plan.as_ref().unwrap()).unwrap();
    for changes in ["", changes, "stats { INT += 500 }"] {
        let kit =
            Arc::new(plan.load_kit(&KitFile::of_request("bishop", changes).unwrap()).unwrap());
        let again = Simulation::new(kit).run(Rotation::Plan(&plan)).unwrap();
        assert_eq!((again.total_damage, &again.casts), (first.total_damage, &first.casts));
    }
}

#[test]
fn every_job_loads_without_a_warning_at_the_lowest_and_the_highest_levels() {
    for job in Kit::built_in_names().skip(1) {
        for level in [0, 30] {
            let names = LEVELS[..5].iter().filter_map(|field| field.split(':').next());
            let changes: String =
                names.map(|name| format!("settings {{ {name} = {level} }}\n")).collect();
            assert_eq!(Kit::from_request(job, &changes).unwrap().warnings(), [], "{job}");
        }
    }
}
