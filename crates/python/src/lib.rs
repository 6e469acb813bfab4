//! The engine of the `skedaddle` Python package, whose environments are in `../skedaddle`.
//!
//! `actions` numbers the choices, a `partial_order` builds an order from them, and `observation` puts a
//! side's view into numbers. A `battle` joins those to a game, and `solo` adds an opponent.
#![cfg_attr(not(feature = "bindings"), allow(dead_code))]

mod actions;
mod battle;
#[cfg(feature = "bindings")]
mod bindings;
mod observation;
mod partial_order;
mod setup;
mod solo;
#[cfg(test)]
mod tests;
