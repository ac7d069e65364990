//! Rebuilds the gateway when a file is added to the page, which `include_dir!` cannot notice.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
