use std::collections::HashSet;
use std::time::Duration;

use serde_json::{Map, Value, json};
use teban_game::RecordError;

use super::play::Play;
use crate::record::csa::codes;
use crate::record::limits::JKF_BYTES;
use crate::record::losses::Losses;
use crate::record::model::{Act, Entry, Tree};
use crate::record::move_stack::MoveStack;
use crate::record::notes::Notes;
use crate::{Color, Handicap, Kind, Position, Square};

/// The presets that all readers know. The others are safer as a diagram.
const PRESETS: [&str; 11] = ["HIRATE", "KY", "KY_R", "KA", "HI", "HIKY", "2", "4", "6", "8", "10"];

/// More than a move takes with its times.
const BYTES_PER_ENTRY: usize = 250;

pub fn write(tree: &Tree, warnings: &mut Vec<String>) -> Result<Vec<u8>, RecordError> {
    let mut losses = Losses::new("JKF", tree, warnings);
    losses.bookmarks();
    losses.move_number();

    // A large text that grew as it was written would be in memory twice for a moment.
    let entries: usize = tree.lines.iter().map(Vec::len).sum();
    let text = Vec::with_capacity((entries * BYTES_PER_ENTRY).min(JKF_BYTES.max));
    let stack = MoveStack::new(tree.start.clone());
    let mut writer = Writer { tree, losses, text, stack, totals: Vec::new() };
    writer.push("{\"header\":{")?;
    let has_repeated_keys = writer.headers()?;
    writer.push(&format!("}},\n\"initial\":{},\n\"moves\":[\n{{", initial(&tree.start)))?;
    writer.comments(&tree.notes)?;
    writer.push(if tree.main_line().is_empty() { "}" } else { "}," })?;
    writer.line(0)?;
    writer.push("\n]}\n")?;
    if has_repeated_keys {
        writer.losses.add("two headers with one key", "the first is kept");
    }
    Ok(writer.text)
}

struct Writer<'a> {
    tree: &'a Tree,
    losses: Losses<'a>,
    text: Vec<u8>,
    stack: MoveStack,
    /// The mover's running total after each entry that leads here.
    totals: Vec<Duration>,
}

impl Writer<'_> {
    /// Gives whether any was left out for having an earlier one's key.
    fn headers(&mut self) -> Result<bool, RecordError> {
        let (headers, mut keys) = (&self.tree.headers, HashSet::new());
        for (index, (key, value)) in headers.iter().filter(|(key, _)| keys.insert(key)).enumerate()
        {
            self.string(if index == 0 { "" } else { "," }, key)?;
            self.string(":", value)?;
        }
        Ok(keys.len() < headers.len())
    }

    /// Puts each entry on a line of its own. It recurses no deeper than variations may nest.
    fn line(&mut self, line: usize) -> Result<(), RecordError> {
        for (index, entry) in self.tree.lines[line].iter().enumerate() {
            let depth = self.stack.len();
            let before = depth.checked_sub(2).map_or(Duration::ZERO, |depth| self.totals[depth]);
            let time = entry.time.as_ref();
            let total = time.map_or(before, |time| time.total.unwrap_or(before + time.spent));
            self.push(if index == 0 { "\n{" } else { ",\n{" })?;
            self.entry(entry, total)?;
            for (index, &variation) in entry.variations.iter().enumerate() {
                self.push(if index == 0 { ",\"forks\":[[" } else { "],[" })?;
                self.line(variation)?;
                self.stack.rewind(depth);
                self.totals.truncate(depth);
            }
            self.push(if entry.variations.is_empty() { "}" } else { "]]}" })?;
            if let Act::Move(mv) = entry.act {
                self.stack.push(mv);
                self.totals.push(total);
            }
        }
        Ok(())
    }

    fn entry(&mut self, entry: &Entry, total: Duration) -> Result<(), RecordError> {
        if self.comments(&entry.notes)? {
            self.push(",")?;
        }
        match &entry.act {
            Act::Move(mv) => {
                let play = Play::of(self.stack.position(), self.stack.previous(), *mv);
                self.push("\"move\":")?;
                self.push(&serde_json::to_string(&play).expect("a move has only plain fields"))?;
            }
            Act::Close(closing) => {
                let turn = self.stack.position().side_to_move();
                let word = codes::nearest_word(closing, turn, &mut self.losses);
                self.string("\"special\":", word)?;
            }
        }
        let Some(time) = &entry.time else { return Ok(()) };
        self.losses.left_out("fractions of a second", time.spent.subsec_millis() != 0);
        let (now, total) = (time.spent.as_secs(), total.as_secs());
        let now = format!(r#"{{"m":{},"s":{}}}"#, now / 60, now % 60);
        let (hours, minutes, seconds) = (total / 3600, total / 60 % 60, total % 60);
        let total = format!(r#"{{"h":{hours},"m":{minutes},"s":{seconds}}}"#);
        self.push(&format!(r#","time":{{"now":{now},"total":{total}}}"#))
    }

    /// Gives whether there were any.
    fn comments(&mut self, notes: &Notes) -> Result<bool, RecordError> {
        let mut has_any = false;
        for comment in notes.comments() {
            self.string(if has_any { "," } else { "\"comments\":[" }, comment)?;
            has_any = true;
        }
        self.push(if has_any { "]" } else { "" })?;
        Ok(has_any)
    }

    /// It goes piece by piece, since escapes can make a long text six times as long.
    fn string(&mut self, before: &str, mut text: &str) -> Result<(), RecordError> {
        self.push(before)?;
        self.push("\"")?;
        while !text.is_empty() {
            let piece;
            (piece, text) = text.split_at(text.floor_char_boundary(1 << 16));
            let quoted = json!(piece).to_string();
            self.push(&quoted[1..quoted.len() - 1])?;
        }
        self.push("\"")
    }

    fn push(&mut self, json: &str) -> Result<(), RecordError> {
        let length = self.text.len() + json.len();
        JKF_BYTES.check(None, length)?;
        if length > self.text.capacity() && length > JKF_BYTES.max / 8 {
            self.text.reserve_exact(JKF_BYTES.max - self.text.len());
        }
        self.text.extend_from_slice(json.as_bytes());
        Ok(())
    }
}

fn initial(start: &Position) -> Value {
    if let Some(preset) = Handicap::of(start).map(Handicap::jkf).filter(|id| PRESETS.contains(id)) {
        return json!({ "preset": preset });
    }
    let cell = |square| match start.piece_at(square) {
        Some(piece) => json!({ "color": piece.color as u8, "kind": codes::code(piece.kind) }),
        None => json!({}),
    };
    let cells: Vec<_> = Square::all().map(cell).collect();
    let hands = Color::ALL.map(|color| {
        let count = |kind| (codes::code(kind).to_owned(), json!(start.hand(color).count(kind)));
        Map::from_iter(Kind::IN_HAND.map(count))
    });
    let (color, board) = (start.side_to_move() as u8, Vec::from_iter(cells.chunks(9)));
    json!({ "preset": "OTHER", "data": { "color": color, "board": board, "hands": hands } })
}
