use encoding_rs::{EUC_JP, SHIFT_JIS, WINDOWS_1252};
use teban_game::{Game as _, MAX_RECORD_BYTES};
use teban_shogi::Shogi;

use crate::{read, refusal};

const GAME: &str = "先手：羽生\n後手：藤井\n1 ７六歩(77)\n*一手目\n2 ３四歩(33)\n3 投了\n";

#[test]
fn a_game_is_the_same_however_it_was_saved() {
    for text in [GAME, "▲７六歩△３四歩"] {
        let marked = format!("\u{feff}{text}");
        let mut files = vec![
            SHIFT_JIS.encode(text).0.into_owned(),
            EUC_JP.encode(text).0.into_owned(),
            text.replace('\n', "\r\n\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\n2024 名人戦 第1局\n▲羽生 対 △藤井\n\n{text}").into(),
            format!("#KIF version=2.0 encoding=Shift_JIS\n{text}").into(),
            marked.clone().into(),
        ];
        files.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        for (number, file) in files.iter().enumerate() {
            assert_eq!(read(file), read(text), "file {number}");
        }
    }
}

#[test]
fn a_short_name_is_enough_to_tell_a_japanese_encoding() {
    for name in
        ["羽生", "藤井聡太", "渡辺 明", "豊島", "さとう", "ヤネウラ", "髙見", "森", "ﾂﾂｶﾅ", "ﾎﾞﾅﾝｻﾞ"]
    {
        let text = format!("N+{name}\nPI\n+\n");
        assert_eq!(read(SHIFT_JIS.encode(&text).0).player_names[0], name);
    }
}

#[test]
fn psn_may_be_in_a_western_encoding_or_a_japanese_one() {
    let western =
        ["Frédéric Pottier", "François", "Björn", "Jürgen Müller"].map(|name| (name, WINDOWS_1252));
    let japanese = ["羽生善治", "藤井 聡太", "あなた"].map(|name| (name, SHIFT_JIS));
    for (name, encoding) in western.into_iter().chain(japanese) {
        let start = if encoding == SHIFT_JIS { "[SFEN \"4k4/9/9/9/9/9/2P6/9/9 b -\"]" } else { "" };
        let text = format!("[Sente \"{name}\"]\n[Gote \"Bo\"]\n{start}\nP7g-7f");
        assert_eq!(read(encoding.encode(&text).0).player_names[0], name);
    }
}

#[test]
fn damaged_bytes_are_refused_with_their_line() {
    let long = GAME.replace("羽生", &"羽生".repeat(100));
    let saved =
        |game: &str| [(Vec::from(game), "UTF-8"), (SHIFT_JIS.encode(game).0.into(), "Shift_JIS")];
    for (mut file, name) in [GAME, &long].into_iter().flat_map(saved) {
        let comment = file.iter().position(|&byte| byte == b'*').unwrap();
        file.insert(comment + 1, 0xff);
        let expected = format!("line 4: the file is {name}, but some bytes here are damaged");
        assert_eq!(refusal(file), expected + " (MALFORMED_RECORD)");
    }
}

#[test]
fn a_name_that_was_cut_in_utf8_is_not_read_in_another_encoding() {
    for (before, after) in [("N+羽生善治\nN-藤井", "太"), ("N+羽生\nN-藤井", "")] {
        let file = [before.as_bytes(), &"聡".as_bytes()[..2], after.as_bytes(), b"\nPI\n+\n"];
        let refusal = refusal(file.concat());
        assert!(refusal.starts_with("line 2: the file is UTF-8, but"), "{refusal}");
    }
}

#[test]
fn other_files_are_not_claimed() {
    let readme = format!("# Records\n\nFor example:\n\n```\n{GAME}```\n");
    let sgf = "(;GM[Blokus]C[\n1 ７六歩(77)\n];1[a20])";
    for text in [
        "",
        &readme,
        sgf,
        "{\"name\": \"x\"}",
        "author: me\nCAST \"인피니티\"\n",
        "1 apple\n2 pears",
        "[White \"Ann\"]\n[Black \"Bo\"]\n1. e4 e5 2. Nf3 Nxe4",
    ] {
        assert!(Shogi.read_records(text.as_bytes()).is_none(), "{text}");
    }
}

#[test]
fn each_limit_gives_a_refusal() {
    let long = GAME.to_owned() + &"*\n".repeat(MAX_RECORD_BYTES / 2);
    let shuffle = ["５八玉(59)", "５二玉(51)", "５九玉(58)", "５一玉(52)"];
    let step = |ply: usize| format!("{ply} {}\n", shuffle[(ply - 1) % 4]);
    let fork = |ply| format!("変化：{ply}手\n{}{}", step(ply), step(ply + 1));
    let deep = step(1) + &(1..300).map(fork).collect::<String>();
    for file in [long, GAME.repeat(10_001), deep] {
        assert!(refusal(file).ends_with("(RECORD_TOO_LARGE)"));
    }
}
