//! The built-in jobs against simaple 0.4.2's plans and traces.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use serde_json::{Value, json};
use teban_skills::{Kit, KitFile, Plan, Report, Rotation, Simulation};

fn vectors(folder: &str) -> PathBuf {
    let root = env::var("TEBAN_VECTORS").expect("TEBAN_VECTORS names a folder");
    Path::new(&root).join("skills").join(folder)
}

/// The names of a folder's plans, which are `JOB` or `JOB.SOMETHING`, without their extension.
fn plans_in(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name());
    files.filter_map(|file| Some(file.to_str()?.strip_suffix(".simaple")?.to_owned())).collect()
}

fn read_plan(folder: &Path, name: &str) -> Plan {
    let text = fs::read_to_string(folder.join(format!("{name}.simaple"))).unwrap();
    Plan::parse(name, &text).unwrap()
}

fn kit_of(plan: &str) -> Arc<Kit> {
    let job = plan.split('.').next().unwrap();
    Arc::new(Kit::load(&[KitFile::built_in(job).unwrap()]).unwrap())
}

fn by_priority(job: &str, fight_ms: f64) -> Report {
    Simulation::new(kit_of(job)).run(Rotation::Priority { fight_ms }).unwrap()
}

/// Where two values first differ. Numbers may be off by 1e-9, and no stat block is an empty one.
fn difference(ours: &Value, theirs: &Value) -> Option<String> {
    let same = match (ours, theirs) {
        (Value::Number(a), Value::Number(b)) => {
            let (a, b) = (a.as_f64().unwrap(), b.as_f64().unwrap());
            (a - b).abs() <= 1e-9 * b.abs()
        }
        (Value::Array(a), Value::Array(b)) => {
            let mut pairs = a.iter().zip(b).enumerate();
            let inner = pairs.find_map(|(at, (a, b))| Some(format!("[{at}]{}", difference(a, b)?)));
            let lengths = || format!(": {} items, not {}", a.len(), b.len());
            return inner.or_else(|| (a.len() != b.len()).then(lengths));
        }
        (Value::Object(a), Value::Object(b)) => {
            let mut keys = a.keys().chain(b.keys());
            return keys
                .find_map(|key| Some(format!(".{key}{}", difference(&ours[key], &theirs[key])?)));
        }
        (Value::Null, Value::Object(block)) => block.is_empty(),
        _ => ours == theirs,
    };
    (!same).then(|| format!(": {ours}, not {theirs}"))
}

/// Runs a plan, and says where it first differs from simaple's trace or totals.
fn first_mismatch(folder: &Path, name: &str, trace: &[u8]) -> Option<String> {
    let expected: Value = serde_json::from_slice(trace).unwrap();
    let plan = read_plan(folder, name);
    let (kit, mut operations) =
        (Arc::new(plan.load_kit(kit_of(name).files()).unwrap()), Vec::new());
    let report = Simulation::new(kit.clone())
        .trace(&mut |operation| operations.push(operation))
        .run(Rotation::Plan(&plan))
        .unwrap();
    let ours = [
        ("operations", Value::Array(operations)),
        ("operation_count", json!(report.operations)),
        ("play_count", json!(report.plays)),
        ("clock", json!(report.clock)),
        ("total_damage", json!(report.total_damage)),
        ("dpm", json!(report.dpm)),
        ("best_30s_damage", json!(report.best_window.as_ref().map_or(0.0, |window| window.damage))),
        ("damage_by_skill", report.to_json(&kit)["damage_by_skill"].take()),
    ];
    ours.iter()
        .find_map(|(key, ours)| Some(format!("{name}: {key}{}", difference(ours, &expected[key])?)))
}

/// `TEBAN_FRESH_PLANS` may name a folder of further plans, each beside its `NAME.trace.json`.
#[test]
#[ignore = "needs TEBAN_VECTORS"]
fn every_plan_gives_simaples_totals_and_its_trace_event_for_event() {
    let names = plans_in(&vectors("plans"));
    assert_eq!(names.len(), 32);
    let mut mismatches = Vec::new();
    for name in &names {
        let packed = fs::read(vectors("expected").join(format!("{name}.trace.json.gz"))).unwrap();
        let mut trace = Vec::new();
        flate2::read::GzDecoder::new(&*packed).read_to_end(&mut trace).unwrap();
        mismatches.extend(first_mismatch(&vectors("plans"), name, &trace));
    }
    if let Some(folder) = env::var_os("TEBAN_FRESH_PLANS").map(PathBuf::from) {
        let names = plans_in(&folder);
        assert!(!names.is_empty(), "{} has no plans", folder.display());
        for name in &names {
            let trace = fs::read(folder.join(format!("{name}.trace.json"))).unwrap();
            mismatches.extend(first_mismatch(&folder, name, &trace));
        }
    }
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
}

#[test]
#[ignore = "needs TEBAN_VECTORS"]
fn the_priority_policy_gives_the_eight_published_figures() {
    let sources = fs::read_to_string(vectors("SOURCES.md")).unwrap();
    let cells: Vec<_> = sources.split('|').map(str::trim).collect();
    let published: Vec<(&str, u64)> =
        cells.windows(2).filter_map(|pair| Some((pair[0], pair[1].parse().ok()?))).collect();
    assert_eq!(published.len(), 8);
    for (job, dpm) in published {
        assert_eq!(by_priority(job, 50_000.0).dpm as u64, dpm, "{job}");
    }
}

#[test]
#[ignore = "needs TEBAN_VECTORS"]
fn the_priority_policy_chooses_the_commands_that_simaples_does() {
    let commands =
        |plan: Plan| plan.commands().map(|(_, command)| command.to_string()).collect::<Value>();
    for job in Kit::built_in_names().skip(1) {
        for (length, fight_ms) in [("priority", 50_000.0), ("long", 360_000.0)] {
            let name = format!("{job}.{length}");
            let ours = Plan::parse(&name, &by_priority(job, fight_ms).plan.unwrap()).unwrap();
            let theirs = read_plan(&vectors("plans"), &name);
            assert_eq!(difference(&commands(ours), &commands(theirs)), None, "{name}");
        }
    }
}

#[test]
#[ignore = "needs TEBAN_VECTORS"]
fn each_jobs_character_file_gives_the_kits_own_stats() {
    for job in Kit::built_in_names().skip(1) {
        let character =
            fs::read_to_string(vectors("characters").join(format!("{job}.json"))).unwrap();
        let figures = |kit: &Kit| kit.stats().chain(kit.settings()).collect::<Value>();
        let changed = Kit::from_request(job, &character).unwrap();
        assert_eq!(difference(&figures(&changed), &figures(&kit_of(job))), None, "{job}");
    }
}
