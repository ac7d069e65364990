//! `teban new`. The suites in tests/sdk run the games that it writes.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::sandbox::{Sandbox, string};

#[test]
fn each_template_gets_the_games_name_and_the_place_of_its_sdk() {
    let sandbox = Sandbox::new();
    sandbox.write("a \"clone\"/sdk/README.md", "");
    for (language, manifest, sdk) in [
        ("python", "requirements.txt", "/a%20%22clone%22/sdk/python"),
        ("TypeScript", "package.json", r#"/a \"clone\"/sdk/typescript"#),
        ("rust", "Cargo.toml", r#"/a \"clone\"/services/rules"#),
    ] {
        let folder = format!("{language}/Sea Battle");
        let made =
            sandbox.json(0, &["new", &folder, "--lang", language, "--sdk-from", "a \"clone\""]);
        assert_eq!(made["game"], "sea_battle");
        let read = |name: &str| fs::read_to_string(sandbox.path(&folder).join(name)).unwrap();
        assert!(read(manifest).contains(sdk), "{}", read(manifest));
        let files = made["files"].as_array().unwrap().iter();
        let whole: String = files.map(|name| read(&string(name))).collect();
        for (name, placeholder) in
            [("\"sea_battle\"", "my_game"), ("SeaBattle", "MyGame"), ("Sea Battle", "My Game")]
        {
            assert!(whole.contains(name) && !whole.contains(placeholder), "{language}: {name}");
        }
    }
}

#[test]
fn a_rust_game_depends_on_this_clone_and_keeps_clear_of_its_names() {
    let sandbox = Sandbox::new();
    let (steps, _) = sandbox.text(0, &["new", "grid", "--lang", "rust"]);
    assert!(steps.contains("cd grid\n  cargo test\n  cargo run\n"), "{steps}");
    let source = fs::read_to_string(sandbox.path("grid/src/main.rs")).unwrap();
    assert!(source.contains("impl Game for GridRules {"));

    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(sandbox.path("grid"));
    let metadata: Value = serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap();
    let dependencies = metadata["packages"][0]["dependencies"].as_array().unwrap();
    assert_eq!(dependencies.len(), 2);
    for dependency in dependencies {
        let manifest = fs::read_to_string(string(&dependency["path"]) + "/Cargo.toml").unwrap();
        assert!(manifest.contains(&format!("name = {}", dependency["name"])));
    }
}

#[test]
fn nothing_is_written_over_a_users_files_or_under_a_name_that_cannot_be_served() {
    let sandbox = Sandbox::new();
    sandbox.write("taken/README.md", "mine");
    let refusal = |name| sandbox.refusal(&["new", name, "--lang", "python"]);
    assert_eq!(refusal("taken"), "FOLDER_NOT_EMPTY");
    assert_eq!(fs::read_to_string(sandbox.path("taken/README.md")).unwrap(), "mine");
    for name in ["Shogi", "2048", "囲碁", "a\"b", ".", &"x".repeat(65)] {
        assert_eq!(sandbox.refusal(&["new", name, "--lang", "python"]), "INVALID_NAME", "{name}");
    }
    assert_eq!(sandbox.refusal(&["new", "go", "--lang=rust", "--sdk-from=taken"]), "SDK_NOT_FOUND");
    assert!(!sandbox.path("go").exists());
}
