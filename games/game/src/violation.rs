/// Why an action, a setup or a query is refused.
///
/// ```
/// use teban_game::Violation;
///
/// let illegal = Violation::new("OVERLAP", "the piece overlaps another at h7").at(["h7"]);
/// assert_eq!(illegal.to_string(), "the piece overlaps another at h7 (OVERLAP)");
/// assert_eq!(illegal.locations, ["h7"]);
///
/// let unreadable = Violation::malformed("MALFORMED_ACTION", "a move is like a20,b20");
/// assert!(unreadable.malformed && !illegal.malformed);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message} ({reason})")]
#[non_exhaustive]
pub struct Violation {
    /// A stable name in upper snake case, such as `EDGE_CONTACT`.
    pub reason: String,
    /// A sentence that says what is wrong, and where.
    pub message: String,
    /// The cells or squares at fault.
    pub locations: Vec<String>,
    /// The input could not be understood, so no position would accept it.
    pub malformed: bool,
}

impl Violation {
    /// Input that is understood but breaks a rule.
    pub fn new(reason: &str, message: impl Into<String>) -> Self {
        Self {
            reason: reason.to_owned(),
            message: message.into(),
            locations: Vec::new(),
            malformed: false,
        }
    }

    /// Input that cannot be understood.
    pub fn malformed(reason: &str, message: impl Into<String>) -> Self {
        Self { malformed: true, ..Self::new(reason, message) }
    }

    /// Names the cells or squares at fault.
    pub fn at(mut self, locations: impl IntoIterator<Item = impl ToString>) -> Self {
        self.locations = locations.into_iter().map(|location| location.to_string()).collect();
        self
    }

    /// A user's text, quoted and cut short to fit in a message, with control characters escaped.
    ///
    /// ```
    /// assert_eq!(teban_game::Violation::quote("7g\n7f"), r#""7g\n7f""#);
    /// ```
    pub fn quote(text: &str) -> String {
        const MAX_CHARS: usize = 60;
        let mut quoted = String::from('"');
        for (count, character) in text.chars().enumerate() {
            match character {
                _ if count == MAX_CHARS => return quoted + "…\"",
                _ if character.is_control() => quoted.extend(character.escape_default()),
                _ => quoted.push(character),
            }
        }
        quoted + "\""
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_is_short_and_cannot_drive_a_terminal() {
        assert_eq!(Violation::quote("同　銀\u{1b}[2J\n"), "\"同　銀\\u{1b}[2J\\n\"");
        assert_eq!(Violation::quote(&"x".repeat(999)), format!("\"{}…\"", "x".repeat(60)));
    }
}
