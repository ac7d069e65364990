//! Rebuilds the command when a template changes, which `include_dir!` cannot notice.

fn main() {
    println!("cargo::rerun-if-changed=templates");
}
