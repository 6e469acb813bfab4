//! The battle screen's panels.

use bevy_egui::egui::{RichText, Ui};
use skedaddle_rules::{Reach, UnitId};

use super::theme::{
    self, DANGER, GO, INK, WARNING, button, card, note, primary, section, strong, title, verb,
};
use super::{Desk, attack, decision, dispatches, queues, top_bar, unit};
use crate::Launch;
use crate::battle::{Battle, Command, Finish, Lesson};
use crate::controls::Action;
use crate::projector::Projector;
use crate::screen::{Dialog, Go};

pub fn show(ui: &mut Ui, desk: &mut Desk, battle: &Battle, projector: &Projector) {
    let (position, current) = (projector.position(), !projector.is_behind(&battle.record));
    top_bar::show(
        ui,
        desk,
        position,
        battle.lesson.is_none().then_some(("Briefing", Dialog::Briefing)),
        true,
    );
    let yours = current && battle.awaits_player();
    theme::side_panel(
        ui,
        desk,
        |ui, desk| foot(ui, desk, battle, projector, yours),
        |ui, desk| {
            if let Some(trouble) = &battle.unsaved {
                card(ui, |ui| ui.label(strong(trouble, DANGER)));
            }
            if let Some(lesson) = battle.lesson.as_ref().filter(|_| current) {
                page(ui, desk, lesson);
            }
            match (position.decision().filter(|_| yours), &battle.plan, battle.selection.first()) {
                (Some(open), ..) => decision::show(ui, desk, battle, open),
                (_, Some(plan), _) if yours => attack::show(ui, desk, battle, plan),
                (.., Some(&selected)) => unit::show(ui, desk, battle, selected),
                _ if battle.lesson.is_none() => situation(ui, desk, battle, projector, yours),
                _ => {}
            }
            if current {
                rearguards(ui, desk, battle);
            }
            queues::show(ui, desk, position, Some(battle).filter(|_| current));
            dispatches::show(ui, desk, &battle.record, projector.shown());
        },
    );
}

fn situation(ui: &mut Ui, desk: &mut Desk, battle: &Battle, projector: &Projector, yours: bool) {
    let (position, idle) = (projector.position(), battle.idle());
    let (scenario, score) = (position.scenario(), position.snapshot().score);
    title(
        ui,
        match position.to_act() {
            None => "The battle is over".into(),
            Some(side) if yours => format!("{side} orders"),
            Some(_) => format!("The {} half", position.clock().side),
        },
    );
    note(
        ui,
        format!(
            "The {} score would be {:.1} if it ended now. Par is {:.1}.",
            scenario.withdrawing,
            f64::from(score.total()),
            f64::from(score.par)
        ),
    );
    for aim in scenario
        .victory
        .aims
        .iter()
        .filter(|aim| aim.turn >= position.clock().turn && !position.clock().over)
    {
        note(
            ui,
            format!(
                "\u{2605} {}: {} points at the end of turn {}.",
                aim.name, aim.points, aim.turn
            ),
        );
    }
    if yours && !idle.is_empty() {
        ui.add_space(4.0);
        ui.label("Click a counter, and then where it is to go or whom it is to attack. These have no orders:");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding = [6.0, 2.0].into();
            for &id in idle.iter().take(40) {
                desk.on(button(ui, &scenario[id].name), Command::Select(id));
            }
        });
    }
}

fn page(ui: &mut Ui, desk: &mut Desk, lesson: &Lesson) {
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
            desk.on(primary(ui, "Next", &desk.key(Action::Choose), GO), Command::ReadOn);
        } else if lesson.is_last_page() {
            let more = lesson.number + 1 < skedaddle_assets::LESSONS.len();
            let (words, go) = if more {
                ("Next lesson", Go::Lesson(lesson.number + 1))
            } else {
                ("To the menu", Launch::Menu.into())
            };
            desk.send.go.write_batch(primary(ui, words, "", GO).clicked().then_some(go));
        }
    });
    ui.add_space(4.0);
}

fn rearguards(ui: &mut Ui, desk: &mut Desk, battle: &Battle) {
    let (position, mut reach) = (battle.position(), Reach::default());
    let (scenario, all) = (position.scenario(), position.rearguards());
    if all.is_empty() || position.decision().is_some() {
        return;
    }
    let (posted, most) = position.rearguard_brigades();
    section(ui, "Rearguard");
    note(ui, format!("{posted} of the {most} brigades allowed"));
    for rearguard in all {
        ui.horizontal_wrapped(|ui| {
            rearguard.units.iter().for_each(|&id: &UnitId| {
                desk.on(button(ui, &scenario[id].name), Command::Select(id));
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
            (None, Some((trap, by))) => {
                strong(format!("It can be {trap} next turn, by {}.", scenario[by].name), WARNING)
            }
            (None, None) => {
                RichText::new("Its road is open, and no enemy can trap it in one march.").color(INK)
            }
        });
    }
}

fn foot(ui: &mut Ui, desk: &mut Desk, battle: &Battle, projector: &Projector, yours: bool) {
    let (position, behind) = (battle.position(), projector.is_behind(&battle.record));
    if position.clock().over && !behind && battle.lesson.is_none() {
        if primary(ui, "After-action report", "", GO).clicked() {
            *desk.dialog = Dialog::Report;
        }
        return;
    }
    let waits =
        (!yours || position.decision().is_some()).then(|| "It is not time for orders.".to_owned());
    if battle.lesson.is_none() {
        ui.horizontal(|ui| {
            desk.on(
                verb(ui, "Next unit", &desk.key(Action::NextUnit), waits.clone()),
                Command::NextUnit,
            );
            desk.on(verb(ui, "Undo", "", battle.undo_to().err().map(str::to_owned)), Command::Undo);
            desk.on(
                verb(
                    ui,
                    "Redo",
                    "",
                    (!battle.can_redo()).then(|| "There is nothing to redo.".into()),
                ),
                Command::Redo,
            );

            if button(ui, &format!("{}\u{d7}", desk.settings.speed))
                .on_hover_text("The speed of the animations")
                .clicked()
            {
                desk.adjust(crate::settings::Settings::next_speed);
            }
        });
        ui.horizontal(|ui| {
            let staff = verb(ui, "Let my staff finish", &desk.key(Action::Staff), waits.clone());
            desk.on(
                staff.on_hover_text(
                    "A veteran staff orders every unit that has no orders, and ends the turn.",
                ),
                Command::EndTurn(Finish::ByStaff),
            );
            let run_on = verb(ui, "Run on", &desk.key(Action::RunOn), waits.clone());
            desk.on(
                run_on.on_hover_text(
                    "Follows the standing orders, turn after turn, until dawn or contact.",
                ),
                Command::EndTurn(Finish::RunOn),
            );
        });
    }
    match waits {
        _ if behind => {
            desk.on(primary(ui, "Skip", &desk.key(Action::Play), theme::TRACK), Command::Skip);
        }
        None => desk.on(
            primary(
                ui,
                "End turn",
                &desk.key(Action::EndTurn),
                theme::colour(skedaddle_chart::palette::UNION),
            ),
            Command::EndTurn(Finish::Now),
        ),
        Some(_) => {
            _ = primary(
                ui,
                if yours { "A decision is open" } else { "The enemy is thinking" },
                "",
                theme::DIM,
            );
        }
    }
}
