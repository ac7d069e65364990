//! The client against a scripted gateway on loopback.

mod calls;
mod gateway;
mod streams;
