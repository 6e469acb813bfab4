//! The settings sheet. Every change is saved at once.

use bevy::input::keyboard::KeyCode;
use bevy_egui::egui::Ui;

use super::theme::{self, INK, button, note, pick, strong};
use super::{Desk, dialogs};
use crate::controls::{Action, Binding};
use crate::settings::Settings;

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    listen_for_key(desk);
    dialogs::scrolled(ui, 0.0, |ui| {
        desk.adjust(|settings| {
            ui.columns(2, |columns| {
                columns[0].label(strong("Speed of animations", INK));
                pick(
                    &mut columns[0],
                    &mut settings.speed,
                    Settings::SPEEDS.map(|speed| (speed, format!("{speed}\u{d7}"))),
                );
                columns[1].label(strong("Size of the interface", INK));
                pick(
                    &mut columns[1],
                    &mut settings.scale,
                    Settings::SCALES.map(|scale| (scale, format!("{:.0}%", scale * 100.0))),
                );
            });
            ui.checkbox(
                &mut settings.auto_retreat,
                "Take a retreat without asking when every route costs the same",
            );
            ui.checkbox(&mut settings.follow, "The camera follows the action");
        });
        theme::section(ui, "Keys");
        note(
            ui,
            "Press a button, then its new key. Tab moves among the buttons of any panel, Enter presses one, and Esc goes back to the map.",
        );
        let actions: Vec<Action> = Action::all().collect();
        ui.columns(3, |columns| {
            for (ui, actions) in columns.iter_mut().zip(actions.chunks(actions.len().div_ceil(3))) {
                for &action in actions {
                    key_row(ui, desk, action);
                }
            }
        });
        if button(ui, "Restore the usual keys").clicked() {
            desk.adjust(|settings| settings.keys.clear());
        }
    });
}

fn key_row(ui: &mut Ui, desk: &mut Desk, action: Action) {
    ui.horizontal(|ui| {
        let waiting = desk.drafts.rebinding == Some(action);
        let words = if waiting { "press".into() } else { desk.key(action) };
        let response =
            ui.add_sized([60.0, 22.0], bevy_egui::egui::Button::new(words).selected(waiting));
        if response.clicked() {
            desk.drafts.rebinding = Some(action).filter(|_| !waiting);
            response.surrender_focus();
        }
        ui.label(action.label());
    });
}

fn listen_for_key(desk: &mut Desk) {
    use KeyCode::{AltLeft, AltRight, ControlLeft, ControlRight, ShiftLeft, ShiftRight, Tab};
    let bindable = |key: &&KeyCode| {
        ![ControlLeft, ControlRight, ShiftLeft, ShiftRight, AltLeft, AltRight, Tab].contains(key)
    };
    let key = desk.keys.get_just_pressed().find(bindable).copied();
    if let Some((action, key)) = desk.drafts.rebinding.zip(key) {
        let binding = Binding { key, control: desk.keys.any_pressed([ControlLeft, ControlRight]) };
        desk.drafts.rebinding = None;
        desk.adjust(|settings| settings.rebind(action, binding));
    }
}
