//! What became of each unit.

use bevy_egui::egui::{self, RichText, Ui};
use skedaddle_rules::{Position, Side};

use crate::app::words::shortened;
use crate::panels::pane::fate;
use crate::theme::{FAINT, section, strong, table};

pub fn show(ui: &mut Ui, end: &Position, side: Side) {
    let scenario = end.scenario();
    section(ui, format!("The {side} army"));
    table(ui, egui::Id::new(side), 18.0, |ui| {
        for heading in ["Unit", "Men", "Killed and wounded", "Captured", "Guns", "Fate"] {
            ui.label(strong(heading, FAINT));
        }
        ui.end_row();
        for id in scenario.army(side) {
            let (began, now) = (&scenario[id], end[id].strength);
            let guns = match (now.guns, began.guns) {
                (0, 0) => String::new(),
                (now, 0) => format!("{now} taken up"),
                (now, began) => format!("{now} of {began}"),
            };
            let men = [began.men, now.fallen, now.captured].map(|men| men.to_string());
            for cell in [shortened(&began.name, 28)].into_iter().chain(men).chain([guns]) {
                ui.label(cell);
            }
            let (words, colour) = fate(end, id);
            ui.label(RichText::new(shortened(&words, 48)).color(colour));
            ui.end_row();
        }
    });
}
