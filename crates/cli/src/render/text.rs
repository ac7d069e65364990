//! Styled text that is safe to print, because terminal commands in its input are escaped.

use std::fmt;

use anstyle::{AnsiColor, Style};
use console::{Alignment, measure_text_width, pad_str};

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Whatever is added has its control characters escaped, line breaks included.
#[derive(Default)]
#[must_use]
pub struct Text(String);

impl Text {
    pub fn new() -> Self {
        Self::default()
    }

    /// Text that keeps its line breaks.
    pub fn lines_of(lines: &str) -> Self {
        lines.lines().fold(Self::new(), Self::line)
    }

    /// Rows in aligned columns, the first as their heading.
    pub fn table<const N: usize>(heading: [&str; N], rows: &[[String; N]]) -> Self {
        let width = |column: usize| {
            let widths = rows.iter().map(|row| measure_text_width(&row[column]));
            widths.fold(heading[column].len(), usize::max)
        };
        let widths: [usize; N] = std::array::from_fn(width);
        let align = |cells: [&str; N]| {
            let cells = cells
                .iter()
                .zip(widths)
                .map(|(cell, width)| pad_str(cell, width + 2, Alignment::Left, None));
            cells.collect::<String>().trim_end().to_owned()
        };
        let top = Self::new().styled(FAINT, align(heading)).end_line();
        rows.iter().fold(top, |text, row| text.line(align(row.each_ref().map(String::as_str))))
    }

    pub fn plain(mut self, words: impl AsRef<str>) -> Self {
        for character in words.as_ref().chars() {
            if is_terminal_control(character) {
                self.0.extend(character.escape_default());
            } else {
                self.0.push(character);
            }
        }
        self
    }

    pub fn styled(mut self, style: Style, words: impl AsRef<str>) -> Self {
        self.0 += &format!("{style}{}{style:#}", Self::new().plain(words));
        self
    }

    pub fn line(self, words: impl AsRef<str>) -> Self {
        self.plain(words).end_line()
    }

    pub fn end_line(mut self) -> Self {
        self.0.push('\n');
        self
    }

    pub fn append(mut self, other: Self) -> Self {
        self.0 += &other.0;
        self
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Control characters, and those that break a line or reorder it.
pub fn is_terminal_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_lines_up_wide_characters() {
        let rows = [["羽生", "1"], ["abcde", "2"]].map(|row| row.map(str::to_owned));
        assert!(Text::table(["name", "n"], &rows).to_string().ends_with("羽生   1\nabcde  2\n"));
    }
}
