use std::cell::Cell;

use super::reward::rewards;
use super::*;

/// Seats take one to three from a heap, and whoever takes the last scores a point.
#[derive(Clone)]
struct Heap {
    left: u32,
    /// The seats take turns in this order, over and over.
    order: &'static [u8],
    ply: usize,
    scores: Vec<Option<f32>>,
}

fn heap(left: u32, order: &'static [u8]) -> Heap {
    let seats = usize::from(*order.iter().max().unwrap()) + 1;
    Heap { left, order, ply: 0, scores: vec![Some(0.0); seats] }
}

impl Node for Heap {
    type Move = u32;

    fn push_moves(&self, moves: &mut Vec<u32>) {
        moves.extend(1..=self.left.min(3));
    }

    fn count_moves(&self) -> u64 {
        self.left.min(3).into()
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
    const KEYS: usize = 16;
    const CLEAR_LEAD: f32 = 1.0;

    fn mover(&self) -> Option<Seat> {
        (self.left > 0).then(|| Seat(self.order[self.ply % self.order.len()]))
    }

    fn push_priors(&self, priors: &mut Vec<(u32, f32)>) {
        priors.extend((1..=self.left.min(3)).map(|taken| (taken, taken as f32)));
    }

    fn key(&self, taken: u32) -> u32 {
        u32::from(self.mover().unwrap().0) * 4 + taken
    }

    fn play_out(&mut self, rng: &mut Rng, keys: &mut Vec<u32>) {
        while self.left > 0 {
            let taken = rng.u32(1..=self.left.min(3));
            keys.push(self.key(taken));
            self.advance(taken);
        }
    }

    fn seats(&self) -> usize {
        self.scores.len()
    }

    fn final_score(&self, seat: Seat) -> Option<f32> {
        self.scores[seat.index()]
    }
}

fn analyze(heap: &Heap, limits: SearchLimits) -> Analysis {
    monte_carlo(heap, limits, 3, &mut |_| ())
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
fn a_seat_that_moves_twice_running_plays_both_moves_for_itself() {
    let analysis = analyze(&heap(6, &[0, 0, 1, 2, 3]), SearchLimits::new(1, 2_000));
    assert_eq!(analysis.candidates[0].line, ["3", "3"]);
    assert!(analysis.candidates[0].value > 0.9, "{analysis:?}");
}

#[test]
fn rewards_go_by_rank_then_margin_and_a_withdrawn_seat_is_last() {
    let of = |scores: &[Option<f32>]| rewards(&Heap { scores: scores.to_vec(), ..heap(0, &[0]) });
    let four = of(&[Some(-5.0), None, Some(9.0), Some(9.0)]);
    assert_eq!(four.map(|reward| reward.rank), [1.0 / 3.0, 0.0, 2.5 / 3.0, 2.5 / 3.0]);
    let totals = [-90.0, -1.0, 0.0, 1.0, 90.0].map(|own| of(&[Some(own), Some(0.0)])[0].total);
    assert!(totals.is_sorted_by(|a, b| a < b), "{totals:?}");
}

#[test]
fn a_seed_and_a_node_count_fix_the_result() {
    let run = |seed| analyze(&heap(30, &[0, 1, 2]), SearchLimits::new(seed, 500));
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}

#[test]
fn a_full_tree_stops_growing_and_the_search_goes_on() {
    let (heap, mut rng) = (heap(60, &[0, 1]), Rng::with_seed(1));
    let mut tree = Tree::new(&heap, 1, 100);
    (0..20_000).for_each(|_| tree.simulate(&mut rng));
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
    let analysis = monte_carlo(&heap(30, &[0, 1]), limits, 1, &mut |so_far| {
        reports.set(reports.get() + 1);
        counts.push(so_far.nodes);
    });
    assert_eq!((counts, analysis.nodes), (vec![256, 512, 1024], 1024 + SIMULATIONS_PER_POLL));
}

#[test]
fn a_finished_game_has_no_candidates() {
    assert_eq!(analyze(&heap(0, &[0, 1]), SearchLimits::new(1, 10)), Analysis::default());
}
