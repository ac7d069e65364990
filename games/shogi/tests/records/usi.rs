//! Where one USI game ends and the next begins.

use crate::{moves, read, read_all, refusal, stated};

fn games(file: &str) -> Vec<String> {
    read_all(file).iter().map(moves).collect()
}

#[test]
fn a_game_is_the_same_however_it_is_wrapped() {
    let even = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL";
    for line in [
        "7g7f 3c3d 2g2f 8c8d 2f2e resign".to_owned(),
        "position startpos moves 7g7f 3c3d 2g2f 8c8d 2f2e resign".to_owned(),
        format!("position sfen {even} b - 1 moves 7g7f 3c3d 2g2f 8c8d 2f2e resign"),
    ] {
        let words: Vec<_> = line.split(' ').collect();
        assert_eq!(stated(&read(&line)), "RESIGN 0");
        for width in 1..words.len() {
            let wrapped: String =
                words.chunks(width).map(|chunk| chunk.join(" ") + "\r\n").collect();
            assert_eq!(read(&wrapped), read(&line), "{wrapped}");
        }
    }
}

#[test]
fn each_position_begins_a_game() {
    let file = "position startpos moves\n7g7f\n3c3d\nposition startpos moves 2g2f\n8c8d";
    assert_eq!(games(file), ["7g7f 3c3d", "2g2f 8c8d"]);
    assert_eq!(games("7g7f\n3c3d\nresign\n2g2f\n8c8d"), ["7g7f 3c3d", "2g2f 8c8d"]);
    assert_eq!(games("7g7f\n3c3d\n7g7f\n8c8d"), ["7g7f 3c3d", "7g7f 8c8d"]);
}

#[test]
fn a_blank_line_parts_games_unless_every_line_has_one() {
    assert_eq!(games("7g7f\n3c3d\n\n2g2f\n8c8d"), ["7g7f 3c3d", "2g2f 8c8d"]);
    assert_eq!(games("7g7f\n\n3c3d\n\n2g2f\n\n8c8d"), ["7g7f 3c3d 2g2f 8c8d"]);
}

#[test]
fn lines_that_are_each_a_game_stay_apart_with_a_warning_if_they_could_join() {
    let warnings = |file| read_all(file)[0].warnings.len();
    let (apart, joinable) = ("7g7f 3c3d\n7g7f 8c8d", "7g7f 3c3d\n2g2f 8c8d");
    assert_eq!((games(apart).len(), warnings(apart)), (2, 0));
    assert_eq!((games(joinable).len(), warnings(joinable)), (2, 1));
}

#[test]
fn an_illegal_move_is_named_with_its_own_line() {
    assert!(refusal("7g7f\n3c3d\n7f7d\n8c8d").starts_with("line 3: move 3, 7f7d: "));
}
