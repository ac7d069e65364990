use std::process::Command;

use serde_json::Value;

/// Runs a trial, whose exit status must agree with what it reports.
pub fn of(flags: &str) -> Value {
    let output =
        Command::new(env!("CARGO_BIN_EXE_teban-trials")).args(flags.split(' ')).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    assert_eq!(output.status.success(), report["passed"], "{report}");
    report
}
