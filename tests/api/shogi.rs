use serde_json::json;
use teban_proto::game::v1::Outcome;
use teban_proto::gateway::v1::*;
use teban_proto::log::v1::event::Kind;
use teban_proto::log::v1::{Event, MatchEnded};
use tonic::Code;
use tonic_types::StatusExt;

use crate::stack::*;

const STUDY: &str = "開始日時：2026/01/15 10:00\n先手：Zoë\n後手：一号\n手数----指手--\n\
    1 ７六歩(77)\n*a quiet start\n2 ３四歩(33)+\n3 投了\n\n変化：2手\n2 ８四歩(83)\n";

pub fn shogi_from(sfen: &str) -> CreateMatchRequest {
    CreateMatchRequest { start_position: sfen.to_owned(), ..new_match("shogi", "", 2) }
}

pub async fn events(caller: &Caller, finished: &str) -> Vec<Event> {
    let request = WatchMatchRequest { match_id: finished.to_owned(), ..Default::default() };
    let mut pages = caller.matches().watch_match(request).await.unwrap().into_inner();
    let mut events = Vec::new();
    while let Some(page) = pages.message().await.unwrap() {
        events.extend(page.events);
    }
    events
}

pub fn ending(events: &[Event]) -> MatchEnded {
    match events.last().and_then(|event| event.kind.clone()) {
        Some(Kind::MatchEnded(ended)) => ended,
        other => panic!("the last event is {other:?}"),
    }
}

fn outcome(reason: &str, winners: &[i32]) -> Option<Outcome> {
    Some(Outcome { reason: reason.to_owned(), winners: winners.to_vec() })
}

async fn begin(caller: &Caller, sfen: &str) -> String {
    caller.create(shogi_from(sfen)).await.unwrap().match_id
}

#[tokio::test]
async fn every_notation_is_stored_as_usi_even_by_a_gateway_new_to_the_match() {
    let stack = Stack::start().await;
    let id = &begin(&stack.host(0), "").await;
    for text in ["7g7f", "-3334FU", "２二角成"] {
        stack.player(0, if text == "-3334FU" { "p1" } else { "p0" }).play(id, text).await.unwrap();
    }
    stack.player(1, "p1").play(id, "同　銀").await.unwrap();
    stack.player(0, "p0").play(id, "▲４五角").await.unwrap();
    assert_eq!(moves(&stack.log().await), ["7g7f", "3c3d", "8h2b+", "3a2b", "B*4e"]);
}

#[tokio::test]
async fn an_ambiguous_move_is_refused_with_its_candidates() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let id = &begin(&host, "").await;
    let answer = host.play(id, "５八金").await;
    let refusal = assert_refused(answer, Code::FailedPrecondition, "AMBIGUOUS_MOVE");
    for candidate in ["５八金右", "4i5h", "５八金左", "6i5h"] {
        assert!(refusal.message().contains(candidate), "{}", refusal.message());
    }
    let locations = &refusal.get_details_error_info().unwrap().metadata["locations"];
    assert!(locations.contains("4i") && locations.contains("6i"), "{locations}");
    assert_eq!(moves(&host.play(id, "５八金右").await.unwrap().events), ["4i5h"]);
}

#[tokio::test]
async fn legal_moves_are_listed_for_one_square_or_one_piece_in_hand() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let id = &begin(&host, "4k4/9/9/9/9/9/1PPPPPPPP/9/4K4 b GP 1").await;
    let legal = async |filter| {
        let (match_id, filter) = (id.clone(), object(filter));
        let request = ListLegalActionsRequest { match_id, filter, ..Default::default() };
        let actions = host.matches().list_legal_actions(request).await.unwrap().into_inner();
        let mut texts: Vec<_> = actions.actions.into_iter().map(|action| action.text).collect();
        texts.sort();
        texts
    };
    assert_eq!(legal(json!({"from": "7g"})).await, ["7g7f"]);
    let drops: Vec<_> = ('b'..='i').map(|rank| format!("P*9{rank}")).collect();
    assert_eq!(legal(json!({"drop": "P"})).await, drops);
}

