//! Writes the header from which a plan's changed kit can be loaded again.

use serde_json::Value;

use super::scan::CHANGES;
use crate::{Kit, KitFile};

impl Kit {
    /// Its files of changes.
    pub(crate) fn changes(&self) -> impl Iterator<Item = &KitFile> {
        self.files.iter().skip(1).filter(|file| !file.is_library())
    }

    /// The header of a plan for a built-in kit with changes. Other kits' plans need none.
    pub(crate) fn header_if_changed(&self, fight_ms: Option<f64>) -> Option<String> {
        let is_built_in = KitFile::built_in(&self.name).is_ok_and(|file| file == self.files[0]);
        (is_built_in && self.changes().next().is_some()).then(|| self.header(&self.name, fight_ms))
    }

    pub(crate) fn header(&self, job: &str, fight_ms: Option<f64>) -> String {
        let mut text = format!("/*\njob: {job}\n");
        text.extend(fight_ms.map(|time| format!("fight_ms: {time}\n")));
        for (file, number) in self.changes().zip(1..) {
            text += &if number == 1 {
                format!("{CHANGES}:\n")
            } else {
                format!("{CHANGES}_{number}:\n")
            };
            for line in code_lines(&file.text) {
                // Unescaped, it would end the header.
                text += &format!("  - {}\n", Value::from(line).to_string().replace("*/", "*\\/"));
            }
        }
        text + "*/\n"
    }
}

/// The lines that are neither blank nor a comment.
pub(super) fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', '\r']).map(|line| line.trim_start_matches('\u{feff}').trim());
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}
