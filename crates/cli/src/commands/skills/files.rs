//! Reading kits and plans, and keeping them from being overwritten.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use teban_skills::{Kit, KitFile, Plan};

use crate::failure::{Failure, Result};
use crate::text_file::read_text;

pub fn read_kit(path: &Path) -> Result<KitFile> {
    let text = read_text(path, "kit", Kit::MAX_BYTES)?;
    // A failed save would otherwise pass for a file of no changes.
    if text.trim().is_empty() {
        return Err(Failure::new("INVALID_KIT", "the file is empty").at(path.display()));
    }
    Ok(KitFile::new(path.display().to_string(), text))
}

pub fn read_changes(path: &Path) -> Result<KitFile> {
    let KitFile { name, text, .. } = read_kit(path)?;
    Ok(KitFile::changes(&name, &text)?)
}

pub fn read_plan(path: &Path) -> Result<Plan> {
    Ok(Plan::parse(&path.display().to_string(), &read_text(path, "plan", Plan::MAX_BYTES)?)?)
}

/// A pipe counts as a file.
pub fn is_file(path: &Path) -> bool {
    path.exists() && !path.is_dir()
}

pub fn require_not_an_input(out: &Path, inputs: &[&Path]) -> Result {
    let identity = |path: &Path| {
        fs::metadata(path).ok().filter(|file| file.is_file()).map(|file| (file.dev(), file.ino()))
    };
    let target = identity(out);
    if target.is_some() && inputs.iter().any(|input| identity(input) == target) {
        let message = format!("{} is a file being read; write to another", out.display());
        return Err(Failure::new("WOULD_OVERWRITE_INPUT", message));
    }
    Ok(())
}
