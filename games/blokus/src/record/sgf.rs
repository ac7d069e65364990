//! SGF's syntax. Trees are read with a counter, not by recursion, so depth cannot overflow.

use teban_game::{RecordError, Violation};

use super::{malformed, too_large};

/// The deepest nesting of variations. A game has at most 84 moves.
const MAX_DEPTH: usize = 10_000;
/// The most values in a main line, which are all held at once.
const MAX_VALUES: usize = 200_000;

/// The parts of a tree, in the order of the file.
pub(super) enum Token<'a> {
    Open,
    Close,
    Node,
    Value(Value<'a>),
}

/// One bracketed value.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    /// The number of its node, from 0 at the root.
    pub(super) node: u32,
    pub(super) line: u32,
    /// Its property's id, as written.
    pub(super) id: &'a str,
    /// Its text, as written.
    pub(super) raw: &'a str,
}

impl Value<'_> {
    pub(super) fn is(&self, id: &str) -> bool {
        self.id.eq_ignore_ascii_case(id)
    }

    pub(super) fn text(&self) -> String {
        let (mut text, mut marks) = (String::with_capacity(self.raw.len()), self.raw.chars());
        while let Some(mark) = marks.next() {
            // An escaped line end only wraps a long line.
            text.extend(if mark == '\\' {
                marks.next().filter(|&next| next != '\n')
            } else {
                Some(mark)
            });
        }
        text
    }
}

/// One game.
pub(super) struct Tree<'a> {
    pub(super) line: u32,
    pub(super) main_line: Vec<Value<'a>>,
    /// The whole tree written afresh, a node a line, and declared as UTF-8.
    pub(super) source: String,
}

pub(super) fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

/// A file that names the game counts even if its first tree is broken, so that it gets a reason.
pub(super) fn is_sgf(text: &str) -> bool {
    find_tree(text).is_some() || text.contains("GM[Blokus")
}

/// Where a tree begins: at `(;`, and after other text only if a property follows.
fn find_tree(text: &str) -> Option<usize> {
    let first = text.len() - text.trim_start().len();
    text.match_indices('(').map(|(at, _)| at).find(|&at| {
        let node = text[at + 1..].trim_start().strip_prefix(';');
        node.is_some_and(|node| at == first || starts_with_property(node))
    })
}

fn starts_with_property(text: &str) -> bool {
    let text = text.trim_start();
    let rest = text.trim_start_matches(|mark: char| mark.is_ascii_alphanumeric());
    rest.len() < text.len() && rest.trim_start().starts_with('[')
}

pub(super) struct Parser<'a> {
    rest: &'a str,
    line: u32,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    pub(super) fn next_tree(&mut self) -> Result<Option<Tree<'a>>, RecordError> {
        self.visit_tree(&mut |_| ())
    }

    /// Also shows each token, those of the variations too.
    pub(super) fn visit_tree(
        &mut self,
        visit: &mut impl FnMut(Token<'a>),
    ) -> Result<Option<Tree<'a>>, RecordError> {
        self.skip_prose()?;
        if self.rest.is_empty() {
            return Ok(None);
        }
        let mut tree = Tree { line: self.line, main_line: Vec::new(), source: String::new() };
        let (mut depth, mut nodes, mut in_main_line, mut previous) = (0, 0, true, ' ');
        loop {
            let mark = self.peek().ok_or_else(|| {
                malformed(self.line, "the file ends before the game's closing \")\"")
            })?;
            match (previous, mark) {
                (' ' | ';' | ')', '(') => depth += 1,
                (';' | ')', ')') => (depth, in_main_line) = (depth - 1, false),
                ('(' | ';', ';') => nodes += 1,
                _ => return Err(self.unexpected()),
            }
            if depth > MAX_DEPTH {
                let message = format!("variations may be nested at most {MAX_DEPTH} deep");
                return Err(too_large(Some(self.line), message));
            }
            tree.source.push_str(self.take(1));
            match mark {
                '(' => visit(Token::Open),
                ')' => visit(Token::Close),
                _ => self.read_node(&mut tree, nodes - 1, in_main_line, visit)?,
            }
            tree.source.push('\n');
            if depth == 0 {
                tree.source.shrink_to_fit();
                return Ok(Some(tree));
            }
            previous = mark;
        }
    }

    /// Skips a title or a signature, but not moves that a stray `)` has left outside their game.
    fn skip_prose(&mut self) -> Result<(), RecordError> {
        let prose = &self.rest[..find_tree(self.rest).unwrap_or(self.rest.len())];
        let mut nodes = prose.match_indices(';').map(|(at, _)| at);
        if let Some(at) = nodes.find(|at| starts_with_property(&prose[at + 1..])) {
            self.take(at);
            return Err(malformed(self.line, "this node is outside the game's parentheses"));
        }
        self.take(prose.len());
        Ok(())
    }

    fn read_node(
        &mut self,
        tree: &mut Tree<'a>,
        node: u32,
        keep: bool,
        visit: &mut impl FnMut(Token<'a>),
    ) -> Result<(), RecordError> {
        visit(Token::Node);
        while self.peek().is_some_and(|mark| mark.is_ascii_alphanumeric()) {
            let id = self.take(self.rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
            let line = self.line;
            if self.peek() != Some('[') {
                let id = Violation::quote(id);
                return Err(malformed(line, format!("property {id} has no value in brackets")));
            }
            let start = tree.source.len();
            tree.source.extend(id.chars().map(|letter| letter.to_ascii_uppercase()));
            while self.peek() == Some('[') {
                let value = Value { node, line: self.line, id, raw: self.read_value()? };
                tree.source.extend(["[", value.raw, "]"]);
                visit(Token::Value(value));
                if keep {
                    tree.main_line.push(value);
                }
                if tree.main_line.len() > MAX_VALUES {
                    let message =
                        format!("a game's main line may have at most {MAX_VALUES} values");
                    return Err(too_large(Some(self.line), message));
                }
            }
            if id.eq_ignore_ascii_case("CA") {
                tree.source.truncate(start);
            }
        }
        if node == 0 {
            tree.source.push_str("CA[UTF-8]");
        }
        Ok(())
    }

    fn read_value(&mut self) -> Result<&'a str, RecordError> {
        let mut escaped = false;
        let end = self.rest.bytes().position(|byte| {
            let closes = byte == b']' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        });
        let end = end.ok_or_else(|| malformed(self.line, "this \"[\" is never closed"))?;
        Ok(&self.take(end + 1)[1..end])
    }

    fn unexpected(&self) -> RecordError {
        let found = Violation::quote(self.rest.lines().next().unwrap_or_default());
        malformed(self.line, format!("{found} is out of place; a move is written like ;1[a20]"))
    }

    /// The next character that is not white space.
    fn peek(&mut self) -> Option<char> {
        self.take(self.rest.len() - self.rest.trim_start().len());
        self.rest.chars().next()
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count() as u32;
        self.rest = rest;
        taken
    }
}
