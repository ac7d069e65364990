//! Processes many files, and carries on after a bad one.

use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish};
use serde_json::{Value, json};

use super::{FileFault, FoundFile, no_records, skipped_note};
use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::render::text::Text;

/// The progress and the results of work on many files.
pub struct Batch<'a> {
    output: &'a Output,
    bar: ProgressBar,
    files: usize,
    skipped: usize,
    /// The name of the results in JSON.
    key: &'static str,
    results: Vec<Value>,
    failures: Vec<Value>,
    first_failure: Option<Failure>,
}

impl<'a> Batch<'a> {
    pub fn new(output: &'a Output, files: usize, key: &'static str) -> Self {
        let bar = if files > 1 { ProgressBar::new(files as u64) } else { ProgressBar::hidden() };
        let bar = bar.with_finish(ProgressFinish::AndClear);
        Self {
            output,
            bar,
            files,
            skipped: 0,
            key,
            results: Vec::new(),
            failures: Vec::new(),
            first_failure: None,
        }
    }

    /// Records one game of a file.
    pub fn add(
        &mut self,
        path: &Path,
        mut json: Value,
        text: &Text,
        warnings: &[String],
    ) -> Result {
        if self.output.is_json() {
            json["file"] = path.to_string_lossy().into();
            json["warnings"] = warnings.into();
            self.results.push(json);
        } else {
            self.bar.suspend(|| self.output.narrate(text))?;
        }
        for warning in warnings {
            self.bar.suspend(|| self.output.warn(&format!("{}: {warning}", path.display())));
        }
        Ok(())
    }

    pub fn refuse(&mut self, found: &FoundFile, fault: FileFault) {
        if found.is_unrelated(&fault) {
            self.skipped += 1;
            return;
        }
        let path = &found.path;
        let Failure { reason, message, .. } = &fault.failure;
        let file = path.to_string_lossy();
        self.failures
            .push(json!({"file": file, "line": fault.line, "reason": reason, "message": message}));
        let failure = fault.in_file(path);
        if self.files > 1 {
            self.bar.suspend(|| self.output.note(&Text::new().line(failure.to_string())));
        }
        self.first_failure.get_or_insert(failure);
    }

    pub fn next_file(&self) {
        self.bar.inc(1);
    }

    /// Ends early, for a cause that is not about one file. The JSON still reports what was done.
    pub fn abandon(self, failure: Failure) -> Failure {
        failure.with(self.to_json())
    }

    pub fn finish(mut self) -> Result {
        self.bar.finish_and_clear();
        self.output.note(&skipped_note(self.skipped));
        let failure = match self.first_failure.take() {
            None if self.skipped == self.files => no_records(),
            None => return self.output.result(&self.to_json(), &Text::new()),
            Some(only) if self.files == 1 => only,
            Some(_) => {
                let message = format!(
                    "{} of {} files failed",
                    self.failures.len(),
                    self.files - self.skipped
                );
                Failure::new("FILES_FAILED", message)
            }
        };
        Err(self.abandon(failure))
    }

    fn to_json(&self) -> Value {
        json!({self.key: self.results, "failures": self.failures, "skipped": self.skipped})
    }
}
