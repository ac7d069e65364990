//! What users stored with a release opens whole in this build. See `tests/releases/README.md`.

mod coverage;
mod frozen;
mod jobs;
mod kits;
mod log;
#[expect(dead_code, reason = "its `main` is the example's")]
#[path = "../../../../../examples/nim/src/main.rs"]
mod nim;
mod upgraded;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");

/// The folder that one release wrote.
struct Release(PathBuf);

impl Release {
    fn all() -> Vec<Self> {
        let folders = entries(&Path::new(TESTS).join("releases")).into_iter();
        let releases: Vec<_> =
            folders.filter(|dir| dir.join("log.sql").exists()).map(Self).collect();
        assert!(!releases.is_empty());
        releases
    }

    fn is_first(&self) -> bool {
        self.0.ends_with("1")
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    fn rows(&self, name: &str) -> Vec<Value> {
        let rows = json_lines(&self.path(&format!("{name}.jsonl")));
        assert!(!rows.is_empty(), "{name}");
        rows
    }
}

fn json_lines(path: &Path) -> Vec<Value> {
    let text = fs::read_to_string(path).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    entries(path).iter().flat_map(|entry| files_under(entry)).collect()
}

fn copy_folder(from: &Path, to: &Path) {
    for file in files_under(from) {
        let copy = to.join(file.strip_prefix(from).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, fs::read(file).unwrap()).unwrap();
    }
}

/// Objects may have gained fields since `then`. Nothing else may differ.
fn assert_keeps(now: &Value, then: &Value, location: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(fields)) => {
            for (key, then) in fields {
                assert_keeps(&now[key], then, &format!("{location}.{key}"));
            }
        }
        (Value::Array(now), Value::Array(then)) => {
            assert_eq!(now.len(), then.len(), "the length of {location}");
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                assert_keeps(now, then, &format!("{location}[{index}]"));
            }
        }
        (Value::Number(now), Value::Number(then)) => {
            assert_eq!(now.as_f64(), then.as_f64(), "{location}");
        }
        _ => assert_eq!(now, then, "{location}"),
    }
}
