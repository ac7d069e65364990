use crate::{Detail, Seat};

/// A record as a tree of moves, with its headers and comments.
///
/// Add the main line first. What exceeds a limit is left out, and the tree is then truncated.
///
/// ```
/// use teban_game::{Detail, Move, RecordTree, Seat};
///
/// let take = |count: &str| Move::new(Seat(0), count.to_owned(), Detail::new());
/// let mut tree = RecordTree::default();
/// tree.add_header("venue", "Kyoto");
/// let played = tree.add_move(RecordTree::START, take("2")).unwrap();
/// tree.add_comment(played, "A mistake.");
/// tree.add_move(RecordTree::START, take("1"));
/// assert_eq!(tree.nodes()[1].comment, "A mistake.");
/// assert_eq!(tree.nodes()[2].parent, RecordTree::START);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct RecordTree {
    headers: Vec<(String, String)>,
    nodes: Vec<RecordNode>,
    text_bytes: usize,
    /// Whether something was left out. A game sets it too, as for a variation that is illegal.
    pub is_truncated: bool,
}

/// A position in a record.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RecordNode {
    /// The index of the node before it. It is 0 at the start too.
    pub parent: usize,
    /// The move that leads here, unless this is the start.
    pub played: Option<Move>,
    /// The comment on it, which may have several lines.
    pub comment: String,
}

/// An action that the rules have accepted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// Who acted.
    pub seat: Seat,
    /// The canonical text.
    pub text: String,
    /// What [`State::apply`](crate::State::apply) reports for it.
    pub effects: Detail,
}

impl Move {
    /// A seat's action, and what it did.
    pub fn new(seat: Seat, text: String, effects: Detail) -> Self {
        Self { seat, text, effects }
    }
}

impl Default for RecordTree {
    fn default() -> Self {
        let nodes = vec![RecordNode::default()];
        Self { headers: Vec::new(), nodes, text_bytes: 0, is_truncated: false }
    }
}

impl RecordTree {
    /// The index of the node before the first move.
    pub const START: usize = 0;
    /// The most nodes.
    pub const MAX_NODES: usize = 20_000;
    /// The most bytes of headers and comments.
    pub const MAX_TEXT_BYTES: usize = 1 << 20;

    /// Its headers, each a name and a value.
    pub fn headers(&self) -> &[(String, String)] {
        &self.headers
    }

    /// Its nodes, each after its parent.
    pub fn nodes(&self) -> &[RecordNode] {
        &self.nodes
    }

    /// Adds a header, unless its value is blank.
    pub fn add_header(&mut self, name: &str, value: &str) {
        if !value.trim().is_empty() && self.has_room(name.len() + value.len()) {
            self.headers.push((name.to_owned(), value.trim().to_owned()));
        }
    }

    /// Adds a move after a node, and gives its index if there is room for it.
    pub fn add_move(&mut self, parent: usize, played: Move) -> Option<usize> {
        let index = self.nodes.len();
        self.is_truncated |= index == Self::MAX_NODES;
        (index < Self::MAX_NODES && parent < index).then(|| {
            self.nodes.push(RecordNode { parent, played: Some(played), comment: String::new() });
            index
        })
    }

    /// Adds lines to a node's comment.
    pub fn add_comment(&mut self, node: usize, text: &str) {
        if self.has_room(text.len())
            && let Some(RecordNode { comment, .. }) = self.nodes.get_mut(node)
        {
            comment.extend([if comment.is_empty() { "" } else { "\n" }, text]);
        }
    }

    fn has_room(&mut self, bytes: usize) -> bool {
        // Each text costs a few bytes more, so that empty ones are limited too.
        self.text_bytes += bytes + 16;
        self.is_truncated |= self.text_bytes > Self::MAX_TEXT_BYTES;
        self.text_bytes <= Self::MAX_TEXT_BYTES
    }
}
