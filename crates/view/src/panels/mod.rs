//! The panels and sheets that more than one screen has, and the pass in which all are laid out.

pub mod briefing;
pub mod campaign;
pub mod coach;
pub mod curtain;
pub mod facts;
mod gauge;
mod interlude;
pub mod lesson;
pub mod moment;
pub mod notice;
pub mod online;
pub mod pane;
pub mod pass;
pub mod queues;
mod quitting;
pub mod report;
pub mod route;
mod rulebook;
mod settings;
pub mod sheet;
mod tally;
pub mod top_bar;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use rulebook::Rulebook;

use crate::app::frame::Phase;
use crate::app::lessons::Lesson;
use crate::app::navigation::{Dialog, Screen, remove};
use crate::playback::forecast::{self, Forecast};
use crate::theme::PanelSet;

pub fn plugin(app: &mut App) {
    app.add_plugins(pass::order).add_systems(OnEnter(Dialog::Rulebook), rulebook::open);
    let sheets = (
        rulebook::show.run_if(in_state(Dialog::Rulebook)),
        settings::show.run_if(in_state(Dialog::Settings)),
        online::show.run_if(in_state(Dialog::Online)),
        quitting::show.run_if(in_state(Dialog::Quitting)),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (sheets.in_set(PanelSet::Sheets), notice::show.in_set(PanelSet::Notices)),
    );
}

/// Gives a screen that has a record its pane, its forecast, and the sheets that follow a battle.
pub fn for_record<R: report::Recorded>(app: &mut App, screen: Screen) {
    app.add_systems(OnEnter(screen), |mut commands: Commands| {
        commands.insert_resource(pane::Kept::default());
        commands.insert_resource(Forecast::default());
    });
    app.add_systems(OnExit(screen), remove::<Forecast>);
    let follow = forecast::follow.run_if(not(resource_exists::<Lesson>));
    app.add_systems(Update, follow.in_set(Phase::Show).run_if(in_state(screen)));
    app.add_systems(Update, pane::next_tab.in_set(Phase::Act).run_if(in_state(screen)));
    app.add_systems(OnEnter(Dialog::Report), report::open::<R>.run_if(in_state(screen)));
    app.add_systems(OnEnter(Dialog::Interlude), interlude::open::<R>.run_if(in_state(screen)));
    let sheets = (
        report::show::<R>.run_if(in_state(Dialog::Report)),
        interlude::show::<R>.run_if(in_state(Dialog::Interlude)),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        sheets.in_set(PanelSet::Sheets).run_if(in_state(screen)),
    );
}
