//! The foot of the side panel: undo, the staff, and the ways of ending a half.

use bevy::prelude::Res;
use bevy_egui::egui::{Response, Ui};

use super::buttons::Buttons;
use crate::app::actions::Action;
use crate::app::navigation::Dialog;
use crate::online::Connection;
use crate::panels::{lesson, online, sheet};
use crate::screens::battle::autopilot::Finish;
use crate::screens::battle::commands::Command;
use crate::screens::battle::history::History;
use crate::screens::battle::view::View;
use crate::theme::{self, Canvas, DANGER, GO, button, note, primary, verb};

/// Something that the staff can be asked: its words, its key, what it does, and its command.
struct Service(&'static str, Option<Action>, &'static str, Command);

const FINISH: Service = Service(
    "Let my staff finish",
    Some(Action::Staff),
    "A veteran staff orders every unit that has no orders, and ends the turn.",
    Command::EndTurn(Finish::ByStaff),
);
const RUN_ON: Service = Service(
    "Run on",
    Some(Action::RunOn),
    "Follows the standing orders, turn after turn, until dawn or contact.",
    Command::EndTurn(Finish::RunOn),
);
const ADVISE: Service = Service(
    "Advise me",
    None,
    "Shows the general's plan for this turn. The game then counts as assisted.",
    Command::Advise(true),
);
const TO_THE_END: Service = Service(
    "Staff to the end",
    None,
    "Your staff commands for the rest of the battle, or until you take over again.",
    Command::EndTurn(Finish::ToTheEnd),
);

impl Service {
    fn show(self, ui: &mut Ui, buttons: &mut Buttons, refusal: Option<String>) -> Response {
        let Self(words, action, hint, command) = self;
        let key = action.map(|action| buttons.key(action)).unwrap_or_default();
        let pressed = verb(ui, words, &key, refusal).on_hover_text(hint);
        buttons.on(pressed.clone(), command);
        pressed
    }
}

/// There is no advice against a friend.
fn offered(
    view: &View,
    services: impl IntoIterator<Item = Service>,
) -> impl Iterator<Item = Service> {
    let is_alone = view.battle.remote().is_none();
    services.into_iter().filter(move |service| is_alone || service.3 != ADVISE.3)
}

/// `current` says that the animation has caught up with the game.
pub fn show(ui: &mut Ui, buttons: &mut Buttons, view: &View, history: &History, current: bool) {
    let position = view.position();
    let yours = current && view.awaits_player();
    let plays = view.battle.remote().is_none_or(|remote| remote.plays);
    let page = view.teaching().filter(|lesson| current && lesson.open_page().task.is_none());
    if let Some(page) = page.filter(|_| theme::is_compact(ui)) {
        return buttons.turn(lesson::turn_page(ui, &buttons.settings, page));
    } else if let Some(connection) =
        view.connection.as_ref().filter(|_| current && (position.clock().over || !plays))
    {
        return at_server(ui, buttons, view, connection);
    } else if !plays {
        return end_turn(ui, buttons, view, current);
    } else if position.clock().over && current && view.battle.is_in_campaign() {
        let back = primary(ui, "Back to the map", "", GO).clicked();
        buttons
            .go
            .write_batch(back.then(|| view.battle.back_to_the_map()).flatten().map(Into::into));
        return;
    } else if position.clock().over && current && view.lesson.is_none() {
        if primary(ui, "After-action report", "", GO).clicked() {
            buttons.dialog.set(Dialog::Report);
        }
        return;
    }
    if let Some(side) = view.autopilot.left_to_staff(&view.battle) {
        buttons.on(button(ui, &format!("{side} player takes over")), Command::TakeBack(side));
    }
    if view.autopilot.of(&view.battle).to_the_end {
        buttons.on(verb(ui, "Take command", &buttons.key(Action::Cancel), None), Command::Cancel);
        if view.battle.remote().is_some() {
            return end_turn(ui, buttons, view, current);
        }
        let skip = primary(ui, "Skip to the end", &buttons.key(Action::Play), theme::TRACK);
        return buttons.on(skip, Command::Skip);
    }
    let waits =
        (!yours || position.decision().is_some()).then(|| "It is not time for orders.".to_owned());
    if theme::is_compact(ui) {
        return compact(ui, buttons, view, history, current, waits);
    } else if view.lesson.is_some() {
        return end_turn(ui, buttons, view, current);
    }
    ui.horizontal(|ui| {
        next_unit(ui, buttons, "Next unit", waits.clone());
        undo(ui, buttons, view, history);
        redo_and_speed(ui, buttons, view);
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        ui.spacing_mut().item_spacing.x = 4.0;
        for service in offered(view, [FINISH, RUN_ON, ADVISE]) {
            service.show(ui, buttons, waits.clone());
        }
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size.y = 32.0;
        TO_THE_END.show(ui, buttons, waits.filter(|_| !yours));
        end_turn(ui, buttons, view, current);
    });
}

