//! The umpire's sandbox: a scenario that can be changed on the board, with its retreats shown at once.

mod file;
mod overlay;
mod side_panel;
mod state;
#[cfg(test)]
mod tests;
mod tools;
mod work;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use skedaddle_chart::Area;

use crate::board::Look;
use crate::frame::Phase;
use crate::navigation::{Launch, Opening, Screen, remove};
use crate::panels::top_bar::TopBar;
use crate::theme::PanelSet;
use file::OpenFile;
use state::Sandbox;

pub fn plugin(app: &mut App) {
    app.add_message::<work::Work>().add_message::<file::SaveAs>();
    app.add_systems(OnEnter(Screen::Sandbox), open);
    app.add_systems(OnExit(Screen::Sandbox), (remove::<Sandbox>, remove::<OpenFile>));
    let act = (work::work, file::save, file::watch, file::reload, file::guard).chain().in_set(Phase::Act);
    app.add_systems(
        Update,
        (act, overlay::describe.in_set(Phase::Describe)).run_if(in_state(Screen::Sandbox)),
    );
}

fn open(mut opening: ResMut<Opening>, mut look: MessageWriter<Look>, mut commands: Commands) {
    let Some(Launch::Sandbox(file, path)) = opening.take_launch() else { return };
    look.write(Look::Frame(Area::of_map(&file.scenario.map)));
    commands.insert_resource(OpenFile::new(&file, path));
    commands.insert_resource(Sandbox::new(file));
    commands.insert_resource(side_panel::Typing::default());
}

pub fn panels(app: &mut App) {
    let panels = (top_bar.in_set(PanelSet::Top), side_panel::show.in_set(PanelSet::Side));
    app.add_systems(EguiPrimaryContextPass, panels.run_if(in_state(Screen::Sandbox)));
}

fn top_bar(mut bar: TopBar, sandbox: Res<Sandbox>) {
    bar.show(&sandbox.position, None, None);
}
