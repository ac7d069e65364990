//! Records the target triple, which names the Postgres build to download.

fn main() -> Result<(), std::env::VarError> {
    println!("cargo::rustc-env=TARGET={}", std::env::var("TARGET")?);
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
