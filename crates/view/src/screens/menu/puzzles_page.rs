//! The puzzles, easiest first.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use skedaddle_coach::Puzzle;
use skedaddle_files::fresh_seed;

use super::contents;
use crate::app::navigation::{Go, Launch};
use crate::app::settings::Settings;
use crate::app::words::plural;
use crate::theme::{self, Canvas, GO, INK, WARNING, note, section, strong};

pub fn show(mut canvas: Canvas, settings: Res<Settings>, mut go: MessageWriter<Go>) {
    let numbered: Vec<(usize, &Puzzle)> = (1..).zip(Puzzle::all()).collect();
    let mut line = |ui: &mut Ui, number: usize, puzzle: &Puzzle| {
        let mark = match settings.progress.puzzles.get(&puzzle.name) {
            Some(true) => strong("\u{2713} Solved", GO),
            Some(false) => strong("With help", WARNING),
            None => strong("", GO),
        };
        let entry = theme::entry(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.label(strong(format!("{number}. {}", puzzle.name), INK));
            theme::row(ui, mark, |ui| {
                note(ui, format!("{}, {}", puzzle.side, plural(puzzle.turns, "turn")));
            });
        });
        go.write_batch(entry.clicked().then(|| Launch::play(puzzle.begin(fresh_seed())).into()));
        ui.separator();
    };
    contents::page(&mut canvas, |ui| {
        contents::scrolling(ui, "Puzzles", |ui| {
            note(
                ui,
                "Short positions from the commanders' own games. In each, one plan beats par whatever the dice.",
            );
            let across = ((ui.available_width() / 290.0) as usize).max(1);
            for alike in numbered.chunk_by(|a, b| a.1.difficulty == b.1.difficulty) {
                section(ui, alike[0].1.difficulty.to_string());
                ui.spacing_mut().item_spacing.x = 18.0;
                for row in alike.chunks(across) {
                    ui.columns(across, |columns| {
                        columns
                            .iter_mut()
                            .zip(row)
                            .for_each(|(ui, &(number, puzzle))| line(ui, number, puzzle));
                    });
                }
            }
        });
    });
}
