//! The notes on a position: comments, and KIF's bookmarks.

use super::text;

const COMMENT: char = '*';
const BOOKMARK: char = '&';

/// All the notes in one string, each on a line with a prefix. With a string for each, a file of
/// empty comments would take ten times its size.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Notes(String);

impl Notes {
    /// Adds a comment for each line of the text.
    pub fn add_comment(&mut self, text: &str) {
        if memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_none() {
            return self.add(COMMENT, text);
        }
        let lines =
            text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
        lines.for_each(|line| self.add(COMMENT, line));
    }

    pub fn add_bookmark(&mut self, name: &str) {
        self.add(BOOKMARK, &name.replace(['\n', '\r'], " "));
    }

    pub fn append(&mut self, other: &Self) {
        self.0.push_str(&other.0);
    }

    /// The comments. None of them contains a line end.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.marked(COMMENT)
    }

    pub fn bookmarks(&self) -> impl Iterator<Item = &str> {
        self.marked(BOOKMARK)
    }

    fn add(&mut self, mark: char, line: &str) {
        self.0.reserve(line.len() + 2);
        self.0.push(mark);
        self.0.push_str(line);
        self.0.push('\n');
    }

    fn marked(&self, mark: char) -> impl Iterator<Item = &str> {
        text::lines(&self.0).filter_map(move |line| line.strip_prefix(mark)?.strip_suffix('\n'))
    }
}
