use std::collections::HashMap;

use teban_search::{Mate, MateProgress, MatingLine, SearchLimits};
use teban_shogi::{Color, Ending, Kind, Piece, Square};

use super::*;

fn solve(sfen: &str, nodes: u64) -> (Mate, MateProgress) {
    let mut last = MateProgress::default();
    (
        search(sfen)
            .mate(SearchLimits::new(0, nodes), &mut |progress| last = progress.clone())
            .unwrap(),
        last,
    )
}

/// The length of the mate, whose line must be all checks and end in checkmate.
fn plies(sfen: &str, mate: &Mate) -> Option<usize> {
    let Mate::Found(MatingLine { line, .. }) = mate else { return None };
    assert!(
        (1..line.len()).step_by(2).all(|ply| played(sfen, &line[..ply]).position().is_in_check())
    );
    assert_eq!(played(sfen, line).outcome().map(|end| end.ending), Some(Ending::Checkmate));
    Some(line.len())
}

fn is_final(mate: &Mate) -> bool {
    matches!(mate, Mate::Impossible | Mate::Found(MatingLine { is_shortest: true, .. }))
}

fn successors(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().into_iter().map(|chosen| {
        let mut next = position.clone();
        next.perform_unchecked(chosen);
        next
    })
}

/// Tries every check against every defence.
fn mates_within(position: &Position, plies: usize, known: &mut HashMap<String, bool>) -> bool {
    // The move number in the text stands for the plies left.
    if let Some(&answer) = known.get(&position.to_string()) {
        return answer;
    }
    let answer = successors(position).filter(Position::is_in_check).any(|checked| {
        successors(&checked).all(|next| plies > 2 && mates_within(&next, plies - 2, known))
    });
    known.insert(position.to_string(), answer);
    answer
}

/// A few pieces about a king near a corner, and a few in each hand.
fn random_problem(rng: &mut Rng) -> Option<Position> {
    let mut setup = teban_shogi::Setup::default();
    for color in [Color::Black, Color::White, Color::Black, Color::White] {
        let kind = rng.choice(Kind::ALL).filter(|&kind| kind != Kind::King)?;
        setup[Square::new(rng.u8(1..=5), rng.u8(1..=5))?] = Some(Piece { color, kind });
        setup.hands[color as usize].add(rng.choice(Kind::IN_HAND)?, rng.u8(0..=1));
    }
    let king = Piece { color: Color::White, kind: Kind::King };
    setup[Square::new(rng.u8(1..=2), rng.u8(1..=2))?] = Some(king);
    setup.try_into().ok()
}

#[test]
fn the_solver_agrees_with_an_exhaustive_search() {
    let mut rng = Rng::with_seed(1);
    let sparse = (0..700).filter_map(|_| random_problem(&mut rng)).map(|problem| (problem, 7));
    let crowded = (0..8).flat_map(random_game).step_by(5).map(|problem| (problem, 5));
    let (mut mates, mut refuted) = (0, 0);
    for (position, horizon) in sparse.chain(crowded) {
        let sfen = position.to_string();
        let naive = (1..=horizon)
            .step_by(2)
            .find(|&limit| mates_within(&position, limit, &mut HashMap::new()));
        let (mate, progress) = solve(&sfen, 30_000);
        if !is_final(&mate) {
            assert!(naive.is_none_or(|length| length > progress.ruled_out as usize), "{sfen}");
            let found = plies(&sfen, &mate).filter(|&length| length <= horizon);
            assert!(found.is_none() || naive.is_some_and(|length| Some(length) <= found), "{sfen}");
        } else {
            assert_eq!(plies(&sfen, &mate).filter(|&length| length <= horizon), naive, "{sfen}");
        }
        mates += usize::from(plies(&sfen, &mate) > Some(1));
        refuted += usize::from(mate == Mate::Impossible);
    }
    assert!(mates > 30 && refuted > 150, "{mates} {refuted}");
}

/// The shortest mate of any length, by working back over every position that checks can reach;
/// the outer `None` if there are too many.
fn retrograde(start: &Position) -> Option<Option<usize>> {
    let name = |position: &Position| position.to_string().rsplit_once(' ').unwrap().0.to_owned();
    let (mut positions, mut numbers) = (vec![start.clone()], HashMap::from([(name(start), 0)]));
    let mut graph: Vec<Vec<Vec<usize>>> = Vec::new();
    while let Some(position) = positions.get(graph.len()).cloned() {
        let mut number = |next: Position| {
            *numbers.entry(name(&next)).or_insert_with(|| {
                positions.push(next);
                positions.len() - 1
            })
        };
        let checks = successors(&position).filter(Position::is_in_check);
        graph.push(checks.map(|checked| successors(&checked).map(&mut number).collect()).collect());
        if positions.len() > 2_000 {
            return None;
        }
    }
    let mut mated = vec![false; graph.len()];
    for plies in (1..).step_by(2) {
        let mates = |replies: &Vec<usize>| replies.iter().all(|&reply| mated[reply]);
        let next: Vec<_> = graph.iter().map(|checks| checks.iter().any(mates)).collect();
        if next[0] || next == mated {
            return Some(next[0].then_some(plies));
        }
        mated = next;
    }
    None
}

