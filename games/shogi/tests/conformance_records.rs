//! Real records, and snippets written after other readers' bug reports.

use std::path::PathBuf;

use serde_json::{Value, json};
use teban_game::{Export, Game as _, Record, RecordFile, Seat, Step};
use teban_shogi::Shogi;

fn vector(name: &str) -> Vec<u8> {
    let folder = PathBuf::from(std::env::var_os("TEBAN_VECTORS").expect("TEBAN_VECTORS is set"));
    std::fs::read(folder.join("shogi").join(name)).expect(name)
}

fn rows(name: &str) -> Vec<Value> {
    let text = String::from_utf8(vector(name)).unwrap();
    assert!(!text.is_empty());
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn read(file: &[u8], name: &Value) -> RecordFile {
    let read = Shogi.read_records(file).unwrap_or_else(|| panic!("{name} is not recognised"));
    read.unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn game_of(row: &Value) -> Record {
    let name = &row["file"];
    let mut file = read(&vector(&format!("records/{}", name.as_str().unwrap())), name);
    assert_eq!(file.format, row["format"], "{name}");
    file.records.remove(row["game"].as_u64().unwrap_or(1) as usize - 1)
}

fn assert_line(record: &Record, row: &Value, name: &Value) {
    let text = |step: &Step| match step {
        Step::Action { text, .. } => text.clone(),
        other => panic!("{name}: {other:?} is no move"),
    };
    let start = Shogi.start(&record.line.setup).unwrap().standing().position;
    assert_eq!(start, row["start_sfen"], "{name}");
    assert_eq!(Value::from_iter(record.line.steps.iter().map(text)), row["moves"], "{name}");
}

#[test]
#[ignore = "needs TEBAN_VECTORS"]
fn every_snippet_gives_its_moves() {
    for row in rows("snippets.jsonl") {
        let file = read(row["text"].as_str().unwrap().as_bytes(), &row["note"]);
        assert_eq!((&*file.format, file.records.len()), (row["format"].as_str().unwrap(), 1));
        assert_line(&file.records[0], &row, &row["note"]);
    }
}

#[test]
#[ignore = "needs TEBAN_VECTORS"]
fn every_record_gives_its_moves_and_both_endings() {
    for row in rows("records/expected.jsonl") {
        let (record, name) = (game_of(&row), &row["file"]);
        assert_line(&record, &row, name);
        let board = Shogi.rebuild(&record.line).unwrap().standing();
        assert_eq!(board.position, row["final_sfen"], "{name}");
        assert_eq!(
            board.outcome.as_ref().map_or("NONE", |end| &end.reason),
            row["board_state"],
            "{name}"
        );
        let (stated, result) =
            (record.stated_outcome.as_ref(), row.get("site_result").unwrap_or(&row));
        assert_eq!(stated.map_or("NONE", |end| &end.reason), result["ending"], "{name}");
        let side = |seat: &Seat| ["black", "white"][seat.index()];
        assert_eq!(
            json!(stated.and_then(|end| end.winners.first()).map(side)),
            result["winner"],
            "{name}"
        );
        let left_out =
            record.warnings.iter().any(|text| text.starts_with("The last move is illegal"));
        assert_eq!(left_out, row["illegal_last_move"].is_string(), "{name}");
    }
}

#[test]
#[ignore = "needs TEBAN_VECTORS"]
fn every_record_survives_every_format() {
    for row in rows("records/expected.jsonl") {
        let (record, name) = (game_of(&row), &row["file"]);
        for format in Shogi.info().record_formats {
            let mut export = Export::default();
            export.format = format.clone();
            export.source = Some(record.source.clone());
            let written = Shogi.write_record(&export).unwrap();
            let again = read(&written.content, name).records.remove(0);
            assert_eq!(again.line, record.line, "{name} as {format}");
            if format != "usi" || written.warnings.is_empty() {
                assert_eq!(again.stated_outcome, record.stated_outcome, "{name} as {format}");
                assert_eq!(again.player_names, record.player_names, "{name} as {format}");
            }
        }
    }
}

/// An imported match's id comes from its source. The digest is that of release 1's sources.
#[test]
#[ignore = "needs TEBAN_VECTORS"]
fn every_record_and_snippet_has_the_source_that_it_always_had() {
    let records = rows("records/expected.jsonl").iter().map(game_of).collect::<Vec<_>>();
    let snippet = |row: Value| read(row["text"].as_str().unwrap().as_bytes(), &row["note"]).records;
    let all = records.into_iter().chain(rows("snippets.jsonl").into_iter().flat_map(snippet));
    let fnv = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    assert_eq!(
        all.flat_map(|record| record.source.into_bytes()).fold(0, fnv),
        14_638_787_074_283_711_174
    );
}
