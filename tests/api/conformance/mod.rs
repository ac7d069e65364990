//! Independent programs' answers, through the gateway.

mod blokus;
mod shogi;

use std::path::PathBuf;

use serde_json::Value;

fn path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("TEBAN_VECTORS").expect("TEBAN_VECTORS names a folder"))
        .join(name)
}

fn rows(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(path(name)).unwrap();
    assert!(!text.is_empty());
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}
