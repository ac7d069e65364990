//! A record as a tree, and lines that are not stored.

use teban_proto::game::v1::RecordTree;

use super::*;

const KIF: &str = "開始日時：2024/03/01\n場所：京都\n先手：Ann\n*Before\n1 ７六歩(77)\n2 ３四歩(33)\n*One\n*Two\n\
    3 ２六歩(27)\n4 投了\n*Early\n\n変化：3手\n3 ２二角成(88)\n4 同　銀(31)\n\n変化：4手\n4 同　飛(82)\n*Odd\n\n\
    変化：1手\n1 ２六歩(27)\n";

async fn tree_of(caller: &Caller, file: &str) -> RecordTree {
    let id = caller.import(file).await.unwrap().remove(0).match_id;
    ask!(caller, get_record, GetRecordRequest { match_id: id }).unwrap().tree.unwrap()
}

/// Each node's parent, action, comment and version.
fn outline(tree: &RecordTree) -> Vec<(i32, &str, &str, i32)> {
    let nodes = tree.nodes.iter().map(|node| {
        let text = node.r#move.as_ref().map_or("", |played| &played.text);
        (node.parent, text, &*node.comment, node.version)
    });
    nodes.collect()
}

fn headers(tree: &RecordTree) -> Vec<(&str, &str)> {
    tree.headers.iter().map(|header| (&*header.name, &*header.value)).collect()
}

#[tokio::test]
async fn a_shogi_record_has_its_headers_comments_and_variations() {
    let stack = Stack::start().await;
    let tree = tree_of(&stack.player(0, "p0"), KIF).await;
    assert_eq!(headers(&tree), [("date", "2024/03/01"), ("venue", "京都")]);
    let expected = [
        (0, "", "Before", 1),
        (0, "7g7f", "", 2),
        (1, "3c3d", "One\nTwo", 3),
        (2, "2g2f", "Early", 4),
        (2, "8h2b+", "", 0),
        (4, "3a2b", "", 0),
        (4, "8b2b", "Odd", 0),
        (0, "2g2f", "", 0),
    ];
    assert_eq!((outline(&tree), tree.truncated), (expected.into(), false));
    let played = tree.nodes[6].r#move.clone().unwrap();
    let effects = played.effects.unwrap().to_json();
    assert_eq!(
        (played.seat, &effects["western"], &effects["captured"]),
        (1, &"Rx2b".into(), &"+B".into())
    );
}

#[tokio::test]
async fn a_blokus_variation_is_cut_where_it_cannot_be_played() {
    let stack = Stack::start().await;
    let player = stack.player(0, "p0");
    let whole = "(;GM[Blokus Duo]PC[Oslo]C[Hi];B[e10](;W[j5]C[a\\]b])(;W[j5,k5];B[f9,g9]C[Late]))";
    let tree = tree_of(&player, whole).await;
    let expected = [
        (0, "", "Hi", 1),
        (0, "e10", "", 2),
        (1, "j5", "a]b", 3),
        (1, "j5,k5", "", 0),
        (3, "f9,g9", "Late", 0),
    ];
    assert_eq!((outline(&tree), tree.truncated), (expected.into(), false));
    assert_eq!(headers(&tree), [("venue", "Oslo")]);

    for (file, nodes) in [
        (whole.replace("f9,g9", "a1,a2"), 4),
        (whole.replace(";B[f9", ";AE[e10];B[f9"), 4),
        (whole.replace("(;W[j5]", "(;AB[a1,a2];W[j5]"), 3),
    ] {
        let tree = tree_of(&player, &file).await;
        assert_eq!((tree.nodes.len(), tree.truncated), (nodes, true), "{file}");
    }
}

#[tokio::test]
async fn a_played_match_has_only_the_moves_that_still_count() {
    let stack = Stack::start().await;
    let player = stack.player(0, "p0");
    let mut alone = shogi();
    alone.seats[1] = alone.seats[0].clone();
    let id = &player.begin(alone).await;
    player.play_all(id, "7g7f 3c3d").await;
    ask!(player, request_takeback, RequestTakebackRequest { match_id: id, seat: 1 }).unwrap();
    let version = player.play(id, "8c8d").await.unwrap().version;
    let tree = ask!(player, get_record, GetRecordRequest { match_id: id }).unwrap().tree.unwrap();
    assert_eq!(outline(&tree), [(0, "", "", 1), (0, "7g7f", "", 2), (1, "8c8d", "", version)]);
}

#[tokio::test]
async fn a_line_is_judged_and_shown_but_not_stored() {
    let stack = Stack::start().await;
    let player = stack.player(0, "p0");
    let id = &player.import(KIF).await.unwrap().remove(0).match_id;
    let events = stack.log().await.len();
    let view = async |actions: &[&str]| {
        let actions = Vec::from_iter(actions.iter().map(|&text| text.to_owned()));
        ask!(player, view_line, ViewLineRequest { match_id: id, version: 3, actions: actions })
    };
    let end = view(&["２二角成", "同銀"]).await.unwrap();
    let moves = Vec::from_iter(end.moves.iter().map(|played| (played.seat, &*played.text)));
    assert_eq!((moves, end.seats_to_move), (vec![(0, "8h2b+"), (1, "3a2b")], vec![0]));
    assert!(
        end.position.unwrap().text.ends_with(" b Bb 5")
            && end.legal_actions.contains(&"B*4e".to_owned())
    );
    assert_refused(view(&["2g2f", "2f2e"]).await, Code::InvalidArgument, "INVALID_PIECE_COLOR");
    assert_refused(view(&["2g2f"; 1001]).await, Code::InvalidArgument, "INVALID_SUBJECT");
    assert_eq!(stack.log().await.len(), events);
}
