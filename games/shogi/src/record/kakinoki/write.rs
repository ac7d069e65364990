use encoding_rs::SHIFT_JIS;

use super::diagram;
use super::line::Line;
use crate::record::closing;
use crate::record::model::{Act, Closing, Tree, Visit};
use crate::record::notes::Notes;
use crate::record::time::Totals;
use crate::{Color, Handicap, notation};

const MOVES_PER_KI2_LINE: usize = 6;

/// Writes `kif`, `kifu`, `ki2` or `ki2u`.
pub(in crate::record) fn write(tree: &Tree, format: &str, warnings: &mut Vec<String>) -> Vec<u8> {
    let is_kif = format.starts_with("kif");
    let handicap = Handicap::of(&tree.start);
    let is_handicap =
        handicap.is_some_and(|start| start != Handicap::EVEN) || tree.header("上手").is_some();
    let names = Color::ALL.map(|side| Tree::name_keys(side)[usize::from(is_handicap)]);
    let mut writer =
        Writer { text: String::new(), names, totals: Totals::default(), on_line: 0, warnings };
    writer.headers(tree);
    match handicap {
        Some(handicap) => writer.line(&format!("手合割：{}", handicap.japanese())),
        None => writer.text += &diagram::write(&tree.start, names),
    }
    if tree.start.ply() != 1 {
        writer.warn("The start position's move number is left out: moves are numbered from 1.");
    }
    writer.line(if is_kif { "手数----指手---------消費時間--" } else { "" });
    writer.notes(&tree.notes);
    let mut has_siblings_below = vec![false; tree.lines.len()];
    for entry in tree.lines.iter().flatten() {
        entry.variations.iter().rev().skip(1).for_each(|&line| has_siblings_below[line] = true);
    }
    tree.walk(|visit| {
        let begins_variation = visit.place.0 > 0 && visit.place.1 == 0;
        if begins_variation {
            writer.line(&format!("\n変化：{}手", visit.depth + 1));
        }
        if is_kif {
            let has_sibling = begins_variation && has_siblings_below[visit.place.0];
            writer.kif_entry(&visit, has_sibling || !visit.entry.variations.is_empty());
        } else {
            writer.ki2_entry(&visit);
        }
        writer.notes(&visit.entry.notes);
        if let (Act::Close(closing), true) = (&visit.entry.act, is_kif)
            && closing::word(closing, visit.position.side_to_move()).is_some()
        {
            writer.summary(closing, &visit);
        }
    });
    writer.end_line();
    encode(&writer.text, format, warnings)
}

fn encode(text: &str, format: &str, warnings: &mut Vec<String>) -> Vec<u8> {
    let name = format[..3].to_ascii_uppercase();
    let signature = |encoding| format!("#{name} version=2.0 encoding={encoding}\n");
    if !format.ends_with('u') {
        if let Some(bytes) = shift_jis(&signature("Shift_JIS"), text) {
            return bytes;
        }
        warnings.push("Shift_JIS lacks some of the characters, so the file is in UTF-8.".into());
    }
    [signature("UTF-8").as_bytes(), text.as_bytes()].concat()
}

/// The text with Windows line ends. It goes piece by piece, since each is copied three times.
fn shift_jis(signature: &str, mut text: &str) -> Option<Vec<u8>> {
    let mut file = signature.replace('\n', "\r\n").into_bytes();
    while !text.is_empty() {
        let piece;
        (piece, text) = text.split_at(text.floor_char_boundary(1 << 16));
        let piece = piece.replace('\n', "\r\n");
        let bytes = SHIFT_JIS.encode(&piece).0;
        // The encoder also turns a few characters into their look-alikes.
        if SHIFT_JIS.decode_without_bom_handling(&bytes).0 != piece {
            return None;
        }
        file.extend_from_slice(&bytes);
    }
    Some(file)
}

