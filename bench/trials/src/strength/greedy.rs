//! The greedy player: the largest piece, then the most new corners, and ties at random.

use fastrand::Rng;
use teban_blokus::{Cell, Colour, Placement, Position};

const SIDES: [(i8, i8); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONALS: [(i8, i8); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

pub fn choose(position: &Position, rng: &mut Rng) -> Option<Placement> {
    let colour = position.turn()?;
    let mut placements = position.placements(colour);
    let largest = placements.iter().map(|at| at.piece().size()).max()?;
    placements.retain(|at| at.piece().size() == largest);
    rng.shuffle(&mut placements);
    placements.into_iter().max_by_key(|&at| new_corners(position, colour, at))
}

/// The cells through which the colour could join a piece after this placement, and not before.
fn new_corners(position: &Position, colour: Colour, placement: Placement) -> usize {
    let side = position.rules().variant.side();
    let around = |cell: Cell, steps: [(i8, i8); 4]| {
        steps.into_iter().filter_map(move |(right, up)| {
            let column = cell.column().checked_add_signed(right)?;
            let rank = cell.rank().checked_add_signed(up)?;
            Cell::new(column, rank).filter(|_| column < side && rank <= side)
        })
    };
    let old = |cell| position.colour_at(cell) == Some(colour);
    let new = |cell| placement.cells().any(|covered| covered == cell);
    let mut corners: Vec<_> = (placement.cells().flat_map(|cell| around(cell, DIAGONALS)))
        .filter(|&cell| position.colour_at(cell).is_none() && !new(cell))
        .filter(|&cell| !around(cell, SIDES).any(|next| old(next) || new(next)))
        .filter(|&cell| !around(cell, DIAGONALS).any(old))
        .collect();
    corners.sort();
    corners.dedup();
    corners.len()
}

#[cfg(test)]
mod tests {
    use teban_blokus::Variant;

    use super::*;

    #[test]
    fn greedy_opens_with_the_piece_of_most_corners() {
        let position = Position::new(Variant::Duo);
        let first = choose(&position, &mut Rng::with_seed(1)).unwrap();
        assert_eq!((first.piece().name(), new_corners(&position, Colour::FIRST, first)), ("X", 8));
    }
}
