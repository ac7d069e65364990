//! Loads a kit with its changes, and reports its warnings.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};
use teban_skills::{Diagnostic, Kit, KitFile, Plan};

use super::assignment::Assignment;
use super::files;
use crate::failure::{Failure, Result};
use crate::output::Output;

#[derive(clap::Args)]
pub struct KitArgs {
    /// A kit file, or a name from `teban skills kits`
    kit: PathBuf,

    /// A file of changes (stats, levels, skills or a priority list) or simaple's character JSON;
    /// may be repeated
    #[arg(long, value_name = "FILE")]
    with: Vec<PathBuf>,

    /// Change a stat, a setting or SKILL.PARAM, after any --with files; +=, -=, *= and /= also work
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<Assignment>,

    /// Your own or an edited library: `use NAME` in a kit loads the file NAME.kit given here
    #[arg(long, value_name = "FILE")]
    library: Vec<PathBuf>,
}

impl KitArgs {
    pub fn load(&self) -> Result<Arc<Kit>> {
        self.load_for(None)
    }

    /// Loads the kit, and applies the changes in the plan's header.
    pub fn load_for(&self, plan: Option<&Plan>) -> Result<Arc<Kit>> {
        let changes = self.with.iter().map(|path| files::read_changes(path));
        let libraries = self.library.iter().map(|path| library(path));
        let files = [self.base()].into_iter().chain(changes).chain(libraries);
        let mut files = files.collect::<Result<Vec<_>>>()?;
        let load = |files: &[KitFile]| plan.unwrap_or(&Plan::default()).load_kit(files);
        if !self.set.is_empty() {
            // Only names are wanted here, and the header may need the stats that --set gives.
            let kit = load(&files).or_else(|_| Kit::load(&files))?;
            files.push(file_of("--set", &self.set, &kit)?);
        }
        Ok(Arc::new(load(&files)?))
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.kit].into_iter().chain(&self.with).chain(&self.library).map(PathBuf::as_path)
    }

    fn base(&self) -> Result<KitFile> {
        let name = self.kit.to_string_lossy();
        if files::is_file(&self.kit) || name.contains(['.', '/']) {
            return files::read_kit(&self.kit);
        }
        Ok(KitFile::built_in(&name)?)
    }
}

fn library(path: &Path) -> Result<KitFile> {
    let name = path.file_stem().unwrap_or_default().display();
    Ok(KitFile::new(format!("library:{name}"), files::read_kit(path)?.text))
}

/// A file of changes with a line for each assignment.
pub fn file_of(flag: &str, assignments: &[Assignment], kit: &Kit) -> Result<KitFile> {
    let text: Result<String> = assignments.iter().map(|change| change.as_line(kit)).collect();
    Ok(KitFile::new(flag, text.map_err(|failure| failure.at(flag))?))
}

pub fn changed(kit: &Kit, changes: KitFile) -> Result<Arc<Kit>> {
    Ok(Arc::new(Kit::load(&[kit.files(), &[changes]].concat())?))
}

#[derive(clap::Args)]
pub struct WarningArgs {
    /// Treat warnings as errors
    #[arg(long)]
    strict: bool,
}

impl WarningArgs {
    /// Prints each warning once, and gives them as JSON.
    pub fn report(&self, mut warnings: Vec<Diagnostic>, output: &Output) -> Result<Value> {
        let mut seen = HashSet::new();
        warnings.retain(|warning| seen.insert(warning.to_string()));
        let json: Value = warnings.iter().map(warning_json).collect();
        for warning in &warnings {
            output.warn(&Failure::from(warning.clone()).to_string());
        }
        match warnings.into_iter().next() {
            Some(first) if self.strict => Err(Failure::from(first).with(json!({"warnings": json}))),
            _ => Ok(json),
        }
    }
}

fn warning_json(warning: &Diagnostic) -> Value {
    let Diagnostic { reason, file, line, message, .. } = warning;
    json!({"reason": reason, "file": file, "line": line, "message": message})
}
