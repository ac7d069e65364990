//! A match's record as a tree: its own moves, with what an imported file adds to them.

use teban_proto::game::v1::{Move, RecordNode, RecordTree, step};
use teban_proto::gateway::v1::GetRecordResponse;
use teban_proto::log::v1::Event;
use teban_proto::log::v1::event::Kind;
use teban_referee::{Caller, Line, MatchId};

use super::Records;
use super::loaded::Loaded;
use crate::error::Result;
use crate::projection::{Visible, project_line};

impl Records {
    pub async fn tree(&self, caller: &Caller, id: MatchId) -> Result<Visible<GetRecordResponse>> {
        let _guard = self.limits.lock_whole_match().await;
        let (events, source) = self.judge.store.events_and_source(id).await?;
        let loaded = Loaded::from_events(&events)?;
        loaded.require_visible(caller)?;
        let (state, mut tree) =
            (&loaded.state, RecordTree { nodes: main_line(&events), ..Default::default() });
        if !source.is_empty()
            && let Some(read) =
                self.judge.games.rules(state.game()).await?.read_tree(source).await?
        {
            annotate(&mut tree, read);
        }
        Ok(project_line(caller, state, state.status(), GetRecordResponse { tree: Some(tree) })?)
    }
}

fn main_line(events: &[Event]) -> Vec<RecordNode> {
    let mut line = Line::default();
    for event in events {
        line.apply(event, |step| match (step.kind, &event.kind) {
            (Some(step::Kind::Action(action)), Some(Kind::ActionAccepted(accepted))) => {
                let played =
                    Move { seat: step.seat, text: action.text, effects: accepted.effects.clone() };
                Some((played, event.version))
            }
            _ => None,
        });
    }
    let moves = line.into_steps().into_iter().flatten().zip(0..);
    let node = |((played, version), parent)| RecordNode {
        parent,
        r#move: Some(played),
        version,
        comment: String::new(),
    };
    [RecordNode { version: 1, ..Default::default() }].into_iter().chain(moves.map(node)).collect()
}

/// Adds what the rules have read, as far as it is a tree around the match's own main line.
fn annotate(tree: &mut RecordTree, read: RecordTree) {
    (tree.headers, tree.truncated) = (read.headers, read.truncated);
    let text = |node: &RecordNode| node.r#move.as_ref().map(|played| played.text.clone());
    for (index, node) in read.nodes.into_iter().enumerate() {
        match tree.nodes.get_mut(index) {
            Some(own) if own.parent == node.parent && text(own) == text(&node) => {
                own.comment = node.comment
            }
            None if node.r#move.is_some()
                && usize::try_from(node.parent).is_ok_and(|parent| parent < index) =>
            {
                tree.nodes.push(RecordNode { version: 0, ..node });
            }
            _ => return tree.truncated = true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tree(moves: &[(i32, &str)]) -> RecordTree {
        let node = |&(parent, text): &(i32, &str)| RecordNode {
            parent,
            r#move: Some(Move { text: text.into(), ..Default::default() }),
            ..Default::default()
        };
        let nodes = [RecordNode::default()].into_iter().chain(moves.iter().map(node)).collect();
        RecordTree { nodes, ..Default::default() }
    }

    #[test]
    fn the_rules_cannot_change_the_main_line_or_tie_a_knot() {
        let kept = |read: &[(i32, &str)]| {
            let mut own = tree(&[(0, "a"), (1, "b")]);
            annotate(&mut own, tree(read));
            (own.nodes.len(), own.truncated)
        };
        assert_eq!(kept(&[(0, "a"), (1, "b"), (1, "c"), (3, "d")]), (5, false));
        assert_eq!(kept(&[(0, "a"), (1, "x"), (1, "c")]), (3, true));
        assert_eq!(kept(&[(0, "a"), (1, "b"), (3, "c")]), (3, true));
        assert_eq!(kept(&[(0, "a"), (1, "b"), (-1, "c")]), (3, true));
    }
}
