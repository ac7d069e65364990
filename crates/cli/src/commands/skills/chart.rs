//! Bars and the timeline of casts.

use anstyle::{AnsiColor, Style};
use teban_skills::{ComponentId, Kit, Report};

use super::columns::{self, fitted, seconds};
use crate::render::text::{FAINT, Text};

const MARK: Style = AnsiColor::Cyan.on_default();
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// A name, a figure and a fraction of 1.
pub type Bar<'a> = (&'a str, String, f64);

/// The widths, in columns, of the names and of the drawing beside them.
pub struct Chart {
    names: usize,
    drawing: usize,
}

impl Chart {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let screen = columns::screen_width();
        let names = names.map(columns::width).max().unwrap_or(0).clamp(1, screen * 2 / 5);
        Self { names, drawing: screen - names - 2 }
    }

    /// A bar whose fraction is `full` fills the line.
    pub fn bars(&self, bars: &[Bar], full: f64) -> Text {
        let figures = bars.iter().map(|(_, figure, _)| figure.len()).max().unwrap_or(0);
        bars.iter().fold(Text::new(), |text, (name, figure, fraction)| {
            let label = format!("{figure:>figures$} {:5.1}% ", 100.0 * fraction);
            let room = self.drawing.saturating_sub(label.len()) as f64;
            let eighths = ((fraction / full).clamp(0.0, 1.0) * room * 8.0).round() as usize;
            let bar = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
            text.plain(self.name(name)).plain(label).styled(MARK, bar).end_line()
        })
    }

    /// A row for each skill, in the order of their first casts.
    pub fn timeline(&self, report: &Report, kit: &Kit) -> Text {
        let refused = report.refusals.iter().map(|refusal| (refusal.skill, refusal.clock, 'x'));
        let cast = report.casts.iter().map(|cast| (cast.skill, cast.clock, '|'));
        let mut rows: Vec<(ComponentId, Vec<char>)> = Vec::new();
        for (skill, clock, mark) in cast.chain(refused) {
            let row = rows.iter().position(|row| row.0 == skill).unwrap_or_else(|| {
                rows.push((skill, vec!['·'; self.drawing]));
                rows.len() - 1
            });
            let cell = (clock / report.clock * self.drawing as f64) as usize;
            let cell = &mut rows[row].1[cell.min(self.drawing - 1)];
            if *cell == '·' {
                *cell = mark;
            }
        }
        let text = rows.iter().fold(Text::new(), |text, (skill, cells)| {
            let runs = cells.chunk_by(|a, b| a == b);
            let row = runs.fold(text.plain(self.name(kit[*skill].name())), |text, run| {
                text.styled(if run[0] == '·' { FAINT } else { MARK }, String::from_iter(run))
            });
            row.end_line()
        });
        let axis =
            format!("{}0{:>rest$}", self.name(""), seconds(report.clock), rest = self.drawing - 1);
        text.styled(FAINT, axis).end_line()
    }

    fn name(&self, name: &str) -> String {
        fitted(name, self.names) + "  "
    }
}
