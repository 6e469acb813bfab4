//! The foot of the side panel: whatever is most wanted now.

use bevy::prelude::NextState;
use bevy_egui::egui::Ui;

use super::{Buttons, Command, View};
use crate::app::actions::Action;
use crate::app::navigation::Dialog;
use crate::panels::{lesson, online, sheet};
use crate::theme::{self, Canvas, DANGER, DIM, GO, TRACK, button, note, primary, verb};

/// What the staff can be asked: its words, what it does, and its command.
const SERVICES: [(&str, &str, Command); 2] = [
    (
        "Let my staff finish",
        "A veteran staff orders every unit that has no orders, and ends the turn.",
        Command::Staff,
    ),
    (
        "Staff to the end",
        "Your staff commands for the rest of the campaign, or until you take over again.",
        Command::StaffToTheEnd,
    ),
];

pub fn show(ui: &mut Ui, buttons: &mut Buttons, view: &View) {
    let (key, is_compact) = (|action| view.settings.key_name(action), theme::is_compact(ui));
    let (position, viewer) = (view.campaign.view(), view.campaign.viewer());
    let page =
        view.lesson.as_ref().filter(|lesson| is_compact && lesson.open_page().task.is_none());
    let guest = view.connection.as_ref().and_then(|connection| connection.guest.as_ref());
    if let Some(page) = page {
        buttons.turn(lesson::turn_page(ui, &view.settings, page));
    } else if position.clock().over && !view.marches.is_behind() {
        if primary(ui, "After-action report", "", GO).clicked() {
            buttons.dialog.set(Dialog::Report);
        }
    } else if let Some(guest) = guest.filter(|_| view.is_at_a_meeting()) {
        if guest.can_go_on() {
            buttons.on(button(ui, "Watch the battle"), Command::FightOnHexes);
            buttons.on(primary(ui, "Go on", &key(Action::EndTurn), GO), Command::End);
        } else {
            buttons.on(primary(ui, "To the battle", &key(Action::EndTurn), DANGER), Command::End);
        }
    } else if view.staff.has_command[viewer as usize] {
        buttons.on(verb(ui, "Take command", &key(Action::Cancel), None), Command::Cancel);
        buttons.on(primary(ui, "Skip", &key(Action::Play), TRACK), Command::Skip);
    } else if view.staff.is_fighting() {
        primary(ui, "The staff is fighting it", "", DIM);
    } else if view.is_at_a_meeting() {
        meeting(ui, buttons, view);
    } else if !view.awaits_player() && view.marches.is_behind() {
        buttons.on(primary(ui, "Skip", &key(Action::Play), TRACK), Command::Skip);
    } else if let Some(connection) = view.connection.as_ref().filter(|_| !view.awaits_player()) {
        online::foot(ui, connection, &mut buttons.dialog);
    } else if !view.awaits_player() {
        primary(ui, "Orders are being written", "", DIM);
    } else if let Some(march) = &view.selection.march {
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = ui.spacing().interact_size.y.max(32.0);
            buttons.on(verb(ui, "Not now", &key(Action::Cancel), None), Command::Cancel);
            let (words, colour) =
                if march.battles.is_empty() { ("March", GO) } else { ("Attack", DANGER) };
            buttons.on(primary(ui, words, &key(Action::Choose), colour), Command::March);
        });
    } else {
        let mut tools = |ui: &mut Ui| {
            buttons.on(button(ui, "Undo").on_hover_text(key(Action::Undo)), Command::Undo);
            let next = verb(ui, "Next", &key(Action::NextUnit), None);
            buttons.on(
                next.on_hover_text("Selects the next units that have no orders."),
                Command::Next,
            );
            if !is_compact {
                for (words, hint, command) in SERVICES {
                    buttons.on(button(ui, words).on_hover_text(hint), command);
                }
            } else if button(ui, "Staff").clicked() {
                buttons.dialog.set(Dialog::Staff);
            }
        };
        if is_compact {
            tools(ui);
        } else {
            ui.horizontal_wrapped(tools);
        }
        let words = if position.is_night() && !is_compact { "End the night" } else { "End turn" };
        buttons.on(primary(ui, words, &key(Action::EndTurn), theme::of_side(viewer)), Command::End);
    }
}

fn meeting(ui: &mut Ui, buttons: &mut Buttons, view: &View) {
    let is_compact = theme::is_compact(ui);
    let mut by_staff = |ui: &mut Ui| {
        let [leave, watch] = if is_compact {
            ["To my staff", "Watch"]
        } else {
            ["Leave it to my staff", "Watch them fight it"]
        };
        buttons.on(button(ui, leave), Command::LeaveBattle { watch: false });
        buttons.on(button(ui, watch), Command::LeaveBattle { watch: true });
    };
    if is_compact {
        by_staff(ui);
    } else {
        ui.horizontal(by_staff);
    }
    // A lesson is not saved, and so could not be come back to.
    if view.lesson.is_none() {
        buttons.on(
            primary(ui, if is_compact { "Fight it" } else { "Fight it on hexes" }, "", DANGER),
            Command::FightOnHexes,
        );
    }
}

/// On a small screen, what the foot has no room for.
pub fn staff_sheet(canvas: Canvas, mut buttons: Buttons) {
    let mut next = NextState::Unchanged;
    sheet::show(canvas.context(), &mut next, "Your staff", 440.0, "", |ui, dialog| {
        for (words, hint, command) in SERVICES {
            if button(ui, words).clicked() {
                buttons.command.write(command);
                dialog.set(Dialog::None);
            }
            note(ui, hint);
        }
    });
    if !matches!(next, NextState::Unchanged) {
        buttons.dialog.set(Dialog::None);
    }
}
