use std::fs;
use std::path::{Path, PathBuf};

use ring::digest::{SHA256, digest};

use super::{Release, TESTS, files_under};

fn sha256(path: &Path) -> String {
    let bytes = fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    digest(&SHA256, &bytes).as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn a_released_migration_or_fixture_is_never_edited() {
    let root = Path::new(TESTS).ancestors().nth(3).unwrap();
    let sums = fs::read_to_string(Path::new(TESTS).join("releases/SHA256SUMS")).unwrap();
    let mut pinned = Vec::<PathBuf>::new();
    for line in sums.lines() {
        let (sum, name) = line.split_once("  ").unwrap();
        assert_eq!(
            sha256(&root.join(name)),
            sum,
            "{name} is released: restore it, and add another"
        );
        pinned.push(root.join(name));
    }
    for file in Release::all().iter().flat_map(|release| files_under(&release.0)) {
        assert!(pinned.contains(&file), "{} is not in SHA256SUMS", file.display());
    }
}
