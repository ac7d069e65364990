//! A cursor over tokens.

use teban_game::Violation;

use super::lexer::Token;
use super::{Name, Problem, Result, Span};

/// How deep blocks, brackets and chains of operators may go. It bounds every walk over the tree.
const MAX_DEPTH: usize = 64;

pub struct Tokens<'a> {
    tokens: Vec<(Token<'a>, Span)>,
    next: usize,
    pub depth: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(tokens: Vec<(Token<'a>, Span)>) -> Self {
        Self { tokens, next: 0, depth: 0 }
    }

    pub fn peek(&self) -> Token<'a> {
        self.tokens[self.next].0
    }

    pub fn at(&self) -> Span {
        self.tokens[self.next].1
    }

    pub fn advance(&mut self) {
        self.next = (self.next + 1).min(self.tokens.len() - 1);
    }

    /// Whether a symbol or a keyword comes next.
    pub fn is(&self, wanted: &str) -> bool {
        matches!(self.peek(), Token::Symbol(text) | Token::Word(text) if text == wanted)
    }

    pub fn take(&mut self, wanted: &str) -> bool {
        let found = self.is(wanted);
        if found {
            self.advance();
        }
        found
    }

    /// Takes a keyword that may stand on a later line.
    pub fn take_after_lines(&mut self, wanted: &str) -> bool {
        let start = self.next;
        self.skip_lines();
        let found = self.take(wanted);
        if !found {
            self.next = start;
        }
        found
    }

    pub fn expect(&mut self, wanted: &str) -> Result<()> {
        if self.take(wanted) { Ok(()) } else { Err(self.expected(&format!("\"{wanted}\""))) }
    }

    pub fn expected(&self, wanted: &str) -> Problem {
        let plain = || self.at().problem(format!("expected {wanted}, not {}", self.peek()));
        self.misspelt_number().unwrap_or_else(plain)
    }

    /// Explains `1,500` and `42.5%`, which only fail to parse at a later token.
    fn misspelt_number(&self) -> Option<Problem> {
        use Token::{LineEnd, Number, Symbol, Word};
        let here = self.peek();
        let before = self.tokens[..self.next].iter().rev().filter(|token| token.0 != LineEnd);
        match (here, &before.take(3).collect::<Vec<_>>()[..]) {
            (Number(_, last), [(Symbol(","), at), (Number(_, first), _), ..]) => {
                let group = |pair: &[(Token<'a>, Span)]| match pair {
                    [(Symbol(","), _), (Number(_, digits), _)] => Some(format!(",{digits}")),
                    _ => None,
                };
                let more: String =
                    self.tokens[self.next + 1..].chunks(2).map_while(group).collect();
                let number = Violation::quote(&format!("{first},{last}{more}"));
                let advice = "write thousands as 1500 or 1_500, and a fraction as 1.5";
                Some(at.problem(format!("the number {number} has a comma in it; {advice}")))
            }
            (_, [(Symbol("%"), at), (Number(_, digits), _), ..])
            | (_, [(Word(_), _), (Symbol("%"), at), (Number(_, digits), _)]) => {
                let number = Violation::quote(&format!("{digits}%"));
                Some(at.problem(format!("a number has no per cent sign; leave it out of {number}")))
            }
            _ => None,
        }
    }

    pub fn number(&mut self) -> Result<f64> {
        let Token::Number(number, _) = self.peek() else { return Err(self.expected("a number")) };
        self.advance();
        Ok(number)
    }

    pub fn word(&mut self) -> Result<Name> {
        let Token::Word(text) = self.peek() else { return Err(self.expected("a name")) };
        Ok(self.name(text))
    }

    pub fn text(&mut self) -> Result<Name> {
        let Token::Text(text) = self.peek() else { return Err(self.expected("a text in quotes")) };
        Ok(self.name(text))
    }

    /// What `read` gives, if `introduction` comes next.
    pub fn after<T>(
        &mut self,
        introduction: &str,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.take(introduction).then(|| read(self)).transpose()
    }

    pub fn skip_lines(&mut self) {
        while self.peek() == Token::LineEnd {
            self.advance();
        }
    }

    pub fn nest(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self
                .at()
                .problem(format!("this is nested more than {MAX_DEPTH} levels deep")));
        }
        Ok(())
    }

    /// Entries between two brackets, with commas, semicolons or line ends between them.
    pub fn bracketed<T>(
        &mut self,
        [open, close]: [&str; 2],
        mut entry: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let (opened, depth) = (self.at(), self.depth);
        self.expect(open)?;
        self.nest()?;
        let mut entries = Vec::new();
        self.separators();
        while !self.take(close) {
            if self.peek() == Token::End {
                return Err(opened.problem(format!("this \"{open}\" is never closed")));
            }
            entries.push(entry(self)?);
            if !self.separators() && !self.is(close) {
                return Err(self.expected(&format!("\"{close}\", a comma or a new line")));
            }
        }
        self.depth = depth;
        Ok(entries)
    }

    /// Skips separators, and says whether there were any.
    pub fn separators(&mut self) -> bool {
        let start = self.next;
        while matches!(self.peek(), Token::LineEnd | Token::Symbol("," | ";")) {
            self.advance();
        }
        self.next > start
    }

    fn name(&mut self, text: &str) -> Name {
        let at = self.at();
        self.advance();
        Name { text: text.to_owned(), at }
    }
}
