//! The battle screen. The game is in [`Battle`], and each other resource is one thing that goes
//! with it: what is selected, the autopilot, the opponent, what can be undone.

mod advice;
mod army;
mod autopilot;
mod boats;
mod choices;
mod commands;
mod game;
mod guide;
mod hand_over;
mod history;
mod intentions;
mod opponent;
mod orders;
mod overlay;
mod panels;
mod pointing;
mod preview;
mod reach;
mod recap;
mod remote;
mod seats;
mod selection;
#[cfg(test)]
mod tests;
mod view;
mod watching;

use bevy::prelude::*;
use skedaddle_coach::Puzzle;
use skedaddle_files::Recorded;

#[cfg(test)]
pub use autopilot::Autopilot;
#[cfg(test)]
pub use commands::Command;
pub use game::Battle;
pub use panels::plugin as panels;

#[cfg(target_family = "wasm")]
pub use {advice::Advise, opponent::Think};

use crate::app::frame::Phase;
use crate::app::lessons::Lesson;
use crate::app::navigation::{Dialog, Launch, Notice, Opening, Screen, remove};
use crate::board::Look;
use crate::jobs::Jobs;
use crate::online::{Connection, Held};
use crate::playback::Playback;
use crate::storage::Files;

pub fn plugin(app: &mut App) {
    app.add_message::<commands::Command>();
    app.add_systems(OnEnter(Screen::Battle), open);
    app.add_systems(
        OnExit(Screen::Battle),
        (
            remove::<Battle>,
            remove::<Playback>,
            remove::<Lesson>,
            remove::<guide::Guide>,
            remove::<opponent::Opponent>,
        ),
    );
    let act = (
        commands::listen,
        (remote::take_news, remote::go_on).chain().run_if(resource_exists::<Connection>),
        hand_over::take_seat.run_if(hand_over::is_due),
        commands::obey,
        opponent::take_orders,
        autopilot::fly,
        orders::catch_up,
        autopilot::run_on,
        advice::follow,
        guide::turn_pages.run_if(resource_exists::<guide::Guide>),
        opponent::think.run_if(not(resource_exists::<Lesson>)),
        (watching::animate, watching::announce, hand_over::draw_curtain)
            .chain()
            .run_if(not(hand_over::is_due)),
        remote::send.run_if(resource_exists::<Connection>),
    );
    let systems = (act.chain().in_set(Phase::Act), overlay::describe.in_set(Phase::Describe));
    app.add_systems(Update, systems.run_if(in_state(Screen::Battle)));
}

fn open(
    mut opening: ResMut<Opening>,
    files: Res<Files>,
    jobs: Res<Jobs>,
    connection: Option<ResMut<Connection>>,
    mut notice: ResMut<Notice>,
    mut dialog: ResMut<NextState<Dialog>>,
    mut look: MessageWriter<Look>,
    mut commands: Commands,
) {
    let (mut advice, mut shown) = (advice::Advice::default(), usize::MAX);
    let battle = if let Some(mut connection) = connection.filter(|_| opening.is_online()) {
        let Some((battle, watched)) = remote::open(&mut connection) else { return };
        shown = watched;
        if watched == 0 && battle.to_act().is_some() {
            dialog.set(connection.first_dialog());
        }
        look.write(Look::at_action(&battle.record().position(watched), battle.viewer()));
        battle
    } else if let Some(number) = opening.lesson() {
        let lesson = Lesson::number(number);
        let Recorded::Battle(record) = lesson.record() else { return };
        let mut battle = Battle::unsaved(record);
        battle.play_script(lesson.open_page());
        if lesson.opponent.is_some() {
            look.write(Look::at_action(battle.position(), battle.viewer()));
            commands.insert_resource(guide::Guide(lesson));
        } else {
            look.write(Look::Frame(skedaddle_chart::Area::of_map(battle.position().map())));
            commands.insert_resource(lesson);
        }
        battle
    } else {
        let is_advised = opening.is_advised();
        let battle = match opening.take_launch() {
            Some(Launch::Play { record, file }) => Some(Battle::saved(record, file, &files)),
            Some(Launch::Campaign(record, file)) => Battle::within(record, file, &files),
            _ => None,
        };
        let Some(mut battle) = battle else { return };
        let truth = battle.truth();
        if is_advised {
            advice.ask(&mut battle, &jobs);
        } else if truth.entries().is_empty() && !battle.is_curtained() {
            dialog.set(Dialog::Briefing);
        }
        notice.0 = battle.trouble().or(notice.0.take());
        look.write(match Puzzle::of(battle.truth()) {
            Some(_) => Look::at_all_that_counts(battle.position()),
            None => Look::at_action(battle.position(), battle.viewer()),
        });
        battle
    };
    commands.insert_resource(Playback::new(battle.record(), shown));
    commands.insert_resource(Held::<commands::Command>::default());
    commands.insert_resource(battle);
    commands.insert_resource(advice);
    commands.insert_resource(selection::Selection::default());
    commands.insert_resource(choices::Choices::default());
    commands.insert_resource(army::Army::default());
    commands.insert_resource(history::History::default());
    commands.insert_resource(autopilot::Autopilot::default());
    commands.insert_resource(opponent::Opponent::default());
    commands.insert_resource(watching::Announced::default());
    commands.insert_resource(recap::Recap::default());
}
