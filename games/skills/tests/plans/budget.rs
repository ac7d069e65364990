use std::cell::Cell;

use teban_skills::{Diagnostic, Report, Rotation, Simulation};

use crate::{follow, kit, plan, prioritise, slow_function};

/// A skill whose use runs some code, on line 1.
fn skill(code: &str) -> String {
    format!(r#"kind odd extends strike {{ on use {{ {code} }} }}; skill "Odd": odd {{}}"#)
}

#[track_caller]
fn assert_ends(result: Result<Report, Diagnostic>, reason: &str, parts: &[&str]) {
    let error = result.map(|report| report.operations).unwrap_err();
    assert_eq!(error.reason, reason, "{error}");
    assert!(parts.iter().all(|part| error.to_string().contains(part)), "{error}");
}

#[test]
fn an_engine_error_gains_the_plans_line() {
    let result = follow(&skill("deal(1 / clock, 1)"), "# a\nCAST \"Odd\"");
    assert_ends(result, "SKILL_FAILED", &["test.plan:2: test.kit:1: skill \"Odd\"", "by zero"]);
}

#[test]
fn an_engine_error_gains_the_policys_command() {
    let result = prioritise(&skill("deal(1 / (clock - 5), 1); delay(5)"), 99.0);
    assert_ends(result, "SKILL_FAILED", &["test.kit:1: ", "CAST \"Odd\" at 5 ms"]);
}

#[test]
fn tiny_delays_run_out_of_operations() {
    let result = prioritise(&skill("delay(0.000001)"), 1000.0);
    assert_ends(result, "BUDGET_EXCEEDED", &["500000 operations", "CAST \"Odd\""]);
}

#[test]
fn plays_within_their_own_limit_run_out_of_events_together() {
    let result = follow(&skill("repeat 100000 { elapsed(0) }"), "\nx9999 USE \"Odd\"");
    assert_ends(result, "BUDGET_EXCEEDED", &["test.plan:2: ", "50000000 events"]);
}

#[test]
fn plays_within_their_own_limit_run_out_of_steps_together() {
    // Code that is jumped over is charged too, which keeps this test quick.
    let code = format!("repeat 5000 {{ if clock < 0 {{ {} }} }}", "delay(1);".repeat(1000));
    let result = follow(&skill(&code), "x9999 USE \"Odd\"");
    assert_ends(result, "BUDGET_EXCEEDED", &["test.plan:1: ", "2000000000 steps"]);
}

#[test]
fn a_policys_plan_cannot_fill_the_memory() {
    let skills = format!(r#"skill "{}": strike {{ wait = 1 }}"#, "a".repeat(80));
    assert_ends(prioritise(&skills, 1e9), "BUDGET_EXCEEDED", &["16000000 bytes"]);
}

#[test]
fn a_trace_cannot_fill_the_memory() {
    let (kit, plan) = (kit(&skill("repeat 190000 { elapsed(0) }")), plan("USE \"Odd\"").unwrap());
    let result = Simulation::new(kit).trace(&mut drop).run(Rotation::Plan(&plan));
    assert_ends(result, "BUDGET_EXCEEDED", &["test.plan:1: ", "bytes of trace"]);
}

#[test]
fn no_figure_overflows_unannounced() {
    let huge = skill("deal(10 ** 307, 1)");
    assert_ends(follow(&huge, "x99 USE \"Odd\""), "SKILL_FAILED", &["total damage"]);
    assert_ends(follow(&huge, "USE \"Odd\"\nELAPSE 1"), "SKILL_FAILED", &["per minute"]);
    assert_ends(follow(&huge, "x2 ELAPSE 1e308"), "MALFORMED_ACTION", &["test.plan:1: "]);
}

#[test]
fn an_abandoned_run_ends_at_its_next_operation() {
    let asked = Cell::new(0);
    let abandoned = || asked.replace(asked.get() + 1) == 2;
    let plan = plan(&"ELAPSE 1\n".repeat(5)).unwrap();
    let result = Simulation::new(kit(&skill(""))).abandoned(&abandoned).run(Rotation::Plan(&plan));
    assert_ends(result, "ABANDONED", &["test.plan:3: "]);
}

#[test]
fn the_views_of_one_choice_run_out_of_steps_together() {
    let rules = ["\"Slow\" if slow()"; 500].join(",");
    // A policy that got past those rules would divide by zero.
    let skills = format!(
        "{}; skill \"Slow\": strike {{}}; priority {{ {rules}, \"Slow\" if 1 / clock }}",
        slow_function()
    );
    assert_ends(prioritise(&skills, 1.0), "BUDGET_EXCEEDED", &["2000000000 steps"]);
}
