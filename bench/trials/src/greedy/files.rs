//! Record files that cost far more to read than their size suggests.

const MAX_FILE_BYTES: usize = 4_000_000;

/// A JKF file of the largest size, all empty entries. Each number gives another file.
pub fn empty_jkf(number: u32) -> Vec<u8> {
    let head = format!(r#"{{"header":{{"note":"{number}"}},"moves":[{{}}"#);
    let entries = ",{}".repeat((MAX_FILE_BYTES - head.len() - 2) / 3);
    format!("{head}{entries}]}}").into_bytes()
}

/// A CSA file of 9,999 games of one move. No two games of any two numbers are the same.
pub fn many_csa_games(number: u32) -> Vec<u8> {
    let game = |index| format!("V2.2\nN+{number}-{index}\nPI\n+\n+7776FU\n%TORYO\n");
    (0..9999).map(game).collect::<Vec<_>>().join("/\n").into_bytes()
}

/// A game of shogi in which the kings step to and fro for nearly 10,000 moves.
pub fn long_game() -> Vec<u8> {
    format!("position startpos moves{}\n", " 5i5h 5a5b 5h5i 5b5a".repeat(2498)).into_bytes()
}
