//! The side panel: what is being decided or is selected, and how the battle stands.

use bevy::prelude::{MessageWriter, Res};
use bevy_egui::egui::{RichText, Ui};

use skedaddle_rules::{Position, Side, Task};

use super::buttons::Buttons;
use super::{attack, decision, foot, rearguards, unit};
use crate::app::words::plural;
use crate::input::Cursor;
use crate::panels::pane::{About, Pane};
use crate::panels::{lesson, online, queues};
use crate::playback::Playback;
use crate::playback::forecast::Forecast;
use crate::screens::battle::army;
use crate::screens::battle::commands::Command;
use crate::screens::battle::history::History;
use crate::screens::battle::view::View;
use crate::storage::Files;
use crate::theme::{self, DANGER, Subject, button, card, clicks, note, strong, title};
use crate::transfer::download::Download;

pub fn show(
    mut pane: Pane,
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
        view.connection.as_ref().inspect(|connection| online::card(ui, connection));
        if let Some(trouble) = view.battle.trouble() {
            card(ui, |ui| {
                ui.label(strong(trouble, DANGER));
                let wanted = files.browser.is_some()
                    && crate::theme::button(ui, "Download the game").clicked();
                download.write_batch(wanted.then(|| Download::of(view.battle.all_of_it())));
            });
        }
        if let Some(lesson) = view.teaching().filter(|_| current) {
            buttons.turn(lesson::page(
                ui,
                &buttons.settings,
                lesson,
                !view.selection.units.is_empty(),
            ));
        }
        if yours
            && view.advice.is_asked()
            && view.selection.preview.is_none()
            && position.decision().is_none()
        {
            advice(ui, buttons, view);
        }
        match (
            position.decision().filter(|_| yours),
            &view.selection.preview,
            view.selection.first(),
        ) {
            (Some(open), ..) => decision::show(ui, buttons, view, open, cursor.0),
            (_, Some(preview), _) if yours => {
                attack::show(ui, buttons, view.position(), view.in_hand(), preview);
            }
            (.., Ok(selected)) => unit::show(ui, buttons, view, selected),
            _ if view.lesson.is_none() => situation(ui, buttons, view, position, yours),
            _ => {}
        }
        if current {
            rearguards::show(ui, buttons, view);
        }
        let commands = yours && position.clock().side == Side::Union;
        let move_up =
            queues::show(ui, position, view.battle.viewer(), commands, forecast.latest.as_ref());
        buttons.command.write_batch(move_up.map(Command::Give));
    };
    let foot =
        |ui: &mut Ui, buttons: &mut Buttons| foot::show(ui, buttons, view, &history, current);
    let orders = |unit| {
        let tasks = view.standing().tasks(unit);
        (!tasks.is_empty()).then(|| Task::words(tasks, view.position().scenario()))
    };
    let about = About {
        record: view.battle.record(),
        eyes: view.battle.viewer(),
        sides: &[view.battle.viewer()],
        orders: &orders,
        tab: view.lesson.is_none().then_some("Orders"),
        subject: subject(view, current),
    };
    let clicked = pane.show(&about, &mut buttons, foot, body);
    buttons
        .command
        .write_batch(clicked.filter(|&unit| view.position()[unit].on_map()).map(Command::Select));
}

/// All that would want the panel open.
fn subject(view: &View, current: bool) -> Subject {
    let is_deciding = current && view.awaits_player() && view.position().decision().is_some();
    let flags = [
        is_deciding,
        view.selection.preview.is_some(),
        view.advice.is_asked(),
        view.battle.trouble().is_some() || view.battle.remote().is_some_and(|own| own.is_cut_off),
    ];
    let (units, page) = (&view.selection.units, view.teaching().map(|lesson| lesson.page));
    let decision = is_deciding.then(|| view.battle.record().entries().len());
    Subject::new(
        (flags, units, page, decision),
        flags == [false; 4] && units.is_empty() && page.is_none(),
    )
}

/// All of the general's plan, or his part in it for the unit in hand.
fn advice(ui: &mut Ui, buttons: &mut Buttons, view: &View) {
    const MOST: usize = 6;
    card(ui, |ui| {
        let Some(given) = &view.advice.given else {
            ui.label("The general is thinking.");
            return;
        };
        if let Some(unit) = view.in_hand() {
            let own = given.sentences.iter().find(|(units, _)| units.contains(&unit));
            ui.label(format!(
                "The general: {}",
                own.map_or("Give it no order.", |(_, words)| words)
            ));
            return;
        }
        ui.label(RichText::new("The general's plan").font(theme::serif(20.0)));
        ui.horizontal_wrapped(|ui| {
            buttons.on(button(ui, "Carry it out"), Command::FollowAdvice);
            buttons.on(button(ui, "Put it away"), Command::Advise(false));
        });
        given.sentences.iter().take(MOST).for_each(|(_, words)| _ = ui.label(words));
        ui.label(match given.sentences.len() {
            0 => "Give no more orders, and end the turn.",
            1..=MOST => "Leave the rest as they are.",
            _ => "The arrows show the rest. Select a unit to read its part.",
        });
        note(ui, "This game now counts as assisted.");
    });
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
    for side in
        Side::BOTH.into_iter().filter(|_| position.clock().over && view.battle.is_in_campaign())
    {
        let tally = position.tally(side);
        card(ui, |ui| {
            ui.label(strong(format!("The {side} side"), theme::of_side(side)));
            ui.label(format!(
                "{} killed and wounded, {} captured, {} scattered. {} have left the field, and {} are on it.",
                tally.fallen, tally.captured, tally.stragglers, tally.with_equipment + tally.without_equipment, tally.in_play
            ));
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
                "\u{2605} {}: {}{} at the end of turn {}.",
                aim.name,
                plural(aim.points, "point"),
                if view.withdraws() { "" } else { " to the enemy, if he is still there" },
                aim.turn
            ),
        );
    }
    if yours && !idle.is_empty() {
        ui.add_space(4.0);
        ui.label(clicks(ui, "Click a counter, and then where it is to go or whom it is to attack. These have no orders:"));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding = [6.0, 2.0].into();
            for &id in idle.iter().take(40) {
                buttons.on(button(ui, &scenario[id].name), Command::Select(id));
            }
        });
    }
}
