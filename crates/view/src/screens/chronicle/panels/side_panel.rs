//! Beside the replay: whose eyes, the battles, and what has just happened.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use skedaddle_ai::Skill;
use skedaddle_files::{Players, fresh_seed};
use skedaddle_rules::Side;
use skedaddle_rules::dots::Event;

use super::{Replay, Transport, timeline};
use crate::app::navigation::{Dialog, Go, Launch};
use crate::app::settings::Settings;
use crate::panels::campaign;
use crate::playback::marches::Marches;
use crate::theme::{self, Canvas, GO, Subject, button, card, note, pick, primary, section, title};

pub fn show(
    mut canvas: Canvas,
    replay: Res<Replay>,
    marches: Res<Marches>,
    mut settings: ResMut<Settings>,
    mut dialog: ResMut<NextState<Dialog>>,
    mut transport: MessageWriter<Transport>,
    mut go: MessageWriter<Go>,
) {
    let (mut wants_report, is_over) = (false, replay.record.last().clock.over);
    let body = |ui: &mut Ui, asked: &mut Vec<Transport>| {
        theme::scrolling(ui, egui::Id::new(replay.dot), false, |ui| {
            let position = marches.position();
            if let Some(dot) = replay.dot {
                campaign::heading(ui, position, dot);
                for id in Side::BOTH.into_iter().flat_map(|side| position.at(side, dot)) {
                    card(ui, |ui| {
                        campaign::unit(
                            ui,
                            position,
                            id,
                            replay.side.is_none_or(|side| side == position.roll()[id].side),
                        );
                    });
                }
                return asked
                    .extend(button(ui, "Done").clicked().then_some(Transport::Select(None)));
            }
            outlook(ui, &replay, &marches, asked);
            go.write_batch(take_over(ui, &replay, &marches).map(Go::from));
            if is_over && theme::is_compact(ui) && button(ui, "After-action report").clicked() {
                dialog.set(Dialog::Report);
            }
            battles(ui, &marches, asked);
            let shown = &marches.passages()[..marches.shown()];
            campaign::dispatches(ui, &shown[shown.len().saturating_sub(4)..]);
        });
    };
    let foot = |ui: &mut Ui, asked: &mut Vec<Transport>| {
        if theme::is_compact(ui) {
            asked.extend(timeline::buttons(ui, &replay, &mut settings));
        } else if is_over {
            wants_report = primary(ui, "After-action report", "", GO).clicked();
        }
    };
    let mut asked = Vec::new();
    theme::side_panel(
        &mut canvas,
        &mut asked,
        Subject::new(replay.dot, replay.dot.is_none()),
        foot,
        body,
    );
    transport.write_batch(asked);
    if wants_report {
        dialog.set(Dialog::Report);
    }
}

fn outlook(ui: &mut Ui, replay: &Replay, marches: &Marches, asked: &mut Vec<Transport>) {
    match marches.battle() {
        Some(battle) => {
            let (scenario, clock) = (battle.position().scenario(), battle.position().clock());
            title(ui, format!("A battle: {}", scenario.name));
            note(ui, scenario.date_and_time(scenario.calendar.first_hour(clock.turn)));
        }
        None => title(ui, "Replay"),
    }
    let mut side = replay.side;
    let eyes = [
        (None, "Both"),
        (Some(Side::Union), "Union's view"),
        (Some(Side::Confederate), "Confederate's"),
    ];
    if replay.is_locked {
        note(
            ui,
            "This campaign is under fog and is not over, so you see only what your side knew.",
        );
    } else if replay.record.theatre().roll.fog && pick(ui, &mut side, eyes) {
        asked.push(Transport::SeeAs(side));
    }
    let mut with_battles = marches.with_battles;
    if ui.checkbox(&mut with_battles, "Go into each battle").changed() {
        asked.push(Transport::WithBattles(with_battles));
    }
}

/// A new game from the moment on show, with new dice. Under fog that would let a player scout.
fn take_over(ui: &mut Ui, replay: &Replay, marches: &Marches) -> Option<Launch> {
    let is_open = !replay.is_locked && replay.record.is_only_for_reading().is_none();
    let side = marches.position().to_act().filter(|_| is_open && !replay.is_playing)?;
    button(ui, &format!("Play on from here as the {side}")).clicked().then(|| {
        let opponent =
            replay.record.players().of(side.enemy()).map_or(Skill::Veteran.to_string(), Into::into);
        let mut record = replay.record.clone().played_by(Players::solo(side, opponent));
        record.truncate(marches.last().map_or(0, |last| last.entries.end));
        record.reseed(fresh_seed());
        Launch::play(record)
    })
}

fn battles(ui: &mut Ui, marches: &Marches, asked: &mut Vec<Transport>) {
    for (number, (place, event)) in (1..).zip(timeline::battles(marches.passages())) {
        let (Event::Decided { dot, .. }, before) = (event, marches.passages()[place].beat.before())
        else {
            continue;
        };
        if number == 1 {
            section(ui, "The battles");
        }
        let words = format!(
            "{number}. {}, in turn {}",
            before.theatre().battle_name(*dot),
            before.clock().turn
        );
        let entry = theme::entry(ui, |ui| _ = ui.add(egui::Label::new(words).selectable(false)));
        asked.extend(entry.clicked().then_some(Transport::PlayFrom(place)));
    }
}
