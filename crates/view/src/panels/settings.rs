//! The settings sheet.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use strum::IntoEnumIterator;

use super::sheet::{Sheet, scrolled};
use crate::app::actions::Action;
use crate::app::settings::{Settings, adjust};
use crate::input::Rebinding;
use crate::theme::{self, INK, button, note, pick, strong};

pub fn show(mut sheet: Sheet, mut settings: ResMut<Settings>, mut rebinding: ResMut<Rebinding>) {
    sheet.show("Settings", 820.0, &settings.key_name(Action::Cancel), |ui, _| {
        scrolled(ui, 0.0, |ui| {
            adjust(&mut settings, |settings| {
                preferences(ui, settings);
                keys(ui, settings, &mut rebinding.0);
            });
        });
    });
}

fn preferences(ui: &mut Ui, settings: &mut Settings) {
    ui.label(strong("Speed of animations", INK));
    pick(ui, &mut settings.speed, Settings::SPEEDS.map(|speed| (speed, format!("{speed}\u{d7}"))));
    ui.label(strong("Size of the interface", INK));
    pick(
        ui,
        &mut settings.scale,
        Settings::SCALES.map(|scale| (scale, format!("{:.0}%", scale * 100.0))),
    );
    ui.checkbox(
        &mut settings.free_retreat,
        "Take the advised retreat without asking, if it is free and safe",
    );
    ui.checkbox(
        &mut settings.auto_retreat,
        "Take a retreat without asking when every route costs the same",
    );
    ui.checkbox(&mut settings.figures, "Show figures in place of counters, close up");
    ui.checkbox(&mut settings.follow, "The camera follows the action");
    ui.horizontal(|ui| {
        ui.label(strong("Sound", INK));
        let volume =
            egui::Slider::new(&mut settings.volume, 0.0..=1.0).step_by(0.05).trailing_fill(true);
        ui.add(volume.show_value(false)).on_hover_text("The volume");
        ui.checkbox(&mut settings.muted, "Mute");
    });
}

fn keys(ui: &mut Ui, settings: &mut Settings, rebinding: &mut Option<Action>) {
    theme::section(ui, "Keys");
    note(
        ui,
        "Press a button, then its new key. Tab moves among the buttons of any panel, Enter presses one, and Esc goes back to the map.",
    );
    let actions: Vec<Action> = Action::iter().collect();
    let across = ((ui.available_width() / 260.0) as usize).clamp(1, 3);
    ui.columns(across, |columns| {
        for (ui, actions) in columns.iter_mut().zip(actions.chunks(actions.len().div_ceil(across)))
        {
            for &action in actions {
                key_row(ui, action, settings, rebinding);
            }
        }
    });
    if button(ui, "Restore the usual keys").clicked() {
        settings.keys.clear();
    }
}

fn key_row(ui: &mut Ui, action: Action, settings: &Settings, rebinding: &mut Option<Action>) {
    ui.horizontal(|ui| {
        let waiting = *rebinding == Some(action);
        let words = if waiting { "press".into() } else { settings.key_name(action) };
        let response = ui.add_sized(
            [60.0, ui.spacing().interact_size.y.max(22.0)],
            egui::Button::new(words).selected(waiting),
        );
        if response.clicked() {
            *rebinding = Some(action).filter(|_| !waiting);
            response.surrender_focus();
        }
        ui.label(action.label());
    });
}