#[tokio::test]
async fn white_moves_first_in_a_handicap_game() {
    let stack = Stack::start().await;
    let created = stack.host(0).create(new_match("shogi", "two_piece", 2)).await.unwrap();
    assert_eq!(created.seats_to_move, [1]);
    let id = &created.match_id;
    let early = stack.player(0, "p0").play(id, "7g7f").await;
    assert_refused(early, Code::FailedPrecondition, "NOT_YOUR_TURN");
    stack.player(1, "p1").play(id, "6二銀").await.unwrap();
    assert_eq!(stack.host(0).get(id).await.seats_to_move, [0]);
}

#[tokio::test]
async fn the_fourth_occurrence_draws_whichever_gateways_saw_the_others() {
    let stack = Stack::start().await;
    let hosts = [stack.host(0), stack.host(1)];
    let id = &begin(&hosts[0], "").await;
    for (ply, text) in ["2h3h", "8b7b", "3h2h", "7b8b"].repeat(3).into_iter().enumerate() {
        hosts[ply / 5 % 2].play(id, text).await.unwrap();
    }
    assert_eq!(hosts[1].get(id).await.outcome, outcome("REPETITION", &[]));
}

#[tokio::test]
async fn a_declaration_wins_with_enough_points_and_loses_without() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    for (hand, expected) in
        [("2B", outcome("DECLARATION_WIN", &[0])), ("B4P", outcome("DECLARATION_FAILED", &[1]))]
    {
        let id = &begin(&host, &format!("RRGGKGGSS/SS7/9/9/9/9/9/9/4k4 b {hand} 1")).await;
        host.play(id, "win").await.unwrap();
        assert_eq!(stack.host(1).get(id).await.outcome, expected);
    }
}

#[tokio::test]
async fn an_import_keeps_the_stated_outcome_apart_from_the_boards() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let mate = "position startpos moves 7g7f 6a7b 8h3c+ 4a4b 3c4b 5a6a G*5b";
    for (file, board, stated) in [
        (format!("{mate} resign"), outcome("CHECKMATE", &[0]), outcome("RESIGN", &[0])),
        (mate.to_owned(), outcome("CHECKMATE", &[0]), None),
        ("PI\n+\n+7776FU\n%TSUMI\n".to_owned(), None, outcome("CHECKMATE", &[0])),
    ] {
        let id = host.import(file).await.unwrap().remove(0).match_id;
        let ended = ending(&events(&host, &id).await);
        assert_eq!((ended.board_outcome, ended.stated_outcome), (board, stated));
    }
}

#[tokio::test]
async fn an_export_gives_back_names_comments_and_variations() {
    let stack = Stack::start().await;
    let id = &stack.host(0).import(STUDY).await.unwrap().remove(0).match_id;
    for format in ["kifu", "ki2u"] {
        let file = stack.host(1).export(id, format).await.unwrap().content;
        let file = String::from_utf8(file).unwrap();
        for part in ["先手：Zoë", "後手：一号", "*a quiet start", "変化：2手", "８四歩"]
        {
            assert!(file.contains(part), "{part} in {file}");
        }
    }
    let lossy = stack.host(1).export(id, "csa").await.unwrap();
    assert!(lossy.warnings.iter().any(|text| text.contains("variation")), "{:?}", lossy.warnings);
}

#[tokio::test]
async fn imported_games_are_listed_by_name_and_date() {
    let stack = Stack::start().await;
    let host = stack.host(0);
    let january = host.import(STUDY).await.unwrap().remove(0).match_id;
    let later = STUDY.replace("2026/01", "2026/03").replace("Zoë", "二号");
    let march = host.import(later).await.unwrap().remove(0).match_id;
    for (name, from, to, expected) in [
        ("zoë", "", "", vec![&january]),
        ("一号", "", "", vec![&march, &january]),
        ("一号", "2026-01-16", "", vec![&march]),
        ("", "2026-01-15", "2026-01-15", vec![&january]),
        ("二号", "", "2026-02-01", vec![]),
    ] {
        let [player_name, from_date, to_date] = [name, from, to].map(str::to_owned);
        let request = ListMatchesRequest { player_name, from_date, to_date, ..Default::default() };
        let listed = host.matches().list_matches(request).await.unwrap().into_inner().matches;
        assert_eq!(listed.iter().map(|found| &found.match_id).collect::<Vec<_>>(), expected);
    }
}