/// At a server, for one who has no orders to give.
fn at_server(ui: &mut Ui, buttons: &mut Buttons, view: &View, connection: &Connection) {
    if connection.guest.as_ref().is_some_and(skedaddle_online::Guest::can_go_on) {
        let words =
            if view.battle.is_in_campaign() { "Back to the map" } else { "On to the next battle" };
        buttons.on(primary(ui, words, &buttons.key(Action::EndTurn), GO), Command::GoOn);
    } else if view.battle.remote().is_some_and(|remote| remote.whole.is_some()) {
        if primary(ui, "After-action report", "", GO).clicked() {
            buttons.dialog.set(Dialog::Report);
        }
    } else {
        online::foot(ui, connection, &mut buttons.dialog);
    }
}

/// One row, which ends with whatever is most wanted now.
fn compact(
    ui: &mut Ui,
    buttons: &mut Buttons,
    view: &View,
    history: &History,
    current: bool,
    waits: Option<String>,
) {
    let yours = current && view.awaits_player();
    if let Some(order) =
        view.choices.order().filter(|_| yours && view.position().decision().is_some())
    {
        if !view.choices.routes.is_empty() {
            buttons.on(button(ui, "Another"), Command::Cycle(true));
        }
        return buttons.on(primary(ui, order.verb().title(), "", GO), Command::Give(order.clone()));
    } else if let Some(preview) = view.selection.preview.as_ref().filter(|_| yours) {
        buttons.on(button(ui, "Not now"), Command::Cancel);
        return buttons
            .on(primary(ui, preview.order().verb().title(), "", DANGER), Command::Confirm);
    } else if view.lesson.is_none() {
        undo(ui, buttons, view, history);
        next_unit(ui, buttons, "Next", waits);
        if button(ui, "Staff").clicked() {
            buttons.dialog.set(Dialog::Staff);
        }
    }
    end_turn(ui, buttons, view, current);
}

/// On a small screen, what the foot has no room for.
pub fn staff_sheet(canvas: Canvas, mut buttons: Buttons, view: View, history: Res<History>) {
    let mut next = bevy::prelude::NextState::Unchanged;
    sheet::show(canvas.context(), &mut next, "Your staff", 440.0, "", |ui, dialog| {
        sheet::scrolled(ui, 0.0, |ui| {
            for service in offered(&view, [ADVISE, FINISH, RUN_ON, TO_THE_END]) {
                let hint = service.2;
                if service.show(ui, &mut buttons, None).clicked() {
                    dialog.set(Dialog::None);
                }
                note(ui, hint);
            }
            ui.separator();
            ui.horizontal(|ui| {
                undo(ui, &mut buttons, &view, &history);
                redo_and_speed(ui, &mut buttons, &view);
            });
        });
    });
    if !matches!(next, bevy::prelude::NextState::Unchanged) {
        buttons.dialog.set(Dialog::None);
    }
}

fn next_unit(ui: &mut Ui, buttons: &mut Buttons, words: &str, waits: Option<String>) {
    let pressed = verb(ui, words, &buttons.key(Action::NextUnit), waits);
    buttons
        .on(pressed.on_hover_text("Selects the next unit that has no orders."), Command::NextUnit);
}

fn undo(ui: &mut Ui, buttons: &mut Buttons, view: &View, history: &History) {
    let pressed = verb(ui, "Undo", "", history.undo_to(&view.battle).err());
    buttons.on(pressed.on_hover_text(buttons.key(Action::Undo)), Command::Undo);
}

fn redo_and_speed(ui: &mut Ui, buttons: &mut Buttons, view: &View) {
    let refusal =
        (!view.battle.client().undo().can_redo).then(|| "There is nothing to redo.".into());
    if view.battle.remote().is_none() {
        let pressed = verb(ui, "Redo", "", refusal);
        buttons.on(pressed.on_hover_text(buttons.key(Action::Redo)), Command::Redo);
    }
    let words = format!(
        "{}{}\u{d7}",
        if theme::is_compact(ui) { "Speed " } else { "" },
        buttons.settings.speed
    );
    if button(ui, &words).on_hover_text("The speed of the animations").clicked() {
        buttons.settings.next_speed();
    }
}

fn end_turn(ui: &mut Ui, buttons: &mut Buttons, view: &View, current: bool) {
    if !current {
        buttons.on(primary(ui, "Skip", &buttons.key(Action::Play), theme::TRACK), Command::Skip);
    } else if !view.awaits_player() {
        let words = match view.battle.remote() {
            _ if theme::is_compact(ui) => "Wait",
            Some(_) if view.position().clock().side == view.battle.viewer() => {
                "Your friend is deciding"
            }
            Some(_) => "Your friend's turn",
            None => "The enemy is thinking",
        };
        primary(ui, words, "", theme::DIM);
    } else if view.position().decision().is_some() {
        primary(ui, "A decision is open", "", theme::DIM);
    } else {
        let colour = theme::of_side(view.battle.viewer());
        let pressed = primary(ui, "End turn", &buttons.key(Action::EndTurn), colour);
        let hint = "Carries out the standing orders, and lets the enemy move.";
        buttons.on(pressed.on_hover_text(hint), Command::EndTurn(Finish::Now));
    }
}
