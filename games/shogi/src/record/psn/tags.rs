//! What a game's tags say.

use teban_game::{RecordError, Violation};

use super::ending::GameResult;
use super::tokens::{Token, Tokens};
use crate::record::builder::Builder;
use crate::record::model::Tree;
use crate::record::notes::Notes;
use crate::record::{limits, unsupported, usi};
use crate::{Color, Handicap, Position};

/// Tags and their KIF keys. If two share a KIF key, the first is written.
pub(super) const KEYS: [(&str, &str); 7] = [
    ("Date", "開始日時"),
    ("EndDate", "終了日時"),
    ("Event", "棋戦"),
    ("Site", "場所"),
    ("Venue", "場所"),
    ("Opening", "戦型"),
    ("TimeControl", "持ち時間"),
];

/// The tags that are not kept as headers, since they say where a game starts or how it ends.
pub(super) const RESERVED: [&str; 6] = ["SFEN", "FEN", "Handicap", "Variant", "Result", "手合割"];

/// Each side's tag, and PSN 2's.
pub(super) const NAMES: [[&str; 2]; 2] = [["Sente", "Black"], ["Gote", "White"]];

/// Each tag's line, key and value, and the comments between the tags.
#[derive(Default)]
pub(super) struct Tags<'a>(Vec<(u32, &'a str, &'a str)>, Notes);

impl<'a> Tags<'a> {
    /// Reads up to the last tag. A side that is named again belongs to the next game.
    pub fn read(tokens: &mut Tokens<'a>) -> Result<Self, RecordError> {
        let (mut tags, mut comments, mut is_named) =
            (Self::default(), Notes::default(), [false; 2]);
        let mut ahead = tokens.clone();
        loop {
            match ahead.next()? {
                Some((_, Token::Comment(text))) => comments.add_comment(text.trim()),
                Some((line, Token::Tag(key, value))) => {
                    let side = side_named(key).map(|side| &mut is_named[side as usize]);
                    if side.is_some_and(|is_named| std::mem::replace(is_named, true)) {
                        return Ok(tags);
                    }
                    tags.0.push((line, key, value));
                    tags.1.append(&std::mem::take(&mut comments));
                    limits::HEADERS.check(Some(line), tags.0.len())?;
                    *tokens = ahead.clone();
                }
                _ => return Ok(tags),
            }
        }
    }

    /// A builder with the start position and the headers.
    pub fn begin(&self) -> Result<Builder, RecordError> {
        let mut builder = Builder::new(self.start()?);
        let is_handicap =
            Handicap::of(builder.position()).is_some_and(|start| start != Handicap::EVEN);
        for &(_, key, value) in self.0.iter().filter(|tag| !is_one_of(tag.1, &RESERVED)) {
            let name = side_named(key).map(|side| Tree::name_keys(side)[usize::from(is_handicap)]);
            let known =
                KEYS.iter().find(|pair| pair.0.eq_ignore_ascii_case(key)).map(|pair| pair.1);
            if !is_unknown(value) {
                builder.header(name.or(known).unwrap_or(key), &unescaped(value))?;
            }
        }
        builder.notes().append(&self.1);
        Ok(builder)
    }

    /// What `Result` and `Termination` state.
    pub fn result(&self, builder: &mut Builder) -> Option<GameResult> {
        let (_, text) = self.get("Result").filter(|tag| tag.1 != "*")?;
        let stated = GameResult::read(text);
        if stated.is_none() {
            let text = Violation::quote(text);
            builder.warn(format!("The result {text} is not one such as 1-0, and is left out."));
        }
        stated
    }

    pub fn is_lost_on_time(&self) -> bool {
        self.get("Termination").is_some_and(|tag| tag.1.to_ascii_lowercase().contains("time"))
    }

    fn get(&self, key: &str) -> Option<(u32, &str)> {
        let tag =
            self.0.iter().find(|tag| tag.1.eq_ignore_ascii_case(key) && !is_unknown(tag.2))?;
        Some((tag.0, tag.2.trim()))
    }

    fn start(&self) -> Result<Position, RecordError> {
        let is_standard = |name| is_one_of(name, &["Standard", "Shogi", "From Position"]);
        if let Some((line, variant)) = self.get("Variant").filter(|tag| !is_standard(tag.1)) {
            return Err(unsupported(Some(line), variant));
        }
        let handicap = self.get("Handicap").map(|(line, name)| {
            handicap(name).map(Handicap::position).ok_or_else(|| unsupported(Some(line), name))
        });
        let Some((line, sfen)) = self.get("SFEN").or_else(|| self.get("FEN")) else {
            return handicap.unwrap_or_else(|| Ok(Position::even()));
        };
        // Some give the board alone.
        let rest = if sfen.contains(' ') { "" } else { " b -" };
        usi::position(Some(line), &format!("{}{rest}", sfen.trim_start_matches("sfen ")))
    }
}

/// `Two Pieces`, `2`, `rook and lance` or `Even`.
fn handicap(name: &str) -> Option<Handicap> {
    const COUNTS: [&str; 9] =
        ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let key = |name: &str| -> String {
        let name = name.to_lowercase();
        let words = name.split(|c: char| !c.is_alphanumeric());
        let words = words.filter(|word| !is_one_of(word, &["and", "piece", "pieces", "handicap"]));
        let as_word = |word: &str| COUNTS.get(word.parse::<usize>().ok()?.checked_sub(2)?).copied();
        words.map(|word| as_word(word).unwrap_or(word)).collect()
    };
    let wanted = match &*key(name) {
        "none" | "no" | "hirate" | "0" => return Some(Handicap::EVEN),
        "leftlance" => "lance".to_owned(),
        "rookbishop" => "two".to_owned(),
        other => other.to_owned(),
    };
    let is_named = |start: &Handicap| key(start.id()) == wanted || start.japanese() == name;
    Handicap::ALL.iter().copied().find(is_named)
}

pub(super) fn side_named(word: &str) -> Option<Color> {
    Color::ALL.into_iter().find(|&side| is_one_of(word, &NAMES[side as usize]))
}

pub(super) fn is_one_of(key: &str, keys: &[&str]) -> bool {
    keys.iter().any(|known| known.eq_ignore_ascii_case(key))
}

fn is_unknown(value: &str) -> bool {
    matches!(value.trim(), "" | "?")
}

fn unescaped(value: &str) -> String {
    value.split(r"\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join(r"\")
}
