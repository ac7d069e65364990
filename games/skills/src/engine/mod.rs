//! Runs a compiled kit. Nothing here looks up a name.

mod dispatcher;
mod machine;
mod store;
mod views;

pub use dispatcher::Dispatcher;
pub(crate) use machine::calculate;
pub use store::Store;
