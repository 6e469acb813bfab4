//! The sheet that exports the highlights, an episode, a moment, some turns or the whole game.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use skedaddle_chart::{Episode, Format};
use skedaddle_story::Story;

use super::chapters::Chapters;
use super::transport::Replay;
use crate::app::actions::Action;
use crate::app::navigation::Notice;
use crate::app::settings::{Settings, adjust};
use crate::app::words::capitalised;
use crate::panels::notice::progress;
use crate::panels::sheet::{Sheet, scrolled};
use crate::playback::Playback;
use crate::playback::export::{Export, Exports, Subject};
use crate::storage::Files;
use crate::theme::fields::number;
use crate::theme::{button, note};

/// The first and last turns to export.
#[derive(Resource, Default)]
pub struct Turns(pub u16, pub u16);

/// The replay stops, so that the moment on offer stays the one on show.
pub fn open(
    playback: Res<Playback>,
    mut replay: ResMut<Replay>,
    mut turns: ResMut<Turns>,
    mut notice: ResMut<Notice>,
) {
    let turn = playback.position().clock().turn;
    (*turns, notice.0, replay.direction) = (Turns(turn, turn), None, 0);
}

pub fn show(
    mut sheet: Sheet,
    replay: Res<Replay>,
    playback: Res<Playback>,
    chapters: Res<Chapters>,
    files: Res<Files>,
    queue: Res<Exports>,
    notice: Res<Notice>,
    mut settings: ResMut<Settings>,
    mut turns: ResMut<Turns>,
    mut exports: MessageWriter<Export>,
) {
    sheet.show("Export a picture", 480.0, &settings.key_name(Action::Cancel), |ui, _| {
        scrolled(ui, 90.0, |ui| {
            let chosen = offers(ui, &replay, &playback, chapters.story(&replay), &mut turns);
            exports.write_batch(
                chosen.map(|(subject, format)| replay.export(subject, format, &settings)),
            );
            adjust(&mut settings, |settings| {
                _ = ui.checkbox(&mut settings.figures, "Figures in place of counters");
            });
        });
        // It keeps its height, so that no button moves from under the pointer.
        ui.vertical(|ui| {
            ui.set_min_height(66.0);
            progress(ui, &queue);
            let folder = files
                .browser
                .is_none()
                .then(|| format!("Pictures are saved in {}", files.folders.pictures.display()));
            if let Some(words) = notice.0.clone().or(folder) {
                note(ui, words);
            }
        });
    });
}

fn offers(
    ui: &mut Ui,
    replay: &Replay,
    playback: &Playback,
    story: Option<&Story>,
    turns: &mut Turns,
) -> Option<(Subject, Format)> {
    use Format::{Gif, Png, Svg};
    let (record, Turns(first, until)) = (replay.record(), turns);
    let orders = |orders, name| Subject::Orders { orders, name, tracks: replay.tracks };
    let mut chosen = None;
    let mut offer = |ui: &mut Ui, formats: &[Format], subject: &dyn Fn() -> Subject| {
        ui.horizontal(|ui| {
            for &format in formats {
                if button(ui, &format.extension().to_uppercase()).clicked() {
                    chosen = Some((subject(), format));
                }
            }
        });
        ui.end_row();
    };
    egui::Grid::new("export").spacing([10.0, 10.0]).show(ui, |ui| {
        for kind in Episode::ALL {
            let Some(number) = replay.episode_at(kind, playback) else { continue };
            ui.label(format!("{} {}", capitalised(kind.name()), number + 1));
            offer(ui, &[Gif, Png, Svg], &|| Subject::Episode { kind: kind.name().into(), number });
        }
        ui.label("This moment");
        offer(ui, &[Png, Svg], &|| {
            orders(0..playback.shown(), format!("in turn {}", playback.position().clock().turn))
        });
        ui.horizontal(|ui| {
            let last = record.last().clock.turn;
            ui.label("Turns");
            number(ui, "first turn", first, 1..=last);
            ui.label("to");
            *until = (*until).max(*first);
            number(ui, "last turn", until, *first..=last);
        });
        offer(ui, &[Gif], &|| {
            orders(
                record.start_of_turn(*first)..record.start_of_turn(*until + 1),
                format!("turns {first} to {until}"),
            )
        });
        ui.label("The whole game");
        offer(ui, &[Gif], &|| orders(0..record.entries().len(), "whole".into()));
        ui.label("The highlights");
        offer(ui, &[Gif], &|| Subject::Highlights(story.cloned()));
        ui.label("The army's march");
        offer(ui, &[Png, Svg], &|| Subject::Highlights(Some(Story::default())));
    });
    chosen
}