#[test]
fn the_solver_agrees_at_every_length_where_all_positions_can_be_listed() {
    let (mut rng, mut compared) = (Rng::with_seed(2), 0);
    for position in (0..900).filter_map(|_| random_problem(&mut rng)) {
        let Some(expected) = retrograde(&position) else { continue };
        let sfen = position.to_string();
        let (mate, _) = solve(&sfen, 1_000_000);
        assert!(is_final(&mate), "{sfen}");
        assert_eq!(plies(&sfen, &mate), expected, "{sfen}");
        compared += 1;
    }
    assert!(compared > 50, "{compared}");
}

#[test]
fn checks_that_never_end_are_no_mate() {
    for sfen in
        ["4k4/9/9/9/9/9/9/9/+R8 b - 1", "8k/9/9/9/9/9/9/9/9 b R 1", "4k4/9/9/9/9/9/9/9/9 b B 1"]
    {
        assert_eq!(solve(sfen, 200_000).0, Mate::Impossible, "{sfen}");
    }
}

#[test]
fn there_is_no_mate_without_a_check_or_a_king() {
    assert_eq!(solve(EVEN, 10).0, Mate::Impossible);
    assert_eq!(solve("9/9/9/9/9/9/9/9/4K4 b RG 1", 10).0, Mate::Impossible);
}

#[test]
fn a_pawn_may_mate_by_a_push_but_not_by_a_drop() {
    assert_eq!(solve("7nk/7l1/9/7N1/9/9/9/9/9 b P 1", 10_000).0, Mate::Impossible);
    let pushed = "7nk/7l1/8P/7N1/9/9/9/9/9 b - 1";
    assert_eq!(plies(pushed, &solve(pushed, 10_000).0), Some(1));
}

#[test]
fn futile_interpositions_count_in_the_line_but_not_for_composers() {
    let length = |hand| {
        let sfen = format!("8k/6+Ppp/9/9/9/9/9/9/5R3 b {hand} 1");
        lengths(&sfen)
    };
    assert_eq!(length("-"), (1, 1));
    assert_eq!(length("l"), (3, 1));
    assert_eq!(length("2l2s"), (5, 1));
}

#[test]
fn an_interposition_whose_piece_is_needed_for_the_mate_is_not_futile() {
    // The king takes a rook that takes on 2a, so the mate needs the gold that was interposed.
    assert_eq!(lengths("8k/8p/6S2/9/9/9/9/9/4R4 b g 1"), (5, 5));
    assert_eq!(lengths("8k/8p/6S2/9/9/9/9/9/4R4 b - 1"), (1, 1));
}

#[test]
fn an_interposition_by_a_piece_on_the_board_is_never_futile() {
    assert_eq!(lengths("6Rpk/8+n/8+p/5P2N/9/9/9/9/9 b BGSp 1"), (3, 3));
}

fn lengths(sfen: &str) -> (usize, u32) {
    let (mate, _) = solve(sfen, 1_000_000);
    let Mate::Found(found) = &mate else { panic!("{sfen}: {mate:?}") };
    (plies(sfen, &mate).unwrap(), found.composer_plies)
}

#[test]
fn a_short_budget_is_never_taken_for_an_answer() {
    for sfen in ["3sks3/9/4S4/9/9/8B/9/9/9 b S 1", "4k4/9/9/9/9/9/9/9/+R8 b - 1"] {
        let (answer, MateProgress { nodes, .. }) = solve(sfen, 1_000_000);
        assert_ne!(answer, Mate::BudgetSpent);
        for budget in (0..nodes).step_by(nodes as usize / 20 + 1).chain([nodes - 1]) {
            let (mate, progress) = solve(sfen, budget);
            let is_sound = match (&mate, &answer) {
                (Mate::Found(found), Mate::Found(_)) if !found.is_shortest => {
                    plies(sfen, &mate) >= plies(sfen, &answer)
                }
                (Mate::Found(_), _) => plies(sfen, &mate) == plies(sfen, &answer),
                _ => mate == Mate::BudgetSpent,
            };
            assert!(is_sound && progress.nodes == budget, "{budget}: {mate:?}");
        }
        let stopped = SearchLimits::new(0, u64::MAX).until(&|| true);
        assert_eq!(search(sfen).mate(stopped, &mut |_| {}), Some(Mate::BudgetSpent));
    }
}

#[test]
fn a_long_mate_is_reported_at_once_and_then_shortened() {
    let problems = [
        (13, "pn+N5s/1sn2+B2p/l1p1r4/1pPkS3b/1g1ppPSp1/1G1PP1P1P/+pG3GN1L/L4Kp1L/5R3 b 3p 167"),
        (19, "k3r+P1+P1/4sP1LP/b3lg1n1/1g5Nl/P2N2bPp/3Ppp3/nP+rG2G2/3p+s+p3/K3P1P+s1 w SPl2p 274"),
    ];
    for (length, sfen) in problems {
        let mut reports = Vec::new();
        let limits = SearchLimits::new(0, 3_000_000);
        let mate = search(sfen).mate(limits, &mut |so_far| reports.push(so_far.clone())).unwrap();
        assert_eq!((plies(sfen, &mate), is_final(&mate)), (Some(length), true));
        let found: Vec<_> = reports.iter().filter_map(|report| report.found.as_ref()).collect();
        assert!(found.is_sorted_by(|one, next| one.line.len() >= next.line.len()));
        assert!(!found[0].is_shortest && Mate::Found(found[found.len() - 1].clone()) == mate);
    }
}
