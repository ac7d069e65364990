//! The tuner, run as a program.
#![cfg(test)]

use std::path::Path;
use std::process::Command;

use serde_json::Value;

fn tuner(folder: &Path, arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_teban-tuner"));
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn last_line(output: &str) -> Value {
    serde_json::from_str(output.lines().last().unwrap()).unwrap()
}

#[test]
fn a_model_that_is_fitted_to_self_play_beats_a_random_one() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| tuner(folder.path(), arguments);
    run("fit duo --output random.bin");
    std::fs::write(folder.path().join("games"), run("play duo --games 122 --nodes 4")).unwrap();
    let fit = last_line(&run("fit duo games --model random.bin --output fitted.bin --rate 0.003"));
    for loss in [&fit["value_loss"], &fit["prior_loss"]] {
        assert!(loss["after"].as_f64() < loss["before"].as_f64(), "{fit}");
    }
    let sides = "--level 5 --model fitted.bin --opponent-level 5 --opponent-model random.bin";
    let report = last_line(&tuner(folder.path(), &format!("match duo --games 60 {sides}")));
    assert!(report["share"].as_f64() >= Some(0.65), "{report}");
}

#[test]
fn each_mate_from_a_game_is_found_also_mirrored() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    for flags in ["--first", "--first --mirrored"] {
        let summary =
            last_line(&tuner(folder, &format!("mates mates-in-11.jsonl --seconds 600 {flags}")));
        assert_eq!(summary["solved"], 30);
    }
}
