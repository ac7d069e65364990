//! A plan's header: the levels, the boss and the stats that its total holds for.

mod apply;
mod scan;
mod write;

pub(super) use scan::{Field, Scanner, bare};
