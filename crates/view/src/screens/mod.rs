//! The screens. Each is a state of [`Screen`](crate::app::navigation::Screen), and its folder holds its
//! resources, logic, panels and tests.

pub mod battle;
pub mod campaign;
pub mod chronicle;
pub mod desk;
pub mod editor;
pub mod lobby;
pub mod menu;
pub mod replay;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

use crate::app::{frame, navigation, settings};
use crate::jobs::Jobs;
use crate::playback::{export, review};
use crate::transfer::{arrivals, clipboard, download};
use crate::{board, input, online, sound};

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
        clipboard::plugin,
        review::plugin,
        online::plugin,
    ));
    app.add_plugins((
        menu::plugin,
        battle::plugin,
        replay::plugin,
        editor::plugin,
        desk::plugin,
        campaign::plugin,
        chronicle::plugin,
        lobby::plugin,
    ));
}

pub fn panels(app: &mut App) {
    app.add_plugins((
        menu::panels,
        battle::panels,
        replay::panels,
        editor::panels,
        desk::panels,
        campaign::panels,
        chronicle::panels,
        lobby::panels,
    ));
}
