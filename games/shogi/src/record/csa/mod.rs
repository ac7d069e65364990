//! CSA, the format of computer shogi. JKF borrows its names for pieces and endings.

pub(super) mod codes;
mod read;
mod start;
mod write;

pub(super) use read::{read, recognise};
pub(super) use write::write;

/// The `$` keys and their KIF keys. If two share a KIF key, the first is written.
const KEYS: [(&str, &str); 15] = [
    ("EVENT", "棋戦"),
    ("SITE", "場所"),
    ("START_TIME", "開始日時"),
    ("END_TIME", "終了日時"),
    ("START", "開始日時"),
    ("DATE", "開始日時"),
    ("END", "終了日時"),
    ("OPENING", "戦型"),
    ("TIME_LIMIT", "持ち時間"),
    ("TIME", "持ち時間"),
    ("TIME+", "先手持ち時間"),
    ("TIME-", "後手持ち時間"),
    ("MAX_MOVES", "最大手数"),
    ("JISHOGI", "持将棋"),
    ("NOTE", "備考"),
];
