//! Text as people save and type it.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use unicode_normalization::UnicodeNormalization;

/// How many bytes, from the first that is not ASCII, are used to detect the encoding. Detection is
/// slow.
const SAMPLE_BYTES: usize = 256;

/// The encoding to expect if a file is not UTF-8 and has no byte order mark.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Legacy {
    /// Probably Shift_JIS or EUC-JP.
    Japanese,
    /// Probably CP949.
    Korean,
    /// It could be from anywhere.
    Any,
    /// The encoding that the file's format prescribes, or that the file names.
    Known(&'static Encoding),
}

/// A file's text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decoded {
    /// It has `\n` for every line end, and no byte order mark.
    pub text: String,
    /// What the file was read as.
    pub encoding: &'static Encoding,
    /// The first line, from 1, with bytes that the encoding does not have. They became U+FFFD.
    pub damaged_line: Option<u32>,
}

impl Decoded {
    /// Decodes a file.
    ///
    /// ```
    /// use teban_game::{Decoded, Legacy};
    ///
    /// let file = Decoded::new(b"\x90\xe6\x8e\xe8\r\n", Legacy::Japanese);
    /// assert_eq!((&*file.text, file.encoding.name()), ("先手\n", "Shift_JIS"));
    /// ```
    pub fn new(file: &[u8], legacy: Legacy) -> Self {
        let guess = |country: &[u8]| {
            let end = file.len().min(Encoding::ascii_valid_up_to(file) + SAMPLE_BYTES);
            if is_damaged_utf8(&file[..end]) {
                return UTF_8;
            }
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&file[..end], false);
            detector.guess(Some(country), Utf8Detection::Allow)
        };
        let fallback = match legacy {
            _ if Encoding::utf8_valid_up_to(file) == file.len() => UTF_8,
            Legacy::Japanese => guess(b"jp"),
            Legacy::Korean => guess(b"kr"),
            Legacy::Any => guess(b"com"),
            Legacy::Known(encoding) => encoding,
        };
        let (text, encoding, is_damaged) = fallback.decode(file);
        let text = with_unix_line_ends(&text);
        let is_intact = |line: &&str| !line.contains(char::REPLACEMENT_CHARACTER);
        let damaged_line =
            is_damaged.then(|| text.lines().take_while(is_intact).count() as u32 + 1);
        Self { text, encoding, damaged_line }
    }
}

/// Whether the bytes are mostly valid UTF-8. After one bad byte the detector rules UTF-8 out, and
/// may decode the rest as meaningless Shift_JIS.
fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let (mut wide, mut damaged) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        wide += chunk.valid().chars().filter(|c| c.len_utf8() > 2).count();
        damaged += usize::from(!chunk.invalid().is_empty());
    }
    damaged > 0 && wide >= 2 * damaged
}

fn with_unix_line_ends(mut rest: &str) -> String {
    let mut text = String::with_capacity(rest.len());
    while let Some(at) = memchr::memchr(b'\r', rest.as_bytes()) {
        text.push_str(&rest[..at]);
        rest = &rest[at + 1..];
        if !rest.starts_with('\n') {
            text.push('\n');
        }
    }
    text + rest
}

/// Normalises a typed move. Full-width forms, curly quotes and long dashes become ASCII, and
/// invisible characters are removed.
///
/// ```
/// assert_eq!(teban_game::plain_text("Ｐ’５ｅ\u{fe0e}"), "P'5e");
/// ```
pub fn plain_text(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let plain = |character| match character {
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        // Variation selectors.
        '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' => None,
        '‘' | '’' | '′' | '´' | 'ʼ' => Some('\''),
        '“' | '”' | '„' => Some('"'),
        '‐'..='―' | '−' | 'ー' | 'ｰ' => Some('-'),
        '×' => Some('x'),
        '、' | '､' => Some(','),
        other => Some(other),
    };
    text.chars().filter_map(plain).nfkc().collect()
}
