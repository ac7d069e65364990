//! What the costliest files of the largest size take to read and to write.

use teban_game::{Export, Game as _, MAX_RECORD_BYTES, Record, Violation};
use teban_shogi::Shogi;

/// The counter includes both the old and the new allocation of a vector that grows.
const MAX_HEAP: u64 = 80_000_000;

const KIF: &str = "手合割：平手\n手数--\n";
const CSA: &str = "PI\n+\n";
const JKF: &str = r#"{"header":{},"moves":[{}"#;
const KI2_CYCLE: &str = "▲58玉△52玉▲59玉△51玉";
const USI_CYCLE: &str = " 5i5h 5a5b 5h5i 5b5a";

/// A file of the largest size, in Shift_JIS, which is the most compact.
fn filled(head: &str, unit: &str, tail: &str) -> Vec<u8> {
    let [head, unit, tail] = [head, unit, tail].map(|text| encoding_rs::SHIFT_JIS.encode(text).0);
    let count = (MAX_RECORD_BYTES - head.len() - tail.len()) / unit.len();
    [&*head, &unit.repeat(count), &tail].concat()
}

fn bounded<T>(what: &str, work: impl FnOnce() -> T) -> T {
    let mut result = None;
    let peak = allocation_counter::measure(|| result = Some(work())).bytes_max;
    assert!(peak < MAX_HEAP, "{what} took {peak} bytes");
    result.unwrap()
}

fn read(file: &[u8]) -> Result<Vec<Record>, Violation> {
    let read = bounded("reading", || Shogi.read_records(file).expect("a shogi record"));
    read.map(|file| file.records).map_err(|error| error.violation)
}

fn write(record: &Record, format: &str) -> Result<Vec<u8>, Violation> {
    let mut export = Export::default();
    (export.format, export.source) = (format.to_owned(), Some(record.source.clone()));
    bounded(format, || Shogi.write_record(&export)).map(|written| written.content)
}

fn read_and_write(file: &[u8]) {
    let records = read(file).unwrap();
    for format in ["kif", "csa", "jkf", "psn"] {
        write(&records[0], format).unwrap();
    }
}

fn assert_too_large(file: &[u8], limit: &str) {
    let Err(refusal) = read(file) else { panic!("a file of more than {limit} was read") };
    assert_eq!(refusal.reason, "RECORD_TOO_LARGE", "{refusal}");
    assert!(refusal.message.contains(limit), "{refusal}");
}

