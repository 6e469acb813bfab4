//! The player's saved games.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText};

use super::contents;
use super::library::{Library, goes_on, resume};
use crate::navigation::{Go, Launch};
use crate::panels::briefing::describe;
use crate::storage::Files;
use crate::theme::{self, Canvas, DANGER, button, card, note};

pub fn show(
    mut canvas: Canvas,
    mut library: ResMut<Library>,
    files: Res<Files>,
    mut go: MessageWriter<Go>,
) {
    contents::page(&mut canvas, |ui| {
        ui.label(RichText::new("Past games").font(theme::serif(36.0)));
        note(
            ui,
            format!("Every order is saved as it is given, in {}", files.folders.games.display()),
        );
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if library.saves.is_empty() {
                ui.label("There are none yet.");
            }
            for save in &library.saves {
                card(ui, |ui| match &save.record {
                    Err(trouble) => _ = ui.label(RichText::new(trouble).color(DANGER)),
                    Ok(record) => {
                        let name = save.path.file_name().unwrap_or_default().to_string_lossy();
                        theme::row(ui, RichText::new(name).small(), |ui| {
                            ui.label(
                                RichText::new(&record.scenario().name).font(theme::serif(20.0)),
                            )
                        });
                        ui.horizontal(|ui| {
                            go.write_batch(
                                button(ui, "Replay")
                                    .clicked()
                                    .then(|| Launch::Replay(record.clone(), 0).into()),
                            );
                            go.write_batch(
                                (goes_on(record) && button(ui, "Continue").clicked())
                                    .then(|| resume(&save.path, record)),
                            );
                            ui.label(describe(record));
                        });
                    }
                });
            }
            if library.has_more() && button(ui, "Earlier games").clicked() {
                library.read_more(&files);
            }
        });
    });
}
