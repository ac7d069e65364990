//! Tables that give, in a few lookups, every way to lay a piece over one cell.

use std::array;
use std::iter;
use std::sync::LazyLock;

use crate::bitboard::Bitboard;
use crate::cell::MAX_SIDE;
use crate::piece::{Hand, PIECES};
use crate::shape::SHAPES;
use crate::{Cell, Piece, Placement};

/// The most steps from one square of a piece to another.
const REACH: usize = 4;
/// The rows that a piece over a given cell can touch.
const ROWS: usize = 2 * REACH + 1;

pub(crate) static TABLES: LazyLock<ContactTables> = LazyLock::new(ContactTables::new);

/// A shape, and which of its squares lies on the cell in question. There are 414.
#[derive(Clone, Copy)]
struct Contact {
    shape: u8,
    square: Cell,
}

/// A set of contacts, a bit each, filling one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Contacts([u64; 8]);

impl Contacts {
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub(crate) fn extend(&mut self, other: &Self) {
        self.0 = array::from_fn(|at| self.0[at] | other.0[at]);
    }

    #[inline(always)]
    fn meets(&self, other: &Self) -> bool {
        !Self(array::from_fn(|at| self.0[at] & other.0[at])).is_empty()
    }

    #[inline(always)]
    pub(crate) fn for_each_index(&self, mut visit: impl FnMut(usize)) {
        for (at, &word) in self.0.iter().enumerate() {
            bits(word).for_each(|bit| visit(at * 64 + bit));
        }
    }

    /// The index of the member that has `before` members before it.
    #[inline(always)]
    pub(crate) fn nth(&self, mut before: u32) -> Option<usize> {
        for (at, &word) in self.0.iter().enumerate() {
            match before.checked_sub(word.count_ones()) {
                Some(rest) => before = rest,
                None => return bits(word).nth(before as usize).map(|bit| at * 64 + bit),
            }
        }
        None
    }

    fn matching(contacts: &[Contact], wanted: impl Fn(Contact) -> bool) -> Self {
        let mut set = Self::default();
        for (index, &contact) in contacts.iter().enumerate() {
            set.0[index / 64] |= u64::from(wanted(contact)) << (index % 64);
        }
        set
    }
}

fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let bit = word.trailing_zeros() as usize;
        word &= word.checked_sub(1)?;
        Some(bit)
    })
}

/// The cells that a colour may cover, with a margin so that no lookup falls off an edge.
pub(crate) struct FreeCells([u32; MAX_SIDE + 2 * REACH]);

impl FreeCells {
    #[inline(always)]
    pub(crate) fn new(free: &Bitboard) -> Self {
        let mut rows = [0; MAX_SIDE + 2 * REACH];
        rows[REACH..].iter_mut().zip(&free.0).for_each(|(row, free)| *row = free << REACH);
        Self(rows)
    }

    pub(crate) fn remove(&mut self, cell: Cell) {
        self.0[usize::from(cell.y) + REACH] &= !(1 << REACH << cell.x);
    }
}

pub(crate) struct ContactTables {
    contacts: Vec<Contact>,
    by_piece: [Contacts; PIECES],
    /// Those of at least one square, and so on up to five.
    by_size: [Contacts; 5],
    /// For each row around the cell and each pattern of free cells in it, the contacts that fit.
    by_row: [Vec<Contacts>; ROWS],
}

impl ContactTables {
    fn new() -> Self {
        let contacts: Vec<_> = (0..)
            .zip(SHAPES.iter().map(|shape| &shape.cells))
            .flat_map(|(shape, cells)| cells.iter().map(move |&square| Contact { shape, square }))
            .collect();
        let piece = |contact: Contact| SHAPES[usize::from(contact.shape)].piece;
        let matching = |wanted: &dyn Fn(Contact) -> bool| Contacts::matching(&contacts, wanted);
        let by_piece = array::from_fn(|index| matching(&|contact| piece(contact).index() == index));
        let by_size =
            [1, 2, 3, 4, 5].map(|size| matching(&|contact| piece(contact).size() >= size));
        let by_row = array::from_fn(|row| {
            (0..=row_mask(row))
                .map(|free| matching(&|contact| contact.needs(row) & !free == 0))
                .collect()
        });
        Self { contacts, by_piece, by_size, by_row }
    }

    /// The contacts of the pieces in a hand.
    #[inline(always)]
    pub(crate) fn of_hand(&self, hand: Hand) -> Contacts {
        hand.pieces().fold(Contacts::default(), |all, piece| {
            Contacts(array::from_fn(|at| all.0[at] | self.by_piece[piece.index()].0[at]))
        })
    }

    /// The `contacts` that fit in `free` when laid over `cell`.
    #[inline(always)]
    pub(crate) fn fitting(&self, mut contacts: Contacts, free: &FreeCells, cell: Cell) -> Contacts {
        let rows = &free.0[usize::from(cell.y)..][..ROWS];
        for (row, table) in self.by_row.iter().enumerate() {
            let pattern = rows[row] >> cell.x >> row.abs_diff(REACH) & row_mask(row);
            let fit = &table[pattern as usize];
            contacts = Contacts(array::from_fn(|at| contacts.0[at] & fit.0[at]));
        }
        contacts
    }

    /// The most squares that a piece of the `contacts` has.
    #[inline(always)]
    pub(crate) fn largest_size(&self, contacts: &Contacts) -> usize {
        self.by_size.iter().filter(|at_least| contacts.meets(at_least)).count()
    }

    #[inline(always)]
    pub(crate) fn has_piece(&self, contacts: &Contacts, piece: Piece) -> bool {
        contacts.meets(&self.by_piece[piece.index()])
    }

    /// The placement that a fitting contact makes over `cell`.
    #[inline(always)]
    pub(crate) fn placement(&self, index: usize, cell: Cell) -> Placement {
        let Contact { shape, square } = self.contacts[index];
        Placement::new(shape, Cell { x: cell.x - square.x, y: cell.y - square.y })
    }
}

/// A piece reaches a diamond of cells: nine in the middle row, and one in the first and last.
fn row_mask(row: usize) -> u32 {
    (1 << (ROWS - 2 * row.abs_diff(REACH))) - 1
}

impl Contact {
    /// The cells that it covers in one row of the diamond.
    fn needs(self, row: usize) -> u32 {
        let cells = SHAPES[usize::from(self.shape)].cells.iter();
        cells
            .filter(|cell| usize::from(cell.y) + REACH == usize::from(self.square.y) + row)
            .fold(0, |needs, cell| needs | 1 << REACH << cell.x >> self.square.x)
            >> row.abs_diff(REACH)
    }
}
