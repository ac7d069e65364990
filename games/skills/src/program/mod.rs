//! What a kit compiles to. The compiler writes it, and the engine runs it.

mod code;
mod event;
mod routes;
mod view;

pub(crate) use code::*;
pub use event::{Action, ComponentId, Event, Method, Payload, Tag, Target};
pub(crate) use routes::{Phase, Reducer, Routes};
pub use view::View;
