use super::ending::{self, GameResult};
use super::tags::{KEYS, NAMES, RESERVED, is_one_of};
use crate::record::losses::{Losses, ending_name};
use crate::record::model::{Act, Closing, Tree, Visit};
use crate::record::notes::Notes;
use crate::record::time::Totals;
use crate::{Color, notation};

/// Writes as Shogidokoro does: a numbered move a line, then each variation.
pub fn write(tree: &Tree, warnings: &mut Vec<String>) -> String {
    let mut losses = Losses::new("PSN", tree, warnings);
    losses.bookmarks();
    let mut text = tags(tree, &mut losses);
    add_comment(&mut text, &tree.notes, &mut losses);
    let mut totals = Totals::default();
    tree.walk(|visit| {
        let number = tree.start.ply() as usize + visit.depth;
        if visit.place.0 > 0 && visit.place.1 == 0 {
            text += &format!("\nVariation:{number}\n");
        }
        let act = match &visit.entry.act {
            Act::Move(mv) => notation::western_in_full(visit.position, *mv),
            Act::Close(closing) => word(closing, &visit, &mut losses).to_owned(),
        };
        let entry = format!("{number}.{act}");
        text += &match totals.after(&visit) {
            Some((spent, total)) => {
                losses.left_out("fractions of a second", spent.subsec_nanos() > 0);
                let seconds = spent.as_secs();
                format!("{entry:17} ({:02}:{:02} / {total})\n", seconds / 60, seconds % 60)
            }
            None => entry + "\n",
        };
        add_comment(&mut text, &visit.entry.notes, &mut losses);
    });
    text
}

fn tags(tree: &Tree, losses: &mut Losses) -> String {
    let mut text = String::new();
    let mut add = |key: &str, value: &str| {
        text.extend(["[", key, " \""]);
        for character in value.chars() {
            match character {
                '\\' => text += r"\\",
                '"' | '”' => text += "\\\"",
                '\n' | '\r' => text.push(' '),
                other => text.push(other),
            }
        }
        text += "\"]\n";
    };
    // Shogidokoro knows the format by these two lines.
    let names = Color::ALL.map(|side| tree.name(side).unwrap_or_default());
    NAMES.iter().zip(names).for_each(|(keys, name)| add(keys[0], name));
    for (key, value) in &tree.headers {
        if value.contains(['\n', '\r']) {
            losses.add("a line break in a name or header", "it becomes a space");
        }
        let is_name = Color::ALL.into_iter().any(|side| Tree::name_keys(side).contains(&&**key));
        let is_taken = is_one_of(key, &RESERVED) || is_one_of(key, NAMES.as_flattened());
        if is_taken || key.is_empty() || key.contains(['"', '“', '[', ']', '\n', '\r']) {
            losses.add("a header whose key would be misread", "it is left out");
        } else if !is_name {
            add(KEYS.iter().find(|pair| pair.1 == key).map_or(key, |pair| pair.0), value);
        }
    }
    if let Some(result) = tree.closing().and_then(GameResult::of) {
        add("Result", result.text());
    }
    add("SFEN", &tree.start.to_string());
    text
}

fn word(closing: &Closing, visit: &Visit, losses: &mut Losses) -> &'static str {
    let turn = visit.position.side_to_move();
    let word = ending::word(closing, turn);
    let read = ending::read_word(word, turn);
    // Only the main line has a result to name the winner.
    let result = GameResult::of(closing).filter(|_| visit.place.0 == 0);
    if result.map(|result| result.with_cause(read.as_ref())).or(read).as_ref() != Some(closing) {
        losses.add(ending_name(closing), &format!("it is written as {word}"));
    }
    word
}

fn add_comment(text: &mut String, notes: &Notes, losses: &mut Losses) {
    if notes.comments().next().is_none() {
        return;
    }
    if notes.comments().any(|line| line.contains('}')) {
        losses.add("a closing brace in a comment", "it becomes a full-width one");
    }
    let characters = notes.comments().flat_map(|line| line.chars().chain(['\n']));
    text.push_str("{\n");
    text.extend(characters.map(|c| if c == '}' { '｝' } else { c }));
    text.push_str("}\n");
}
