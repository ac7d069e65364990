use futures_util::future::join_all;
use serde_json::{Value, json};
use teban_proto::game::v1::Action;
use teban_proto::gateway::v1::*;
use tonic::Code;
use tonic_types::StatusExt;

use super::{list, path, rows, text};
use crate::stack::*;

fn match_of(row: &Value) -> CreateMatchRequest {
    let seats = match text(&row["variant"]) {
        "classic" => 4,
        "classic_3" => 3,
        _ => 2,
    };
    new_match("blokus", text(&row["variant"]), seats)
}

fn coloured(row: &Value) -> String {
    format!("{}:{}", row["colour"], text(&row["cells"]))
}

/// The vectors count players from 1.
fn seats(players: &Value) -> Vec<i32> {
    list(players).iter().map(|player| player.as_i64().unwrap() as i32 - 1).collect()
}

#[tokio::test]
#[ignore = "needs TEBAN_VECTORS"]
async fn every_game_ends_as_the_reference_says() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let players: Vec<_> = (0..4).map(|seat| stack.player(seat % 2, PLAYERS[seat])).collect();
    let play = async |game: Value| {
        let advanced = host.create(match_of(&game)).await.unwrap().match_id;
        let basic =
            CreateMatchRequest { options: object(json!({"scoring": "basic"})), ..match_of(&game) };
        let basic = host.create(basic).await.unwrap().match_id;
        for played in list(&game["moves"]) {
            let player = &players[played["player"].as_u64().unwrap() as usize - 1];
            assert_eq!(player.legal(&advanced).await.len(), played["legal"], "{}", game["id"]);
            player.play(&advanced, text(&played["cells"])).await.unwrap();
            host.play(&basic, &coloured(played)).await.unwrap();
        }
        let points = list(&game["players"]).iter().map(|player| player["points"].as_f64().unwrap());
        let points: Vec<_> = points.collect();
        let advanced = host.get(&advanced).await;
        assert_eq!(
            (advanced.scores, advanced.outcome.unwrap().winners),
            (points, seats(&game["winners"]))
        );
        assert_eq!(host.get(&basic).await.outcome.unwrap().winners, seats(&game["basic_winners"]));
    };
    join_all(rows("blokus/games.jsonl").into_iter().map(&play)).await;
}

#[tokio::test]
#[ignore = "needs TEBAN_VECTORS"]
async fn every_illegal_move_is_refused_for_its_reason() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    for row in rows("blokus/illegal.jsonl") {
        let id = host.create(match_of(&row)).await.unwrap().match_id;
        for played in list(&row["moves"]) {
            host.play(&id, &coloured(played)).await.unwrap();
        }
        let before = host.get(&id).await;
        let answer = host.play(&id, &coloured(&row)).await;
        let refusal = assert_refused(answer, Code::FailedPrecondition, text(&row["reason"]));
        assert!(
            refusal.get_details_error_info().unwrap().metadata.contains_key("locations"),
            "{row}"
        );
        assert_eq!(host.get(&id).await, before);
    }
}

#[tokio::test]
#[ignore = "needs TEBAN_VECTORS"]
async fn every_first_move_is_judged_rightly_as_a_matrix() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let match_id = host.classic().await;
    for row in rows("blokus/first_moves.jsonl") {
        let detail = object(json!({"matrix": row["matrix"], "position": row["position"]}));
        let request = CheckActionRequest {
            match_id: match_id.clone(),
            action: Some(Action { text: String::new(), detail }),
            seat: Some(row["colour"].as_i64().unwrap() as i32 - 1),
            ignore_turn: true,
        };
        let answer = host.matches().check_action(request).await.unwrap().into_inner();
        match row["reason"].as_str() {
            None => assert_eq!(answer.action, action(text(&row["cells"]))),
            Some(reason) => assert_eq!(answer.violation.unwrap().reason, reason),
        }
    }
}

#[tokio::test]
#[ignore = "needs TEBAN_VECTORS"]
async fn every_record_is_imported_with_its_moves_and_points() {
    let stack = Stack::start().await;
    for row in rows("blokus/records/expected.jsonl") {
        let file = std::fs::read(path("blokus/records").join(text(&row["file"]))).unwrap();
        let imported = stack.host(0).import(file).await;
        if let Some(reason) = row["error"].as_str() {
            assert_refused(imported, Code::InvalidArgument, reason);
            continue;
        }
        let id = imported.unwrap().remove(0).match_id;
        let events: Vec<_> =
            stack.log().await.into_iter().filter(|event| event.match_id == id).collect();
        let expected = list(&row["moves"]).iter().map(|played| text(&played["cells"]));
        assert!(moves(&events).iter().eq(expected));
        let detail = stack.host(1).get(&id).await.position.unwrap().detail.unwrap();
        let detail = detail.to_json();
        let points = list(&detail["colours"]).iter().map(|colour| &colour["points"]);
        assert!(points.eq(list(&row["points"])));
    }
}