#[test]
fn millions_of_comments_and_bookmarks_fit_in_memory() {
    read_and_write(&filled(&format!("{KIF}1 ７六歩(77)\n"), "*\n*\n&\n", ""));
    read_and_write(&filled(CSA, "'\n", ""));
    read_and_write(&filled("", "'*\n", CSA));
    read_and_write(&filled(&format!(r#"{JKF},{{"comments":["""#), r#","""#, "]}]}"));
}

#[test]
fn text_that_grows_when_it_is_decoded_or_escaped_fits_in_memory() {
    read_and_write(&filled(&format!("{KIF}*"), "ｱ", "\n*ｱ"));
    read_and_write(&filled(&format!("{KIF}*"), "\u{1}", "\n*ｱ"));
    read_and_write(&filled("棋戦：", "ｱ", &format!("\n{KIF}")));
    read_and_write(&filled("$NOTE:", r"\\", &format!("\n{CSA}")));
}

#[test]
fn json_that_is_no_part_of_the_game_fits_in_memory() {
    read_and_write(&filled(r#"{"moves":[{}],"header":{"a":{"b":0"#, r#","c":{"":0}"#, "}}}"));
    read_and_write(&filled(r#"{"moves":[{}],"header":{"a":[0"#, ",0", "]}}"));
    read_and_write(&filled(JKF, "\n", "]}"));
    let board = r#"{"header":{},"initial":{"data":{"board":[[null"#;
    for file in [filled(&format!("[{JKF}]}}"), ",0", "]"), filled(board, ",null", "]]}}}")] {
        assert_eq!(read(&file).unwrap_err().reason, "MALFORMED_RECORD");
    }
}

#[test]
fn a_jkf_game_has_a_limit_of_entries_and_forks() {
    let forks = format!(r#"{JKF},{{"special":"TORYO","forks":[[]"#);
    read_and_write(format!("{forks}{}]}}]}}", ",[{}]".repeat(99_990)).as_bytes());
    read_and_write(format!("{JKF}{}]}}", r#",{"comments":[""]}"#.repeat(199_990)).as_bytes());
    assert_too_large(&filled(JKF, ",{}", "]}"), "200000 entries and forks");
    assert_too_large(&filled(&forks, ",[{}]", "]}]}"), "200000 entries and forks");
}

#[test]
fn a_game_has_a_limit_of_headers() {
    assert_too_large(&filled(&format!("{KIF}1 ７六歩(77)\n"), "a:\n", ""), "100000 headers");
    assert_too_large(&filled("", "$:\n", CSA), "100000 headers");
    let json = filled(r#"{"moves":[{}],"header":{"":0"#, r#","":0"#, "}}");
    assert_too_large(&json, "100000 headers");
    assert_too_large(&filled(KIF, "*\n", ""), "100000 lines above");
}

#[test]
fn a_line_of_play_has_a_limit_of_moves() {
    let max_line = format!("startpos moves{}\n", USI_CYCLE.repeat(25_000));
    read_and_write(&filled("", &max_line, ""));
    assert_too_large(&filled("startpos moves", USI_CYCLE, ""), "100000 moves");
}

#[test]
fn a_game_has_a_limit_of_moves_in_all_its_variations() {
    let variation = format!("変化:1手\n{}\n", KI2_CYCLE.repeat(25));
    let book = read(format!("▲76歩\n{}", variation.repeat(2000)).as_bytes()).unwrap();
    write(&book[0], "jkf").unwrap();
    assert_too_large(&filled("▲76歩\n", &variation, ""), "400000 moves");
}

#[test]
fn a_game_that_is_too_large_as_jkf_is_written_in_other_formats() {
    let commented = KI2_CYCLE.replace('玉', "玉\n*\n");
    let variation = format!("変化:1手\n{}", commented.repeat(25));
    let file = format!("▲76歩\n{}", variation.repeat(3999));
    let book = read(&encoding_rs::SHIFT_JIS.encode(&file).0).unwrap();
    write(&book[0], "kif").unwrap();
    assert_eq!(write(&book[0], "jkf").unwrap_err().reason, "RECORD_TOO_LARGE");
}

#[test]
fn a_game_has_a_limit_of_variations() {
    let (game, variation) = (format!("{KIF}1 ７六歩(77)\n"), "変化:1手\n1 a\n");
    read_and_write(format!("{game}{}", variation.repeat(200_000)).as_bytes());
    assert_too_large(&filled(&game, variation, ""), "200000 variations");
}

#[test]
fn the_most_games_fit_in_memory() {
    for game in [format!("{CSA}/\n"), format!("startpos moves{}\n", USI_CYCLE.repeat(19))] {
        assert_eq!(read(game.repeat(10_000).as_bytes()).unwrap().len(), 10_000);
    }
}

#[test]
fn past_a_files_share_of_warnings_a_game_only_counts_them_but_still_tells_of_a_foul() {
    let game = format!("手合割：平手\n{}1 ７五歩(77)\n2 反則勝ち\n", "\u{1}\n".repeat(60));
    let records = read(game.repeat(9_999).as_bytes()).unwrap();
    assert_eq!(records[0].warnings.len(), 52);
    let [foul, count] = &records[9_000].warnings[..] else { panic!("not two warnings") };
    assert!(foul.starts_with("The last move is illegal"), "{foul}");
    assert_eq!(count, "More warnings are left out: 60.");
}

/// It would take minutes if each game looked through the rest of the file for the next.
#[test]
fn games_that_only_a_far_line_tells_apart_are_all_read() {
    let file = filled(&"手数--\na:b\n".repeat(9_000), "#\n", KIF);
    assert_eq!(read(&file).unwrap().len(), 9_001);
}

#[test]
fn psn_and_wrapped_usi_fit_in_memory() {
    read_and_write(&filled("P-7f", "{}", ""));
    assert_too_large(&filled("P-7f", "()", ""), "200000 variations");
    assert_too_large(&filled("[Sente \"\"]", "[a \"\"]", ""), "100000 headers");
    assert_too_large(&filled("", &USI_CYCLE.replace(' ', "\n"), ""), "100000 moves");
}

#[test]
fn variations_out_of_order_cannot_have_a_long_line_played_without_end() {
    let main = KI2_CYCLE.repeat(20_000) + "\n";
    let far_apart = "変化：1手\n▲76歩\n変化：79997手\n▲76歩\n";
    assert_too_large(&filled(&main, far_apart, ""), "moves to play again");
}
