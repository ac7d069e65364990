#![no_main]

use std::cell::Cell;
use std::sync::Arc;

use teban_skills::{Command, KitFile, Plan, Rotation, Simulation, decode_text};

fn is_about_whole_plan(message: &str) -> bool {
    ["per minute", "is empty"].iter().any(|words| message.contains(words))
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(plan) = decode_text("plan", file).and_then(|text| Plan::parse("plan", &text)) else {
        return;
    };
    for (_, command) in plan.commands().take(100) {
        assert_eq!(Command::parse(&command.to_string()).as_ref(), Ok(command));
    }
    let Ok(kit) =
        plan.load_kit(&[KitFile::built_in("ember").expect("it is built in")]).map(Arc::new)
    else {
        return;
    };
    // A run's whole budget takes too long under instrumentation.
    let operations = Cell::new(0);
    let enough = || operations.replace(operations.get() + 1) > 100;
    match Simulation::new(kit).abandoned(&enough).run(Rotation::Plan(&plan)) {
        Ok(report) => assert!(report.dpm.is_finite()),
        Err(error) => assert!(error.line > 0 || is_about_whole_plan(&error.message), "{error}"),
    }
});
