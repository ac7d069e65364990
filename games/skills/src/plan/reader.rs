//! Reads a plan's file: headers, comments, repeats and a title.

use teban_game::Violation;

use super::command::{KEYWORDS, QUOTES, first_token, first_word, require_end};
use super::header::{Scanner, bare};
use super::{Command, Plan, Step};
use crate::Diagnostic;

impl Plan {
    /// Reads a plan. `name` is what errors call it.
    ///
    /// ```
    /// use teban_skills::Plan;
    ///
    /// let plan = Plan::parse("my.plan", "# fight_ms: 1000\nx2 CAST \"Jab\"")?;
    /// assert_eq!((plan.fight_ms(), plan.commands().count()), (Some(1000.0), 2));
    /// # Ok::<(), teban_skills::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `INVALID_PLAN` with the line of the first mistake, and `BUDGET_EXCEEDED` past
    /// [`MAX_BYTES`](Self::MAX_BYTES) or [`MAX_COMMANDS`](Self::MAX_COMMANDS).
    pub fn parse(name: &str, text: &str) -> Result<Self, Diagnostic> {
        if text.len() > Self::MAX_BYTES {
            let message = format!("a plan has at most {} bytes", Self::MAX_BYTES);
            return Err(Diagnostic::new("BUDGET_EXCEEDED", name, 0, message));
        }
        let mut reader =
            Reader { plan: Self { name: name.to_owned(), ..Self::default() }, ..Reader::default() };
        for line in text.lines().flat_map(|line| line.split('\r')) {
            reader.line += 1;
            reader.indent = line.len() - line.trim_start().len();
            let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            let code = reader.outside_blocks(line)?;
            if code.starts_with('#') {
                reader.read_comment(code)?;
            } else if !code.is_empty() && !is_debug(code) {
                reader.read_code(code)?;
            }
        }
        reader.finish()
    }
}

#[derive(Default)]
struct Reader {
    plan: Plan,
    header: Scanner,
    line: u32,
    indent: usize,
    commands: u32,
    has_begun: bool,
    /// The line that opened a header or a comment, and what will close it.
    open: Option<(u32, &'static str)>,
    /// The error to report if the title turns out to be a mistyped command.
    title: Option<Diagnostic>,
    has_ignored_a_time: bool,
}

impl Reader {
    /// What is left of a line without the header and the block comments that it starts with.
    fn outside_blocks<'a>(&mut self, mut text: &'a str) -> Result<&'a str, Diagnostic> {
        loop {
            match self.open {
                Some((_, "---")) if text == "---" => {
                    self.open = None;
                    return Ok("");
                }
                Some((_, "---")) => {
                    self.read_header(text)?;
                    return Ok("");
                }
                Some((_, end)) => {
                    let parts = text.split_once(end);
                    self.read_header(parts.map_or(text, |(inside, _)| inside))?;
                    let Some((_, rest)) = parts else { return Ok("") };
                    (self.open, text) = (None, rest.trim_start());
                }
                None if text == "---" && !self.has_begun => {
                    self.open = Some((self.line, "---"));
                    return Ok("");
                }
                None => {
                    let Some(rest) = text.strip_prefix("/*") else { return Ok(text) };
                    (self.open, text) = (Some((self.line, "*/")), rest);
                }
            }
        }
    }

    fn read_header(&mut self, text: &str) -> Result<(), Diagnostic> {
        if self.has_begun {
            return Ok(());
        }
        let known = self.header.fields.len();
        let result = self.header.read(self.line, self.indent, text);
        result.map_err(|message| self.at("INVALID_PLAN", message))?;
        let length = self.header.fields[known..].iter().rfind(|field| field.key == "fight_ms");
        let length = length.map(|field| field.value.clone());
        length.map_or(Ok(()), |value| self.read_fight_length(&value))
    }

    /// `# fight_ms: N` above the first command.
    fn read_comment(&mut self, comment: &str) -> Result<(), Diagnostic> {
        match comment.trim_start_matches('#').split_once(':') {
            Some((key, value)) if !self.has_begun && bare(key).eq_ignore_ascii_case("fight_ms") => {
                self.read_fight_length(value)
            }
            _ => Ok(()),
        }
    }

    fn read_fight_length(&mut self, value: &str) -> Result<(), Diagnostic> {
        let (value, _) = first_token(bare(value));
        let time = value.parse().ok().filter(|time: &f64| time.is_finite() && *time > 0.0);
        self.plan.fight_ms = Some(time.ok_or_else(|| {
            let value = Violation::quote(value);
            self.at("INVALID_PLAN", format!("fight_ms is a time above 0, not {value}"))
        })?);
        Ok(())
    }

    fn read_code(&mut self, code: &str) -> Result<(), Diagnostic> {
        let (times, command) = match self.repeated_command(code) {
            Ok(step) => step,
            Err(problem) if self.has_begun || self.title.is_some() => {
                return Err(self.at("INVALID_PLAN", problem));
            }
            Err(problem) if may_be_a_command(code) => {
                let message = format!("{problem} (a title needs # in front)");
                return Err(self.at("INVALID_PLAN", message));
            }
            Err(problem) => {
                self.title = Some(self.at("INVALID_PLAN", problem));
                let title = Violation::quote(code);
                self.warn(format!("{title} is taken as a title; put # in front of it"));
                return Ok(());
            }
        };
        self.has_begun = true;
        self.commands = self.commands.saturating_add(times);
        if self.commands > Plan::MAX_COMMANDS {
            let limit = Plan::MAX_COMMANDS;
            let message =
                format!("with its repeats, the plan passes the limit of {limit} commands");
            return Err(self.at("BUDGET_EXCEEDED", message));
        }
        if times > 0 {
            self.plan.steps.push(Step { line: self.line, times, command });
        }
        Ok(())
    }

    fn repeated_command(&mut self, code: &str) -> Result<(u32, Command), String> {
        let (times, code) = repeats(code)?;
        let (command, mut rest) = Command::read(code)?;
        // simaple's grammar allows a time after a skill, and does nothing with it.
        let (token, after) = first_token(rest);
        if command.skill().is_some() && token.parse().is_ok_and(f64::is_finite) {
            rest = after;
            if !std::mem::replace(&mut self.has_ignored_a_time, true) {
                self.warn("a time after a skill's name has no effect; ELAPSE waits".to_owned());
            }
        }
        require_end(rest).map(|()| (times, command))
    }

    fn finish(self) -> Result<Plan, Diagnostic> {
        if let Some((line, end)) = self.open {
            let message = format!("this block is never closed; end it with {end}");
            return Err(Diagnostic::new("INVALID_PLAN", &self.plan.name, line, message));
        }
        // A title with nothing under it is more likely a mistake.
        self.title
            .filter(|_| !self.has_begun)
            .map_or(Ok(Plan { header: self.header.fields, ..self.plan }), Err)
    }

    fn warn(&mut self, message: String) {
        self.plan.skipped.push(self.at("SKIPPED_TEXT", message));
    }

    fn at(&self, reason: &'static str, message: String) -> Diagnostic {
        Diagnostic::new(reason, &self.plan.name, self.line, message)
    }
}

