//! Plans, policies and reports, on small kits that use no library.

mod budget;
mod language;
mod mutations;
mod playable;
mod policy;
mod report;
mod search;

use std::sync::Arc;

use teban_skills::{Diagnostic, Kit, KitFile, Plan, Report, Rotation, Simulation};

const KINDS: &str = include_str!("kinds.kit");

/// The kinds, and a file of skills named `test.kit`.
fn kit(skills: &str) -> Arc<Kit> {
    let files = [KitFile::new("kinds.kit", KINDS), KitFile::new("test.kit", skills)];
    Arc::new(Kit::load(&files).unwrap_or_else(|error| panic!("{error}")))
}

/// `slow()` gives 0, and is charged five million steps for code that it jumps over.
fn slow_function() -> String {
    let code = "x += 1;".repeat(10);
    let unused = format!("fn unused() {{ var x = 0; {code} }}");
    let calls = "unused();".repeat(10);
    format!("{unused}; fn slow() {{ repeat 50000 {{ if clock < 0 {{ {calls} }} }}; return 0 }}")
}

fn plan(text: &str) -> Result<Plan, Diagnostic> {
    Plan::parse("test.plan", text)
}

fn follow(skills: &str, text: &str) -> Result<Report, Diagnostic> {
    Simulation::new(kit(skills)).run(Rotation::Plan(&plan(text)?))
}

fn prioritise(skills: &str, fight_ms: f64) -> Result<Report, Diagnostic> {
    Simulation::new(kit(skills)).run(Rotation::Priority { fight_ms })
}
