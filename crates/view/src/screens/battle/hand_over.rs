//! Hot-seat under fog: the screen is cleared while one player makes way for the other.

use bevy::prelude::*;

use super::autopilot::Autopilot;
use super::commands::Command;
use super::game::Battle;
use super::history::History;
use super::recap::Recap;
use super::selection::Selection;
use crate::app::actions::Action;
use crate::app::frame::Redraw;
use crate::app::navigation::{Dialog, Go, Launch, Notice};
use crate::app::settings::Settings;
use crate::board::Look;
use crate::input::Cursor;
use crate::panels::curtain;
use crate::playback::Playback;
use crate::theme::{Canvas, GO, primary};

pub fn is_due(battle: Option<Res<Battle>>) -> bool {
    battle.is_some_and(|battle| battle.is_curtained())
}

/// Once a player has seen all that came of his orders, and the next word is the other's.
pub fn draw_curtain(
    mut battle: ResMut<Battle>,
    playback: Res<Playback>,
    mut messages: ResMut<Messages<Command>>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
) {
    if !playback.is_behind(battle.record()) && battle.draw_curtain() {
        // The key that gave his last order must not lift the curtain too.
        messages.clear();
        notice.0 = None;
        redraw.request();
    }
}

/// The next player sits down, with nothing left of what the last one had in hand or was looking at.
pub fn take_seat(
    mut messages: ResMut<Messages<Command>>,
    mut battle: ResMut<Battle>,
    mut cursor: ResMut<Cursor>,
    mut dialog: ResMut<NextState<Dialog>>,
    mut redraw: ResMut<Redraw>,
    mut look: MessageWriter<Look>,
    mut playback: ResMut<Playback>,
    mut selection: ResMut<Selection>,
    mut history: ResMut<History>,
    mut recap: ResMut<Recap>,
    mut autopilot: ResMut<Autopilot>,
) {
    let side = battle.to_act().unwrap_or(battle.viewer());
    match messages.drain().last() {
        Some(Command::Choose(_)) if battle.ends_in_secret() => return dialog.set(Dialog::Report),
        Some(Command::Choose(_)) => {}
        Some(Command::Cancel) if battle.to_act().is_some() && autopilot.is_left(side) => {
            autopilot.stop(side);
        }
        _ => return,
    }
    let watched = battle.take_seat();
    if watched == 0 {
        dialog.set(Dialog::Briefing);
    }
    *playback = Playback::new(battle.record(), watched);
    (*selection, *history, *recap, cursor.0) = default();
    look.write(Look::at_action(battle.position(), battle.viewer()));
    redraw.request();
}

pub fn show(
    mut canvas: Canvas,
    battle: Res<Battle>,
    autopilot: Res<Autopilot>,
    settings: Res<Settings>,
    mut command: MessageWriter<Command>,
    mut go: MessageWriter<Go>,
) {
    let side = battle.to_act().unwrap_or(battle.viewer());
    let position = battle.position();
    let when = position.scenario().date_and_time(position.hour());
    let game = format!("{} \u{b7} {when}", position.scenario().name);
    let ends = battle.ends_in_secret();
    let (lines, ready) = if ends {
        let cause = "The campaign goes on under fog, so neither army is shown.";
        ([game, "The battle is over".into(), cause.into()], "After-action report")
    } else {
        let warning = format!("The {} player should look away now.", side.enemy());
        ([game, format!("To the {side} player"), warning], "Show my side")
    };
    curtain::show(&mut canvas, lines, &mut go, |ui, go| {
        let ready = primary(ui, ready, &settings.key_name(Action::Choose), GO);
        command.write_batch(ready.clicked().then_some(Command::Choose(None)));
        if ends && ui.button("Watch the replay").clicked() {
            go.write(Launch::Replay(battle.truth().clone(), 0).into());
        } else if !ends && autopilot.is_left(side) {
            let back = primary(ui, "Take command again", &settings.key_name(Action::Cancel), GO);
            command.write_batch(back.clicked().then_some(Command::Cancel));
        }
    });
}
