//! Text that scrolls and, on a terminal, a prompt with running clocks above it.

use std::io::{self, IsTerminal};

use crate::failure::Result;
use crate::output::Output;
use crate::render::text::{STRONG, Text};

const ERASE_LINE: &str = "\r\x1b[2K";
const UP: &str = "\x1b[1A";
const SAVE_CURSOR: &str = "\x1b7";
const RESTORE_CURSOR: &str = "\x1b8";

pub struct Screen<'a> {
    pub output: &'a Output,
    /// Whether this is an interactive terminal whose cursor can be moved.
    is_interactive: bool,
    /// The prompt that the cursor is at, and the clocks above it.
    shown: Option<(String, Option<String>)>,
}

impl<'a> Screen<'a> {
    pub fn new(output: &'a Output) -> Self {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        let is_dumb = std::env::var_os("TERM").is_none_or(|name| name == "dumb");
        Self { output, is_interactive: is_terminal && !is_dumb && !output.is_json(), shown: None }
    }

    pub fn say(&mut self, text: &Text) -> Result {
        self.erase_prompt()?;
        self.output.narrate(text)
    }

    /// Prints the clocks once, if the screen cannot show them running.
    pub fn still_clocks(&mut self, clocks: Option<String>) -> Result {
        let clocks = clocks.filter(|_| !self.is_interactive);
        clocks.map_or(Ok(()), |clocks| self.say(&Text::new().line(format!("clocks: {clocks}"))))
    }

    /// Shows the prompt, or brings its clocks up to date and leaves what is being typed alone.
    pub fn prompt(&mut self, prompt: String, clocks: Option<String>) -> Result {
        if !self.is_interactive {
            return Ok(());
        }
        let width = usize::from(console::Term::stdout().size().1).saturating_sub(1);
        let line = clocks
            .as_ref()
            .map(|clocks| Text::new().styled(STRONG, console::truncate_str(clocks, width, "…")));
        match (&self.shown, line) {
            (Some((old, old_clocks)), _) if *old == prompt && *old_clocks == clocks => {}
            (Some((old, Some(_))), Some(line)) if *old == prompt => {
                self.output.move_cursor(&format!("{SAVE_CURSOR}{UP}{ERASE_LINE}"))?;
                self.output.narrate(&line)?;
                self.output.move_cursor(RESTORE_CURSOR)?;
            }
            (_, line) => self.say(&line.map(Text::end_line).unwrap_or_default().plain(&prompt))?,
        }
        self.shown = Some((prompt, clocks));
        Ok(())
    }

    /// Forgets the prompt, since Enter has moved the cursor past it.
    pub fn line_was_typed(&mut self) {
        self.shown = None;
    }

    pub fn erase_prompt(&mut self) -> Result {
        match self.shown.take() {
            Some((_, Some(_))) => self.output.move_cursor(&format!("{ERASE_LINE}{UP}{ERASE_LINE}")),
            Some((_, None)) => self.output.move_cursor(ERASE_LINE),
            None => Ok(()),
        }
    }
}
