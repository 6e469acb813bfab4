//! The way into the editor: a blank map, a file, or one of the player's own scenarios.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use skedaddle_files::dots::TheatreFile;
use skedaddle_files::{Playable, ScenarioFile};
use skedaddle_rules::LowColumns;

use super::contents::{self, Page};
use super::library::Library;
use crate::app::navigation::{Go, Launch, Notice};
use crate::storage::Files;
use crate::theme::{self, Canvas, DANGER, GO, button, card, choice, note, primary, section};
use crate::transfer::arrivals::Pick;

pub struct Blank {
    columns: u16,
    rows: u16,
    low: LowColumns,
}

impl Default for Blank {
    fn default() -> Self {
        Self { columns: 14, rows: 10, low: LowColumns::Even }
    }
}

/// `doomed` is the scenario whose deletion is waiting to be confirmed.
pub fn show(
    mut canvas: Canvas,
    mut library: ResMut<Library>,
    files: Res<Files>,
    mut page: ResMut<Page>,
    mut notice: ResMut<Notice>,
    mut go: MessageWriter<Go>,
    mut picks: MessageWriter<Pick>,
    mut blank: Local<Blank>,
    mut doomed: Local<Option<PathBuf>>,
) {
    contents::page(&mut canvas, |ui| {
        contents::scrolling(ui, "The editor", |ui| {
            note(
                ui,
                "Build a battle, try its balance and play it, or set up a position and rule on a retreat. Any battle's page also opens it here.",
            );
            ui.add_space(8.0);
            card(ui, |ui| {
                go.write_batch(new(ui, &mut blank).map(|file| Launch::Editor(file, None).into()))
            });
            ui.horizontal_wrapped(|ui| {
                let blank = button(ui, "New campaign").clicked().then(TheatreFile::blank);
                let blank = blank.and_then(Result::ok);
                go.write_batch(blank.map(|file| Launch::CampaignEditor(file, None).into()));
                note(ui, "A whole retreat, on a map of dots and roads.");
            });
            ui.horizontal_wrapped(|ui| {
                picks.write_batch(button(ui, "Open a file").clicked().then_some(Pick));
                note(
                    ui,
                    "A scenario, a campaign or a game's record. One can also be dropped here.",
                );
            });

            section(ui, "Your scenarios");
            let place = files.browser.as_ref().map_or_else(
                || files.folders.scenarios.display().to_string(),
                |_| "this browser".into(),
            );
            note(ui, format!("They are saved in {place}"));

            if library.own.is_empty() {
                ui.label("There are none yet.");
            }
            let mut confirmed = false;
            for (number, (path, file)) in library.own.iter().enumerate() {
                card(ui, |ui| {
                    let name =
                        file.as_ref().map_or("A scenario that cannot be opened", Playable::title);
                    let file_name =
                        RichText::new(path.file_name().unwrap_or_default().to_string_lossy())
                            .small();
                    theme::row(ui, file_name, |ui| {
                        ui.label(RichText::new(name).font(theme::serif(20.0)))
                    });
                    if let Err(trouble) = file {
                        ui.label(RichText::new(trouble).color(DANGER));
                    }
                    ui.horizontal_wrapped(|ui| {
                        if doomed.as_ref() == Some(path) {
                            confirmed = contents::confirm_deletion(ui, &mut doomed, "scenario");
                            return;
                        }
                        if let Ok(file) = file {
                            if button(ui, "Play").clicked() {
                                *page = Page::Own(number);
                            }
                            let edits = !file.is_linked() && button(ui, "Edit").clicked();
                            go.write_batch(
                                edits
                                    .then(|| Launch::edit(file.clone(), Some(path.clone())).into()),
                            );
                        }
                        if button(ui, "Delete").clicked() {
                            *doomed = Some(path.clone());
                        }
                    });
                });
            }
            if let Some(path) = doomed.take_if(|_| confirmed) {
                notice.0 = library.delete(&path, &files).err();
            }
        });
    });
}

fn new(ui: &mut Ui, blank: &mut Blank) -> Option<ScenarioFile> {
    ui.horizontal_wrapped(|ui| {
        for (words, count) in [("Columns", &mut blank.columns), ("Rows", &mut blank.rows)] {
            ui.label(words);
            theme::fields::number(ui, words, count, 2..=99);
        }
        for (low, words) in
            [(LowColumns::Even, "Even columns low"), (LowColumns::Odd, "Odd columns low")]
        {
            if choice(ui, words, blank.low == low).clicked() {
                blank.low = low;
            }
        }
    });
    let is_wanted = ui
        .allocate_ui(egui::vec2(260.0, 32.0), |ui| primary(ui, "New scenario", "", GO).clicked())
        .inner;
    is_wanted
        .then(|| ScenarioFile::blank(blank.columns as u8, blank.rows as u8, blank.low).ok())
        .flatten()
}
