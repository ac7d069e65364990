use futures_util::future::join_all;
use serde_json::{Value, json};
use teban_proto::game::v1::Outcome;
use teban_proto::gateway::v1::*;

use super::{list, path, rows, text};
use crate::shogi::{ending, events, shogi_from};
use crate::stack::*;

fn outcome(reason: &Value, winner: &Value) -> Option<Outcome> {
    let winners = winner.as_str().map(|side| i32::from(side == "white")).into_iter().collect();
    (reason != "NONE").then(|| Outcome { reason: text(reason).to_owned(), winners })
}

#[tokio::test]
#[ignore = "needs TEBAN_VECTORS"]
async fn every_illegal_move_is_refused_for_its_reason() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let refuse = async |row: Value| {
        let before = host.create(shogi_from(text(&row["sfen"]))).await.unwrap();
        let refusal = host.play(&before.match_id, text(&row["move"])).await.unwrap_err();
        assert_eq!(teban_runtime::reason_of(&refusal).unwrap(), row["reason"], "{row}");
        assert_eq!(host.get(&before.match_id).await, before);
    };
    join_all(rows("shogi/illegal.jsonl").into_iter().map(&refuse)).await;
}

#[tokio::test]
#[ignore = "needs TEBAN_VECTORS"]
async fn every_game_ends_as_the_reference_says() {
    let stack = Stack::start().await;
    let hosts = [stack.host(0), stack.host(1)];
    let play = async |row: Value| {
        let options =
            json!({"declaration": row["declare"], "handicap_credit": row["handicap_credit"]});
        let request =
            CreateMatchRequest { options: object(options), ..shogi_from(text(&row["sfen"])) };
        let id = hosts[0].create(request).await.unwrap().match_id;
        let declaration = row.get("declare").map(|_| "win");
        for (ply, action) in list(&row["moves"]).iter().map(text).chain(declaration).enumerate() {
            hosts[ply % 2].play(&id, action).await.unwrap();
        }
        let expected = outcome(&row["ending"], &row["winner"]);
        assert_eq!(hosts[1].get(&id).await.outcome, expected, "{row}");
    };
    join_all(rows("shogi/endings.jsonl").into_iter().map(&play)).await;
}

#[tokio::test]
#[ignore = "needs TEBAN_VECTORS"]
async fn every_record_is_imported_with_its_moves_and_both_outcomes() {
    let stack = Stack::start().await;
    let (importer, reader) = (stack.host(0), stack.host(1));
    let import = async |row: Value| {
        let name = text(&row["file"]);
        let file = std::fs::read(path("shogi/records").join(name)).unwrap();
        let game = row["game"].as_u64().unwrap_or(1) as usize;
        let imported = importer.import(file).await.unwrap().remove(game - 1);
        assert!(row["illegal_last_move"].is_null() || !imported.warnings.is_empty(), "{name}");

        let events = events(&reader, &imported.match_id).await;
        assert_eq!(json!(moves(&events)), row["moves"], "{name}");
        let position = reader.get(&imported.match_id).await.position.unwrap();
        assert_eq!(position.text, row["final_sfen"], "{name}");
        let ended = ending(&events);
        let stated = row.get("site_result").unwrap_or(&row);
        assert_eq!(ended.stated_outcome, outcome(&stated["ending"], &stated["winner"]), "{name}");
        let board = ended.board_outcome.as_ref().map_or("NONE", |outcome| &outcome.reason);
        assert_eq!(board, row["board_state"], "{name}");
    };
    join_all(rows("shogi/records/expected.jsonl").into_iter().map(&import)).await;
}
