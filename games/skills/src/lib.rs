//! A skill-combat simulator whose skills are data.
//!
//! A [`Kit`] is compiled once from text. A [`Dispatcher`] sends each [`Action`] to the reducers of
//! the kit's components, which change the [`Store`] and give [`Event`]s. Neither knows any game:
//! stats, kinds of skill and the damage formula all come from the kit.
//!
//! A [`Simulation`] runs a [`Plan`] or the kit's priority list, [`optimize()`] searches for the best
//! plan, and [`Skills`] serves a fight as a teban game. Times are in milliseconds.
//!
//! The examples in these pages use this kit, `example.kit`:
//!
//! ```text
#![doc = include_str!("example.kit")]
//! ```
//!
//! ```
//! use std::sync::Arc;
//! use teban_skills::{Kit, KitFile, Plan, Rotation, Simulation};
//!
//! let kit = Kit::load(&[KitFile::new("example.kit", include_str!("example.kit"))])?;
//! let plan = Plan::parse("opener.plan", "CAST \"Hook\"\nx2 CAST \"Jab\"")?;
//! let report = Simulation::new(Arc::new(kit)).run(Rotation::Plan(&plan))?;
//! assert_eq!((report.total_damage, report.clock), (70.0, 1500.0));
//! # Ok::<(), teban_skills::Diagnostic>(())
//! ```

mod budget;
mod built_in;
mod character;
mod compile;
mod contract;
mod diagnostic;
mod engine;
mod kit;
mod library;
mod optimize;
mod plan;
mod playable;
mod policy;
mod program;
mod report;
mod run;
mod size;
mod stats;
mod syntax;
mod text;
mod trace;

pub use contract::Skills;
pub use diagnostic::Diagnostic;
pub use engine::{Dispatcher, Store};
pub use kit::{Component, Kit, KitFile, Rule};
pub use optimize::{ForEach, Goal, Optimized, Progress, Routine, SearchBudget, optimize};
pub use plan::{Command, Operation, Plan};
pub use program::{Action, ComponentId, Event, Method, Payload, Tag, Target, View};
pub use report::{BuffSpan, Cast, Refusal, Report, Window};
pub use run::{Rotation, Simulation};
pub use text::decode_text;
