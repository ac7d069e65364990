use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use prost_reflect::{DynamicMessage, SerializeOptions};
use serde_json::value::Serializer;
use serde_json::{Value, json};

use super::upgraded::Upgraded;
use super::{Release, assert_keeps};
use crate::sandbox::string;

/// The stored events and those that followed.
async fn split_feed(server: &Upgraded, release: &Release) -> (Value, Vec<Value>) {
    let options = SerializeOptions::new().skip_default_fields(false);
    let as_json =
        |event: &DynamicMessage| event.serialize_with_options(Serializer, &options).unwrap();
    let mut events: Vec<_> = server.feed().await.iter().map(as_json).collect();
    let new = events.split_off(release.rows("events").len());
    (events.into(), new)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_released_log_reads_as_it_did_and_verifies() {
    for release in Release::all() {
        let server = Upgraded::start(&release).await;
        let (stored, _) = split_feed(&server, &release).await;
        assert_keeps(&stored, &release.rows("events").into(), "events");
        server.assert_same_answers(&release.rows("reads"));

        let matches =
            stored.as_array().unwrap().iter().filter(|event| event["version"] == 1).count();
        assert_eq!(server.verify(&release), matches);

        // Only the stored file has the comment, which no event holds.
        let writes = release.rows("writes");
        let import =
            writes.iter().find(|write| write["method"] == "MatchService/ImportMatch").unwrap();
        let request = json!({"matchId": import["answer"]["matches"][0]["matchId"]});
        let file = server.call("ann", "MatchService/ExportMatch", &request);
        let file = STANDARD.decode(string(&file["content"])).unwrap();
        assert!(String::from_utf8_lossy(&file).contains("*a remark"));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn every_write_repeated_on_a_released_log_gets_its_first_answer_and_stores_nothing() {
    for release in Release::all() {
        let server = Upgraded::start(&release).await;
        server.assert_same_answers(&release.rows("writes"));
        // teban itself may have credited the time since the release ran.
        let (_, new) = split_feed(&server, &release).await;
        assert!(new.iter().all(|event| event["actor"] == ""), "{new:?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_waiting_matches_of_a_released_log_go_on_and_nobody_pays_for_the_upgrade() {
    for release in Release::all() {
        let server = Upgraded::start(&release).await;
        server.play_on(&release);
        let (_, new) = split_feed(&server, &release).await;
        let is_forfeit =
            |event: &Value| event["seatWithdrew"].is_object() || event["botChanged"].is_object();
        assert!(!new.iter().any(is_forfeit), "{new:?}");
        server.verify(&release);
    }
}
