//! The lessons, side by side.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout};

use skedaddle_files::Playable;
use skedaddle_rules::Side;

use super::contents;
use super::library::Library;
use super::previews::{Previews, preview};
use crate::app::lessons::Lesson;
use crate::app::navigation::Go;
use crate::app::settings::Settings;
use crate::theme::{self, Canvas, GO, card, note, primary, strong, title};

pub fn show(
    mut canvas: Canvas,
    library: Res<Library>,
    settings: Res<Settings>,
    mut previews: ResMut<Previews>,
    mut go: MessageWriter<Go>,
) {
    let lessons = &library.lessons;
    contents::page(&mut canvas, |ui| {
        contents::scrolling(ui, "Lessons", |ui| {
            note(
                ui,
                "New to the game? Begin with the first. Each takes about five minutes, and teaches by doing.",
            );
            ui.add_space(8.0);
            let previews = &mut *previews;
            let across = ((ui.available_width() / 290.0) as usize).max(1);
            let mut row = |columns: &mut [egui::Ui], lessons: &[(Lesson, Playable)]| {
                for (ui, (lesson, file)) in columns.iter_mut().zip(lessons) {
                    ui.with_layout(Layout::top_down(Align::Min), |ui| {
                        card(ui, |ui| {
                            preview(
                                ui,
                                previews,
                                &lesson.title,
                                file,
                                Some(Side::Union),
                                egui::vec2(ui.available_width(), 130.0),
                            );
                            let is_done = settings.progress.lessons.contains(&lesson.title);
                            theme::row(
                                ui,
                                strong(if is_done { "\u{2713} Done" } else { "" }, GO),
                                |ui| {
                                    title(ui, format!("{}. {}", lesson.number + 1, lesson.title));
                                },
                            );
                            go.write_batch(
                                primary(
                                    ui,
                                    if is_done { "Take it again" } else { "Begin" },
                                    "",
                                    GO,
                                )
                                .clicked()
                                .then_some(Go::Lesson(lesson.number)),
                            );
                            ui.label(&lesson.summary);
                        });
                    });
                }
            };

            for lessons in lessons.chunks(across) {
                ui.columns(across, |columns| row(columns, lessons));
            }
        });
    });
}
