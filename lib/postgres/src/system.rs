//! How each operating system installs Postgres.

use std::fs;

use crate::account;

/// The version to suggest where a package's name needs one and any would do.
const PREFERRED_MAJOR: u32 = 16;
const DOWNLOADS: &str = "https://www.postgresql.org/download/";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum System {
    Debian,
    /// Also Red Hat 10 and later.
    Fedora,
    /// Red Hat 8 and 9, whose plain package is too old.
    ModularRedHat,
    AmazonLinux,
    Arch,
    Alpine,
    Suse,
    Gentoo,
    NixOs,
    MacOs,
    /// Unknown, or with no package that is new enough.
    Other,
}

impl System {
    pub(crate) fn detect() -> Self {
        if cfg!(target_os = "macos") {
            return Self::MacOs;
        }
        let release = fs::read_to_string("/etc/os-release")
            .or_else(|_| fs::read_to_string("/usr/lib/os-release"));
        Self::from_os_release(&release.unwrap_or_default())
    }

    fn from_os_release(release: &str) -> Self {
        let field = |name: &str| {
            let value = release.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix('='));
            value.unwrap_or_default().trim().trim_matches(['"', '\''])
        };
        let version = field("VERSION_ID").split('.').next().unwrap_or_default();
        let mut names = field("ID").split(' ').chain(field("ID_LIKE").split(' '));
        let known = names.find_map(|name| match name {
            "debian" if matches!(version, "10" | "11") => Some(Self::Other),
            "ubuntu" if matches!(version, "18" | "20") => Some(Self::Other),
            "debian" | "ubuntu" => Some(Self::Debian),
            "rhel" | "centos" | "fedora" if matches!(version, "8" | "9") => {
                Some(Self::ModularRedHat)
            }
            "rhel" | "centos" | "fedora" => Some(Self::Fedora),
            "amzn" => Some(Self::AmazonLinux),
            "arch" => Some(Self::Arch),
            "alpine" => Some(Self::Alpine),
            "suse" | "opensuse" | "sles" => Some(Self::Suse),
            "gentoo" => Some(Self::Gentoo),
            "nixos" => Some(Self::NixOs),
            _ => None,
        });
        known.unwrap_or(Self::Other)
    }

    /// Tells the user how to get the given major version, or any that will do.
    pub(crate) fn advice(self, major: Option<u32>) -> String {
        let sudo = if account::is_root() { "" } else { "sudo " };
        let how = match self.install_command(major, sudo) {
            // A system packages only some of the versions.
            Some(command) if major.is_some() => format!("with `{command}` or from {DOWNLOADS}"),
            Some(command) => format!("with `{command}`"),
            None => format!("from {DOWNLOADS}"),
        };
        format!("install it {how}, or set TEBAN_POSTGRES_BIN to its bin folder")
    }

    fn install_command(self, major: Option<u32>, sudo: &str) -> Option<String> {
        let number = major.unwrap_or(PREFERRED_MAJOR);
        let suffix = |mark| major.map(|major| format!("{mark}{major}")).unwrap_or_default();
        Some(match self {
            Self::Debian => {
                format!("{sudo}apt-get update && {sudo}apt-get install postgresql{}", suffix("-"))
            }
            Self::Fedora => format!("{sudo}dnf install postgresql{}-server", suffix("")),
            Self::ModularRedHat => format!("{sudo}dnf module install postgresql:{number}/server"),
            Self::AmazonLinux => format!("{sudo}dnf install postgresql{number}-server"),
            Self::Arch if major.is_none() => format!("{sudo}pacman -S postgresql"),
            Self::Alpine => format!("{sudo}apk add postgresql{}", suffix("")),
            Self::Suse => format!("{sudo}zypper install postgresql{}-server", suffix("")),
            Self::Gentoo => format!("{sudo}emerge dev-db/postgresql{}", suffix(":")),
            Self::NixOs => format!("nix-shell -p postgresql{}", suffix("_")),
            Self::MacOs => format!("brew install postgresql@{number}"),
            Self::Arch | Self::Other => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_system_and_those_derived_from_it_get_its_own_command() {
        for (release, command) in [
            ("ID=debian", "apt-get install postgresql"),
            ("ID_LIKE=\"ubuntu debian\"\nID=linuxmint", "apt-get install postgresql"),
            ("VERSION_ID=43\nID=fedora", "dnf install postgresql-server"),
            ("ID=\"rhel\"\nVERSION_ID=\"10.0\"", "dnf install postgresql-server"),
            (
                "ID=\"rocky\"\nID_LIKE=\"rhel centos fedora\"\nVERSION_ID=\"9.6\"",
                "dnf module install postgresql:16/server",
            ),
            ("ID=\"amzn\"\nID_LIKE=\"fedora\"", "dnf install postgresql16-server"),
            ("ID=manjaro\nID_LIKE=arch", "pacman -S postgresql"),
            ("ID=alpine\nVERSION_ID=3.22.0", "apk add postgresql"),
            ("ID='opensuse-leap'\nID_LIKE='suse opensuse'", "zypper install postgresql-server"),
        ] {
            let advice = System::from_os_release(release).advice(None);
            assert!(advice.contains(&format!("{command}`")), "{release}: {advice}");
        }
        for release in ["", "ID=ubuntu\nID_LIKE=debian\nVERSION_ID=\"20.04\""] {
            assert!(System::from_os_release(release).advice(None).contains(DOWNLOADS), "{release}");
        }
    }

    #[test]
    fn existing_data_gets_the_command_for_its_own_version() {
        assert!(System::Debian.advice(Some(15)).contains("install postgresql-15`"));
        assert!(System::MacOs.advice(Some(15)).contains("`brew install postgresql@15`"));
        assert!(System::Arch.advice(Some(15)).starts_with("install it from"));
    }
}
