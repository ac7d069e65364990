//! Instructions over one array of numbers.
//!
//! The array holds the fixed slots below, then every entity's fields, then constants and scratch.

use std::ops::Range;

use super::Tag;
use crate::syntax::{Operator, Span};

/// An index into the array.
pub type Slot = u16;

/// The payload of the action being dispatched, in the order of [`Tag::fields`].
pub const PAYLOAD: [Slot; 3] = [0, 1, 2];
/// Where a view, a condition or a formula leaves its answer.
pub const RESULT: Slot = 3;
/// The time left in the fight, for conditions.
pub const REMAINING: Slot = 4;
/// The first slot of the store.
pub const CLOCK: Slot = 5;

/// Where a piece of code begins, and how long it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub start: u32,
    pub length: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Instruction {
    Copy {
        to: Slot,
        from: Slot,
    },
    /// These three are most of all arithmetic, so they skip the second dispatch of `Calculate`.
    Add {
        to: Slot,
        a: Slot,
        b: Slot,
    },
    Subtract {
        to: Slot,
        a: Slot,
        b: Slot,
    },
    Multiply {
        to: Slot,
        a: Slot,
        b: Slot,
    },
    Calculate {
        operator: Operator,
        to: Slot,
        a: Slot,
        b: Slot,
    },
    Jump {
        target: u32,
    },
    JumpIfLess {
        a: Slot,
        b: Slot,
        target: u32,
    },
    JumpIfAtMost {
        a: Slot,
        b: Slot,
        target: u32,
    },
    JumpIfEqual {
        a: Slot,
        b: Slot,
        target: u32,
    },
    JumpIfUnequal {
        a: Slot,
        b: Slot,
        target: u32,
    },
    /// The only jump backwards, so the only jump that is charged for.
    Repeat {
        target: u32,
    },
    /// Copies row `index` of `rows` out to `row`, or back in.
    Load {
        row: Slot,
        rows: Rows,
        index: Slot,
    },
    Save {
        row: Slot,
        rows: Rows,
        index: Slot,
    },
    Emit {
        tag: Tag,
        a: Slot,
        b: Slot,
    },
    Deal {
        damage: Slot,
        hit: Slot,
        block: u32,
    },
    Dot {
        name: Slot,
        damage: Slot,
        hit: Slot,
    },
    Give {
        block: u32,
    },
    Stop,
}

/// A list in the array.
#[derive(Clone, Copy, Debug)]
pub struct Rows {
    pub first: Slot,
    pub width: u16,
    pub capacity: u16,
}

#[derive(Debug, Default)]
pub struct Program {
    pub code: Vec<Instruction>,
    /// Where each instruction came from.
    pub spans: Vec<Span>,
    /// Blocks of stats, each as the stats that may not be zero and the slots of their amounts.
    pub blocks: Vec<Vec<(u8, Slot)>>,
    /// The array before the first action.
    pub memory: Vec<f64>,
    /// The part of the array that is the store's.
    pub state: Range<usize>,
    /// Gives every component's buff.
    pub buff: Entry,
    /// The formulas for a hit and for damage over time. Their stats begin at `formula_stats`.
    pub formulas: [Entry; 2],
    pub formula_stats: Slot,
}
