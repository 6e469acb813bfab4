//! The sheet that exports a retreat, a skedaddle, a sailing, a moment, some turns or the whole game.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use skedaddle_chart::{Episode, Format};

use super::transport::Replay;
use crate::app::actions::Action;
use crate::app::navigation::Dialog;
use crate::app::settings::Settings;
use crate::app::words::capitalised;
use crate::panels::sheet::{Sheet, scrolled};
use crate::playback::Playback;
use crate::playback::export::{Export, Exporting, Subject};
use crate::storage::Files;
use crate::theme::fields::number;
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
        let mut chosen = None;
        scrolled(ui, 24.0, |ui| chosen = offers(ui, &replay, &playback, &mut turns));
        if let Some(export) = chosen.filter(|_| exporting.is_none()) {
            exports.write(export);
            dialog.set(Dialog::None);
        }
        if files.browser.is_none() {
            note(ui, format!("Pictures are saved in {}", files.folders.pictures.display()));
        }
    });
}

fn offers(ui: &mut Ui, replay: &Replay, playback: &Playback, turns: &mut Turns) -> Option<Export> {
    let record = replay.record();
    let now = playback.shown();
    let last = replay.record().last().clock.turn;
    let turn = playback.position().clock().turn;
    let (mut first, mut until) = turns.0.unwrap_or((turn, turn));
    let export = |subject, format| {
        Export::new(replay.outlook.truth().clone(), record.side(), subject, format)
    };
    let mut chosen = None;
    let mut close = None;
    let mut offer = |ui: &mut Ui, orders: std::ops::Range<usize>, formats: &[Format]| {
        if let Some(format) = pick_format(ui, formats) {
            chosen = Some(export(Subject::Orders { orders, tracks: replay.tracks }, format));
        }
    };
    egui::Grid::new("export").spacing([10.0, 10.0]).show(ui, |ui| {
        for kind in Episode::ALL {
            let Some(latest) = replay.episode_at(kind, playback) else { continue };
            ui.label(format!("{} {}", capitalised(kind.name()), latest + 1));
            if let Some(format) =
                ui.horizontal(|ui| pick_format(ui, &[Format::Gif, Format::Png, Format::Svg])).inner
            {
                close = Some(export(
                    Subject::Episode { kind: kind.name().into(), number: latest },
                    format,
                ));
            }
            ui.end_row();
        }
        ui.label("This moment");
        ui.horizontal(|ui| offer(ui, 0..now, &[Format::Png, Format::Svg]));
        ui.end_row();
        ui.horizontal(|ui| {
            ui.label("Turns");
            number(ui, "first turn", &mut first, 1..=last);
            ui.label("to");
            number(ui, "last turn", &mut until, first..=last);
        });
        offer(ui, record.start_of_turn(first)..record.start_of_turn(until + 1), &[Format::Gif]);
        ui.end_row();
        ui.label("The whole game");
        offer(ui, 0..record.entries().len(), &[Format::Gif]);
        ui.end_row();
    });
    turns.0 = Some((first, until));
    chosen.or(close)
}

fn pick_format(ui: &mut Ui, formats: &[Format]) -> Option<Format> {
    let pressed =
        formats.iter().filter(|format| button(ui, &format.extension().to_uppercase()).clicked());
    pressed.fold(None, |_, &format| Some(format))
}
