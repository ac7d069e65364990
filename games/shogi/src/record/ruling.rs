//! Results that game servers and programs state in a comment after the last move.

use super::closing;
use super::model::{Closing, Tree};
use super::notes::Notes;
use crate::{Color, Position};

/// The ending that the last comments of the main line state, if it overrules the file's own.
/// `turn` counts an illegal last move, and `end` does not.
pub(super) fn of(tree: &Tree, end: &Position, turn: Color) -> Option<Closing> {
    let closing = tree.closing();
    let count = 1 + usize::from(closing.is_some());
    let last = tree.main_line().iter().rev().map(|entry| &entry.notes).chain([&tree.notes]);
    let comments = || last.clone().take(count).flat_map(Notes::comments).map(str::trim);
    if let Some(summary) = comments().find_map(|line| line.strip_prefix("summary:")) {
        return shogi_server(summary, tree);
    }
    // Shogidokoro writes a declaration as an impasse, with a comment in its own language.
    let declarations = ["入玉宣言により勝ち", "Win by entering king declaration"];
    if closing == Some(&Closing::Impasse)
        && comments().any(|comment| declarations.iter().any(|text| comment.starts_with(text)))
    {
        return Some(Closing::Declaration { winner: turn });
    }
    let words = comments().find_map(|line| line.strip_suffix("にて終局"))?;
    matches!(closing, None | Some(Closing::Other(_))).then(|| dojo(words, end, turn))?
}

/// shogi-server's `REASON:NAME win:NAME lose`, which floodgate's games have. Its `%` line is not
/// its ruling: a failed declaration has `%KACHI`, and either side's disconnection `%TORYO`.
fn shogi_server(summary: &str, tree: &Tree) -> Option<Closing> {
    let (reason, players) = summary.split_once(':')?;
    let (first, result) = ["win", "lose", "draw"]
        .into_iter()
        .find_map(|result| Some((players.split_once(&format!(" {result}:"))?.0, result)))?;
    let is_white_first = Color::ALL.map(|side| tree.name(side) == Some(first)) == [false, true];
    let first = if is_white_first { Color::White } else { Color::Black };
    let loser = match (result, reason) {
        ("win", _) => !first,
        ("lose", _) => first,
        (_, "sennichite") => return Some(Closing::Repetition),
        (_, "max_moves") => return Some(Closing::MoveLimit),
        _ => return Some(Closing::Draw),
    };
    Some(match reason {
        "time up" | "time_up" => Closing::TimeUp { loser },
        "kachi" => Closing::Declaration { winner: !loser },
        "abnormal" => Closing::Disconnection { loser },
        "illegal move" | "illegal kachi" | "uchifuzume" | "oute_kaihimore" | "outori"
        | "oute_sennichite" => Closing::Foul { loser },
        _ => Closing::Resign { loser },
    })
}

/// What 81Dojo writes before `にて終局`.
fn dojo(words: &str, end: &Position, turn: Color) -> Option<Closing> {
    match words {
        "反則手" | "反則" => Some(Closing::Foul { loser: !turn }),
        "連続王手の千日手" => {
            Some(Closing::Foul { loser: if end.is_in_check() { !turn } else { turn } })
        }
        "時間切れ" | "接続切れ" | "投了" | "千日手" | "持将棋" | "中断" | "詰み" | "入玉宣言"
        | "27点宣言" => closing::known(words, turn),
        // Anything else is a commentator's.
        _ => None,
    }
}
