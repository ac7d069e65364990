//! Names and figures in columns, by the width that a terminal gives them.

use console::{Term, measure_text_width, truncate_str};

use crate::render::text::Text;

/// `COLUMNS`, or else the terminal's width, or else 80.
pub fn screen_width() -> usize {
    let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured = || Some(Term::stdout().size_checked()?.1.into());
    stated.or_else(measured).unwrap_or(80).clamp(40, 400)
}

/// The text with its control characters escaped, which makes it wider.
fn as_shown(text: &str) -> String {
    Text::new().plain(text).to_string()
}

pub fn width(text: &str) -> usize {
    measure_text_width(&as_shown(text))
}

/// Cuts or pads the text to exactly this many columns.
pub fn fitted(text: &str, columns: usize) -> String {
    let shown = as_shown(text);
    let cut =
        if width(text) > columns { truncate_str(&shown, columns, "…") } else { shown.into() };
    format!("{cut}{}", " ".repeat(columns.saturating_sub(width(&cut))))
}

/// Rows as lines, with the first column to the left and the others to the right.
pub fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest =
        |column| rows.iter().filter_map(|row| row.get(column)).map(String::as_str).map(width).max();
    let widths: Vec<usize> = (0..count).filter_map(widest).collect();
    let cell = |(column, text): (usize, &String)| match column {
        0 => fitted(text, widths[0]),
        _ => format!("{}{text}", " ".repeat(2 + widths[column] - width(text))),
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(cell).collect::<String>();
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect()
}

/// Formats a number with thousands separators, and with decimals only if it is below 100.
pub fn amount(number: f64) -> String {
    if number.abs() < 100.0 {
        return trimmed(number, 2);
    }
    let digits = format!("{:.0}", number.abs());
    let mut grouped = String::from(if number < 0.0 { "-" } else { "" });
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index) % 3 == 0 {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

pub fn seconds(milliseconds: f64) -> String {
    format!("{} s", trimmed(milliseconds / 1000.0, 3))
}

fn trimmed(number: f64, decimals: usize) -> String {
    // Adding zero turns -0, which an empty sum gives, into 0.
    let text = format!("{:.decimals$}", number + 0.0);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}
