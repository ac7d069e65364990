//! Finds the Postgres programs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::download::{self, Download};
use crate::error::{Error, cannot};
use crate::system::System;
use crate::{account, libraries};

const BIN_VARIABLE: &str = "TEBAN_POSTGRES_BIN";
const MIN_MAJOR: u32 = 14;

/// Folders that hold one installation for each version, and how the names of those begin.
const VERSIONED_FOLDERS: [(&str, &str); 12] = [
    ("usr/lib/postgresql", ""),    // Debian
    ("usr", "pgsql-"),             // PostgreSQL's own RPMs
    ("usr/lib", "postgresql"),     // SUSE
    ("usr/lib64", "postgresql"),   // Gentoo
    ("usr/libexec", "postgresql"), // Alpine
    ("opt", "pgsql-"),             // Arch's earlier versions
    ("usr/local", "pgsql"),        // built from source
    ("opt/homebrew/opt", "postgresql"),
    ("usr/local/opt", "postgresql"),
    ("home/linuxbrew/.linuxbrew/opt", "postgresql"),
    ("opt/local/lib", "postgresql"), // MacPorts
    ("Applications/Postgres.app/Contents/Versions", ""),
];

pub(crate) struct Installation {
    bin_dir: PathBuf,
    major: u32,
}

/// The bin folder to use for data of the given major version, or for new data.
pub(crate) fn find(data: Option<u32>) -> Result<PathBuf, Error> {
    if let Some(named) = env::var_os(BIN_VARIABLE).filter(|named| !named.is_empty()) {
        let found = inspect(Path::new(&named))
            .map_err(|why| Error::NotInstalled(format!("{BIN_VARIABLE}: {why}")))?;
        return choose(&[found], data);
    }
    let installed: Vec<_> =
        candidates().iter().filter_map(|bin_dir| inspect(bin_dir).ok()).collect();
    choose_or_download(&installed, data, &Download::from_environment())
}

pub(crate) fn choose_or_download(
    installed: &[Installation],
    data: Option<u32>,
    download: &Download,
) -> Result<PathBuf, Error> {
    match choose(installed, data) {
        Err(_) if data.is_none_or(|major| major == download::MAJOR) => {
            downloaded(download).map_err(|problem| not_installed(data, &format!(", and {problem}")))
        }
        chosen => chosen,
    }
}

/// The download's bin folder, or why it cannot be used.
fn downloaded(download: &Download) -> Result<PathBuf, String> {
    let bin_dir = download.bin_dir().map_err(|why| format!("its download failed ({why})"))?;
    let mut missing = Vec::from_iter(libraries::missing(&bin_dir));
    // Without them the server starts, but refuses every client that names a time zone.
    if !download.time_zones.join("UTC").exists() {
        missing.push(format!("tzdata ({})", download.time_zones.display()));
    }
    if !missing.is_empty() {
        let missing = missing.join(", ");
        return Err(format!("the downloaded build cannot run, as this system lacks {missing}"));
    }
    let found = inspect(&bin_dir).map_err(|why| format!("the downloaded build cannot run ({why})"));
    Ok(found?.bin_dir)
}

fn not_installed(data: Option<u32>, detail: &str) -> Error {
    let version = data.map_or(format!("{MIN_MAJOR} or later"), |major| major.to_string());
    let advice = System::detect().advice(data);
    Error::NotInstalled(format!("Postgres {version} was not found{detail}; {advice}"))
}

/// The one that matches the data, or the newest.
fn choose(installed: &[Installation], data: Option<u32>) -> Result<PathBuf, Error> {
    let Some(newest) = installed.iter().map(|found| found.major).max() else {
        return Err(not_installed(data, ""));
    };
    let wanted = data.unwrap_or(newest);
    let chosen = installed.iter().find(|found| found.major == wanted);
    chosen
        .map(|found| found.bin_dir.clone())
        .ok_or(Error::OtherVersion { data: wanted, found: newest })
}

fn candidates() -> Vec<PathBuf> {
    let mut folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    if let Ok(output) = Command::new("pg_config").arg("--bindir").output() {
        folders.push(String::from_utf8_lossy(&output.stdout).trim().into());
    }
    folders.extend(standard_folders(Path::new("/")));
    folders.retain(|folder| folder.is_absolute());
    folders
}

/// Where packages put the programs, which is often not on `PATH`.
fn standard_folders(root: &Path) -> Vec<PathBuf> {
    let mut folders = vec![root.join("usr/bin")];
    for (parent, prefix) in VERSIONED_FOLDERS {
        let entries = fs::read_dir(root.join(parent)).into_iter().flatten().flatten();
        let versions =
            entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
        // Alpine's have no bin folder.
        folders.extend(versions.flat_map(|entry| [entry.path().join("bin"), entry.path()]));
    }
    folders
}

/// Runs the server as the Postgres user, which also shows that this user can reach it.
fn inspect(bin_dir: &Path) -> Result<Installation, Error> {
    // PATH may hold links to only some of the programs.
    let initdb = bin_dir.join("initdb");
    let program =
        fs::canonicalize(&initdb).map_err(cannot("find", &initdb))?.with_file_name("postgres");
    let bin_dir = program.parent().unwrap_or(bin_dir).to_owned();
    let action = if account::is_root() { "run, as user 65534," } else { "run" };
    let output =
        account::command(&program).arg("--version").output().map_err(cannot(action, &program))?;
    let problem = match major_version(&String::from_utf8_lossy(&output.stdout)) {
        Some(major) if major >= MIN_MAJOR => return Ok(Installation { bin_dir, major }),
        Some(major) => format!("is version {major}, but {MIN_MAJOR} or later is needed"),
        None => {
            format!("does not tell its version: {}", String::from_utf8_lossy(&output.stderr).trim())
        }
    };
    Err(Error::NotInstalled(format!("{} {problem}", program.display())))
}

fn major_version(banner: &str) -> Option<u32> {
    banner.split_once("(PostgreSQL) ")?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_gets_its_own_version_and_new_data_the_newest() {
        let installed =
            [15, 17, 14].map(|major| Installation { bin_dir: major.to_string().into(), major });
        assert_eq!(choose(&installed, Some(14)).unwrap(), Path::new("14"));
        assert_eq!(choose(&installed, None).unwrap(), Path::new("17"));
        assert!(matches!(
            choose(&installed, Some(18)),
            Err(Error::OtherVersion { data: 18, found: 17 })
        ));
    }

    #[test]
    fn the_programs_are_found_where_each_install_command_puts_them() {
        let root = tempfile::TempDir::new().unwrap();
        for bin_dir in [
            "usr/lib/postgresql/18/bin",
            "usr/bin",
            "usr/libexec/postgresql17",
            "usr/lib/postgresql17/bin",
            "usr/lib64/postgresql-17/bin",
            "opt/homebrew/opt/postgresql@16/bin",
            "usr/local/opt/postgresql@16/bin",
        ] {
            let bin_dir = root.path().join(bin_dir);
            fs::create_dir_all(&bin_dir).unwrap();
            assert!(standard_folders(root.path()).contains(&bin_dir), "{bin_dir:?}");
        }
    }

    #[test]
    fn versions_are_read_as_vendors_print_them() {
        assert_eq!(
            major_version("postgres (PostgreSQL) 15.18 (Debian 15.18-0+deb12u1)\n"),
            Some(15)
        );
        assert_eq!(major_version("postgres (PostgreSQL) 18beta1\n"), Some(18));
        assert_eq!(major_version(""), None);
    }
}
