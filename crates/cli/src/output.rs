//! All writes to standard output and standard error go through this module.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, IsTerminal, Write};

use serde_json::Value;

use crate::failure::{Failure, Result};
use crate::render::text::{self, BAD, Text, WARNING};

pub struct Output {
    json: bool,
    closed: Cell<bool>,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self { json, closed: Cell::new(false) }
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    /// Whether the reader of standard output has closed it, as `head` does.
    pub fn is_closed(&self) -> bool {
        self.closed.get()
    }

    /// Prints a command's result, in the form that was asked for.
    pub fn result(&self, json: &Value, text: &Text) -> Result {
        self.print(&if self.json { json_line(json) } else { text.to_string() })
    }

    /// Prints a result that has no other form than JSON.
    pub fn json(&self, json: &Value) -> Result {
        self.print(&json_line(json))
    }

    /// Prints progress to standard output, or to standard error under `--json`.
    pub fn narrate(&self, text: &Text) -> Result {
        if self.json {
            self.note(text);
            return Ok(());
        }
        self.print(&text.to_string())
    }

    /// Prints a file unchanged, except that control characters are escaped for a terminal.
    pub fn file(&self, content: &[u8]) -> Result {
        if io::stdout().is_terminal() {
            return self.print(&Text::lines_of(&as_text(content)).to_string());
        }
        self.write(io::stdout().lock(), content)
    }

    /// Moves a terminal's cursor, which `NO_COLOR` does not forbid.
    pub fn move_cursor(&self, commands: &str) -> Result {
        self.write(io::stdout().lock(), commands.as_bytes())
    }

    pub fn note(&self, text: &Text) {
        // There is nowhere left to report a failure of standard error.
        let _ = anstream::stderr().write_all(text.to_string().as_bytes());
    }

    pub fn warn(&self, warning: &str) {
        self.note(&Text::new().styled(WARNING, "warning: ").line(warning));
    }

    pub fn failure(&self, failure: &Failure) {
        self.note(&Text::new().styled(BAD, "error: ").append(Text::lines_of(&failure.to_string())));
        self.failure_as_json(failure);
    }

    pub fn wrong_usage(&self, explanation: &str) {
        self.note(&Text::lines_of(explanation));
        let cause = explanation.split("\n\n").next().unwrap_or_default();
        let words: Vec<_> = cause.trim_start_matches("error:").split_whitespace().collect();
        self.failure_as_json(&Failure::new(Failure::WRONG_USAGE, words.join(" ")));
    }

    fn failure_as_json(&self, failure: &Failure) {
        if self.json {
            // Standard error and the exit status tell of the failure in any case.
            let _ = self.print(&json_line(&failure.to_json()));
        }
    }

    /// Colours are dropped unless standard output is a terminal that wants them.
    fn print(&self, text: &str) -> Result {
        self.write(anstream::stdout().lock(), text.as_bytes())
    }

    fn write(&self, mut stream: impl Write, bytes: &[u8]) -> Result {
        match stream.write_all(bytes).and_then(|()| stream.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.closed.set(true),
            other => other.map_err(Failure::cannot("write to", "standard output".as_ref()))?,
        }
        Ok(())
    }
}

/// A record is written in UTF-8, unless its format is a Japanese one that asks for Shift_JIS.
pub fn as_text(record: &[u8]) -> Cow<'_, str> {
    str::from_utf8(record).map_or_else(|_| encoding_rs::SHIFT_JIS.decode(record).0, Cow::Borrowed)
}

/// JSON itself escapes only the controls below U+0020.
fn json_line(json: &Value) -> String {
    let mut line = String::new();
    for character in json.to_string().chars() {
        if text::is_terminal_control(character) {
            line += &format!("\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    line + "\n"
}
