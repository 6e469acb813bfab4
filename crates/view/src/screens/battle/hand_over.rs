//! Hot-seat under fog: the screen is cleared while one player makes way for the other.

use bevy::prelude::*;
use bevy_egui::egui::{self, Frame, RichText};

use super::commands::Command;
use super::game::Battle;
use super::history::History;
use super::selection::Selection;
use crate::actions::Action;
use crate::board::Look;
use crate::frame::Redraw;
use crate::input::Cursor;
use crate::navigation::{Dialog, Go, Launch, Notice};
use crate::playback::Playback;
use crate::settings::Settings;
use crate::theme::{self, Canvas, DIM, GO, GOLD, PAPER, primary};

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
) {
    if !messages.drain().any(|command| matches!(command, Command::Choose(_))) {
        return;
    }
    let watched = battle.take_seat();
    if watched == 0 {
        dialog.set(Dialog::Briefing);
    }
    *playback = Playback::new(battle.record(), watched);
    (*selection, *history, cursor.0) = default();
    look.write(Look::at_army(battle.position(), battle.viewer()));
    redraw.request();
}

pub fn show(
    mut canvas: Canvas,
    battle: Res<Battle>,
    settings: Res<Settings>,
    mut command: MessageWriter<Command>,
    mut go: MessageWriter<Go>,
) {
    let side = battle.to_act().unwrap_or(battle.viewer());
    let position = battle.position();
    let when = position.scenario().date_and_time(position.hour());
    let contents = |ui: &mut egui::Ui| {
        theme::on_dark(ui);
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.28);
            ui.label(
                RichText::new(format!("{} \u{b7} {when}", position.scenario().name)).color(GOLD),
            );
            ui.label(
                RichText::new(format!("To the {side} player"))
                    .font(theme::serif(44.0))
                    .color(PAPER),
            );
            let other = side.enemy();
            ui.label(RichText::new(format!("The {other} player should look away now.")).color(DIM));
            ui.add_space(18.0);
            ui.allocate_ui(egui::vec2(300.0, 32.0), |ui| {
                let ready = primary(ui, "Show my side", &settings.key_name(Action::Choose), GO);
                command.write_batch(ready.clicked().then_some(Command::Choose(None)));
            });
            ui.add_space(6.0);
            go.write_batch(ui.button("To the menu").clicked().then(|| Launch::Menu.into()));
        });
    };
    let curtain = egui::CentralPanel::default().frame(Frame::new().fill(theme::FRAME));
    canvas.dock("curtain", |ui| _ = curtain.show(ui, contents));
}
