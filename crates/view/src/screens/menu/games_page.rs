//! The player's saved games.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};
use jiff::tz::TimeZone;
use skedaddle_files::Problem;

use super::contents;
use super::library::{Library, Save, resume};
use crate::app::navigation::{Go, Launch, Notice};
use crate::panels::briefing::describe;
use crate::storage::{Browser, Files};
use crate::theme::{self, Canvas, DANGER, button, card, note};

/// `doomed` is the game whose deletion is waiting to be confirmed.
pub fn show(
    mut canvas: Canvas,
    mut library: ResMut<Library>,
    files: Res<Files>,
    mut notice: ResMut<Notice>,
    mut go: MessageWriter<Go>,
    mut doomed: Local<Option<PathBuf>>,
) {
    contents::page(&mut canvas, |ui| {
        contents::scrolling(ui, "Past games", |ui| {
            let place = match files.browser {
            Some(_) => "this browser. Clearing its data for this site deletes them, so download any that you want to keep.".into(),
            None => files.folders.games.display().to_string(),
        };
            note(ui, format!("Every order is saved as it is given, in {place}"));

            if library.saves.is_empty() && !library.has_more() {
                ui.label("There are none yet.");
            }
            let mut confirmed = false;
            for save in &library.saves {
                card(ui, |ui| {
                    heading(ui, save);
                    ui.horizontal_wrapped(|ui| {
                        if doomed.as_ref() == Some(&save.path) {
                            confirmed = contents::confirm_deletion(ui, &mut doomed, "game");
                            return;
                        }
                        if let Ok(record) = &save.record {
                            let replay = button(ui, "Replay").clicked();
                            go.write_batch(replay.then(|| Launch::replay(record.clone()).into()));
                            let resumed = record.goes_on() && button(ui, "Continue").clicked();
                            go.write_batch(resumed.then(|| resume(&save.path, record)));
                        }
                        if let Some(browser) = &files.browser
                            && button(ui, "Download").clicked()
                        {
                            notice.0 = download(&**browser, &files, &save.path).err();
                        }
                        if button(ui, "Delete").clicked() {
                            *doomed = Some(save.path.clone());
                        }
                    });
                });
            }
            if let Some(path) = doomed.take_if(|_| confirmed) {
                notice.0 = library.delete(&path, &files).err();
            }
            if library.has_more() && button(ui, "Earlier games").clicked() {
                library.read_more(&files);
            }
        });
    });
}

/// The file goes as it is, so that even a damaged one can be got out.
fn download(browser: &dyn Browser, files: &Files, path: &Path) -> Result<(), String> {
    let bytes = files
        .bytes(path)
        .map_err(|error| Problem::unreadable(path.display(), &error).to_string())?;
    browser.download(&path.file_name().unwrap_or_default().to_string_lossy(), &bytes);
    Ok(())
}

fn heading(ui: &mut Ui, save: &Save) {
    let file = save.path.file_name().unwrap_or_default().to_string_lossy();
    let when = save.played.to_zoned(TimeZone::system()).strftime("%-d %B %Y, %H:%M");
    let name = save
        .record
        .as_ref()
        .map_or("A game that cannot be opened", |record| &record.scenario().name);
    ui.label(RichText::new(name).font(theme::serif(20.0)));
    note(ui, format!("{when} \u{b7} {file}"));
    match &save.record {
        Ok(record) => ui.label(describe(record)),
        Err(trouble) => ui.label(RichText::new(trouble).color(DANGER)),
    };
}
