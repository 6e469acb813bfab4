//! The battle screen's panels.

mod attack;
mod buttons;
mod decision;
mod foot;
mod home_port;
mod intentions;
mod obstacles;
mod rearguards;
mod side_panel;
mod summary;
mod unit;
mod ways_out;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use skedaddle_rules::Side;

use super::game::Battle;
use super::hand_over;
use super::view::View;
use crate::app::actions::Action;
use crate::app::frame::Phase;
use crate::app::lessons::Lesson;
use crate::app::navigation::{Dialog, Screen};
use crate::app::settings::Settings;
use crate::online::Connection;
use crate::panels::moment::Moment;
use crate::panels::pane::minimap;
use crate::panels::sheet::{Sheet, scrolled};
use crate::panels::top_bar::TopBar;
use crate::panels::{briefing, for_record, online};
use crate::playback::Playback;
use crate::playback::forecast::Forecast;
use crate::theme::{GO, PanelSet, note, primary};

pub fn plugin(app: &mut App) {
    for_record::<Battle>(app, Screen::Battle);
    let tell_forecast = |battle: Res<Battle>, mut forecast: ResMut<Forecast>| {
        forecast.is_withheld = skedaddle_coach::Puzzle::of(battle.truth()).is_some();
        forecast.standing.clone_from(&battle.client().standing().orders);
    };
    app.add_systems(Update, tell_forecast.in_set(Phase::Describe).run_if(in_state(Screen::Battle)));
    let panels = (
        top_bar.in_set(PanelSet::Top),
        side_panel::show.in_set(PanelSet::Side),
        (summary::show, minimap::show.run_if(not(resource_exists::<Lesson>)))
            .in_set(PanelSet::Bottom),
        foot::staff_sheet.in_set(PanelSet::Sheets).run_if(in_state(Dialog::Staff)),
        briefing_sheet.in_set(PanelSet::Sheets).run_if(in_state(Dialog::Briefing)),
    );
    let curtain = hand_over::show.in_set(PanelSet::Top).run_if(hand_over::is_due);
    let all = (panels.run_if(not(hand_over::is_due)), curtain);
    app.add_systems(EguiPrimaryContextPass, all.run_if(in_state(Screen::Battle)));
}

fn top_bar(mut bar: TopBar, playback: Res<Playback>, view: View) {
    let moment = Moment::from(playback.position());
    bar.show(
        if view.battle.is_in_campaign() { moment.unscored() } else { moment },
        view.battle.viewer(),
        view.teaching().is_none().then_some(("Briefing", Dialog::Briefing)),
        view.teaching().is_none().then(|| view.battle.all_of_it()),
    );
}

fn briefing_sheet(
    mut sheet: Sheet,
    battle: Res<Battle>,
    settings: Res<Settings>,
    connection: Option<Res<Connection>>,
) {
    let (scenario, campaign) =
        (battle.position().scenario(), battle.truth().scenario_file().campaign());
    let reads = |&side: &Side| match battle.remote() {
        Some(remote) if remote.plays => side == battle.viewer(),
        _ => battle.is_human(side) && battle.position().viewer() != Some(side.enemy()),
    };
    let sides: Vec<Side> = Side::BOTH.into_iter().filter(reads).collect();
    sheet.show(&scenario.name, 640.0, &settings.key_name(Action::Cancel), |ui, dialog| {
        scrolled(ui, 44.0, |ui| {
            if battle.is_in_campaign() {
                briefing::orders(ui, scenario, &sides);
                note(ui, &scenario.briefing.history);
            } else {
                briefing::show(ui, scenario, campaign, &sides);
            }
            connection.as_ref().inspect(|connection| online::dice(ui, connection));
        });
        if primary(ui, "To the field", &settings.key_name(Action::Choose), GO).clicked() {
            dialog.set(Dialog::None);
        }
    });
}
