//! The characters of Japanese notation.

use crate::{Color, Kind};

pub(crate) const FILES: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];
pub(crate) const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// A piece's name in a move.
pub(crate) fn name(kind: Kind) -> &'static str {
    ["歩", "香", "桂", "銀", "角", "飛", "金", "玉", "と", "成香", "成桂", "成銀", "馬", "龍"]
        [kind as usize]
}

/// A piece's name in a diagram, where it has one character.
pub(crate) fn letter(kind: Kind) -> &'static str {
    match kind {
        Kind::PromotedLance => "杏",
        Kind::PromotedKnight => "圭",
        Kind::PromotedSilver => "全",
        _ => name(kind),
    }
}

pub(crate) fn kind(letter: char) -> Option<Kind> {
    Some(match letter {
        '歩' => Kind::Pawn,
        '香' => Kind::Lance,
        '桂' => Kind::Knight,
        '銀' => Kind::Silver,
        '角' => Kind::Bishop,
        '飛' => Kind::Rook,
        '金' => Kind::Gold,
        '玉' | '王' => Kind::King,
        'と' => Kind::Tokin,
        '杏' => Kind::PromotedLance,
        '圭' => Kind::PromotedKnight,
        '全' => Kind::PromotedSilver,
        '馬' => Kind::Horse,
        '龍' | '竜' => Kind::Dragon,
        _ => return None,
    })
}

/// The value of a digit of either width, or of a numeral up to 九.
pub(crate) fn digit(character: char) -> Option<u8> {
    match super::narrow(character).to_digit(10) {
        Some(digit) => Some(digit as u8),
        None => NUMERALS.iter().position(|&c| c == character).map(|index| index as u8 + 1),
    }
}

/// The side that a mark before a move stands for.
pub(crate) fn side(mark: char) -> Option<Color> {
    match mark {
        '▲' | '▼' | '☗' => Some(Color::Black),
        '△' | '▽' | '☖' => Some(Color::White),
        _ => None,
    }
}
