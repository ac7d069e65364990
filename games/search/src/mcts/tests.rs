use std::cell::Cell;

use super::*;

/// Seats take one to `most` from a heap, and whoever takes the last scores a point.
#[derive(Clone)]
struct Heap {
    left: u32,
    most: u32,
    /// The seats take turns in this order, over and over.
    order: &'static [u8],
    ply: usize,
    scores: Vec<Option<f32>>,
}

fn heap(left: u32, order: &'static [u8]) -> Heap {
    let seats = usize::from(*order.iter().max().unwrap()) + 1;
    Heap { left, most: 3, order, ply: 0, scores: vec![Some(0.0); seats] }
}

impl Node for Heap {
    type Move = u32;

    fn push_moves(&self, moves: &mut Vec<u32>) {
        moves.extend(1..=self.left.min(self.most));
    }

    fn count_moves(&self) -> u64 {
        self.left.min(self.most).into()
    }

    fn advance(&mut self, taken: u32) {
        let seat = self.mover().unwrap();
        self.left -= taken;
        self.ply += 1;
        self.scores[seat.index()] = Some(f32::from(self.left == 0));
    }

    fn move_text(&self, taken: u32) -> String {
        taken.to_string()
    }
}

impl Guided for Heap {
    fn mover(&self) -> Option<Seat> {
        (self.left > 0).then(|| Seat(self.order[self.ply % self.order.len()]))
    }

    fn push_priors(&self, _: bool, logits: &mut Vec<(u32, f32)>) {
        logits.extend((1..=self.left.min(self.most)).map(|taken| (taken, (taken as f32).ln())));
    }

    fn estimate(&self) -> Estimate {
        let scores = std::array::from_fn(|seat| self.scores.get(seat).copied().flatten());
        let error = f32::from(self.left > 0);
        Estimate { seats: self.scores.len(), scores, error, clear_lead: 1.0 }
    }
}

fn analyze(position: &Heap, limits: SearchLimits) -> Analysis {
    MonteCarlo { position, noise: 0.1 }.analyze(limits, 3, &mut |_| ())
}

#[test]
fn the_only_winning_move_is_found_against_the_priors() {
    let analysis = analyze(&heap(9, &[0, 1]), SearchLimits::new(1, 20_000));
    let best = &analysis.candidates[0];
    assert_eq!(best.line[0], "1");
    assert!(best.value > 0.9, "{analysis:?}");
    assert_eq!((analysis.candidates.len(), analysis.nodes), (3, 20_000));
}

#[test]
fn a_reply_with_the_worst_prior_is_found_below_the_root() {
    // After any first move, the rival can leave 9. After the likeliest, it must take just one.
    let analysis = analyze(&Heap { most: 8, ..heap(18, &[0, 1]) }, SearchLimits::new(1, 200_000));
    assert!(analysis.candidates.iter().all(|candidate| candidate.value < 0.2), "{analysis:?}");
}

#[test]
fn a_lead_is_worth_less_the_less_certain_it_is() {
    let ahead = Heap { scores: vec![Some(2.0), Some(0.0)], ..heap(0, &[0]) }.estimate();
    let rank = |ahead: Estimate, error| Estimate { error, ..ahead }.rewards()[0].rank;
    let ranks = [0.0, 2.0, 20.0].map(|error| rank(ahead, error));
    assert_eq!(ranks.map(|rank| (100.0 * rank).round()), [100.0, 85.0, 54.0]);
}

#[test]
fn a_seat_that_moves_twice_running_plays_both_moves_for_itself() {
    let analysis = analyze(&heap(6, &[0, 0, 1, 2, 3]), SearchLimits::new(1, 2_000));
    assert_eq!(analysis.candidates[0].line, ["3", "3"]);
    assert!(analysis.candidates[0].value > 0.9, "{analysis:?}");
}

#[test]
fn rewards_go_by_rank_then_margin_and_a_withdrawn_seat_is_last() {
    let of = |scores: &[Option<f32>]| {
        Heap { scores: scores.to_vec(), ..heap(0, &[0]) }.estimate().rewards()
    };
    let four = of(&[Some(-5.0), None, Some(9.0), Some(9.0)]);
    assert_eq!(four.map(|reward| reward.rank), [1.0 / 3.0, 0.0, 2.5 / 3.0, 2.5 / 3.0]);
    let totals = [-90.0, -1.0, 0.0, 1.0, 90.0].map(|own| of(&[Some(own), Some(0.0)])[0].total);
    assert!(totals.is_sorted_by(|a, b| a < b), "{totals:?}");
}

#[test]
fn a_seed_and_a_node_count_fix_the_result() {
    let search = MonteCarlo { position: &heap(30, &[0, 1, 2]), noise: 1.0 };
    let run = |seed| search.analyze(SearchLimits::new(seed, 500), 3, &mut |_| ());
    assert_eq!(run(1), run(1));
    assert!((2..6).any(|seed| run(seed) != run(1)));
}

#[test]
fn a_full_tree_stops_growing_and_the_search_goes_on() {
    let heap = heap(60, &[0, 1]);
    let mut tree = Tree::new(&heap, 1, 100, || 0.0);
    (0..20_000).for_each(|_| tree.simulate());
    assert!((50..=100).contains(&tree.edges.len()), "{}", tree.edges.len());
    assert_eq!(tree.analysis().nodes, 20_000);
}

#[test]
fn a_search_stopped_at_once_gives_the_best_prior() {
    let analysis = analyze(&heap(9, &[0, 1]), SearchLimits::new(1, u64::MAX).until(&|| true));
    assert_eq!((analysis.nodes, analysis.candidates.len()), (0, 1));
    assert_eq!(analysis.candidates[0].line, ["3"]);
}

#[test]
fn progress_comes_at_each_doubling_until_the_stop() {
    let (reports, mut counts) = (Cell::new(0), Vec::new());
    let stop = || reports.get() == 3;
    let limits = SearchLimits::new(1, u64::MAX).until(&stop);
    let search = MonteCarlo { position: &heap(30, &[0, 1]), noise: 0.0 };
    let analysis = search.analyze(limits, 1, &mut |so_far| {
        reports.set(reports.get() + 1);
        counts.push(so_far.nodes);
    });
    assert_eq!((counts, analysis.nodes), (vec![256, 512, 1024], 1024 + SIMULATIONS_PER_POLL));
}

#[test]
fn a_finished_game_has_no_candidates() {
    assert_eq!(analyze(&heap(0, &[0, 1]), SearchLimits::new(1, 10)), Analysis::default());
}
