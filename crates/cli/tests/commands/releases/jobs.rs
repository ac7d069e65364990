use std::fs::File;
use std::path::Path;

use parquet::file::reader::SerializedFileReader;
use serde_json::Value;

use super::upgraded::Upgraded;
use super::{Release, assert_keeps, copy_folder, entries, json_lines};
use crate::sandbox::string;

const TABLES: [&str; 4] = ["events", "taken_back", "matches", "seats"];

fn parquet_rows(path: &Path) -> Vec<Value> {
    let rows = SerializedFileReader::new(File::open(path).unwrap()).unwrap().into_iter();
    let as_json = |row: parquet::record::Row| {
        // The debug form has the type too.
        row.get_column_iter().map(|(name, value)| (name, format!("{value:?}"))).collect()
    };
    rows.map(|row| as_json(row.unwrap())).collect()
}

/// The rows of all of a table's parts, in the order of their keys.
fn table(folder: &Path) -> Value {
    let is_parquet = |path: &Path| path.extension().unwrap() == "parquet";
    let read = |path: &Path| if is_parquet(path) { parquet_rows(path) } else { json_lines(path) };
    let mut rows: Vec<_> = entries(folder).iter().flat_map(|path| read(path)).collect();
    rows.sort_by_cached_key(|row| ["match_id", "version", "seat"].map(|key| row[key].to_string()));
    rows.into()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_released_export_or_stats_checkpoint_resumes_to_what_a_fresh_run_gives() {
    for release in Release::all() {
        let server = Upgraded::start(&release).await;
        let sandbox = &server.sandbox;
        server.play_on(&release);

        for export in release.rows("exports") {
            let flags: Vec<_> = export["flags"].as_array().unwrap().iter().map(string).collect();
            let run = |out: &str| {
                let flags = flags.iter().map(String::as_str);
                let command: Vec<_> =
                    ["replay", "export", "-o", out].into_iter().chain(flags).collect();
                sandbox.json(0, &command)["events"].as_u64().unwrap()
            };
            let old = string(&export["folder"]);
            let fresh = format!("fresh-{old}");
            copy_folder(&release.path("exports").join(&old), &sandbox.path(&old));
            assert!(run(&old) < run(&fresh), "{old} began again");
            for name in TABLES {
                let [resumed, fresh] =
                    [&old, &fresh].map(|out| table(&sandbox.path(out).join(name)));
                assert_keeps(&fresh, &resumed, &format!("{old}/{name}"));
            }
        }

        sandbox.write("saved", std::fs::read(release.path("stats-checkpoint.json")).unwrap());
        let resumed = sandbox.json(0, &["replay", "stats", "--checkpoint=saved"]);
        assert_keeps(&sandbox.json(0, &["replay", "stats"]), &resumed, "stats");
        assert_keeps(&resumed, &release.rows("stats")[0], "the release's stats");
    }
}
