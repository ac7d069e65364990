//! The built-in kits and the libraries.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use teban_skills::{Diagnostic, Kit, KitFile, Plan, Report, Rotation, Simulation};

fn changed(name: &str, changes: &str) -> Result<Kit, Diagnostic> {
    Kit::load(&[KitFile::built_in(name)?, KitFile::new("changes.kit", changes)])
}

fn built_in(name: &str) -> Kit {
    Kit::load(&[KitFile::built_in(name).unwrap()]).unwrap()
}

fn follow(kit: Kit, plan: &str) -> Report {
    let plan = Plan::parse("test.plan", plan).unwrap();
    Simulation::new(Arc::new(kit)).run(Rotation::Plan(&plan)).unwrap()
}

#[test]
fn every_built_in_kit_loads_with_no_warning_and_states_its_source_and_levels() {
    for name in Kit::built_in_names() {
        let kit = built_in(name);
        assert_eq!((kit.name(), kit.warnings()), (name, &[][..]));
        assert!(!kit.source().is_empty() && kit.assumes().contains("level"), "{name}");
    }
}

/// The eight jobs' figures are those of simaple's own regression test.
#[test]
fn each_kits_priority_list_gives_its_known_damage_per_minute_over_50_seconds() {
    let known = [
        ("ember", 507_908),
        ("adele", 7_421_348_754_564),
        ("archmagefb", 13_597_860_884_754),
        ("archmagetc", 11_450_940_437_523),
        ("bishop", 7_847_639_017_173),
        ("dualblade", 5_137_550_169_303),
        ("mechanic", 6_898_897_517_450),
        ("soulmaster", 11_522_692_385_817),
        ("windbreaker", 9_835_974_035_601),
    ];
    let result = |name| {
        let simulation = Simulation::new(Arc::new(built_in(name)));
        (name, simulation.run(Rotation::Priority { fight_ms: 50_000.0 }).unwrap().dpm as u64)
    };
    assert_eq!(Kit::built_in_names().map(result).collect::<Vec<_>>(), known);
}

#[test]
fn an_unknown_kit_is_refused_with_a_suggestion() {
    let error = KitFile::built_in("bishopp").unwrap_err();
    assert_eq!(error.reason, "UNKNOWN_KIT");
    assert!(error.message.ends_with("did you mean \"bishop\"?"), "{error}");
    assert_eq!(KitFile::built_in("Bishop").unwrap().name, "bishop.kit");
}

#[test]
fn the_tutorial_plan_has_no_refusal_and_no_warning() {
    let report = follow(built_in("ember"), include_str!("../kits/ember.plan"));
    assert!(report.refusals.is_empty() && report.warnings.is_empty());
    assert_eq!(report.damage_by_skill.len(), 5);
}

#[test]
fn damage_over_time_ticks_as_often_in_short_waits_as_in_a_long_one() {
    for waits in ["ELAPSE 60000", "x600 ELAPSE 100"] {
        let kit = changed("ember", "skill \"Firebrand\" { damage = 0 }").unwrap();
        let report = follow(kit, &format!("USE \"Firebrand\"\n{waits}"));
        assert_eq!(report.total_damage, 10.0 * 720.0, "{waits}");
    }
}

#[test]
fn a_zero_interval_in_any_built_in_skill_is_refused_on_loading_by_name() {
    let mut tried = 0;
    for name in Kit::built_in_names() {
        for skill in built_in(name).components() {
            let is_interval = |param: &&str| match *param {
                "delay" => skill.has_reducer("stop"),
                "current_force_trigger_interval" => false,
                _ => param.ends_with("_interval"),
            };
            for param in skill.params().map(|(param, _)| param).filter(is_interval) {
                let changes = format!("skill \"{}\" {{ {param} = 0 }}", skill.name());
                let error = changed(name, &changes).unwrap_err();
                assert_eq!(error.file, "changes.kit", "{error}");
                assert!(error.message.contains(skill.name()), "{error}");
                assert!(error.message.contains(param), "{error}");
                tried += 1;
            }
        }
    }
    assert!(tried > 50, "{tried}");
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn no_job_or_skill_is_named_in_the_rust_code_outside_the_table_of_files() {
    let mut names = Vec::new();
    for kit in Kit::built_in_names().map(built_in) {
        names.push(kit.name().to_owned());
        for skill in kit.components() {
            names.push(skill.name().to_owned());
            names.extend_from_slice(skill.aliases());
        }
    }
    let sources = files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    assert!(sources.len() > 1);
    for path in sources.iter().filter(|path| !path.ends_with("built_in.rs")) {
        let code = fs::read_to_string(path).unwrap();
        for name in &names {
            let is_a_word = |(start, _): (usize, &str)| {
                !code[..start].ends_with(char::is_alphabetic)
                    && !code[start + name.len()..].starts_with(char::is_alphabetic)
            };
            assert!(!code.match_indices(name).any(is_a_word), "{} names {name}", path.display());
        }
    }
}

#[test]
fn every_name_of_every_kit_is_read_from_cp949_even_alone() {
    for kit in Kit::built_in_names().map(built_in) {
        for name in kit.components().iter().map(|skill| skill.name()) {
            let bytes = encoding_rs::EUC_KR.encode(name).0;
            assert_eq!(teban_skills::decode_text("a", &bytes).as_deref(), Ok(name));
        }
    }
}

#[test]
fn a_comma_or_a_per_cent_sign_in_a_number_is_named() {
    for (changes, expected) in [
        ("stats { power = 1,500 }", "the number \"1,500\" has a comma"),
        ("stats {\n power = 1,000,000\n}", "the number \"1,000,000\" has a comma"),
        ("setting a = 42,5", "the number \"42,5\" has a comma"),
        ("skill \"Slash\" { modifier = {power: 1,500} }", "the number \"1,500\" has a comma"),
        ("stats { crit_chance = 42.5% }", "leave it out of \"42.5%\""),
        ("stats { crit_chance = 42.5%, power = 1 }", "leave it out of \"42.5%\""),
        ("stats {\n crit_chance = 42.5%\n power = 1\n}", "leave it out of \"42.5%\""),
    ] {
        let error = changed("ember", changes).unwrap_err();
        assert!(error.message.contains(expected), "{changes}: {error}");
    }
}

#[test]
fn no_way_of_idling_keeps_damage_over_time_ticking_in_a_playable_plan() {
    let kit = Arc::new(built_in("archmagefb"));
    let check = |idles: &str| {
        let plan = Plan::parse("a", &format!("CAST \"도트 퍼니셔\"\n{idles}")).unwrap();
        plan.check_playable(&kit, None)
    };
    for idles in ["x30000 ELAPSE 10", "x200 ELAPSE 100", "ELAPSE 300\nx300 ELAPSE 1000"] {
        let error = check(idles).unwrap_err();
        assert!(error.message.contains("still ticks after"), "{idles}: {error}");
    }
    for idles in ["x1000 ELAPSE 10", "ELAPSE 310\nx300 ELAPSE 1000"] {
        assert_eq!(check(idles), Ok(()), "{idles}");
    }
}
