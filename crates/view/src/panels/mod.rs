//! The panels and sheets that more than one screen has, and the pass in which all are laid out.

pub mod briefing;
pub mod dispatches;
pub mod facts;
mod interlude;
mod notice;
mod pass;
pub mod queues;
pub mod report;
pub mod route;
mod rulebook;
mod settings;
pub mod sheet;
pub mod top_bar;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use rulebook::Rulebook;

use crate::navigation::{Dialog, Screen};
use crate::theme::PanelSet;

pub fn plugin(app: &mut App) {
    app.add_plugins(pass::plugin);
    let sheets = (
        rulebook::show.run_if(in_state(Dialog::Rulebook)),
        settings::show.run_if(in_state(Dialog::Settings)),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (sheets.in_set(PanelSet::Sheets), notice::show.in_set(PanelSet::Notices)),
    );
}

/// Gives a screen that has a record the sheets that follow a battle.
pub fn after_action<R: report::Recorded>(app: &mut App, screen: Screen) {
    app.add_systems(OnEnter(Dialog::Report), report::chart_course::<R>.run_if(in_state(screen)));
    let sheets = (
        report::show::<R>.run_if(in_state(Dialog::Report)),
        interlude::show::<R>.run_if(in_state(Dialog::Interlude)),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        sheets.in_set(PanelSet::Sheets).run_if(in_state(screen)),
    );
}
