//! The lessons, side by side.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, RichText};

use skedaddle_rules::Side;

use super::contents;
use super::library::Library;
use super::previews::{Previews, preview};
use crate::navigation::Go;
use crate::theme::{self, Canvas, GO, card, note, primary, title};

pub fn show(
    mut canvas: Canvas,
    library: Res<Library>,
    mut previews: ResMut<Previews>,
    mut go: MessageWriter<Go>,
) {
    let lessons = &library.lessons;
    contents::page(&mut canvas, |ui| {
        ui.label(RichText::new("Lessons").font(theme::serif(36.0)));
        note(ui, "Each takes about five minutes, and teaches by doing.");
        ui.add_space(8.0);
        let previews = &mut *previews;
        ui.columns(lessons.len().max(1), |columns| {
            for (ui, (lesson, file)) in columns.iter_mut().zip(lessons) {
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    card(ui, |ui| {
                        preview(
                            ui,
                            previews,
                            &lesson.title,
                            file,
                            Some(Side::Union),
                            egui::Vec2::splat(ui.available_width()),
                        );
                        title(ui, &lesson.title);
                        go.write_batch(
                            primary(ui, "Begin", "", GO)
                                .clicked()
                                .then_some(Go::Lesson(lesson.number)),
                        );
                        ui.label(&lesson.summary);
                    });
                });
            }
        });
    });
}
