//! The board: entities that keep in step with the scene that the open screen describes.
//!
//! Everything on it is a `chart` drawing, painted at the present zoom, so it is always sharp.

mod backings;
mod counters;
mod figures;
mod finish;
mod ground;
mod layers;
mod marks;
pub mod notes;
mod pointer;
mod shown;
mod sprites;
mod steering;
mod viewport;

use bevy::prelude::*;
use bevy_ecs_tilemap::TilemapPlugin;
use bevy_egui::{EguiPostUpdateSet, EguiPrimaryContextPass};
use skedaddle_chart::palette;

pub use layers::pick;
pub use shown::{Drag, Look, Shown};
pub use viewport::{Closeness, Viewport};

use crate::app::frame::Phase;
use crate::app::navigation::Screen;
use crate::input::Pointed;
use crate::theme::{PanelSet, Surface};

/// The part that needs no display.
pub fn logic(app: &mut App) {
    app.add_message::<Look>().init_resource::<Shown>();
    let clear = |mut shown: ResMut<Shown>, mut pointed: ResMut<Pointed>| {
        (*shown, pointed.0) = default();
    };
    for screen in [Screen::Menu, Screen::Curtain, Screen::Desk].into_iter().chain(Screen::ON_DOTS) {
        app.add_systems(OnEnter(screen), clear);
    }
    app.add_systems(Update, steering::steer.after(Phase::Listen).before(Phase::Act));
}

pub fn plugin(app: &mut App) {
    let [red, green, blue, _] = palette::FRAME.0;
    app.add_plugins(TilemapPlugin).insert_resource(ClearColor(Color::srgb_u8(red, green, blue)));
    app.init_resource::<viewport::Viewport>()
        .init_resource::<ground::Ground>()
        .init_resource::<layers::TileSets>();
    app.add_systems(Startup, viewport::spawn_camera);
    let parts = (ground::show, layers::show, figures::show, counters::show, marks::show);
    app.add_systems(Update, (viewport::aim, finish::finish, parts).chain().in_set(Phase::Show));
    let backings = backings::show.run_if(resource_exists::<Surface>);
    app.add_systems(
        PostUpdate,
        backings.after(EguiPostUpdateSet::EndPass).before(TransformSystems::Propagate),
    );
    app.add_systems(EguiPrimaryContextPass, pointer::show.in_set(PanelSet::Middle));
}
