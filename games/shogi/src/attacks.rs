//! The squares that a piece reaches, from tables built at compile time.

use crate::bitboard::Bitboard;
use crate::{Color, Kind, Piece, Square};

/// A step in files and ranks, as black sees it: a negative rank is forward.
type Offset = (i8, i8);
type AttackTable = [Bitboard; 81];

/// The first four raise a square's index. Direction `7 - n` is the opposite of `n`.
const DIRECTIONS: [Offset; 8] =
    [(0, 1), (1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1), (-1, 0), (0, -1)];
const DOWN: usize = 0;
const UP: usize = 7;
const UNALIGNED: u8 = 8;

static PAWN: [AttackTable; 2] = steps(&[(0, -1)]);
static KNIGHT: [AttackTable; 2] = steps(&[(-1, -2), (1, -2)]);
static SILVER: [AttackTable; 2] = steps(&[(-1, -1), (0, -1), (1, -1), (-1, 1), (1, 1)]);
static GOLD: [AttackTable; 2] = steps(&[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (0, 1)]);
static KING: AttackTable = steps(&DIRECTIONS)[0];

/// For each square, the squares beyond it in each direction.
static RAYS: [[Bitboard; 8]; 81] = RAYS_AND_HEADINGS.0;
/// The direction from one square to another.
static HEADINGS: [[u8; 81]; 81] = RAYS_AND_HEADINGS.1;

const RAYS_AND_HEADINGS: ([[Bitboard; 8]; 81], [[u8; 81]; 81]) = {
    let (mut rays, mut headings) = ([[Bitboard::EMPTY; 8]; 81], [[UNALIGNED; 81]; 81]);
    let mut index = 0;
    while index < 81 * 8 {
        let (from, direction) = (index / 8, index % 8);
        let mut square = Square::from_index(from as u8);
        while let Some(next) = offset(square, DIRECTIONS[direction]) {
            rays[from][direction].0 |= Bitboard::of(next).0;
            headings[from][next.index()] = direction as u8;
            square = next;
        }
        index += 1;
    }
    (rays, headings)
};

const fn offset(square: Square, (files, ranks): Offset) -> Option<Square> {
    Square::new(square.file().wrapping_add_signed(files), square.rank().wrapping_add_signed(ranks))
}

const fn steps(offsets: &[Offset]) -> [AttackTable; 2] {
    let mut tables = [[Bitboard::EMPTY; 81]; 2];
    let mut index = 0;
    while index < 81 * offsets.len() {
        let (from, step) = (index % 81, offsets[index / 81]);
        if let Some(to) = offset(Square::from_index(from as u8), step) {
            tables[0][from].0 |= Bitboard::of(to).0;
            // White's board is black's turned round.
            tables[1][80 - from].0 |= 1 << (80 - to.index());
        }
        index += 1;
    }
    tables
}

/// A ray up to and including its first occupied square.
#[inline(always)]
fn slide(from: Square, direction: usize, occupied: Bitboard) -> Bitboard {
    let ray = RAYS[from.index()][direction].0;
    let blockers = ray & occupied.0;
    if direction < 4 {
        Bitboard(ray & (blockers ^ blockers.wrapping_sub(1)))
    } else {
        Bitboard(ray & (u128::MAX << (blockers | 1).ilog2()))
    }
}

#[inline(always)]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    PAWN[color as usize][from.index()]
}

#[inline(always)]
pub fn lance(color: Color, from: Square, occupied: Bitboard) -> Bitboard {
    match color {
        Color::Black => slide(from, UP, occupied),
        Color::White => slide(from, DOWN, occupied),
    }
}

#[inline(always)]
pub fn knight(color: Color, from: Square) -> Bitboard {
    KNIGHT[color as usize][from.index()]
}

#[inline(always)]
pub fn silver(color: Color, from: Square) -> Bitboard {
    SILVER[color as usize][from.index()]
}

#[inline(always)]
pub fn gold(color: Color, from: Square) -> Bitboard {
    GOLD[color as usize][from.index()]
}

#[inline(always)]
pub fn king(from: Square) -> Bitboard {
    KING[from.index()]
}

#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    let ray = |direction| slide(from, direction, occupied);
    ray(2) | ray(3) | ray(4) | ray(5)
}

#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    let ray = |direction| slide(from, direction, occupied);
    ray(DOWN) | ray(1) | ray(6) | ray(UP)
}

#[inline(always)]
pub fn of(Piece { color, kind }: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match kind {
        Kind::Pawn => pawn(color, from),
        Kind::Lance => lance(color, from, occupied),
        Kind::Knight => knight(color, from),
        Kind::Silver => silver(color, from),
        Kind::Bishop => bishop(from, occupied),
        Kind::Rook => rook(from, occupied),
        Kind::King => king(from),
        Kind::Horse => bishop(from, occupied) | king(from),
        Kind::Dragon => rook(from, occupied) | king(from),
        _ => gold(color, from),
    }
}

/// The ray from one square through another, to the edge; empty if they are not in line.
#[inline(always)]
pub fn ray_through(from: Square, through: Square) -> Bitboard {
    let direction = HEADINGS[from.index()][through.index()];
    RAYS[from.index()].get(usize::from(direction)).copied().unwrap_or_default()
}

/// The squares strictly between two; empty if they are not in line.
#[inline(always)]
pub fn between(one: Square, other: Square) -> Bitboard {
    ray_through(one, other) & ray_through(other, one)
}
