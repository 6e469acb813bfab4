//! The buttons for a unit's intentions, and the field for an order in words.

use bevy_egui::egui::{self, Id, Ui};

use super::buttons::Buttons;
use crate::screens::battle::commands::Command;
use crate::screens::battle::intentions::Intention;
use crate::screens::battle::view::View;
use crate::theme::fields::{Kind, field};
use crate::theme::{GO, button, card, choice, clicks, strong};

fn is_open(ui: &Ui) -> bool {
    ui.data(|data| data.get_temp("intentions".into())).unwrap_or_default()
}

pub fn toggle(ui: &mut Ui) {
    let hint = "Follow, screen, delay and the like, or any order in your own words.";
    let was_open = is_open(ui);
    if choice(ui, "Intentions", was_open).on_hover_text(hint).clicked() {
        ui.data_mut(|data| data.insert_temp("intentions".into(), !was_open));
    }
}

pub fn show(ui: &mut Ui, buttons: &mut Buttons, view: &View) {
    // In hot-seat the other player must not find what this one has typed.
    let id = Id::new(("order in words", view.battle.viewer()));
    let mut words: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    if is_open(ui) {
        card(ui, |ui| {
            let chosen = view.selection.intention;
            ui.horizontal_wrapped(|ui| {
                for (own, name, hint) in Intention::ALL {
                    let pressed = choice(ui, name, chosen == Some(own)).on_hover_text(hint);
                    buttons.on(pressed, Command::Intend(Some(own).filter(|_| chosen != Some(own))));
                }
                let forbid = button(ui, "Do not attack")
                    .on_hover_text("Takes the attacks out of its standing order.");
                buttons.on(forbid, Command::Say("do not attack".into()));
            });
            if let Some((.., hint)) =
                Intention::ALL.into_iter().find(|(own, ..)| Some(*own) == chosen)
            {
                ui.label(strong(clicks(ui, hint), GO));
            }
            let typed = field(
                ui,
                id.with("words"),
                Kind::Line,
                &mut words,
                "If pressed, fall back to \u{2026}",
            );
            let is_entered =
                typed.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            // Whatever was typed next would be taken for keys, and could end the turn.
            if is_entered {
                typed.request_focus();
            }
            if !words.trim().is_empty() && (button(ui, "Give the order").clicked() || is_entered) {
                buttons.command.write(Command::Say(words.clone()));
            }
        });
    }
    ui.data_mut(|data| data.insert_temp(id, words));
}
