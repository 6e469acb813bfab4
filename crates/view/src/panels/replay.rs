//! The replay screen's panels.

use bevy_egui::egui::Ui;
use skedaddle_ai::Skill;
use skedaddle_files::Players;
use skedaddle_rules::{Event, Position, Side};

use super::theme::{self, button, card, note, title, verb};
use super::{Desk, decision, dispatches, queues, timeline, top_bar, unit};
use crate::Launch;
use crate::controls::Action;
use crate::projector::Projector;
use crate::replay::{Replay, Transport};
use crate::screen::Dialog;

pub fn show(ui: &mut Ui, desk: &mut Desk, replay: &Replay, projector: &Projector) {
    let position = projector.position();
    top_bar::show(ui, desk, position, Some(("Export", Dialog::Export)), true);
    theme::side_panel(
        ui,
        desk,
        |ui, desk| foot(ui, desk, replay, projector),
        |ui, desk| {
            let pointed = desk.cursor.0.and_then(|hex| position.stack(hex).first());
            match (projector.playing().and_then(|(take, time)| take.playing(time)), pointed) {
                (Some((event @ Event::Retreated { .. }, step)), _) => {
                    retreat(ui, position, event, step);
                }
                (_, Some(&id)) => {
                    unit::facts(ui, position, id);
                    replay
                        .record
                        .roles(projector.shown() + 1)
                        .get(&id)
                        .into_iter()
                        .for_each(|role| note(ui, format!("Role: {role}")));
                }
                _ => overview(ui, desk, replay),
            }
            queues::show(ui, desk, position, None);
            dispatches::show(ui, desk, &replay.record, projector.shown());
        },
    );
    timeline::show(ui, desk, replay, projector);
}

fn overview(ui: &mut Ui, desk: &mut Desk, replay: &Replay) {
    title(ui, "Replay");
    note(
        ui,
        format!(
            "{}. {} retreats and routs.",
            crate::games::describe(&replay.record),
            replay.retreats.len()
        ),
    );
    if replay.record.was_cut_off() {
        card(ui, |ui| ui.label("This record is cut off, and plays as far as it goes."));
    }
    if replay.record.last().clock.over && button(ui, "After-action report").clicked() {
        *desk.dialog = Dialog::Report;
    }
}

fn retreat(ui: &mut Ui, position: &Position, event: &Event, step: usize) {
    let Event::Retreated { from, attacker, kind, legs, barred, .. } = event else { return };
    let (scenario, units, step) =
        (position.scenario(), event.units(), step.min(legs.len().saturating_sub(1)));
    title(
        ui,
        format!("{} {kind}{}", scenario.names(&units), if units.len() == 1 { "s" } else { "" }),
    );
    note(ui, format!("Driven from {} by the attack from {attacker}.", scenario.locate(*from)));
    decision::legs(ui, legs, scenario.loss_step(&units), step);
    decision::why_not(
        ui,
        position,
        scenario[units[0]].side,
        step,
        barred.get(step).map_or(&[], Vec::as_slice),
    );
}

fn foot(ui: &mut Ui, desk: &mut Desk, replay: &Replay, projector: &Projector) {
    ui.horizontal(|ui| {
        for (words, key, forward) in
            [("Previous retreat", Action::Previous, false), ("Next retreat", Action::Next, true)]
        {
            let pressed = verb(ui, words, &desk.key(key), None).clicked();
            desk.send.transport.write_batch(pressed.then_some(Transport::Retreat { forward }));
        }
    });
    ui.horizontal(|ui| {
        desk.adjust(|settings| _ = ui.checkbox(&mut settings.follow, "Follow"));
        let tracks = ui
            .checkbox(&mut { replay.tracks }, "Tracks")
            .on_hover_text("Every unit's whole track, as wide as its strength.");
        desk.send
            .transport
            .write_batch(tracks.clicked().then_some(Transport::Tracks(!replay.tracks)));
        let roles = ui
            .checkbox(&mut { replay.roles }, "Roles")
            .on_hover_text("The task that each unit had.");
        desk.send.transport.write_batch(roles.clicked().then_some(Transport::Roles(!replay.roles)));
    });
    let over = projector.position().clock().over;
    note(ui, "Take command from here");
    ui.horizontal(|ui| {
        for side in Side::BOTH {
            if verb(
                ui,
                &format!("as {side}"),
                "",
                over.then(|| "The game is over. Go back a little first.".into()),
            )
            .clicked()
                && !over
            {
                let opponent = replay
                    .record
                    .players()
                    .of(side.enemy())
                    .and_then(|name| name.parse().ok())
                    .unwrap_or(Skill::Veteran);
                let record = replay
                    .record
                    .branch(projector.shown(), Players::solo(side, opponent.to_string()));
                desk.send.go.write(Launch::Play { record, file: None }.into());
            }
        }
    });
}
