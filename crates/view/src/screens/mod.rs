//! The screens. Each is a state of [`Screen`](crate::navigation::Screen), and its folder holds its
//! resources, logic, panels and tests.

pub mod battle;
pub mod menu;
pub mod replay;
pub mod sandbox;

use bevy::prelude::*;

use crate::jobs::Jobs;
use crate::{arrivals, board, download, export, frame, input, navigation, settings, sound};

/// All of the window's behaviour that needs no display, which is what the tests drive. The app
/// must have its [`Files`](crate::storage::Files) already.
pub fn logic(app: &mut App) {
    app.init_resource::<Jobs>();
    app.add_plugins((frame::plugin, navigation::plugin, settings::plugin, input::plugin));
    app.add_plugins((
        board::logic,
        sound::logic,
        export::plugin,
        arrivals::plugin,
        download::plugin,
    ));
    app.add_plugins((menu::plugin, battle::plugin, replay::plugin, sandbox::plugin));
}

pub fn panels(app: &mut App) {
    app.add_plugins((menu::panels, battle::panels, replay::panels, sandbox::panels));
}
