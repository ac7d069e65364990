//! Analysis and bots.

use teban_blokus::{Placement, Position, Variant};
use teban_game::Seat;
use teban_search::{Analysis, Rng, Search, SearchLimits, Searchable};

const VARIANTS: [Variant; 4] =
    [Variant::Classic, Variant::ClassicTwo, Variant::ClassicThree, Variant::Duo];

fn analyze(position: &Position, seed: u64, nodes: u64) -> Analysis {
    position.search().analyze(SearchLimits::new(seed, nodes), 3, &mut |_| ())
}

fn play(position: &mut Position, text: &str) {
    position.play(text.parse().unwrap()).unwrap();
}

/// Plays on to the end, each seat at its level.
fn finish(mut position: Position, seed: u64, level: impl Fn(Seat) -> u8) -> Position {
    let mut rng = Rng::with_seed(seed);
    while let Some(colour) = position.turn() {
        let level = level(position.player(colour).unwrap());
        let text =
            position.search().choose(level, SearchLimits::new(rng.u64(..), u64::MAX)).unwrap();
        play(&mut position, &text);
    }
    position
}

#[test]
fn main_lines_are_legal_and_canonical_in_every_variant_even_after_a_withdrawal() {
    for variant in VARIANTS {
        let mut position = Position::new(variant);
        for ply in 0.. {
            if ply == 9 && variant.seats().len() > 2 {
                position.withdraw(Seat(1)).unwrap();
            }
            let analysis = analyze(&position, ply, 30);
            let Some(colour) = position.turn() else {
                assert_eq!(analysis, Analysis::default());
                break;
            };
            let legal: Vec<_> =
                position.placements(colour).iter().map(Placement::to_string).collect();
            assert_eq!(analysis.candidates.len(), legal.len().min(3));
            for candidate in &analysis.candidates {
                assert!(
                    (0.0..=1.0).contains(&candidate.value) && legal.contains(&candidate.line[0])
                );
                let mut future = position;
                candidate.line.iter().for_each(|text| play(&mut future, text));
            }
            play(&mut position, &analysis.candidates[0].line[0]);
        }
    }
}

#[test]
fn analysis_repeats_by_seed_and_nodes() {
    let position = Position::new(Variant::Duo);
    assert_eq!(analyze(&position, 1, 300), analyze(&position, 1, 300));
    assert_ne!(analyze(&position, 1, 300), analyze(&position, 2, 300));
}

#[test]
fn a_seat_far_behind_is_valued_as_lost_and_its_rival_as_won() {
    let mut position = Position::new(Variant::Duo);
    for _ in 0..4 {
        let best = position.search().choose(3, SearchLimits::new(1, u64::MAX)).unwrap();
        play(&mut position, &best);
        let placements = position.placements(position.turn().unwrap());
        position.play(placements.into_iter().min_by_key(|mv| mv.piece()).unwrap()).unwrap();
    }
    let ahead = analyze(&position, 1, 3_000).candidates.remove(0);
    let leader = position.turn();
    play(&mut position, &ahead.line[0]);
    assert_ne!(position.turn(), leader);
    let behind = analyze(&position, 1, 3_000).candidates.remove(0);
    assert!(ahead.value > 0.9 && behind.value < 0.1, "{ahead:?} {behind:?}");
}

#[test]
fn every_level_moves_however_soon_it_is_stopped_and_none_after_the_end() {
    for variant in VARIANTS {
        let (start, stopped) =
            (Position::new(variant), SearchLimits::new(1, u64::MAX).until(&|| true));
        let end = finish(start, 1, |_| 1);
        for level in 0..=teban_blokus::Blokus.bot_levels() + 1 {
            play(&mut start.clone(), &start.search().choose(level, stopped).unwrap());
            assert_eq!(end.search().choose(level, stopped), None);
        }
    }
}

#[test]
fn each_of_the_quick_levels_outscores_the_one_below() {
    for level in 2..=7 {
        let lead = |seed: u8| {
            let (upper, lower) = (Seat(seed % 2), Seat(1 - seed % 2));
            let levels = |seat| if seat == upper { level } else { level - 1 };
            let end = finish(Position::new(Variant::Duo), seed.into(), levels);
            i64::from(end.score(upper)) - i64::from(end.score(lower))
        };
        let leads: Vec<_> = (0..30).map(lead).collect();
        assert!(leads.iter().sum::<i64>() > 0, "level {level}: {leads:?}");
    }
}
