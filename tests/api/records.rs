use teban_proto::log::v1::{MatchStatus, Origin};
use tonic::Code;
use tonic_types::StatusExt;

use crate::stack::*;

const STUDY: &str =
    "(;GM[Blokus Duo]PB[Zoë]DT[2026-01-15]\n;B[e10]C[a \\] comment]\n(;W[j5])(;W[j5,k5]))";

#[tokio::test]
async fn a_played_match_exports_and_imports_as_the_same_game() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let id = host.create(new_match("blokus", "classic_3", 3)).await.unwrap().match_id;
    host.play_out(&id).await;
    let file = host.export(&id, "").await.unwrap();
    assert_eq!(file.format, "blksgf");
    let copy = host.import(file.content).await.unwrap().remove(0).match_id;
    let (played, imported) = (host.get(&id).await, stack.host(1).get(&copy).await);
    assert_eq!(imported.origin(), Origin::Imported);
    assert_eq!(imported.record.unwrap().player_names, PLAYERS[..3]);
    assert_eq!(
        (imported.version, imported.position, imported.outcome, imported.scores),
        (played.version, played.position, played.outcome, played.scores),
    );
    assert_refused(host.export(&id, "pdf").await, Code::InvalidArgument, "UNKNOWN_FORMAT");
}

#[tokio::test]
async fn an_import_is_closed_and_keeps_its_file_beside_the_log() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let id = host.import(STUDY).await.unwrap().remove(0).match_id;
    let imported = host.get(&id).await;
    assert_eq!(imported.status(), MatchStatus::Finished);
    assert_eq!(imported.outcome.unwrap().reason, "UNFINISHED");
    assert_refused(host.play(&id, "f9,g9").await, Code::FailedPrecondition, "GAME_OVER");
    assert_eq!(host.legal(&id).await, [""; 0]);

    let file = String::from_utf8(host.export(&id, "").await.unwrap().content).unwrap();
    assert!(["Zoë", "a \\] comment", "j5,k5"].iter().all(|part| file.contains(part)), "{file}");
    assert!(!format!("{:?}", stack.log().await).contains("Zoë"));
}

#[tokio::test]
async fn importing_a_game_again_makes_no_second_copy() {
    let stack = Stack::start().await;
    let first = stack.host(0).import(STUDY).await.unwrap().remove(0);
    let resaved = format!("\u{feff}{}", STUDY.replace('\n', "\r\n"));
    let again = stack.host(1).import(resaved).await.unwrap().remove(0);
    assert_eq!((first.already_imported, again.already_imported), (false, true));
    assert_eq!(first.match_id, again.match_id);
    assert_eq!(stack.log().await.len(), 4);
}

#[tokio::test]
async fn a_bad_game_stops_the_whole_file_and_is_placed() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let file = format!("{STUDY}\n(;GM[Blokus Duo]\n;B[e10]\n;W[e10])");
    let refusal = assert_refused(host.import(file).await, Code::InvalidArgument, "OVERLAP");
    assert_eq!(refusal.get_details_error_info().unwrap().metadata["line"], "6");
    for (file, reason) in [
        (b"(;GM[Blokus Trigon])".to_vec(), "UNSUPPORTED_VARIANT"),
        (b"(;GM[Blokus];1[a20".to_vec(), "MALFORMED_RECORD"),
        (b"\x89PNG\r\n\x1a\n\0\0".to_vec(), "UNKNOWN_FORMAT"),
        // Only the log objects to the second game of each of these.
        (format!("{STUDY}(;GM[Blokus]C[\0];1[a20])").into(), "MALFORMED_RECORD"),
        (format!("{STUDY}(;GM[Blokus]P1[{}];1[a20])", "x".repeat(2000)).into(), "MALFORMED_RECORD"),
        (Vec::new(), "UNKNOWN_FORMAT"),
        (vec![b' '; 4_000_001], "RECORD_TOO_LARGE"),
    ] {
        assert_refused(host.import(file).await, Code::InvalidArgument, reason);
    }
    assert_eq!(stack.log().await, []);
}

#[tokio::test]
async fn a_withdrawal_in_a_record_is_an_event_and_the_others_play_on() {
    let stack = Stack::start().await;
    let file = "(;GM[Blokus];1[a20];OUT[2];3[t1])";
    let id = stack.host(0).import(file).await.unwrap().remove(0).match_id;
    let imported = stack.host(1).get(&id).await;
    assert_eq!((imported.version, &*imported.position.unwrap().text), (5, "a20/-/t1/- 4 out:1"));
}
