//! The Japanese words that end a game, and the summary that follows them in KIF and KI2.

use super::model::{Closing, Tree};
use crate::Color;
use crate::notation::kanji;

/// Whether a word says that there was a foul, but not who won or lost by it.
pub(super) fn is_bare_foul(word: &str) -> bool {
    ["反則", "反則手", "illegal move"].iter().any(|foul| foul.eq_ignore_ascii_case(word))
}

/// Reads a KIF closing word, which refers to `turn`; `None` if it looks more like a broken move.
pub(super) fn read_word(word: &str, turn: Color) -> Option<Closing> {
    if word.is_empty() || !word.chars().all(|c| c.is_alphabetic() || " -_・".contains(c)) {
        return None;
    }
    let is_move_char =
        |c| "同打成".contains(c) || kanji::digit(c).is_some() || kanji::kind(c).is_some();
    known(word, turn)
        .or_else(|| (!word.contains(is_move_char)).then(|| Closing::Other(word.to_owned())))
}

/// The ending in a word or a summary. It refers to the last side that it names, or else to `turn`.
pub(super) fn known(text: &str, turn: Color) -> Option<Closing> {
    let mention = |side| Tree::name_keys(side).iter().filter_map(|name| text.rfind(name)).max();
    let named = Color::ALL.into_iter().filter(|&side| mention(side).is_some());
    let named = named.max_by_key(|&side| mention(side));
    let subject = named.unwrap_or(turn);
    let loser = if text.contains('勝') { !subject } else { subject };
    let lower = text.to_ascii_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| lower.contains(word));
    Some(match () {
        () if has(&["反則", "illegal"]) => Closing::Foul { loser },
        () if has(&["時間切れ", "切れ負け", "time-up", "timeout"]) => {
            Closing::TimeUp { loser }
        }
        () if has(&["接続切れ", "切断", "disconnect"]) => Closing::Disconnection { loser },
        () if has(&["不戦"]) => Closing::Forfeit { loser },
        () if has(&["入玉", "宣言"]) && has(&["負"]) => Closing::Foul { loser },
        () if has(&["入玉", "宣言"]) && !has(&["引"]) => {
            Closing::Declaration { winner: subject }
        }
        () if has(&["千日手"]) => Closing::Repetition,
        () if has(&["持将棋"]) => Closing::Impasse,
        () if has(&["最大手数"]) => Closing::MoveLimit,
        () if has(&["引き分け", "引分"]) => Closing::Draw,
        () if has(&["中断"]) => Closing::Interrupted,
        () if has(&["封じ手"]) => Closing::Sealed,
        () if has(&["不詰"]) => Closing::NoMate,
        () if has(&["詰"]) => Closing::Mate { loser },
        () if has(&["投了", "resign"]) => Closing::Resign { loser },
        () if named.is_some() && has(&["勝ち", "負け"]) => Closing::Resign { loser },
        () => return None,
    })
}

/// The KIF word, if one says this when it is `turn`'s move.
pub(super) fn word(closing: &Closing, turn: Color) -> Option<&str> {
    let word = match closing {
        Closing::Resign { .. } => "投了",
        Closing::Mate { .. } => "詰み",
        Closing::TimeUp { .. } => "切れ負け",
        Closing::Foul { loser } if *loser == turn => "反則負け",
        Closing::Foul { .. } => "反則勝ち",
        Closing::Forfeit { loser } if *loser == turn => "不戦敗",
        Closing::Forfeit { .. } => "不戦勝",
        Closing::Disconnection { .. } => "接続切れ",
        Closing::Declaration { .. } => "入玉勝ち",
        Closing::Repetition => "千日手",
        Closing::Impasse => "持将棋",
        Closing::Draw => "引き分け",
        Closing::MoveLimit => "最大手数",
        Closing::Interrupted => "中断",
        Closing::Sealed => "封じ手",
        Closing::NoMate => "不詰",
        Closing::Other(word) => word,
    };
    (word == word.trim() && read_word(word, turn).as_ref() == Some(closing)).then_some(word)
}

/// What follows `まで12手`; `None` for a word that cannot be written.
pub(super) fn summary(closing: &Closing, turn: Color, names: [&str; 2]) -> Option<String> {
    let name = |side: Color| names[side as usize];
    Some(match *closing {
        Closing::Resign { loser } => format!("で{}の勝ち", name(!loser)),
        Closing::Mate { loser } if loser == turn => "で詰み".to_owned(),
        Closing::Mate { loser } => format!("で詰みにより{}の勝ち", name(!loser)),
        Closing::TimeUp { loser } => format!("で時間切れにより{}の勝ち", name(!loser)),
        Closing::Disconnection { loser } => format!("で接続切れにより{}の勝ち", name(!loser)),
        Closing::Declaration { winner } => format!("で{}の入玉勝ち", name(winner)),
        Closing::Foul { .. } | Closing::Forfeit { .. } => {
            format!("で{}の{}", name(turn), word(closing, turn)?)
        }
        _ => format!("で{}", word(closing, turn)?),
    })
}
