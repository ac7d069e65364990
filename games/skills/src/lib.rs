//! A skill-combat simulator whose skills are data.
//!
//! A [`Kit`] is compiled once from text. A [`Dispatcher`] sends each [`Action`] to the reducers of
//! the kit's components, which change the [`Store`] and give [`Event`]s. Neither knows any game:
//! stats, kinds of skill and the damage formula all come from the kit.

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
pub use report::{Cast, Refusal, Report, Window};
pub use run::{Rotation, Simulation};
pub use text::decode_text;
