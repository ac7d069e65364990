//! Japanese, Western and CSA move text.

use teban_search::Rng;
use teban_shogi::{Position, notation};

/// Black's pieces around 5e, given as ranks d to f.
fn around(ranks: &str, hand: &str) -> Position {
    format!("k8/9/9/{ranks}/9/9/8K b {hand} 1").parse().unwrap()
}

fn assert_names(position: &Position, cases: &[(&str, &str)]) {
    for &(usi, japanese) in cases {
        let mv = usi.parse().unwrap();
        assert_eq!(notation::japanese(position, None, mv), japanese);
        assert_eq!(notation::parse(position, None, japanese), Ok(mv));
    }
}

fn refusal(position: &Position, text: &str) -> String {
    match notation::parse(position, None, text) {
        Ok(mv) => position.validate(mv).unwrap_err().reason().to_owned(),
        Err(violation) => violation.reason,
    }
}

#[test]
fn a_direction_that_is_unique_stands_alone() {
    let cases = [("5d5e", "５五金引"), ("6e5e", "５五金寄"), ("4f5e", "５五金上")];
    assert_names(&around("4G4/3G5/5G3", "-"), &cases);
}

#[test]
fn pieces_that_go_the_same_way_are_left_straight_and_right() {
    let cases = [("6f5e", "５五金左"), ("5f5e", "５五金直"), ("4f5e", "５五金右")];
    assert_names(&around("9/9/3GGG3", "-"), &cases);
}

#[test]
fn two_from_one_side_need_the_direction_too() {
    let cases = [
        ("6f5e", "５五銀左上"),
        ("6d5e", "５五銀左引"),
        ("4d5e", "５五銀右"),
        ("5f5e", "５五銀直"),
    ];
    assert_names(&around("3S1S3/9/3SS4", "-"), &cases);
}

#[test]
fn the_direction_may_be_left_out_where_the_other_piece_needs_no_side() {
    let mv = notation::parse(&around("3S5/9/3S1S3", "-"), None, "５五銀左");
    assert_eq!(mv.unwrap().to_string(), "6f5e");
}

#[test]
fn dragons_and_horses_are_placed_by_each_other_and_never_straight() {
    assert_names(&around("9/9/4+R+R3", "-"), &[("5f5e", "５五龍左"), ("4f5e", "５五龍右")]);
    assert_names(&around("9/9/3+B+B4", "-"), &[("6f5e", "５五馬左"), ("5f5e", "５五馬右")]);
}

#[test]
fn left_and_right_are_mirrored_for_white() {
    let mut position = Position::even();
    position.perform("7g7f".parse().unwrap()).unwrap();
    assert_names(&position, &[("6a5b", "５二金右"), ("4a5b", "５二金左")]);
}

#[test]
fn a_drop_is_marked_only_where_a_piece_on_the_board_could_go_too() {
    let cases = [("S*5e", "５五銀打"), ("5f5e", "５五銀"), ("S*1e", "１五銀")];
    assert_names(&around("9/9/4S4", "S"), &cases);
}

#[test]
fn declining_a_promotion_is_written() {
    let position = around("4S4/9/9", "-");
    assert_names(&position, &[("5d5c+", "５三銀成"), ("5d5c", "５三銀不成")]);
    assert_eq!(notation::western(&position, "5d5c".parse().unwrap()), "S-5c=");
}

#[test]
fn the_last_moves_square_is_called_the_same() {
    let (position, previous) = (around("9/4p4/4S4", "-"), "5e".parse().ok());
    let mv = "5f5e".parse().unwrap();
    assert_eq!(notation::japanese(&position, previous, mv), "同　銀");
    assert_eq!(notation::western(&position, mv), "Sx5e");
    for text in ["同　銀", "同銀", "▲同 銀(56)", "５五同銀"] {
        assert_eq!(notation::parse(&position, previous, text), Ok(mv), "{text}");
    }
}

