//! The sheet that exports a moment, a day or the whole campaign.

use bevy::prelude::*;
use bevy_egui::egui;
use skedaddle_chart::Format::{Gif, Png, Svg};

use super::Replay;
use crate::app::navigation::Notice;
use crate::app::settings::Settings;
use crate::panels::notice::progress;
use crate::panels::sheet::{Sheet, scrolled};
use crate::playback::export::{Export, Exports, Subject};
use crate::playback::marches::Marches;
use crate::theme::{button, note};

pub fn show(
    mut sheet: Sheet,
    replay: Res<Replay>,
    marches: Res<Marches>,
    queue: Res<Exports>,
    notice: Res<Notice>,
    settings: Res<Settings>,
    mut exports: MessageWriter<Export>,
) {
    let (record, turn) = (&replay.record, marches.position().clock().turn);
    let (now, all) = (marches.last().map_or(0, |last| last.entries.end), record.entries().len());
    let this_turn = record.start_of_turn(turn)..record.start_of_turn(turn + 1);
    let offers = [
        ("This moment", 0..now, format!("in turn {turn}"), false, &[Png, Svg][..]),
        ("This turn", this_turn, format!("turn {turn}"), false, &[Gif]),
        ("The whole campaign", 0..all, "whole".into(), true, &[Gif]),
        ("The roads taken", 0..all, "roads".into(), true, &[Png, Svg]),
    ];
    sheet.show("Export a picture", 480.0, "Esc", |ui, _| {
        scrolled(ui, 90.0, |ui| {
            egui::Grid::new("export").spacing([10.0, 10.0]).show(ui, |ui| {
                for (words, orders, name, tracks, formats) in offers {
                    ui.label(words);
                    ui.horizontal(|ui| {
                        for &format in formats
                            .iter()
                            .filter(|own| button(ui, &own.extension().to_uppercase()).clicked())
                        {
                            let subject = Subject::Orders {
                                orders: orders.clone(),
                                name: name.clone(),
                                tracks,
                            };
                            exports.write(Export::new(
                                record.clone(),
                                replay.side,
                                subject,
                                format,
                                settings.figures,
                            ));
                        }
                    });
                    ui.end_row();
                }
            });
        });
        // It keeps its height, so that no button moves from under the pointer.
        ui.vertical(|ui| {
            ui.set_min_height(66.0);
            progress(ui, &queue);
            notice.0.as_ref().inspect(|words| note(ui, *words));
        });
    });
}
