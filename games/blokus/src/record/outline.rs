//! A record's headers, comments and variations, as the contract's tree.

use teban_game::{Move, RecordTree, State, Step};

use super::replay::Replay;
use super::sgf::{Parser, Token, Value};
use super::{MAX_POSITIONS, header};
use crate::contract::state::BlokusState;

/// A node has a few values. More than this are not kept.
const MAX_NODE_VALUES: usize = 1_000;

const HEADER_NAMES: [(&str, &str); 9] = [
    ("DT", "date"),
    ("EV", "event"),
    ("RO", "round"),
    ("PC", "venue"),
    ("TM", "time control"),
    ("OT", "overtime"),
    ("GN", "title"),
    ("AN", "author"),
    ("SO", "source"),
];

/// The tree of a source that `read` gave.
pub(crate) fn outline(source: &str) -> Option<RecordTree> {
    let rules =
        header::read(&Parser::new(source).next_tree().ok()??, &mut Default::default()).ok()?;
    let mut walk = Walk {
        tree: RecordTree::default(),
        at: Some((RecordTree::START, Replay::new(rules))),
        forks: Vec::new(),
        values: Vec::new(),
        is_main_line: true,
    };
    Parser::new(source).visit_tree(&mut |token| walk.take(token)).ok()?;
    Some(walk.tree)
}

/// A node of the tree and the game there, or `None` in a variation that is left out.
type Place = Option<(usize, Replay)>;

struct Walk<'a> {
    tree: RecordTree,
    at: Place,
    /// Where each open variation began.
    forks: Vec<Place>,
    /// Those of the SGF node that is being read.
    values: Vec<Value<'a>>,
    is_main_line: bool,
}

impl<'a> Walk<'a> {
    fn take(&mut self, token: Token<'a>) {
        if !matches!(token, Token::Value(_)) {
            let values = std::mem::take(&mut self.values);
            self.at = self.at.take().and_then(|(node, replay)| self.enter(node, replay, &values));
            self.tree.is_truncated |= self.at.is_none();
        }
        match token {
            Token::Value(value) if self.values.len() < MAX_NODE_VALUES => self.values.push(value),
            Token::Value(_) => self.tree.is_truncated = true,
            Token::Node => {}
            Token::Open => self.forks.push(self.at.clone()),
            Token::Close => (self.at, self.is_main_line) = (self.forks.pop().flatten(), false),
        }
    }

    fn enter(&mut self, mut node: usize, mut replay: Replay, values: &[Value]) -> Place {
        let mut state = BlokusState(replay.position);
        replay.follow(values, &mut { MAX_POSITIONS }).ok()?;
        for step in std::mem::take(&mut replay.steps) {
            if let Step::Action { seat, text } = step {
                let effects = state.apply(seat, &text).unwrap_or_default();
                node = self.tree.add_move(node, Move::new(seat, text, effects))?;
            } else {
                // A tree holds only moves, so no variation may have a setup or branch off before one.
                self.is_main_line.then_some(())?;
                let forks = self.forks.iter_mut().rev();
                forks
                    .take_while(|fork| fork.as_ref().is_some_and(|at| at.0 == node))
                    .for_each(|fork| *fork = None);
                state.follow(&[step]).ok()?;
            }
        }
        for value in values {
            let header = HEADER_NAMES.iter().find(|(id, _)| value.node == 0 && value.is(id));
            match header {
                Some((_, name)) => self.tree.add_header(name, &value.text()),
                None if value.is("C") || value.is("GC") => {
                    self.tree.add_comment(node, &value.text())
                }
                None => {}
            }
        }
        Some((node, replay))
    }
}
