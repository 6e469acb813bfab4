//! A campaign on dots being played. The game is in [`Campaign`], and its battles are fought on the
//! battle screen or by the staffs.

mod commands;
mod flow;
mod game;
mod guide;
mod overlay;
mod panels;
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
        commands::obey,
        staff::take_orders,
        flow::show_what_happened,
        flow::go_on,
        guide::turn_pages.run_if(resource_exists::<Lesson>),
    );
    let systems = (act.chain().in_set(Phase::Act), overlay::describe.in_set(Phase::Describe));
    app.add_systems(Update, systems.run_if(in_state(Screen::Campaign)));
}

fn open(
    mut opening: ResMut<Opening>,
    files: Res<Files>,
    mut notice: ResMut<Notice>,
    mut dialog: ResMut<NextState<Dialog>>,
    mut look: MessageWriter<Look>,
    mut commands: Commands,
) {
    let lesson = opening.lesson().map(Lesson::number);
    let (record, save) = match (lesson.as_ref().map(Lesson::record), opening.take_launch()) {
        (Some(Recorded::Dots(record)), _) => (record, Save::default()),
        (_, Some(Launch::Campaign(record, file))) => {
            let save = Save::begin(&record, file, &files);
            (record, save)
        }
        _ => return,
    };
    let chart = Arc::new(Chart::new(record.theatre().country.clone()));
    let mut campaign = Campaign::new(record, save);
    let end = campaign.record().entries().len();
    commands.insert_resource(Marches::new(
        chart.clone(),
        campaign.record(),
        end..end,
        Some(campaign.viewer()),
    ));
    notice.0 = campaign.take_finished_battle().err().or(campaign.trouble()).or(notice.0.take());
    if end == 0 && lesson.is_none() && !campaign.is_curtained() {
        dialog.set(Dialog::Briefing);
    }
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
