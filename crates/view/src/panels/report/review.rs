//! The coach's page: the halves that cost most.

use bevy_egui::egui::Ui;
use skedaddle_files::Record;
use skedaddle_rules::Side;

use crate::app::navigation::{Go, Launch};
use crate::jobs::Jobs;
use crate::panels::coach;
use crate::playback::review::Reviewing;
use crate::theme::{self, INK, button, card, note, strong};

/// The sides whose play may be gone over without telling a player what he must not know yet.
fn sides(record: &Record) -> Vec<Side> {
    let is_played = |side| record.players().of(side).is_none();
    let is_open = |&side: &Side| {
        (is_played(side) || !is_played(side.enemy())) && !record.kept_from().contains(&side.enemy())
    };
    Side::BOTH.into_iter().filter(is_open).collect()
}

pub fn show(ui: &mut Ui, record: &Record, reviewing: &mut Reviewing, jobs: &Jobs) -> Option<Go> {
    if record.is_only_for_reading().is_some() {
        note(ui, "This is a copy for readers. It has no dice, so the coach cannot play it over.");
        return None;
    }
    let (sides, mut side) = (sides(record), reviewing.side());
    match sides[..] {
        [] => note(
            ui,
            "The campaign goes on under fog, and the coach would tell each player of the other's army.",
        ),
        [only] => side = Some(only),
        _ => {
            _ = theme::pick(
                ui,
                &mut side,
                sides.iter().map(|&side| (Some(side), format!("The {side} play"))),
            );
        }
    }
    let side = side?;
    if reviewing.side() != Some(side) {
        reviewing.begin(record, side, jobs);
    }
    let Some(review) = &reviewing.review else {
        ui.label("The general is going over each of your turns.");
        theme::progress(ui, reviewing.percent()?);
        return None;
    };
    ui.label(strong(review.verdict(), INK));
    let mut launch = None;
    for half in review.lessons() {
        card(ui, |ui| {
            coach::lesson(ui, half);
            ui.horizontal_wrapped(|ui| {
                if button(ui, "Show on the map").clicked() {
                    launch = Some(Launch::replay_as(record.clone(), half.start, side).into());
                }
                if button(ui, "Try again from here").clicked() {
                    launch = Some(Go::Advised(coach::second_try(record, half.start, side).into()));
                }
            });
        });
    }
    let fog =
        if record.scenario().fog { " Under fog he goes by what you knew at the time." } else { "" };
    note(
        ui,
        format!(
            "A cost is the points by which the general's orders beat yours, over many rolls of the dice.{fog}"
        ),
    );
    launch
}
