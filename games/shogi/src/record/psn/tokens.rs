use teban_game::RecordError;

use crate::record::limits::{MAX_NESTING, nested_too_deep};
use crate::record::malformed;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// `[Key "value"]`, with the value's escapes still in it.
    Tag(&'a str, &'a str),
    Comment(&'a str),
    /// A time or a variation, with its brackets.
    Brackets(&'a str),
    Word(&'a str),
}

/// The text that remains to be read, and the line that it begins on.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    pub rest: &'a str,
    pub line: u32,
}

impl<'a> Tokens<'a> {
    /// The next token and its line.
    pub fn next(&mut self) -> Result<Option<(u32, Token<'a>)>, RecordError> {
        self.advance(self.rest.len() - self.rest.trim_start().len());
        let (line, rest) = (self.line, self.rest);
        let broken = |why| malformed(Some(line), why);
        let (token, length) = match rest.as_bytes().first() {
            None => return Ok(None),
            Some(b'[') => tag(rest).ok_or_else(|| broken("a tag is like [Sente \"Habu\"]"))?,
            Some(b'{') => {
                let end = rest.find('}').ok_or_else(|| broken("this comment is never closed"))?;
                (Token::Comment(&rest[1..end]), end + 1)
            }
            Some(b';') => {
                let end = rest.find('\n').unwrap_or(rest.len());
                (Token::Comment(&rest[1..end]), end)
            }
            Some(b'(') => {
                let length = self.bracketed()?;
                (Token::Brackets(&rest[..length]), length)
            }
            // `--Black Won--` has a space in it.
            _ if rest.starts_with("--") => {
                let end = rest.find('\n').unwrap_or(rest.len());
                (Token::Word(rest[..end].trim_end()), end)
            }
            _ => {
                let end = rest.find(|c: char| c.is_whitespace() || "[{(".contains(c));
                let end = end.unwrap_or(rest.len());
                (Token::Word(&rest[..end]), end)
            }
        };
        self.advance(length);
        Ok(Some((line, token)))
    }

    /// Takes what is left of the line.
    pub fn rest_of_line(&mut self) -> &'a str {
        let line;
        (line, self.rest) = self.rest.split_at(self.rest.find('\n').unwrap_or(self.rest.len()));
        line
    }

    fn advance(&mut self, length: usize) {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += memchr::memchr_iter(b'\n', taken.as_bytes()).count() as u32;
    }

    /// The length of the brackets that open here. Those in comments do not count.
    fn bracketed(&self) -> Result<usize, RecordError> {
        let (mut depth, mut in_comment) = (0, false);
        for (at, byte) in self.rest.bytes().enumerate() {
            match byte {
                b'{' | b'}' => in_comment = byte == b'{',
                _ if in_comment => {}
                b')' if depth == 1 => return Ok(at + 1),
                b')' => depth -= 1,
                b'(' if depth > MAX_NESTING => return Err(nested_too_deep(Some(self.line))),
                b'(' => depth += 1,
                _ => {}
            }
        }
        Err(malformed(Some(self.line), "this bracket is never closed"))
    }
}

/// The tag that the text begins with, and its length. Few programs escape a quote in a value.
pub(super) fn tag(text: &str) -> Option<(Token<'_>, usize)> {
    let inside = text.strip_prefix('[')?;
    let (key, quoted) = inside.split_at(inside.find(['"', '“', '\n', '[', ']'])?);
    let value = quoted.strip_prefix(['"', '“'])?;
    let mut characters = value.char_indices();
    while let Some((at, character)) = characters.next().filter(|&(_, c)| c != '\n') {
        if character == '\\' {
            characters.next();
        } else if matches!(character, '"' | '”')
            && let Some(after) = characters.as_str().trim_start_matches(' ').strip_prefix(']')
        {
            return Some((Token::Tag(key.trim(), &value[..at]), text.len() - after.len()));
        }
    }
    None
}
