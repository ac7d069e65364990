use std::process::Command;

use serde_json::Value;

/// Runs a trial in the programs' folder. Its exit status must agree with what it reports.
pub fn of(flags: &str) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_teban-trials"));
    let folder = std::path::Path::new(command.get_program()).parent().unwrap().to_owned();
    let output = command.current_dir(folder).args(flags.split(' ')).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    assert_eq!(output.status.success(), report["passed"], "{report}");
    report
}
