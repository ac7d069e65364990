use std::fmt;

use teban_game::Violation;

use super::{Result, Span};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    /// Its value, and how it is written.
    Number(f64, &'a str),
    Text(&'a str),
    Symbol(&'static str),
    LineEnd,
    End,
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(text) | Self::Symbol(text) => f.write_str(&Violation::quote(text)),
            Self::Number(number, _) => write!(f, "the number {number}"),
            Self::Text(text) => write!(f, "the text {}", Violation::quote(text)),
            Self::LineEnd => f.write_str("the end of the line"),
            Self::End => f.write_str("the end of the file"),
        }
    }
}

/// Names are compared and copied for each skill, at a cost that nothing else counts.
const MAX_WORD_BYTES: usize = 200;

/// Longer symbols come before those that they begin with.
const SYMBOLS: [&str; 28] = [
    "**", "//", "<=", ">=", "==", "!=", "+=", "-=", "*=", "/=", "+", "-", "*", "/", "%", "<", ">",
    "=", "(", ")", "[", "]", "{", "}", ",", ":", ";", ".",
];

pub fn tokens(text: &str, file: u16) -> Result<Vec<(Token<'_>, Span)>> {
    let mut tokens = Vec::new();
    let mut at = Span { file, line: 1 };
    for (line, number) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
        at.line = number;
        let mut rest = line.trim_start();
        while !rest.is_empty() && !rest.starts_with('#') {
            let (token, after) = next(rest).map_err(|message| at.problem(message))?;
            tokens.push((token, at));
            rest = after.trim_start();
        }
        tokens.push((Token::LineEnd, at));
    }
    tokens.push((Token::End, at));
    Ok(tokens)
}

fn next(text: &str) -> std::result::Result<(Token<'_>, &str), String> {
    let first = text.chars().next().unwrap_or_default();
    let in_word = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
    if let Some(rest) = text.strip_prefix(['"', '“']) {
        let (inside, after) = rest.split_once(['"', '”']).ok_or("a text has no closing quote")?;
        return Ok((Token::Text(inside), after));
    }
    if first.is_ascii_digit() {
        let mut previous = ' ';
        let end = text.find(|symbol| {
            let in_exponent = matches!(
                (std::mem::replace(&mut previous, symbol), symbol),
                ('e' | 'E', '+' | '-')
            );
            !(in_word(symbol) || symbol == '.' || in_exponent)
        });
        let (digits, after) = text.split_at(end.unwrap_or(text.len()));
        let number = digits.replace('_', "").parse().ok().filter(|number: &f64| number.is_finite());
        let number =
            number.ok_or_else(|| format!("{} is not a finite number", Violation::quote(digits)))?;
        return Ok((Token::Number(number, digits), after));
    }
    if in_word(first) {
        let (word, after) =
            text.split_at(text.find(|symbol| !in_word(symbol)).unwrap_or(text.len()));
        if word.len() > MAX_WORD_BYTES {
            return Err(format!("a name has at most {MAX_WORD_BYTES} bytes"));
        }
        return Ok((Token::Word(word), after));
    }
    let symbol = SYMBOLS.into_iter().find(|symbol| text.starts_with(symbol));
    let symbol = symbol.ok_or_else(|| format!("{first:?} has no meaning here"))?;
    Ok((Token::Symbol(symbol), &text[symbol.len()..]))
}