struct Writer<'a> {
    text: String,
    names: [&'static str; 2],
    totals: Totals,
    /// How many KI2 moves the unfinished line has.
    on_line: usize,
    warnings: &'a mut Vec<String>,
}

impl Writer<'_> {
    fn headers(&mut self, tree: &Tree) {
        for (key, value) in &tree.headers {
            if value.contains(['\n', '\r']) {
                self.warn("A header holds one line, so its line breaks became spaces.");
            }
            let value = value.replace("\r\n", " ").replace(['\n', '\r'], " ");
            let line = format!("{key}：{value}");
            let is_plain = !key.contains(['\n', '\r', '\u{feff}']) && key != "手合割";
            if is_plain && Line::of(&line) == Line::Header(key, &value) {
                self.line(&line);
            } else {
                self.warn("A header whose key would be misread as other syntax is left out.");
            }
        }
    }

    fn kif_entry(&mut self, visit: &Visit, has_alternative: bool) {
        let clock = self.clock(visit);
        let text = match &visit.entry.act {
            Act::Move(mv) => notation::kif(visit.position, visit.previous, *mv),
            Act::Close(closing) => match closing::word(closing, visit.position.side_to_move()) {
                Some(word) => word.to_owned(),
                None => {
                    if clock.is_some() {
                        self.warn("The time of an ending out of turn is left out.");
                    }
                    return self.summary(closing, visit);
                }
            },
        };
        let width: usize = text.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum();
        let padding = " ".repeat(13_usize.saturating_sub(width).max(1));
        let (clock, mark) = (clock.unwrap_or_default(), if has_alternative { "+" } else { "" });
        self.line(format!("{:4} {text}{padding}{clock}{mark}", visit.depth + 1).trim_end());
    }

    fn clock(&mut self, visit: &Visit) -> Option<String> {
        let (spent, total) = self.totals.after(visit)?;
        if spent.subsec_nanos() > 0 {
            self.warn("KIF holds whole seconds, so fractions are left out.");
        }
        Some(format!("({:2}:{:02}/{total})", spent.as_secs() / 60, spent.as_secs() % 60))
    }

    fn ki2_entry(&mut self, visit: &Visit) {
        if visit.entry.time.is_some() {
            self.warn("KI2 cannot hold times; they are left out.");
        }
        match &visit.entry.act {
            Act::Close(closing) => self.summary(closing, visit),
            Act::Move(mv) => {
                if self.on_line == MOVES_PER_KI2_LINE {
                    self.end_line();
                }
                let gap = if self.on_line > 0 { "  " } else { "" };
                let mark = ["▲", "△"][visit.position.side_to_move() as usize];
                self.text.extend([
                    gap,
                    mark,
                    &notation::japanese(visit.position, visit.previous, *mv),
                ]);
                self.on_line += 1;
            }
        }
    }

    fn summary(&mut self, closing: &Closing, visit: &Visit) {
        let words = closing::summary(closing, visit.position.side_to_move(), self.names);
        if words.is_none() {
            self.warn("An unknown ending would be misread, and is written as 中断.");
        }
        self.line(&format!("まで{}手{}", visit.depth, words.as_deref().unwrap_or("で中断")));
    }

    fn notes(&mut self, notes: &Notes) {
        for comment in notes.comments() {
            self.marked_line("*", comment);
        }
        for bookmark in notes.bookmarks() {
            self.marked_line("&", bookmark);
        }
    }

    fn line(&mut self, line: &str) {
        self.marked_line("", line);
    }

    fn marked_line(&mut self, mark: &str, line: &str) {
        self.end_line();
        self.text.reserve(mark.len() + line.len() + 1);
        self.text.extend([mark, line, "\n"]);
    }

    fn end_line(&mut self) {
        if std::mem::take(&mut self.on_line) > 0 {
            self.text.push('\n');
        }
    }

    fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|known| known == warning) {
            self.warnings.push(warning.to_owned());
        }
    }
}
