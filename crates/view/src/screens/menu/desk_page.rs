//! The way to the umpire's desk: with a game by post, or with a club's roster.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use skedaddle_files::Roster;

use super::contents::{self, Page};
use super::library::{Library, resume};
use super::setup::Setup;
use crate::app::navigation::{Go, Launch, Notice};
use crate::panels::briefing::describe;
use crate::storage::Files;
use crate::theme::{Canvas, button, card, note, section};
use crate::transfer::arrivals::{AtDesk, Pick};

pub fn follow(page: Res<Page>, mut at_desk: ResMut<AtDesk>) {
    at_desk.0 = *page == Page::Desk;
}

/// `doomed` is the roster whose deletion is waiting to be confirmed.
pub fn show(
    mut canvas: Canvas,
    mut library: ResMut<Library>,
    files: Res<Files>,
    mut page: ResMut<Page>,
    mut setup: ResMut<Setup>,
    mut notice: ResMut<Notice>,
    mut go: MessageWriter<Go>,
    mut picks: MessageWriter<Pick>,
    mut doomed: Local<Option<PathBuf>>,
) {
    contents::page(&mut canvas, |ui| {
        contents::scrolling(ui, "The umpire's desk", |ui| {
            section(ui, "A game by post");
            note(
                ui,
                "Paste the players' posts, see how each line is read, adjudicate, and copy each player his report.",
            );
            go.write_batch(games(ui, &library));
            ui.label("Begin one:");
            ui.horizontal_wrapped(|ui| {
                for (its_page, title) in library.playable() {
                    if button(ui, title).clicked() {
                        (*page, setup.umpires, setup.has_friend) = (its_page, true, false);
                    }
                }
            });
            picks.write_batch(button(ui, "Open an umpired record").clicked().then_some(Pick));

            section(ui, "A club's roster");
            note(
                ui,
                "Settle the pursuit or the evacuation after a game on the table, and let campaign turns pass. It takes .xlsx, .ods and CSV files, which can also be dropped here.",
            );
            ui.horizontal_wrapped(|ui| {
                picks.write_batch(button(ui, "Open a roster").clicked().then_some(Pick));
                let pasted = || Launch::Roster("roster".into(), [].into()).into();
                go.write_batch(button(ui, "Paste one").clicked().then(pasted));
            });
            for path in library.rosters.clone() {
                card(ui, |ui| {
                    ui.horizontal_wrapped(|ui| {
                        ui.label(name(&path));
                        if doomed.as_ref() == Some(&path) {
                            if contents::confirm_deletion(ui, &mut doomed, "roster") {
                                notice.0 = library.delete(&path, &files).err();
                            }
                        } else if button(ui, "Open").clicked() {
                            notice.0 =
                                open(&path, &files).map(|launch| go.write(launch.into())).err();
                        } else if button(ui, "Delete").clicked() {
                            *doomed = Some(path.clone());
                        }
                    });
                });
            }
        });
    });
}

fn games(ui: &mut Ui, library: &Library) -> Option<Go> {
    let games =
        library.saves.iter().filter_map(|save| Some((&save.path, save.record.as_ref().ok()?)));
    let mut chosen = None;
    for (path, record) in games.filter(|(_, record)| record.is_umpired()) {
        card(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                if button(ui, "To the desk").clicked() {
                    chosen = Some(resume(path, record));
                }
                ui.label(format!("{}. {}.", record.scenario().name, describe(record)));
                note(ui, name(path));
            });
        });
    }
    chosen
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn open(path: &Path, files: &Files) -> Result<Launch, String> {
    let bytes = files.reader(path).and_then(|file| Roster::bytes(&name(path), file));
    Ok(Launch::Roster(name(path), bytes.map_err(|problem| problem.to_string())?.into()))
}
