//! The foot of the side panel: undo, and the ways of ending a half.

use bevy_egui::egui::Ui;

use super::buttons::Buttons;
use crate::app::actions::Action;
use crate::app::navigation::Dialog;
use crate::screens::battle::autopilot::Finish;
use crate::screens::battle::commands::Command;
use crate::screens::battle::history::History;
use crate::screens::battle::view::View;
use crate::theme::{self, GO, button, primary, verb};

/// `current` says that the animation has caught up with the game.
pub fn show(ui: &mut Ui, buttons: &mut Buttons, view: &View, history: &History, current: bool) {
    let position = view.position();
    let yours = current && view.awaits_player();
    if position.clock().over && current && view.lesson.is_none() {
        if primary(ui, "After-action report", "", GO).clicked() {
            buttons.dialog.set(Dialog::Report);
        }
        return;
    }
    if let Some(side) = view.autopilot.left_to_staff(&view.battle) {
        buttons.on(
            button(ui, &format!("The {side} player takes command again")),
            Command::TakeBack(side),
        );
    }
    if view.autopilot.of(&view.battle).to_the_end {
        let take_over = verb(ui, "Take command again", &buttons.key(Action::Cancel), None);
        buttons.on(take_over, Command::Cancel);
        return buttons.on(
            primary(ui, "Skip to the end", &buttons.key(Action::Play), theme::TRACK),
            Command::Skip,
        );
    }
    let waits =
        (!yours || position.decision().is_some()).then(|| "It is not time for orders.".to_owned());
    if view.lesson.is_none() {
        ui.horizontal(|ui| {
            buttons.on(
                verb(ui, "Next unit", &buttons.key(Action::NextUnit), waits.clone())
                    .on_hover_text("Selects the next unit that has no orders."),
                Command::NextUnit,
            );
            buttons.on(
                verb(ui, "Undo", "", history.undo_to(&view.battle).err())
                    .on_hover_text(buttons.key(Action::Undo)),
                Command::Undo,
            );
            buttons.on(
                verb(
                    ui,
                    "Redo",
                    "",
                    (!view.battle.client().undo().can_redo)
                        .then(|| "There is nothing to redo.".into()),
                )
                .on_hover_text(buttons.key(Action::Redo)),
                Command::Redo,
            );

            if button(ui, &format!("{}\u{d7}", buttons.settings.speed))
                .on_hover_text("The speed of the animations")
                .clicked()
            {
                buttons.settings.next_speed();
            }
        });
        ui.horizontal(|ui| {
            let staff = verb(ui, "Let my staff finish", &buttons.key(Action::Staff), waits.clone());
            buttons.on(
                staff.on_hover_text(
                    "A veteran staff orders every unit that has no orders, and ends the turn.",
                ),
                Command::EndTurn(Finish::ByStaff),
            );
            let run_on = verb(ui, "Run on", &buttons.key(Action::RunOn), waits.clone());
            buttons.on(
                run_on.on_hover_text(
                    "Follows the standing orders, turn after turn, until dawn or contact.",
                ),
                Command::EndTurn(Finish::RunOn),
            );
        });
    }
    ui.horizontal(|ui| {
        if view.lesson.is_none() {
            ui.spacing_mut().interact_size.y = 32.0;
            let staff = verb(ui, "Staff to the end", "", waits.clone().filter(|_| !yours));
            let hint =
                "Your staff commands for the rest of the battle, or until you take over again.";
            buttons.on(staff.on_hover_text(hint), Command::EndTurn(Finish::ToTheEnd));
        }
        end_turn(ui, buttons, current, yours, waits.is_none());
    });
}

fn end_turn(ui: &mut Ui, buttons: &mut Buttons, current: bool, yours: bool, ready: bool) {
    match ready {
        _ if !current => {
            buttons
                .on(primary(ui, "Skip", &buttons.key(Action::Play), theme::TRACK), Command::Skip);
        }
        true => buttons.on(
            primary(
                ui,
                "End turn",
                &buttons.key(Action::EndTurn),
                theme::colour(skedaddle_chart::palette::UNION),
            )
            .on_hover_text("Carries out the standing orders, and lets the enemy move."),
            Command::EndTurn(Finish::Now),
        ),
        false => {
            _ = primary(
                ui,
                if yours { "A decision is open" } else { "The enemy is thinking" },
                "",
                theme::DIM,
            );
        }
    }
}
