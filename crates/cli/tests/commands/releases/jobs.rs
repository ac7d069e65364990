use std::fs::File;
use std::path::Path;

use parquet::file::reader::SerializedFileReader;
use serde_json::{Value, json};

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
            let expire =
                ["match", "expire", "--finished-before=0s", "--dry-run", "--exported-to", &old];
            if release.is_first() {
                assert_eq!(sandbox.refusal(&expire), "INVALID_EXPORT");
            }
            assert!(run(&old) < run(&fresh), "{old} began again");
            assert!(sandbox.json(0, &expire)["matches"].as_u64() > Some(0), "{old} covers nothing");
            assert!(!entries(&sandbox.path(&old).join("erased")).is_empty(), "{old} lacks a table");
            for name in TABLES {
                let [resumed, fresh] =
                    [&old, &fresh].map(|out| table(&sandbox.path(out).join(name)));
                assert_keeps(&fresh, &resumed, &format!("{old}/{name}"));
            }
        }

        sandbox.write("saved", std::fs::read(release.path("stats-checkpoint.json")).unwrap());
        let resumed = sandbox.json(0, &["replay", "stats", "--checkpoint=saved"]);
        assert_eq!(sandbox.json(0, &["replay", "stats"]), resumed);
        assert_eq!(sandbox.json(0, &["replay", "stats", "--checkpoint=saved"]), resumed);
        let mut released = release.rows("stats").remove(0);
        if release.is_first() {
            // The rule for ratings has changed since.
            let games = released["games"].as_object_mut().unwrap().values_mut();
            games.for_each(|game| game["ratings"] = json!({}));
        }
        assert_keeps(&resumed, &released, "the release's stats");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_released_checkpoint_of_verify_or_forward_goes_on_from_where_it_stopped() {
    for release in Release::all().iter().filter(|release| !release.is_first()) {
        let server = Upgraded::start(release).await;
        let sandbox = &server.sandbox;
        for job in ["verify", "forward"] {
            sandbox.write(
                job,
                std::fs::read(release.path(&format!("{job}-checkpoint.json"))).unwrap(),
            );
        }
        let verify = |checkpoint| {
            let flags =
                ["replay", "verify", "--incremental", "--game=shogi", "--checkpoint", checkpoint];
            sandbox.json(0, &flags)["matches"].as_u64().unwrap()
        };
        assert!((1..verify("fresh")).contains(&verify("verify")));

        // The log has nothing of this kind after the checkpoint, and nothing listens at this address.
        let secret = format!("--secret=whsec_{}", "A".repeat(32));
        let webhook = ["--to=http://127.0.0.1:1", &secret, "--kind=time_added", "--once"];
        sandbox.json(0, &[&["replay", "forward", "--checkpoint=forward"], &webhook[..]].concat());
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn release_1s_matches_are_rated_by_the_present_rule_both_live_and_in_stats() {
    let server = Upgraded::start(&Release::all()[0]).await;
    let sandbox = &server.sandbox;
    let stats = sandbox.json(0, &["replay", "stats"]);
    let mut counts = Vec::new();
    for (game, statistics) in stats["games"].as_object().unwrap() {
        let board = std::iter::repeat_with(|| sandbox.json(0, &["leaderboard", game]))
            .find(|board| board["backlog"] == 0)
            .unwrap();
        let entries = board["entries"].as_array().unwrap();
        let live =
            Value::from_iter(entries.iter().map(|one| (string(&one["player_id"]), one.clone())));
        assert_keeps(&live, &statistics["ratings"], game);
        let count =
            |entry: &Value| format!("{game} {} {}", string(&entry["player_id"]), entry["matches"]);
        counts.extend(entries.iter().map(count));
    }
    counts.sort();
    // In shogi these are the private match, its rematch and the repetition. The others have a rigged
    // start, a bot, or a seat that never agreed.
    assert_eq!(
        counts.join(", "),
        "blokus ann 1, blokus bo 1, nim ann 1, nim bo 1, shogi ann 3, shogi bo 3"
    );
}
