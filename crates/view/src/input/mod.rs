//! The player's keys and pointer, as messages for the open screen.

mod keys;
mod layout;
mod pointer;
mod strokes;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub use keys::{Claim, Pages, Pressed, Rebinding};
pub use pointer::{Cursor, Pointed, Pointer, Spot, Trace};

pub fn plugin(app: &mut App) {
    app.add_plugins(keys::plugin)
        .add_message::<Pointer>()
        .add_message::<Trace>()
        .init_resource::<Cursor>()
        .init_resource::<Pointed>();
}
