//! Reading and writing records, with KIF and KI2 in detail.

mod dates;
mod detection;
mod kakinoki;
mod played;
mod properties;
mod psn;
mod rulings;
mod usi;

use teban_game::{Export, Game as _, Record, Step, Written};
use teban_shogi::Shogi;

fn read_all(file: impl AsRef<[u8]>) -> Vec<Record> {
    Shogi.read_records(file.as_ref()).expect("a shogi record").unwrap().records
}

fn read(file: impl AsRef<[u8]>) -> Record {
    let [record] = read_all(file).try_into().expect("one game");
    record
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    Shogi.read_records(file.as_ref()).expect("a shogi record").unwrap_err().to_string()
}

fn convert(record: &Record, format: &str) -> Written {
    let mut export = Export::default();
    export.format = format.to_owned();
    export.source = Some(record.source.clone());
    Shogi.write_record(&export).unwrap()
}

fn as_kif(record: &Record) -> String {
    String::from_utf8(convert(record, "kifu").content).unwrap()
}

fn moves(record: &Record) -> String {
    let text = |step: &Step| match step {
        Step::Action { text, .. } => text.clone(),
        other => panic!("{other:?} is no move"),
    };
    record.line.steps.iter().map(text).collect::<Vec<_>>().join(" ")
}

/// The stated reason and the winning seats, such as `RESIGN 0`.
fn stated(record: &Record) -> String {
    let Some(outcome) = &record.stated_outcome else { return "none".to_owned() };
    outcome.winners.iter().fold(outcome.reason.clone(), |text, seat| format!("{text} {seat}"))
}
