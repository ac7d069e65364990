use std::fmt;

use teban_game::Violation;

/// An error or a warning about a kit, a plan or a run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Diagnostic {
    /// A stable name, such as `INVALID_KIT`.
    pub reason: &'static str,
    /// The file at fault; empty if none is.
    pub file: String,
    /// The line at fault, from 1; 0 if none is.
    pub line: u32,
    /// What is wrong, and perhaps what was meant.
    pub message: String,
}

impl Diagnostic {
    pub(crate) fn new(
        reason: &'static str,
        file: &str,
        line: u32,
        message: impl Into<String>,
    ) -> Self {
        Self { reason, file: file.to_owned(), line, message: message.into() }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file.as_str(), self.line) {
            ("", _) => f.write_str(&self.message),
            (file, 0) => write!(f, "{file}: {}", self.message),
            (file, line) => write!(f, "{file}:{line}: {}", self.message),
        }
    }
}

impl From<Diagnostic> for Violation {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::malformed(diagnostic.reason, diagnostic.to_string())
    }
}

/// The message that no `what` has this name, with the nearest known name as a suggestion.
pub(crate) fn unknown<'a>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let fold = |text: &str| text.chars().take(100).collect::<String>().to_lowercase();
    let wanted = fold(name);
    let likeness = |candidate: &'a str| {
        let folded = fold(candidate);
        let extends = folded.starts_with(&wanted) || wanted.starts_with(&folded);
        let score = strsim::normalized_damerau_levenshtein(&wanted, &folded);
        (if extends { score.max(0.5) } else { score }, candidate)
    };
    let nearest = known
        .into_iter()
        .map(likeness)
        .reduce(|best, next| if next.0 > best.0 { next } else { best });
    let hint = match nearest {
        Some((0.5.., candidate)) => format!("; did you mean {}?", Violation::quote(candidate)),
        _ => String::new(),
    };
    format!("no {what} is named {}{hint}", Violation::quote(name))
}

#[inline]
pub(crate) fn require_within(spent: u64, limit: u64, what: &str) -> Result<(), Diagnostic> {
    if spent <= limit {
        return Ok(());
    }
    let advice = "is an interval or a delay tiny, or the fight very long?";
    let message = format!("the run passed its limit of {limit} {what}; {advice}");
    Err(Diagnostic::new("BUDGET_EXCEEDED", "", 0, message))
}
