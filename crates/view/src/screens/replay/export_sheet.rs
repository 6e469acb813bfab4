//! The sheet that exports a retreat, a moment, some turns or the whole game.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use skedaddle_chart::Format;

use super::transport::Replay;
use crate::actions::Action;
use crate::export::{Export, Exporting};
use crate::navigation::Dialog;
use crate::panels::sheet::Sheet;
use crate::playback::Playback;
use crate::settings::Settings;
use crate::storage::Files;
use crate::theme::{button, note};

/// The first and last turns to export, once the sheet has been opened.
#[derive(Resource, Default)]
pub struct Turns(Option<(u16, u16)>);

pub fn show(
    mut sheet: Sheet,
    replay: Res<Replay>,
    playback: Res<Playback>,
    settings: Res<Settings>,
    files: Res<Files>,
    exporting: Option<Res<Exporting>>,
    mut turns: ResMut<Turns>,
    mut exports: MessageWriter<Export>,
) {
    sheet.show("Export a picture", 480.0, &settings.key_name(Action::Cancel), |ui, dialog| {
        if let Some(export) =
            offers(ui, &replay, &playback, &mut turns).filter(|_| exporting.is_none())
        {
            exports.write(export);
            dialog.set(Dialog::None);
        }
        note(ui, format!("Pictures are saved in {}", files.folders.pictures.display()));
    });
}

fn offers(ui: &mut Ui, replay: &Replay, playback: &Playback, turns: &mut Turns) -> Option<Export> {
    let record = replay.record();
    let now = playback.shown();
    let last = replay.record().last().clock.turn;
    let turn = playback.position().clock().turn;
    let (mut first, mut until) = turns.0.unwrap_or((turn, turn));
    let retreat =
        replay.retreat_at(now).map(|number| (number + 1, replay.retreats[number].clone()));
    let mut chosen = None;
    let mut offer =
        |ui: &mut Ui, orders: std::ops::Range<usize>, close: bool, formats: &[Format]| {
            for &format in formats {
                if button(ui, &format.extension().to_uppercase()).clicked() {
                    chosen = Some(Export::of_record(
                        record.clone(),
                        orders.clone(),
                        close,
                        replay.tracks,
                        format,
                    ));
                }
            }
        };
    egui::Grid::new("export").spacing([16.0, 10.0]).show(ui, |ui| {
        if let Some((number, orders)) = retreat {
            ui.label(format!("This retreat, number {number}"));
            ui.horizontal(|ui| offer(ui, orders, true, &[Format::Gif, Format::Png, Format::Svg]));
            ui.end_row();
        }
        ui.label("This moment");
        ui.horizontal(|ui| offer(ui, 0..now, false, &[Format::Png, Format::Svg]));
        ui.end_row();
        ui.horizontal(|ui| {
            ui.label("Turns");
            ui.add(egui::DragValue::new(&mut first).range(1..=last));
            ui.label("to");
            ui.add(egui::DragValue::new(&mut until).range(first..=last));
        });
        offer(
            ui,
            record.start_of_turn(first)..record.start_of_turn(until + 1),
            false,
            &[Format::Gif],
        );
        ui.end_row();
        ui.label("The whole game");
        offer(ui, 0..record.entries().len(), false, &[Format::Gif]);
        ui.end_row();
    });
    turns.0 = Some((first, until));
    chosen
}
