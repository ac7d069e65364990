use serde_json::json;
use teban_search::{SearchLimits, Searchable};
use teban_shogi::Color;

use super::*;

/// What every level chooses: stopped at once, after a few nodes, and with room to think.
fn choices(search: &dyn Search) -> Vec<String> {
    let efforts = [0, 1, 40, 5_000].map(|nodes| SearchLimits::new(nodes, nodes));
    let efforts = efforts.into_iter().chain([SearchLimits::new(9, u64::MAX).until(&|| true)]);
    let levels = |limits| {
        (1..=teban_shogi::Shogi.bot_levels())
            .map(move |level| search.choose(level, limits).unwrap())
    };
    efforts.flat_map(levels).collect()
}

#[test]
fn a_choice_is_legal_however_soon_it_is_stopped() {
    let odd = [MAX_MOVES_SFEN, "9/9/4p4/9/9/9/4P4/9/9 b Rr 1", "4k4/9/9/9/9/9/9/9/9 w G 1"];
    let usual = random_game(7).into_iter().step_by(60).map(|position| position.to_string());
    for sfen in usual.chain(odd.map(str::to_owned)) {
        choices(&*search(&sfen)).into_iter().for_each(|mv| drop(played(&sfen, &[mv])));
    }
}

#[test]
fn no_level_completes_a_perpetual_check_or_lets_the_opponent() {
    // The king's move completes the fourth occurrence in the first, and the rook's in the second.
    let cases = [
        ("8k/9/9/9/9/9/9/9/K6R1 b - 1", "2i1i 1a2a 1i2i 2a1a ".repeat(2) + "2i1i 1a2a", "1i2i"),
        ("8k/9/9/9/9/9/9/9/K7R w - 1", "1a2a 1i2i 2a1a 2i1i ".repeat(2) + "1a2a 1i2i 2a1a", "2i1i"),
    ];
    for (sfen, moves, losing) in cases {
        let search = search_after(sfen, &[], &moves);
        assert!(!choices(&*search).contains(&losing.to_owned()));
        for nodes in [0, 20_000] {
            let mut all = search.analyze(SearchLimits::new(0, nodes), 99, &mut |_| {}).candidates;
            let worst = all.pop().unwrap();
            assert_eq!((&*worst.line[0], worst.value), (losing, 0.0));
        }
    }
}

#[test]
fn a_declaration_is_made_only_when_it_wins() {
    let sfen = "RRBB1GGGG/SS2K4/9/9/9/9/9/9/4k4 b 2P 1";
    assert!(choices(&*search(sfen)).iter().all(|action| action == "win"));
    let lines = search(sfen).analyze(SearchLimits::new(0, 1_000), 2, &mut |_| {}).candidates;
    assert_eq!((lines.len(), &*lines[0].line[0], lines[0].value), (2, "win", 1.0));

    let short = search(&sfen.replace("2P", "P"));
    let drawing = search_after(sfen, &[("declaration", json!("24"))], "");
    assert!([short, drawing].iter().flat_map(|case| choices(&**case)).all(|mv| mv != "win"));
}

#[test]
fn the_seed_varies_a_bots_play() {
    let choose = |seed| search(EVEN).choose(1, SearchLimits::new(seed, u64::MAX));
    assert_eq!(choose(0), choose(0));
    assert!((1..8).any(|seed| choose(seed) != choose(0)));
}

#[test]
fn a_much_higher_level_beats_a_lower_with_either_colour() {
    for (levels, winner) in [([4, 1], Color::Black), ([1, 4], Color::White), ([3, 7], Color::White)]
    {
        let mut line = Vec::new();
        while line.len() < 400 {
            let search = search_after(EVEN, &[], &line.join(" "));
            let limits = SearchLimits::new(line.len() as u64, u64::MAX);
            let Some(chosen) = search.choose(levels[line.len() % 2], limits) else { break };
            line.push(chosen);
        }
        assert_eq!(played(EVEN, &line).outcome().and_then(|end| end.winner), Some(winner));
    }
}
