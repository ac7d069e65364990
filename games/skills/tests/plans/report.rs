use serde_json::json;
use teban_skills::{Rotation, Simulation};

use crate::{follow, kit, plan};

const SKILLS: &str = r#"
    skill "Jab": strike { damage = 10 }
    skill "Hook": strike { alias "h"; damage = 50, recharge = 1500, modifier = {power: 20} }
    skill "Roar": boon { lasts = 1200, wait = 0 }"#;

#[test]
fn a_report_has_every_figure() {
    let kit = kit(SKILLS);
    let plan = plan("CAST \"Jab\"\nCAST \"Roar\"\nx2 CAST \"Hook\"\nELAPSE 2000").unwrap();
    let report = Simulation::new(kit.clone()).window_ms(500.0).run(Rotation::Plan(&plan)).unwrap();
    assert_eq!(report.damage_by_skill[0].0, "Hook");
    let hook = 50.0 * 2.2;
    let expected = json!({
        "clock": 3000.0,
        "total_damage": 10.0 + hook,
        "dpm": (10.0 + hook) / 3000.0 * 60_000.0,
        "damage_by_skill": {"Hook": hook, "Jab": 10.0},
        "best_window": {"start": 500.0, "end": 1000.0, "damage": hook},
        "buff_uptime": {"Roar": 0.4},
        "buff_spans": [{"skill": "Roar", "start": 500.0, "end": 1700.0}],
        "casts": [
            {"clock": 0.0, "skill": "Jab", "line": 1},
            {"clock": 500.0, "skill": "Roar", "line": 2},
            {"clock": 500.0, "skill": "Hook", "line": 3},
        ],
        "refusals": [{"line": 3, "clock": 1000.0, "skill": "Hook", "cooldown_left": 1000.0}],
        "warnings": [],
        "operations": 5,
        "plays": 7,
        "plan": null,
    });
    assert_eq!(report.to_json(&kit), expected);
}

#[test]
fn a_buff_has_one_span_until_it_has_run_out() {
    let text = "USE \"Roar\"\nELAPSE 1000\nUSE \"Roar\"\nELAPSE 2000\nUSE \"Roar\"\nELAPSE 100";
    let spans = follow(SKILLS, text).unwrap().buff_spans;
    let spans = Vec::from_iter(spans.iter().map(|span| (span.start, span.end)));
    assert_eq!(spans, [(0.0, 2200.0), (3000.0, 3100.0)]);
}

#[test]
fn a_run_in_which_no_time_passes_has_no_rates() {
    let report = follow(SKILLS, "USE \"Jab\"\nUSE \"Roar\"").unwrap();
    assert_eq!((report.total_damage, report.dpm, report.best_window), (10.0, 0.0, None));
    assert_eq!(report.buff_uptime, [("Roar".to_owned(), 0.0)]);
}

#[test]
fn resolve_waits_only_for_the_named_skills_delay_in_the_last_play() {
    for (text, clock) in [
        ("USE \"Jab\"\nRESOLVE \"Jab\"", 500.0),
        ("USE \"Jab\"\nRESOLVE \"Hook\"", 0.0),
        ("USE \"Jab\"\nRESOLVE \"Kick\"", 0.0),
        ("USE \"Jab\"\nELAPSE 1\nRESOLVE \"Jab\"", 1.0),
    ] {
        assert_eq!(follow(SKILLS, text).unwrap().clock, clock, "{text}");
    }
}

#[test]
fn a_listeners_rejection_is_no_refusal() {
    let echo = r#"skill "Echo": strike { recharge = 9000; listening_actions { "Jab.use": use } }"#;
    let report = follow(&format!("{SKILLS}\n{echo}"), "x3 CAST \"Jab\"").unwrap();
    assert_eq!((report.casts.len(), report.refusals.len()), (3, 0));
}

#[test]
fn an_unknown_skill_is_a_play_that_runs_callbacks() {
    let echo = r#"skill "Echo": strike {
        damage = 1; listening_actions { "Jab.use.emitted.global.damage": use } }"#;
    let report = follow(&format!("{SKILLS}\n{echo}"), "USE \"Jab\"\nUSE \"Kick\"").unwrap();
    assert_eq!((report.total_damage, report.warnings[0].line), (11.0, 2));
}

#[test]
fn a_buff_that_a_listener_starts_counts_for_the_wait_after_it() {
    let skills = r#"skill "Jab": strike { damage = 10 }
        skill "Glow": boon {
          lasts = 800, wait = 0; listening_actions { "Jab.use.emitted.global.damage": use } }"#;
    let report = follow(skills, "CAST \"Jab\"\nELAPSE 1500").unwrap();
    assert_eq!(report.buff_uptime, [("Glow".to_owned(), 0.4)]);
}

#[test]
fn the_best_window_is_the_first_best_of_all_windows() {
    let (kit, mut random) =
        (kit(r#"skill "Jab": strike { damage = 10 }"#), fastrand::Rng::with_seed(4));
    for _ in 0..200 {
        let (mut text, mut plays, mut clock) = (String::new(), vec![(0.0, 0.0)], 0.0);
        for _ in 0..random.usize(1..40) {
            let wait = random.bool().then(|| f64::from(random.u8(..5)) * 100.0);
            text += &wait.map_or("USE \"Jab\"\n".into(), |wait| format!("ELAPSE {wait}\n"));
            clock += wait.unwrap_or(0.0);
            plays.push((clock, wait.map_or(10.0, |_| 0.0)));
        }
        let windows = (0..plays.len()).filter_map(|start| {
            let end = plays.iter().position(|play| play.0 - plays[start].0 >= 1000.0)?;
            Some((
                plays[start].0,
                plays[end].0,
                plays[start..end].iter().map(|play| play.1).sum::<f64>(),
            ))
        });
        let expected = windows.reduce(|best, next| if next.2 > best.2 { next } else { best });
        let run = Simulation::new(kit.clone()).window_ms(1000.0);
        let found = run.run(Rotation::Plan(&plan(&text).unwrap())).unwrap().best_window;
        assert_eq!(found.map(|best| (best.start, best.end, best.damage)), expected, "{text}");
    }
}

#[test]
fn a_trace_has_each_play_under_the_kits_own_names() {
    let kit = kit(r#"skill "Hook": strike { alias "h"; damage = 50, modifier = {power: 20} }"#);
    let (plan, mut trace) = (plan("USE \"h\"\nELAPSE 5\nUSE \"Kick\"").unwrap(), Vec::new());
    Simulation::new(kit).trace(&mut |op| trace.push(op)).run(Rotation::Plan(&plan)).unwrap();
    let play = json!({
        "action": {"name": "Hook", "method": "use", "payload": null},
        "clock": 0.0,
        "events": [
            ["Hook", "use", "global.damage", {"damage": 50.0, "hit": 1.0, "modifier": {"power": 20.0}}],
            ["Hook", "use", "global.delay", {"time": 500.0}],
            ["Hook", "use", "global.accept", {}],
        ],
        "buff": {},
        "damage": [["Hook", 60.0]],
        "usable": ["Hook"],
    });
    assert_eq!(trace[0], json!({"op": "USE \"Hook\"", "clock": 0.0, "plays": [play]}));
    assert_eq!(trace[1]["op"], "ELAPSE 5.0");
    assert_eq!(trace[2]["plays"][0]["action"]["name"], "Kick");
}