fn is_debug(code: &str) -> bool {
    code.strip_prefix('!').is_some_and(|rest| first_word(rest).0.eq_ignore_ascii_case("debug"))
}

/// The N of a leading `xN`, or 1, and the rest of the line.
fn repeats(code: &str) -> Result<(u32, &str), String> {
    let Some(text) = after_repeat_sign(code) else { return Ok((1, code)) };
    let end = text.find(|c| !matches!(c, '0'..='9' | '+' | '-' | '.' | ',')).unwrap_or(text.len());
    let (count, rest) = text.split_at(end);
    match count.parse::<f64>() {
        // The cast saturates: a negative count drops the line, and a huge one passes the limit.
        Ok(times) if !count.contains('.') => Ok((times as u32, rest)),
        _ => Err(format!("a repeat is a whole number, as in x3, not {}", Violation::quote(count))),
    }
}

fn after_repeat_sign(code: &str) -> Option<&str> {
    let text = code.strip_prefix(['x', 'X', '×'])?.trim_start();
    text.starts_with(|c| matches!(c, '0'..='9' | '+' | '-')).then_some(text)
}

/// Whether a line that does not parse has the shape of a command, and so is no title.
fn may_be_a_command(code: &str) -> bool {
    let code = code.split(" #").next().unwrap_or_default();
    let (word, rest) = first_word(code);
    let word = word.chars().take(20).collect::<String>().to_uppercase();
    let typos = KEYWORDS.map(|keyword| strsim::damerau_levenshtein(keyword, &word));
    let is_near = |max| typos.iter().any(|&count| count <= max);
    let takes_a_time = rest.starts_with(|c| matches!(c, '0'..='9' | '.'));
    code.contains(QUOTES)
        || after_repeat_sign(code).is_some()
        || is_near(0)
        || is_near(2) && (rest.is_empty() || rest.starts_with(['\'', '‘']) || takes_a_time)
        || takes_a_time && first_token(rest).1.trim().is_empty()
}
