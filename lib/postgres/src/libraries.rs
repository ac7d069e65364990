//! Names the shared libraries that a Postgres build needs and this system lacks.

use std::collections::BTreeSet;
use std::path::Path;

use crate::account;

/// What the dynamic loader cannot find for a build's programs.
pub(crate) fn missing(bin_dir: &Path) -> BTreeSet<String> {
    let mut missing = BTreeSet::new();
    for program in ["postgres", "initdb"] {
        let mut command = account::command(bin_dir.join(program));
        // This makes glibc list every library, where it would stop at the first that is missing.
        if let Ok(output) = command.arg("--version").env("LD_TRACE_LOADED_OBJECTS", "1").output() {
            let report = [output.stdout, output.stderr].join(&b'\n');
            missing.extend(String::from_utf8_lossy(&report).lines().filter_map(missing_library));
        }
    }
    missing
}

/// Reads a line from the loader of glibc, musl or macOS.
fn missing_library(line: &str) -> Option<String> {
    let between = |start, end| Some(line.split_once(start)?.1.split_once(end)?.0);
    if let Some(path) = line.split_once("Library not loaded: ").map(|(_, path)| path.trim()) {
        return Some(match between("/opt/homebrew/opt/", "/").or(between("/local/opt/", "/")) {
            Some(formula) => format!("Homebrew's {formula}"),
            None => path.to_owned(),
        });
    }
    let library = (line.trim().strip_suffix(" => not found"))
        .or(between("error while loading shared libraries: ", ": cannot open"))
        .or(between("Error loading shared library ", ":"))
        .or(between("version `", "' not found"));
    library.map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_loaders_complaint_names_the_library() {
        for (line, library) in [
            ("\tlibxml2.so.2 => not found", Some("libxml2.so.2")),
            ("\tlibz.so.1 => /lib/libz.so.1 (0x00007f)", None),
            (
                "postgres: error while loading shared libraries: libxml2.so.2: cannot open shared \
                 object file: No such file or directory",
                Some("libxml2.so.2"),
            ),
            (
                "postgres: /lib64/libc.so.6: version `GLIBC_2.34' not found (required by postgres)",
                Some("GLIBC_2.34"),
            ),
            (
                "Error loading shared library liblz4.so.1: No such file or directory (needed by postgres)",
                Some("liblz4.so.1"),
            ),
            (
                "dyld[71]: Library not loaded: /opt/homebrew/opt/openssl@3/lib/libssl.3.dylib",
                Some("Homebrew's openssl@3"),
            ),
            (
                "dyld[71]: Library not loaded: /usr/local/opt/openssl@3/lib/libssl.3.dylib",
                Some("Homebrew's openssl@3"),
            ),
            ("dyld[71]: Library not loaded: /lib/libpq.5.dylib", Some("/lib/libpq.5.dylib")),
        ] {
            assert_eq!(missing_library(line).as_deref(), library, "{line}");
        }
    }
}
