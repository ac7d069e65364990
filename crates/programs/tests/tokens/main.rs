//! Whose tokens the real program accepts.

mod dialects;
mod gateway;
mod issuer;
mod provider;
mod rotation;
mod validity;
