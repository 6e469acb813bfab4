//! The order of a frame's work, and whether another frame is wanted.

use bevy::prelude::*;

/// The order of a frame's work.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Keys become messages.
    Listen,
    /// The screen acts on its messages.
    Act,
    /// It describes what is to be seen.
    Describe,
    /// The board shows that.
    Show,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Redraw>();
    app.configure_sets(Update, (Phase::Listen, Phase::Act, Phase::Describe, Phase::Show).chain());
}

/// The frames still wanted. The window sleeps when there are none.
#[derive(Resource, Default)]
pub struct Redraw(u8);

impl Redraw {
    /// Asks for a few more frames: a message takes one to be read, a change of state another, and
    /// a texture one to arrive.
    pub fn request(&mut self) {
        self.0 = 4;
    }

    /// Whether another is wanted after this one.
    pub fn end_frame(&mut self) -> bool {
        self.0 = self.0.saturating_sub(1);
        self.0 > 0
    }
}

/// The seconds since the last frame, without the sleep before it.
pub fn frame_time(time: &Time<Real>) -> f32 {
    time.delta_secs().min(0.1)
}
