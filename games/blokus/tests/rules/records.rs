use serde_json::json;
use teban_blokus::Blokus;
use teban_game::{Export, Game, MAX_RECORD_BYTES, Outcome, Record, RecordError, Seat, Step};

use crate::setup;

pub const STUDY: &str = "(\n;GM[Blokus Duo]PB[Zoë]DT[2024-02-29]CA[UTF-8]\n;B[e10]C[a \\] and\n(;)]\n\
    (\n;W[j5]\n;AE[j5]AW[j5,j6]\n)\n(\n;W[j5,k5]\n;B[f9,g9]\n)\n)\n";

pub fn read(file: impl AsRef<[u8]>) -> Result<Record, RecordError> {
    Blokus.read_records(file.as_ref()).unwrap().map(|mut file| file.records.remove(0))
}

#[test]
fn the_main_line_takes_the_first_variation_and_later_setup_is_a_step() {
    let record = read(STUDY).unwrap();
    let action = |seat, text: &str| Step::Action { seat: Seat(seat), text: text.to_owned() };
    let position = Step::SetPosition { position: "e10/j5,j6 1".to_owned() };
    assert_eq!(record.line.steps, [action(0, "e10"), action(1, "j5"), position]);
    assert_eq!(record.player_names, ["Zoë", ""]);
    assert_eq!(record.date.as_deref(), Some("2024-02-29"));
}

#[test]
fn an_imported_game_is_exported_with_its_comments_and_variations() {
    let mut export = Export::default();
    export.source = Some(read(STUDY).unwrap().source);
    assert_eq!(Blokus.write_record(&export).unwrap().content, STUDY.as_bytes());
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let marked = format!("\u{feff}{STUDY}");
    let files: [Vec<u8>; 8] = [
        STUDY.replace('\n', "\r\n").into(),
        STUDY.replace('\n', "\r").into(),
        format!("Club night (round 2); board 1\n\n{STUDY}\nSent from home").into(),
        STUDY.replace("GM", "gm").replace(";W[", "; w [").into(),
        STUDY.replace("UTF-8", "ISO-8859-1").chars().map(|mark| mark as u8).collect(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
    ];
    for file in files {
        assert_eq!(read(file), read(STUDY));
    }
}

#[test]
fn a_guessed_encoding_and_an_unreadable_date_are_warned_of() {
    let record = read(b"(;GM[Blokus]P1[Zo\xeb]DT[01/02/2024])").unwrap();
    assert_eq!((&*record.player_names[0], record.date, record.warnings.len()), ("Zoë", None, 2));
}

#[test]
fn an_illegal_move_is_reported_with_its_line_number_and_text() {
    let error = read("(;GM[Blokus Duo]\n;B[e10]\n;W[j5]\n;BLUE[E11][E12])").unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 4: move 3, \"BLUE[E11][E12]\": the piece shares an edge with another purple piece \
         at e11 (EDGE_CONTACT)"
    );
}

#[test]
fn a_bad_file_is_refused_by_cause() {
    for (file, reason) in [
        ("(;GM[Blokus Trigon])", "UNSUPPORTED_VARIANT"),
        ("(;GM[1];B[dd])", "UNSUPPORTED_VARIANT"),
        ("(;GM[Blokus];2[t20])", "NOT_YOUR_TURN"),
        ("(;GM[Blokus]A1[a1]A2[a1])", "INVALID_POSITION"),
        ("(;GM[Blokus];AE[a1])", "INVALID_POSITION"),
        ("(;", "MALFORMED_RECORD"),
        ("(GM[Blokus])", "MALFORMED_RECORD"),
        ("(;1[a20])", "MALFORMED_RECORD"),
        ("(;GM[Blokus];1[a20]", "MALFORMED_RECORD"),
        ("(;GM[Blokus];1[a20)", "MALFORMED_RECORD"),
        ("(;GM[Blokus];1[])", "MALFORMED_RECORD"),
        ("(;GM[Blokus];B[a20])", "MALFORMED_RECORD"),
        ("(;GM[Blokus];1[a20]2[t20])", "MALFORMED_RECORD"),
        ("(;GM[Blokus];1[a20]);2[t20])", "MALFORMED_RECORD"),
        ("(;GM[Blokus](;1[a20]);2[t20])", "MALFORMED_RECORD"),
    ] {
        assert_eq!(read(file).unwrap_err().violation.reason, reason, "{file}");
    }
}

#[test]
fn a_file_of_another_kind_is_left_to_other_games() {
    for file in ["", "V2.2\nPI\n+\n+7776FU", "*sorry (;_;)\n1 ７六歩(77)"] {
        assert_eq!(Blokus.read_records(file.as_bytes()), None);
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let nested =
        |depth: usize| format!("(;GM[Blokus]{}{}", "(;".repeat(depth - 1), ")".repeat(depth));
    assert!(read(nested(10_000)).is_ok());
    for file in [
        nested(10_001),
        format!("(;GM[Blokus]C[{}])", " ".repeat(MAX_RECORD_BYTES)),
        format!("(;GM[Blokus]{})", ";PL[1]".repeat(10_001)),
        "(;GM[Blokus])".repeat(10_001),
    ] {
        assert_eq!(read(file).unwrap_err().violation.reason, "RECORD_TOO_LARGE");
    }
}

#[test]
fn options_names_and_the_result_survive_writing() {
    let mut export = Export::default();
    let options = json!({"scoring": "basic", "start": "any"});
    export.line.setup = Blokus.resolve(&setup("duo", options, "j5/- 2")).unwrap();
    export.line.steps = vec![Step::Withdrawal { seat: Seat(0) }];
    export.outcome = Some(Outcome::new("WITHDRAWAL", [Seat(1)]));
    export.player_names = vec!["x];B[a1".to_owned(), "민준\\".to_owned()];
    let record = read(Blokus.write_record(&export).unwrap().content).unwrap();
    assert_eq!(record.line, export.line);
    assert_eq!((record.player_names, record.stated_outcome), (export.player_names, export.outcome));
}
