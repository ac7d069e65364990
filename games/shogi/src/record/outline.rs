//! From a tree to the contract's tree, which is the same for every game.

use teban_game::{Move, RecordTree, Seat};

use super::model::{Tree, Visit};
use crate::Color;
use crate::contract::action::{add_consequences, notations};

const HEADER_NAMES: [(&str, &str); 11] = [
    ("開始日時", "date"),
    ("対局日", "date"),
    ("終了日時", "end date"),
    ("棋戦", "event"),
    ("場所", "venue"),
    ("持ち時間", "time control"),
    ("戦型", "opening"),
    ("表題", "title"),
    ("作品名", "title"),
    ("作者", "author"),
    ("出典", "source"),
];

pub(super) fn outline(tree: &Tree) -> RecordTree {
    let mut outline = RecordTree::default();
    let names = Color::ALL.map(Tree::name_keys);
    for (key, value) in
        tree.headers.iter().filter(|(key, _)| !names.as_flattened().contains(&&**key))
    {
        let known = HEADER_NAMES.iter().find(|(known, _)| known == key);
        outline.add_header(known.map_or(key, |(_, name)| name), value);
    }
    tree.notes.comments().for_each(|line| outline.add_comment(RecordTree::START, line));
    // The node at each depth of the line that is being walked, if there was room for it.
    let mut path = vec![Some(RecordTree::START)];
    tree.walk(|visit| {
        path.truncate(visit.depth + 1);
        // An ending is no move, so its comment goes to the move before it.
        let mut node = path[visit.depth];
        if let Some(chosen) = visit.entry.act.as_move() {
            node = node.and_then(|parent| outline.add_move(parent, played(&visit, chosen)));
            path.push(node);
        }
        if let Some(node) = node {
            visit.entry.notes.comments().for_each(|line| outline.add_comment(node, line));
        }
    });
    outline
}

fn played(visit: &Visit, chosen: crate::Move) -> Move {
    let (mut effects, mut after) =
        (notations(visit.position, visit.previous, chosen), visit.position.clone());
    add_consequences(&mut effects, after.perform_unchecked(chosen), &after);
    Move::new(Seat(visit.position.side_to_move() as u8), chosen.usi(), effects)
}
