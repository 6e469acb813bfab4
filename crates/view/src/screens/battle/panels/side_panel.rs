//! The side panel: what is being decided or is selected, and how the battle stands.

use bevy::prelude::{MessageWriter, Res};
use bevy_egui::egui::{RichText, Ui};

use skedaddle_rules::{Position, Reach, Side, UnitId};

use super::buttons::Buttons;
use super::{attack, decision, foot, unit};
use crate::app::actions::Action;
use crate::app::lessons::Lesson;
use crate::app::navigation::{Go, Launch};
use crate::app::words::{brigades, plural, sentence};
use crate::input::Cursor;
use crate::panels::queues;
use crate::playback::Playback;
use crate::playback::forecast::Forecast;
use crate::screens::battle::army;
use crate::screens::battle::commands::Command;
use crate::screens::battle::history::History;
use crate::screens::battle::view::View;
use crate::storage::Files;
use crate::theme::{
    self, Canvas, DANGER, GO, INK, WARNING, button, card, note, primary, section, strong, title,
};
use crate::transfer::download::Download;

pub fn show(
    mut canvas: Canvas,
    view: View,
    playback: Res<Playback>,
    history: Res<History>,
    cursor: Res<Cursor>,
    mut buttons: Buttons,
    forecast: Res<Forecast>,
    files: Res<Files>,
    mut download: MessageWriter<Download>,
) {
    let view = &view;
    let position = playback.position();
    let current = !playback.is_behind(view.battle.record());
    let yours = current && view.awaits_player();
    let body = |ui: &mut Ui, buttons: &mut Buttons| {
        if let Some(trouble) = view.battle.trouble() {
            card(ui, |ui| {
                ui.label(strong(trouble, DANGER));
                let wanted = files.browser.is_some()
                    && crate::theme::button(ui, "Download the game").clicked();
                download.write_batch(wanted.then(|| Download(view.battle.truth().clone())));
            });
        }
        if let Some(lesson) = view.teaching().filter(|_| current) {
            page(ui, buttons, lesson);
        }
        match (
            position.decision().filter(|_| yours),
            &view.selection.preview,
            view.selection.first(),
        ) {
            (Some(open), ..) => decision::show(ui, buttons, view, open, cursor.0),
            (_, Some(preview), _) if yours => attack::show(ui, buttons, view.position(), preview),
            (.., Ok(selected)) => unit::show(ui, buttons, view, selected),
            _ if view.lesson.is_none() => situation(ui, buttons, view, position, yours),
            _ => {}
        }
        if current {
            rearguards(ui, buttons, view);
        }
        let commands = yours && position.clock().side == Side::Union;
        let move_up = queues::show(ui, position, commands, forecast.latest.as_ref());
        buttons.command.write_batch(move_up.map(Command::Give));
    };
    let foot =
        |ui: &mut Ui, buttons: &mut Buttons| foot::show(ui, buttons, view, &history, current);
    theme::side_panel(&mut canvas, &mut buttons, foot, body);
}

fn situation(ui: &mut Ui, buttons: &mut Buttons, view: &View, position: &Position, yours: bool) {
    let idle = army::idle(&view.battle);
    let scenario = position.scenario();

    title(
        ui,
        match position.to_act() {
            None => "The battle is over".into(),
            Some(side) if yours => format!("{side} orders"),
            Some(_) => format!("The {} half", position.clock().side),
        },
    );
    if yours && !view.recap.lines.is_empty() {
        card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(strong("Since your last orders", INK));
            view.recap.lines.iter().for_each(|line| _ = ui.label(RichText::new(line).size(12.5)));
        });
    }
    for aim in scenario
        .victory
        .aims
        .iter()
        .filter(|aim| aim.turn >= position.clock().turn && !position.clock().over)
    {
        note(
            ui,
            format!(
                "\u{2605} {}: {} at the end of turn {}.",
                aim.name,
                plural(aim.points, "point"),
                aim.turn
            ),
        );
    }
    if yours && !idle.is_empty() {
        ui.add_space(4.0);
        ui.label("Click a counter, and then where it is to go or whom it is to attack. These have no orders:");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding = [6.0, 2.0].into();
            for &id in idle.iter().take(40) {
                buttons.on(button(ui, &scenario[id].name), Command::Select(id));
            }
        });
    }
}

fn page(ui: &mut Ui, buttons: &mut Buttons, lesson: &Lesson) {
    card(ui, |ui| {
        theme::row(
            ui,
            RichText::new(format!("{} of {}", lesson.page + 1, lesson.pages.len())).small(),
            |ui| ui.label(RichText::new(&lesson.title).font(theme::serif(20.0))),
        );
        ui.label(&lesson.open_page().say);
        if let Some(task) = &lesson.open_page().task {
            ui.label(strong(task, GO));
        }
        if lesson.is_reading() {
            buttons.on(primary(ui, "Next", &buttons.key(Action::Choose), GO), Command::ReadOn);
        } else if lesson.is_last_page() {
            let more = lesson.number + 1 < skedaddle_assets::LESSONS.len();
            let (words, go) = if more {
                ("Next lesson", Go::Lesson(lesson.number + 1))
            } else {
                ("To the menu", Launch::Menu.into())
            };
            buttons.go.write_batch(primary(ui, words, "", GO).clicked().then_some(go));
        }
    });
    ui.add_space(4.0);
}

fn rearguards(ui: &mut Ui, buttons: &mut Buttons, view: &View) {
    let position = view.position();
    let mut reach = Reach::default();
    let scenario = position.scenario();
    let all = position.rearguards();
    if all.is_empty() || position.decision().is_some() || position.clock().over {
        return;
    }
    let (posted, most) = position.rearguard_brigades();
    section(ui, "Rearguard");
    if position.viewer() != Some(scenario.withdrawing.enemy()) {
        note(
            ui,
            format!(
                "{posted} of the {} allowed. It holds the enemy within the dashed line.",
                brigades(scenario, most)
            ),
        );
    }
    for rearguard in all {
        ui.horizontal_wrapped(|ui| {
            rearguard.units.iter().for_each(|&id: &UnitId| {
                buttons.on(button(ui, &scenario[id].name), Command::Select(id));
            });
        });
        ui.label(match (rearguard.trap(position), rearguard.peril(position, &mut reach)) {
            (Some(trap), _) => strong(
                format!(
                    "Trapped: {trap}. Unless it is freed, it gives up when the {} half ends.",
                    scenario.withdrawing
                ),
                DANGER,
            ),
            (None, Some((trap, by))) => strong(
                sentence(format!("It can be {trap} next turn, by {}", scenario[by].name)),
                WARNING,
            ),
            (None, None) if position.viewer().is_some() => {
                RichText::new("As far as can be seen, it cannot be trapped in one march.")
                    .color(INK)
            }
            (None, None) => {
                RichText::new("Its road is open, and no enemy can trap it in one march.").color(INK)
            }
        });
    }
}
