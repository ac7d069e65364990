//! Plain UCT: UCB1 on wins, every move tried once in random order, and the game's own fast
//! uniform playouts.

use fastrand::Rng;
use teban_blokus::{Placement, Position};
use teban_search::{MAX_SEATS, Node, Search};

const EXPLORATION: f32 = 0.7;

#[derive(Default)]
struct Tree {
    visits: f32,
    /// For the seat that moved here.
    wins: f32,
    /// Listed on the second visit, since most leaves never get one.
    untried: Option<Vec<Placement>>,
    tried: Vec<(Placement, Tree)>,
}

/// The most visited move, and the number of simulations.
pub fn choose(
    position: &Position,
    rng: &mut Rng,
    stop: &dyn Fn() -> bool,
) -> Option<(Placement, u64)> {
    let mut root = Tree { visits: 1.0, ..Tree::default() };
    while root.tried.is_empty() && position.turn().is_some() || !stop() {
        root.simulate(&mut position.clone(), rng);
    }
    let merit = |tree: &Tree| (tree.visits as u64, (2.0 * tree.wins) as u64);
    let (best, _) = root.tried.iter().max_by_key(|(_, tree)| merit(tree))?;
    Some((*best, root.visits as u64 - 1))
}

impl Tree {
    /// Gives each seat's share of the win.
    fn simulate(&mut self, position: &mut Position, rng: &mut Rng) -> [f32; MAX_SEATS] {
        self.visits += 1.0;
        let mover = position.turn().and_then(|colour| position.player(colour));
        if let Some(seat) = mover.filter(|_| self.visits > 1.0)
            && let Some((placement, child)) = self.select(position, rng)
        {
            position.advance(*placement);
            let shares = child.simulate(position, rng);
            child.wins += shares[seat.index()];
            return shares;
        }
        let winners = position.playout(rng).winners.map(f32::from);
        winners.map(|won| won / winners.iter().sum::<f32>())
    }

    fn select(&mut self, position: &Position, rng: &mut Rng) -> Option<&mut (Placement, Tree)> {
        let untried = self.untried.get_or_insert_with(|| {
            let mut placements = Vec::new();
            position.push_moves(&mut placements);
            placements
        });
        if !untried.is_empty() {
            self.tried.push((untried.swap_remove(rng.usize(..untried.len())), Tree::default()));
            return self.tried.last_mut();
        }
        let log = self.visits.ln();
        let bound = |of: &Tree| of.wins / of.visits + EXPLORATION * (log / of.visits).sqrt();
        let bounds = self.tried.iter_mut().map(|child| (bound(&child.1), child));
        bounds.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, child)| child)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use teban_blokus::{Colour, Variant};
    use teban_game::Seat;

    use super::*;

    #[test]
    fn uct_beats_random_moves_from_either_seat() {
        for seat in [0, 1] {
            let (mut position, mut rng) = (Position::new(Variant::Duo), Rng::with_seed(1));
            while let Some(colour) = position.turn() {
                let left = Cell::new(1_500);
                let placement = if Some(colour) == Colour::new(seat + 1) {
                    choose(&position, &mut rng, &|| left.replace(left.get() - 1) == 0).unwrap().0
                } else {
                    position.random_placement(colour, &mut rng).unwrap()
                };
                position.play(placement).unwrap();
            }
            assert!(position.score(Seat(seat)) > position.score(Seat(1 - seat)));
        }
    }
}
