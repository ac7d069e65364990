use std::collections::HashSet;

use serde_json::json;
use teban_search::{Analysis, Search, SearchLimits};
use teban_shogi::Ending;

use super::*;

fn analyze(search: &dyn Search, lines: usize) -> Analysis {
    search.analyze(SearchLimits::new(0, 30_000), lines, &mut |_| {})
}

#[test]
fn lines_are_distinct_legal_sorted_repeatable_and_within_the_budget() {
    for position in (0..4).flat_map(random_game).step_by(50) {
        let sfen = position.to_string();
        let analysis = analyze(&*search(&sfen), 3);
        let firsts: HashSet<_> = analysis.candidates.iter().map(|found| &found.line[0]).collect();
        assert_eq!(firsts.len(), position.legal_moves().len().min(3), "{sfen}");
        assert!(analysis.candidates.is_sorted_by(|one, next| one.value >= next.value), "{sfen}");
        analysis.candidates.iter().for_each(|found| drop(played(&sfen, &found.line)));
        assert!(analysis.nodes <= 30_000);
        assert_eq!(analysis, analyze(&*search(&sfen), 3));
    }
}

#[test]
fn progress_is_reported_as_the_depth_grows() {
    let mut depths = Vec::new();
    search(EVEN).analyze(SearchLimits::new(0, 30_000), 1, &mut |so_far| depths.push(so_far.depth));
    assert!(depths.len() >= 3 && depths.is_sorted_by(|one, next| one < next), "{depths:?}");
}

#[test]
fn a_forced_end_is_counted_in_plies_for_either_side() {
    let winning = analyze(&*search("3sks3/9/4S4/9/9/8B/9/9/9 b S 1"), 1).candidates.remove(0);
    assert_eq!((winning.ends_in, winning.value), (Some(3), 1.0));
    let mated = analyze(&*search("4k4/9/4P4/9/9/9/9/9/9 b 2G 1"), 1).candidates.remove(0);
    assert_eq!((mated.ends_in, mated.line), (Some(1), vec!["G*5b".to_owned()]));
    let doomed = analyze(&*search("8k/9/7+P+P/9/9/9/9/9/9 w 2G 1"), 1).candidates.remove(0);
    assert_eq!((doomed.ends_in, doomed.value), (Some(-2), 0.0));
}

#[test]
fn a_line_that_is_called_mate_has_its_length_and_ends_in_checkmate() {
    let mut longest = 0;
    let positions = (0..6).flat_map(random_game).skip(40).step_by(25);
    let mates_in_11 = [
        "1S2b2nl/G6r1/Sg1p+NG1p1/l2kppP1p/pp4nP1/3PPPp1P/PPP3N2/L5KR1/S5B1L b Gsp 115",
        "ln7/3+P5/kp1ppp3/p1G3psp/1s4P2/PL1+b4P/KP1+b1P1P1/2G1r+sSp1/LGLN3+nr w Ng3p 112",
        "1n5+N1/l1S6/s1pppp1p1/5lkl1/6B2/4P2Pp/2PP1PPG1/1p3SK1L/1N1b3N1 w RGr2gs5p 96",
        "l6nl/2p1k4/3p1g1pp/p1P1Sp2n/2+R3pPP/4g4/P1KP1PP2/7+r1/1G5NL b 2BG3SNL3Pp 109",
    ];
    for sfen in positions.map(|position| position.to_string()).chain(mates_in_11.map(str::to_owned))
    {
        for found in analyze(&*search(&sfen), 2)
            .candidates
            .into_iter()
            .filter(|found| found.ends_in.is_some())
        {
            let ending = played(&sfen, &found.line).outcome().map(|end| end.ending);
            assert_eq!((found.is_mate, ending), (true, Some(Ending::Checkmate)), "{sfen}");
            assert_eq!(found.ends_in.map(i32::abs), Some(found.line.len() as i32), "{sfen}");
            longest = longest.max(found.line.len());
        }
    }
    assert!(longest >= 9, "{longest}");
}

#[test]
fn a_mate_that_the_move_limit_forestalls_is_no_mate() {
    let sfen = "pn+N5s/1sn2+B2p/l1p1r4/1pPkS3b/1g1ppPSp1/1G1PP1P1P/+pG3GN1L/L4Kp1L/5R3 b 3p 1";
    let best = |limit: u32| {
        analyze(&*search_after(sfen, &[("max_moves", json!(limit))], ""), 1).candidates.remove(0)
    };
    assert_eq!((best(99).is_mate, best(8).is_mate), (true, false));
}

#[test]
fn a_free_piece_is_taken_and_a_defended_pawn_is_not() {
    let best = |sfen| analyze(&*search(sfen), 1).candidates.remove(0).line.remove(0);
    assert_eq!(best("k8/9/9/9/4g4/9/9/4R4/8K b - 1"), "5h5e");
    assert_ne!(best("k8/9/9/4g4/4p4/9/9/4R4/8K b - 1"), "5h5e");
}

#[test]
fn the_move_limit_draws_whatever_the_material() {
    let search = search_after("4k4/9/9/9/9/9/9/9/4K4 b RB 1", &[("max_moves", json!(2))], "");
    let best = analyze(&*search, 1).candidates.remove(0);
    assert_eq!((best.score, best.value), (Some(0), 0.5));
}

#[test]
fn the_side_that_is_behind_takes_a_fourth_occurrence() {
    let moves = "5i5h 5a5b 5h5i 5b5a ".repeat(2) + "5i5h 5a5b 5h5i";
    let search = search_after("4k4/9/9/9/9/9/9/9/4K4 b RB 1", &[], &moves);
    let best = analyze(&*search, 1).candidates.remove(0);
    assert_eq!((best.score, best.line), (Some(0), vec!["5b5a".to_owned()]));
}

#[test]
fn a_finished_game_has_no_action() {
    let search = search_after("4k4/9/4P4/9/9/9/9/9/9 b G 1", &[], "G*5b");
    assert_eq!(analyze(&*search, 1).candidates, []);
    assert_eq!(search.choose(3, SearchLimits::new(0, 100)), None);
}

#[test]
fn every_one_of_593_moves_can_have_a_line() {
    assert_eq!(analyze(&*search(MAX_MOVES_SFEN), usize::MAX).candidates.len(), 593);
}
