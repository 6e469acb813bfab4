//! A campaign on dots being played. The game is in [`Campaign`], and its battles are fought on the
//! battle screen or by the staffs.

mod commands;
mod flow;
mod game;
mod guide;
mod overlay;
mod panels;
mod remote;
mod selection;
mod staff;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bevy::prelude::*;
use skedaddle_chart::dots::Chart;
use skedaddle_files::Recorded;

pub use game::Campaign;
pub use panels::plugin as panels;
#[cfg(target_family = "wasm")]
pub use staff::{Fight, Plan};

use crate::app::frame::Phase;
use crate::app::lessons::Lesson;
use crate::app::navigation::{Dialog, Launch, Notice, Opening, Screen, remove};
use crate::board::Look;
use crate::online::{Connection, Held};
use crate::playback::marches::Marches;
use crate::storage::{Files, Save};

pub fn plugin(app: &mut App) {
    app.add_message::<commands::Command>();
    app.add_systems(OnEnter(Screen::Campaign), open);
    app.add_systems(
        OnExit(Screen::Campaign),
        (remove::<Campaign>, remove::<Marches>, remove::<Lesson>, remove::<staff::Staff>),
    );
    let act = (
        commands::listen,
        remote::take_news.run_if(resource_exists::<Connection>),
        commands::obey,
        staff::take_orders,
        flow::show_what_happened,
        flow::go_on.run_if(not(resource_exists::<Connection>)),
        remote::go_on.run_if(resource_exists::<Connection>),
        guide::turn_pages.run_if(resource_exists::<Lesson>),
    );
    let systems = (act.chain().in_set(Phase::Act), overlay::describe.in_set(Phase::Describe));
    app.add_systems(Update, systems.run_if(in_state(Screen::Campaign)));
}

fn open(
    mut opening: ResMut<Opening>,
    files: Res<Files>,
    connection: Option<Res<Connection>>,
    mut notice: ResMut<Notice>,
    mut dialog: ResMut<NextState<Dialog>>,
    mut look: MessageWriter<Look>,
    mut commands: Commands,
) {
    let lesson = opening.lesson().map(Lesson::number);
    let connection = connection.filter(|_| opening.is_online());
    let campaign = if let Some(guest) = connection.as_ref().and_then(|own| own.guest.as_ref()) {
        remote::Remote::of(guest).map(|remote| Campaign::at_server(remote, guest.watched))
    } else {
        match (lesson.as_ref().map(Lesson::record), opening.take_launch()) {
            (Some(Recorded::Dots(record)), _) => Some(Campaign::new(record, Save::default())),
            (_, Some(Launch::Campaign(record, file))) => {
                let save = Save::begin(&record, file, &files);
                Some(Campaign::new(record, save))
            }
            _ => None,
        }
    };
    let Some(mut campaign) = campaign else { return };
    let (record, end) = (campaign.record(), campaign.told);
    let chart = Arc::new(Chart::new(record.theatre().country.clone()));
    commands.insert_resource(Marches::new(chart.clone(), record, end..end, campaign.eyes()));
    notice.0 = campaign.take_finished_battle().err().or(campaign.trouble()).or(notice.0.take());
    if end == 0 && lesson.is_none() && !campaign.is_curtained() {
        dialog.set(connection.map_or(Dialog::Briefing, |connection| connection.first_dialog()));
    }
    commands.insert_resource(Held::<commands::Command>::default());
    look.write(if lesson.is_some() {
        Look::Fit(chart.sheet())
    } else {
        Look::at_armies(campaign.view(), &chart)
    });
    if let Some(lesson) = lesson {
        commands.insert_resource(lesson);
    }
    commands.insert_resource(staff::Staff::of(campaign.record()));
    commands.insert_resource(selection::Selection::default());
    commands.insert_resource(campaign);
}
