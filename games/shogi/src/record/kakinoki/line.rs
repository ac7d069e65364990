use crate::Color;
use crate::notation::{kanji, take_japanese};

/// What a line is, judged by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Line<'a> {
    /// A blank, a `#` remark, a diagram's frame or a display hint.
    Layout,
    /// `#KIF version=2.0 encoding=UTF-8`
    Signature,
    Comment(&'a str),
    Bookmark(&'a str),
    Header(&'a str, &'a str),
    Hand(Color, &'a str),
    /// A diagram's rank, after the first `|`.
    Row(&'a str),
    Turn(Color),
    /// `手数----指手--`
    Heading,
    /// A KIF move or closing word, after its number.
    Numbered(usize, &'a str),
    /// KI2 moves.
    Moves(&'a str),
    /// What follows `まで`.
    Summary(&'a str),
    /// What follows `変化：`.
    Variation(&'a str),
    Prose(&'a str),
}

impl<'a> Line<'a> {
    pub fn of(whole: &'a str) -> Self {
        let indented = whole.trim_start();
        let text = indented.trim_end();
        match text.chars().next() {
            None => Self::Layout,
            Some('0'..='9') => Self::numbered(text).unwrap_or_else(|| Self::unnumbered(text)),
            Some('*') => Self::Comment(&indented[1..]),
            Some('&') => Self::Bookmark(&text[1..]),
            Some('#') if text.starts_with("#KI") && text.contains("version=") => Self::Signature,
            Some('#') => Self::Layout,
            Some('|') => Self::Row(&text[1..]),
            Some('+') if text.starts_with("+--") => Self::Layout,
            Some(mark) if kanji::side(mark).is_some() => Self::Moves(text),
            _ => Self::unnumbered(text),
        }
    }

    /// Whether it begins with a move, and so cannot be a title.
    pub fn is_play(self) -> bool {
        matches!(self, Self::Numbered(_, text) | Self::Moves(text) if take_japanese(text).is_some())
    }

    fn numbered(text: &'a str) -> Option<Self> {
        let (number, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let is_numbered = rest.starts_with(char::is_whitespace) || take_japanese(rest).is_some();
        is_numbered.then_some(Self::Numbered(number.parse().ok()?, rest.trim_start()))
    }

    fn unnumbered(text: &'a str) -> Self {
        match text {
            "先手番" | "下手番" => return Self::Turn(Color::Black),
            "後手番" | "上手番" => return Self::Turn(Color::White),
            "盤面反転" | "盤面回転" => return Self::Layout,
            _ if text.starts_with("手数--") => return Self::Heading,
            _ if text.starts_with("手数＝") => return Self::Layout,
            _ if text.chars().all(|c| c == ' ' || kanji::FILES.contains(&c)) => {
                return Self::Layout;
            }
            _ => {}
        }
        if let Some(summary) = text.strip_prefix("まで") {
            return Self::Summary(summary);
        }
        let Some((key, value)) = text.split_once(['：', ':']) else { return Self::Prose(text) };
        // A broken move has a colon in its time, and an address has one too.
        let is_ascii_colon = text[key.len()..].starts_with(':');
        if key.is_empty() || (is_ascii_colon && (key.contains('(') || value.starts_with("//"))) {
            return Self::Prose(text);
        }
        match (key.trim_end(), value.trim_start()) {
            ("変化", value) => Self::Variation(value),
            ("先手の持駒" | "下手の持駒" | "先手の持ち駒", value) => {
                Self::Hand(Color::Black, value)
            }
            ("後手の持駒" | "上手の持駒" | "後手の持ち駒", value) => {
                Self::Hand(Color::White, value)
            }
            (key, value) => Self::Header(key, value),
        }
    }
}

/// The number in `12手`, in digits of either width, and the text after 手.
pub(super) fn move_count(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_once('手')?;
    let digits: String = digits.trim().chars().map(crate::notation::narrow).collect();
    Some((digits.parse().ok()?, rest))
}

/// The moves of a KI2 line, and what follows its `まで`.
pub(super) fn ki2_moves(text: &str) -> (impl Iterator<Item = &str>, Option<&str>) {
    let (mut rest, summary) =
        text.split_once("まで").map_or((text, None), |(moves, end)| (moves, Some(end)));
    let moves = std::iter::from_fn(move || {
        let mark = rest.chars().next()?.len_utf8();
        let end = rest[mark..].find(|c| kanji::side(c).is_some());
        let written;
        (written, rest) = rest.split_at(end.map_or(rest.len(), |at| at + mark));
        Some(written.trim_end_matches(|c: char| c.is_whitespace() || ",、，､。．.".contains(c)))
    });
    (moves, summary)
}

/// Whether a line of prose has a Japanese move in it.
pub(super) fn is_like_a_move(text: &str) -> bool {
    let starts = text.char_indices().filter(|&(_, c)| c == '同' || kanji::digit(c).is_some());
    starts.map(|(at, _)| &text[at..]).any(|rest| take_japanese(rest).is_some())
}
