use teban_client::Client;

use super::*;
use crate::Partition;
use crate::export::coverage;
use crate::export::tables::{EVENTS, SEATS, text};

async fn open(root: &Location) -> Result<Writer, Error> {
    // It is never called.
    let client = Client::anonymous("http://127.0.0.1:1").unwrap();
    let job =
        Job { client: &client, game: "go".into(), partition: Partition::WHOLE, progress: &|_| {} };
    Writer::open(root, &job, Format::JsonLines).await
}

/// Commits a part that has one row in `events` and one in `seats`.
async fn add(writer: &mut Writer, id: &str) -> Result<(), Error> {
    let mut parts = TABLES.map(|table| writer.next_part(table).unwrap());
    for part in parts.iter_mut().filter(|part| [EVENTS.name, SEATS.name].contains(&part.table.name))
    {
        part.extend([part.table.row([("match_id", text(id))])]).await?;
    }
    writer.checkpoint.cursor = format!("after {id}");
    writer.commit_next(parts).await
}

async fn ids(root: &Location) -> Vec<String> {
    let (events, mut ids) = (root.join("events"), Vec::new());
    for name in events.list().await.unwrap() {
        let line = events.join(&name).read().await.unwrap().unwrap();
        let row: serde_json::Value = serde_json::from_slice(&line).unwrap();
        ids.push(row["match_id"].as_str().unwrap().to_owned());
    }
    ids
}

#[tokio::test]
async fn a_run_that_has_been_taken_over_adds_nothing() {
    let root = Location::in_memory();
    let mut old = open(&root).await.unwrap();
    add(&mut old, "a").await.unwrap();
    let mut new = open(&root).await.unwrap();
    add(&mut new, "b").await.unwrap();
    assert_eq!(add(&mut old, "late").await.unwrap_err().reason(), "INVALID_CHECKPOINT");
    add(&mut new, "c").await.unwrap();
    assert_eq!(ids(&root).await, ["a", "b", "c"]);

    open(&root).await.unwrap();
    assert_eq!(root.list().await.unwrap(), [".layout-jsonl-1-go", "p0-checkpoint.json"]);
}

#[tokio::test]
async fn a_second_run_on_a_disk_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let root = Location::from(folder.path().to_owned());
    let _first = open(&root).await.unwrap();
    assert_eq!(open(&root).await.err().unwrap().reason(), "INVALID_CHECKPOINT");
}

#[tokio::test]
async fn a_run_that_died_after_its_commit_has_its_parts_moved_by_the_next() {
    let root = Location::in_memory();
    let mut killed = open(&root).await.unwrap();
    add(&mut killed, "a").await.unwrap();
    add(&mut killed, "b").await.unwrap();
    // As if it had moved the part of `seats`, but not that of `events`.
    let drafts = ["events", "seats"].map(|table| killed.folder.draft_name(table, "000001", "run"));
    killed.folder.part("events", "000001").move_to(&root.join(&drafts[0])).await.unwrap();
    killed.checkpoint.state.committed = drafts.into();
    killed.checkpoint.save().await.unwrap();
    assert_eq!(coverage(&root).await.unwrap().cursors, ["after b"]);

    assert_eq!(open(&root).await.unwrap().checkpoint.cursor, "after b");
    assert_eq!(ids(&root).await, ["a", "b"]);
}

#[tokio::test]
async fn an_export_that_has_lost_any_part_covers_nothing_even_after_another_run() {
    for table in ["events", "seats"] {
        let root = Location::in_memory();
        let mut writer = open(&root).await.unwrap();
        add(&mut writer, "a").await.unwrap();
        add(&mut writer, "b").await.unwrap();
        assert_eq!(coverage(&root).await.unwrap().game, "go");
        writer.folder.part(table, "000001").delete().await.unwrap();
        add(&mut open(&root).await.unwrap(), "c").await.unwrap();
        let error = coverage(&root).await.unwrap_err();
        assert!(error.to_string().contains(&format!("2 of the 3 parts of {table}")), "{error}");
    }
}
