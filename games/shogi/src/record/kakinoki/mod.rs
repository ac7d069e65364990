//! KIF and KI2, Kakinoki's two formats. They differ only in how they write moves.

mod diagram;
mod line;
mod lines;
mod read;
mod start;
mod write;

pub(super) use read::read;
pub(super) use write::write;

use line::Line;

/// With more lines of prose above it, a record is only quoted by some other document.
const MAX_TITLE_LINES: usize = 10;

/// `kif` or `ki2`, if the text is either.
pub(super) fn recognise(text: &str) -> Option<&'static str> {
    let (mut certain, mut has_player, mut prose) = (false, false, 0);
    for text in text.lines() {
        match Line::of(text) {
            Line::Heading => return Some("kif"),
            line @ Line::Numbered(..) if line.is_play() => return Some("kif"),
            line @ Line::Moves(_) if line.is_play() => return Some("ki2"),
            Line::Header("手合割", _) | Line::Hand(..) | Line::Signature => certain = true,
            Line::Row(row) if row.contains(" ・") => certain = true,
            Line::Header("先手" | "後手" | "下手" | "上手", _) => has_player = true,
            Line::Prose(_) | Line::Numbered(..) | Line::Moves(_) if !certain => {
                prose += 1;
                let is_other_format =
                    ["```", "(;"].iter().any(|mark| text.trim().starts_with(mark));
                if is_other_format || prose > MAX_TITLE_LINES {
                    return None;
                }
            }
            _ => {}
        }
    }
    (certain || (has_player && prose == 0)).then_some("ki2")
}
