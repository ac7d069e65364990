//! One command of a plan.

use std::fmt;

use teban_game::Violation;
use unicode_normalization::UnicodeNormalization;

use crate::Diagnostic;
use crate::diagnostic::unknown;

pub(super) const KEYWORDS: [&str; 5] = ["CAST", "USE", "ELAPSE", "RESOLVE", "KEYDOWNSTOP"];
pub(super) const QUOTES: [char; 5] = ['"', '“', '”', '„', '＂'];

/// What a line of a plan tells the player to do. It displays as that line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Uses a skill. No time passes.
    Use(String),
    /// Uses a skill, and waits out the first delay that follows.
    Cast(String),
    /// Waits out the delay that a skill gave in the last play.
    Resolve(String),
    /// Stops a channel.
    KeydownStop(String),
    /// Waits for so many milliseconds.
    Elapse(f64),
}

impl Command {
    /// Reads one command, which a comment may follow.
    ///
    /// ```
    /// use teban_skills::Command;
    ///
    /// let command = Command::parse(r#"cast "Jab" # a comment"#)?;
    /// assert_eq!(command.to_string(), r#"CAST "Jab""#);
    /// # Ok::<(), teban_skills::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `INVALID_PLAN` if the text is not exactly one command.
    pub fn parse(line: &str) -> Result<Self, Diagnostic> {
        let whole = || {
            if line.trim().contains(['\n', '\r']) {
                return Err("a command is one line".to_owned());
            }
            let (command, rest) = Self::read(line)?;
            require_end(rest).map(|()| command)
        };
        whole().map_err(|message| Diagnostic::new("INVALID_PLAN", "", 0, message))
    }

    /// The skill that it names.
    pub fn skill(&self) -> Option<&str> {
        match self {
            Self::Use(name) | Self::Cast(name) | Self::Resolve(name) | Self::KeydownStop(name) => {
                Some(name)
            }
            Self::Elapse(_) => None,
        }
    }

    /// The command that a line starts with, and the rest of the line.
    pub(super) fn read(line: &str) -> Result<(Self, &str), String> {
        let (word, rest) = first_word(line);
        let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word));
        let (command, keyword): (fn(String) -> Self, _) = match keyword {
            Some(keyword @ "CAST") => (Self::Cast, keyword),
            Some(keyword @ "USE") => (Self::Use, keyword),
            Some(keyword @ "RESOLVE") => (Self::Resolve, keyword),
            Some(keyword @ "KEYDOWNSTOP") => (Self::KeydownStop, keyword),
            Some(_) => return time(rest).map(|(time, rest)| (Self::Elapse(time), rest)),
            None => return Err(no_such_command(word, rest)),
        };
        skill_name(keyword, rest).map(|(name, rest)| (command(name), rest))
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Use(name) => write!(f, "USE \"{name}\""),
            Self::Cast(name) => write!(f, "CAST \"{name}\""),
            Self::Resolve(name) => write!(f, "RESOLVE \"{name}\""),
            Self::KeydownStop(name) => write!(f, "KEYDOWNSTOP \"{name}\""),
            Self::Elapse(time) => write!(f, "ELAPSE {time}"),
        }
    }
}

/// The letters that a line starts with, and what follows any spaces after them.
pub(super) fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim_start();
    let end = line.find(|c: char| !c.is_alphabetic() && c != '_').unwrap_or(line.len());
    (&line[..end], line[end..].trim_start())
}

/// The text up to a space or a comment, and the rest.
pub(super) fn first_token(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let end = text.find(|c: char| c.is_whitespace() || c == '#').unwrap_or(text.len());
    text.split_at(text[..end].find("/*").unwrap_or(end))
}

/// Refuses anything but comments.
pub(super) fn require_end(rest: &str) -> Result<(), String> {
    let mut rest = rest.trim();
    while let Some((_, after)) = rest.strip_prefix("/*").and_then(|text| text.split_once("*/")) {
        rest = after.trim_start();
    }
    if rest.is_empty() || rest.starts_with('#') {
        return Ok(());
    }
    let rest = Violation::quote(rest);
    Err(format!("{rest} follows the command; a line holds one command, and # starts a comment"))
}

fn no_such_command(word: &str, rest: &str) -> String {
    if word.is_empty() {
        return format!("a command starts with one of {}", KEYWORDS.join(", "));
    }
    if time(rest).is_ok() {
        return format!("{}; did you mean \"ELAPSE\"?", unknown("command", word, []));
    }
    let problem = unknown("command", word, KEYWORDS);
    if problem.ends_with('?') {
        problem
    } else {
        format!("{problem}; the commands are {}", KEYWORDS.join(", "))
    }
}

fn time(text: &str) -> Result<(f64, &str), String> {
    let (token, rest) = first_token(text);
    match token.parse::<f64>() {
        // Adding zero turns -0 into 0.
        Ok(time) if time >= 0.0 && time.is_finite() => Ok((time + 0.0, rest)),
        Ok(_) => Err(format!("a wait is finite and 0 or more, not {}", Violation::quote(token))),
        Err(_) => Err(format!(
            "ELAPSE takes a number of milliseconds, as in ELAPSE 1500, not {}",
            Violation::quote(token)
        )),
    }
}

fn skill_name<'a>(keyword: &str, text: &'a str) -> Result<(String, &'a str), String> {
    let Some(inside) = text.strip_prefix(QUOTES) else {
        let bare = text.split('#').next().unwrap_or_default().trim().trim_matches(['\'', '‘', '’']);
        let bare = bare.trim_end_matches(QUOTES);
        let example = Violation::quote(if bare.is_empty() { "NAME" } else { bare });
        return Err(format!("a skill's name goes in double quotes, as in {keyword} {example}"));
    };
    // Between straight quotes, curly ones are part of the name.
    let straight = inside.split_once('"').filter(|_| text.starts_with('"'));
    let (name, rest) = straight
        .or_else(|| inside.split_once(QUOTES))
        .ok_or("the skill's name has no closing quote")?;
    match name.trim() {
        "" => Err("the skill's name is empty".to_owned()),
        "*" => Err(format!("{keyword} takes one skill, not \"*\"; name each on its own line")),
        _ => Ok((name.nfc().collect(), rest)),
    }
}
