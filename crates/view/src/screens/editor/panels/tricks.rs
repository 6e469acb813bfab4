//! The page for the probe.

use bevy_egui::egui::Ui;

use super::super::state::Editor;
use super::super::tricks::{Probing, Tricks};
use super::Buttons;
use crate::app::navigation::Launch;
use crate::theme::{self, INK, SHIP, WARNING, button, card, note, primary, strong};

/// The per cent of the usual effort that a quick look takes.
const QUICK: u64 = 15;

pub fn show(ui: &mut Ui, buttons: &mut Buttons, editor: &Editor, tricks: &Tricks) {
    if let Some(percent) = tricks.progress() {
        ui.label(format!("Probing: {percent}%"));
        theme::progress(ui, percent);
        buttons.probe.write_batch(button(ui, "Stop").clicked().then_some(Probing::Stop));
    } else if !editor.has_two_armies() {
        note(ui, "Give each side a counter, and the battle can be probed here.");
    } else {
        let whole = primary(ui, "Probe for tricks", "", SHIP).clicked().then_some(100);
        let quick =
            button(ui, "Take a quick look").on_hover_text("It finds only the plainer ones.");
        buttons.probe.write_batch(whole.or(quick.clicked().then_some(QUICK)).map(Probing::Begin));
    }
    let Some((found, text)) = &tricks.latest else {
        return note(
            ui,
            "This looks for short openings, for either side, that beat the veteran's own play. A whole probe takes minutes, and you can work on meanwhile.",
        );
    };
    if text != editor.file.source().text() {
        ui.label(strong("These are from before your last change.", WARNING));
    }
    ui.label(found.probe.verdict());
    for (trick, game) in found.probe.tricks.iter().zip(&found.games) {
        card(ui, |ui| {
            ui.label(strong(trick.summary(), INK));
            ui.label(trick.gambit.sentences(game.scenario()).join(" "));
            if button(ui, "Watch it").clicked() {
                buttons.go.write(Launch::Replay(game.clone(), 0).into());
            }
        });
    }
}
