//! Skedaddle's window.
//!
//! Data flows one way. Keys, the pointer and the panels send messages; a screen (the battle, the
//! replay or the sandbox) acts on them and describes what is to be seen as a
//! [`Scene`](skedaddle_chart::Scene); and the board keeps its entities in step with that.

mod battle;
mod board;
mod controls;
mod export;
mod games;
mod panels;
mod projector;
mod replay;
mod sandbox;
mod screen;
mod settings;
#[cfg(test)]
mod tests;
mod window;

use bevy::prelude::*;

pub use screen::Launch;
pub use window::run;

/// The order of a frame's work.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Phase {
    /// Keys become messages.
    Listen,
    /// Screens are opened and closed.
    Navigate,
    /// The screen acts on its messages.
    Act,
    /// It describes what is to be seen.
    Describe,
    /// The board shows that.
    Show,
}

/// All of the window's behaviour that needs no display, which is what the tests drive.
fn logic(app: &mut App) {
    app.configure_sets(
        Update,
        (Phase::Listen, Phase::Navigate, Phase::Act, Phase::Describe, Phase::Show).chain(),
    );
    app.add_plugins((
        controls::plugin,
        screen::plugin,
        battle::plugin,
        replay::plugin,
        sandbox::plugin,
        export::plugin,
    ));
}
