#![no_main]

use std::cell::Cell;
use std::sync::Arc;

use teban_skills::{Kit, KitFile, Plan, Rotation, Simulation, decode_text};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let load = |text: String| Kit::load(&[KitFile::changes("kit", &text)?]);
    let Ok(kit) = decode_text("kit", file).and_then(load).map(Arc::new) else { return };
    // A run's whole budget takes too long under instrumentation.
    let operations = Cell::new(0);
    let enough = || operations.replace(operations.get() + 1) > 30;
    let fight = Rotation::Priority { fight_ms: 4000.0 };
    let Ok(report) = Simulation::new(kit.clone()).abandoned(&enough).run(fight) else { return };

    let plan = Plan::parse("plan", &report.plan.expect("a policy gives a plan")).expect("it reads");
    let again = Simulation::new(kit).run(Rotation::Plan(&plan)).expect("it runs");
    assert_eq!((again.clock, again.total_damage), (report.clock, report.total_damage));
    assert_eq!(again.casts, report.casts);
});