#[test]
fn a_move_may_be_spelt_in_any_notation_and_width() {
    for text in [
        "7g7f",
        "７ｇ７ｆ",
        "+7776FU",
        "7776fu",
        "☗76歩",
        "7六歩",
        " ７六歩（７７） ",
        "P-7f",
        "P76",
    ] {
        assert_eq!(notation::parse(&Position::even(), None, text).unwrap().to_string(), "7g7f");
    }
}

#[test]
fn an_ambiguous_move_is_refused_with_its_candidates() {
    let violation = notation::parse(&Position::even(), None, "５八金").unwrap_err();
    assert_eq!((&*violation.reason, violation.malformed), ("AMBIGUOUS_MOVE", false));
    assert_eq!(violation.message, "the move could be ５八金右 (4i5h) or ５八金左 (6i5h)");
    assert_eq!(violation.locations, ["4i", "6i"]);
}

#[test]
fn an_illegal_move_gets_the_rule_that_it_breaks() {
    let pinned: Position = "k3r4/9/9/9/9/9/P8/4S4/4K4 b P 1".parse().unwrap();
    for (text, reason) in [
        ("４七銀", "KING_PIECE_IS_CHECKED"),
        ("９四歩", "TWO_PAWNS"),
        ("１一銀", "ILLEGAL_ATTACK"),
        ("５五角", "BOARD_PIECE_DOES_NOT_EXIST"),
        ("５五角打", "CAPTURED_PIECE_DOES_NOT_EXIST"),
        ("△９六歩", "INVALID_PIECE_COLOR"),
        ("+9796GI", "BOARD_PIECE_DOES_NOT_EXIST"),
        ("同　銀", "MALFORMED_ACTION"),
        ("９六歩です", "MALFORMED_ACTION"),
    ] {
        assert_eq!(refusal(&pinned, text), reason, "{text}");
    }
}

#[test]
fn every_legal_moves_text_parses_back_to_it() {
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let (mut position, mut previous) = (Position::even(), None);
        for _ in 0..300 {
            let moves = position.legal_moves();
            for &mv in &moves {
                let japanese = notation::japanese(&position, previous, mv);
                for text in
                    [japanese, notation::western(&position, mv), notation::csa(&position, mv)]
                {
                    assert_eq!(
                        notation::parse(&position, previous, &text),
                        Ok(mv),
                        "{position} {text}"
                    );
                }
            }
            let Some(mv) = rng.choice(moves) else { break };
            position.perform(mv).unwrap();
            previous = Some(mv.to);
        }
    }
}

#[test]
fn a_move_is_understood_as_people_type_it() {
    let position: Position =
        "lnsgkgsnl/1r7/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL b B 3".parse().unwrap();
    for (usi, texts) in [
        (
            "2g2f",
            "2726 27-26 2g-2f 2g–2f ２７２６ ▲2726 ☗P-26 ☗\u{fe0e}２六歩 “2g2f” 「２六歩」 P−2f",
        ),
        ("8h2b+", "8822+ 8822成 8hx2b+ 22角成り ２二角成る B×2b+ ▲8h2b+"),
        ("8h2b", "8822 8822= 8822不成 22角不成 22角成らず"),
        ("B*4e", "45角打ち 45角打つ B’45 B‘4e B@4e Ｂ＊４ｅ"),
        ("4i5h", "58金右上がる 58金\u{fe00}右"),
    ] {
        for text in texts.split(' ') {
            assert_eq!(notation::parse(&position, None, text), Ok(usi.parse().unwrap()), "{text}");
        }
    }
    for text in ["△2726", "☖P-26", "△2g2f"] {
        assert_eq!(refusal(&position, text), "INVALID_PIECE_COLOR", "{text}");
    }
    for text in ["272", "27260", "0045", "2g--2f"] {
        assert_eq!(refusal(&position, text), "MALFORMED_ACTION", "{text}");
    }
}
