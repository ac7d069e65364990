//! Damaged plans and kits give a report or an error, never a panic.

use std::sync::Arc;

use fastrand::Rng;
use teban_skills::{Kit, KitFile, Rotation, Simulation};

use crate::{KINDS, kit, plan};

const SKILLS: &str = r#"
    skill "Jab": strike { damage = 10 }
    skill "Roar": boon { lasts = 900; listening_actions { "Jab.use.emitted.global.damage": use } }
    skill "빔": beam { damage = 5, lasts = 1500, recharge = 2000, modifier = {power: 5} }
    priority { "Roar" if remaining > 1000 and "빔".cooldown < 500, "빔" }"#;
const PLAN: &str = "/* job: a */\nx2 CAST \"Jab\" # b\nUSE \"빔\"\nRESOLVE \"빔\"\n\
                    ELAPSE 250.5\nKEYDOWNSTOP “빔”\n!debug \"c\"\n";
const INSERTS: [&str; 16] =
    ["\"", "“", "\n", "\r", "#", "/*", "*/", "---", "x", "-", "0", "e308", "한", "{", "(", " / 0"];

fn mutate(text: &str, random: &mut Rng) -> String {
    let mut pieces: Vec<_> = text.split_inclusive(|c: char| !c.is_alphanumeric()).collect();
    for _ in 0..random.usize(1..4) {
        let (at, other) = (random.usize(..pieces.len()), random.usize(..pieces.len()));
        match random.u8(..4) {
            0 => pieces[at] = "",
            1 => pieces[at] = pieces[other],
            2 => pieces.insert(at, pieces[other]),
            _ => pieces.insert(at, INSERTS[random.usize(..INSERTS.len())]),
        }
    }
    pieces.concat()
}

#[test]
fn a_damaged_plan_runs_or_names_a_line() {
    let (kit, mut random, mut runs) = (kit(SKILLS), Rng::with_seed(1), 0);
    for _ in 0..5000 {
        let text = mutate(PLAN, &mut random);
        match plan(&text).and_then(|plan| Simulation::new(kit.clone()).run(Rotation::Plan(&plan))) {
            Ok(report) => runs += u32::from(report.dpm.is_finite()),
            Err(error) => assert!(error.line > 0, "{error} in {text}"),
        }
    }
    assert!(runs > 500, "only {runs} plans ran");
}

#[test]
fn a_damaged_kit_runs_or_is_refused() {
    let (whole, mut random, mut runs) = (format!("{KINDS}{SKILLS}"), Rng::with_seed(2), 0);
    for _ in 0..5000 {
        let text = mutate(&whole, &mut random);
        let Ok(kit) = Kit::load(&[KitFile::new("test.kit", &text)]) else { continue };
        if let Ok(report) = Simulation::new(Arc::new(kit)).run(Rotation::Priority { fight_ms: 5e3 })
        {
            assert!(report.clock >= 5e3 && report.dpm.is_finite(), "{text}");
            assert!(report.buff_uptime.iter().all(|buff| (0.0..=1.0).contains(&buff.1)), "{text}");
            runs += 1;
        }
    }
    assert!(runs > 200, "only {runs} kits ran");
}
