use std::fs::{self, File};
use std::path::{Path, PathBuf};

use parquet::file::reader::SerializedFileReader;
use teban_proto::gateway::v1::ReadFeedResponse;
use teban_proto::prost::Message;

use super::*;
use crate::export::part::{Format, Part};

/// These files are described in the README of teban-proto's `tests/pinned`.
fn pinned(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pinned").join(name)
}

async fn export_samples(folder: &Path, format: Format) -> PathBuf {
    let samples = ReadFeedResponse::decode(&*fs::read(pinned("events.binpb")).unwrap()).unwrap();
    let path = folder.join(format.extension());
    let mut part = Part::new(path.clone().into(), &EVENTS, format).unwrap();
    for event in samples.events.iter().filter(|event| event.kind.is_some()) {
        part.extend([row(event, event.version.into(), event.version > 0).unwrap()]).await.unwrap();
    }
    part.finish().await.unwrap();
    path
}

#[tokio::test]
async fn the_pinned_events_keep_their_json_lines() {
    let folder = tempfile::tempdir().unwrap();
    let read = |path| fs::read_to_string(path).unwrap();
    assert_eq!(
        read(export_samples(folder.path(), Format::JsonLines).await),
        read(pinned("events.jsonl"))
    );
}

/// It compares rows, because a file's bytes include the version of the Parquet library. The columns
/// that have been added since come last, and the test of JSON Lines holds their values.
#[tokio::test]
async fn the_pinned_events_keep_their_parquet_rows() {
    let folder = tempfile::tempdir().unwrap();
    let read = |path| {
        let reader = SerializedFileReader::new(File::open(path).unwrap()).unwrap();
        let pinned_columns = |row: parquet::record::Row| row.into_columns()[..25].to_vec();
        Vec::from_iter(reader.into_iter().map(Result::unwrap).map(pinned_columns))
    };
    assert_eq!(
        read(export_samples(folder.path(), Format::Parquet).await),
        read(pinned("events.parquet"))
    );
}

#[test]
fn every_kind_gets_a_row_with_its_name_and_its_seat() {
    let column = |name| EVENTS.columns.iter().position(|column| column.0 == name).unwrap();
    for &name in Kind::NAMES {
        let kind = Kind::decode_message(name, &[]).unwrap().unwrap();
        let seat = teban_proto::json::kind_fields(&kind)["seat"].as_i64();
        let row = row(&Event { kind: Some(kind), ..Event::default() }, 1, false).unwrap();
        assert_eq!((row[column("kind")].text(), row[column("seat")].integer()), (Some(name), seat));
    }
}
