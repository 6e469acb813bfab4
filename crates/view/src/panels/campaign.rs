//! What the screens of a campaign on dots share: a dot's card, the dispatches, and the last report.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Ui};
use skedaddle_files::dots::Record;
use skedaddle_files::fresh_seed;
use skedaddle_rules::dots::{DotId, Event, Position};
use skedaddle_rules::{Side, UnitId};
use skedaddle_story::Passage;

use super::report::Reckoning;
use super::sheet::{Sheet, scrolled};
use crate::app::navigation::{Go, Launch};
use crate::app::words::{capitalised, sentence};
use crate::theme::{self, GO, button, note, primary, section, strong, title};

/// A dot's name, and what there is at it beside troops.
pub fn heading(ui: &mut Ui, position: &Position, dot: DotId) {
    let (country, side) = (position.country(), position.roll().withdrawing);
    title(ui, capitalised(&country[dot].name));
    let mut facts = Vec::new();
    facts.extend(position.depot(dot).map(|side| format!("{side} stores are here.")));
    let nearest = position
        .theatre()
        .ways_out()
        .filter_map(|goal| Some((position.ways_to([goal]).at(dot)?, goal)));
    facts.extend(nearest.min().map(|(miles, goal)| match country[dot].site {
        Some(kind) if goal == dot => format!("Ships load at this {kind}."),
        _ if goal == dot => format!("{side} units leave the map here, as their half ends."),
        _ => format!("It is {miles} miles to {}.", country[goal].name),
    }));
    note(ui, facts.join(" "));
}

/// A unit's name, and how it stands.
pub fn unit(ui: &mut Ui, position: &Position, id: UnitId, plans: bool) {
    let listed = &position.roll()[id];
    ui.add(egui::Label::new(strong(&listed.name, theme::of_side(listed.side))).selectable(false));
    let words = egui::RichText::new(sentence(position.particulars(id, plans).join(", "))).small();
    ui.add(egui::Label::new(words).wrap().selectable(false));
}

/// What happened in some passages, half by half and the latest first.
pub fn dispatches(ui: &mut Ui, passages: &[Passage]) {
    // The last knows the most names.
    let Some(theatre) = passages.last().map(|last| last.beat.after().theatre()) else { return };
    for half in passages.chunk_by(|a, b| a.beat.before().clock() == b.beat.before().clock()).rev() {
        let (clock, events) =
            (half[0].beat.before().clock(), half.iter().flat_map(|own| own.beat.events()));
        let is_news =
            |event: &&Event| !matches!(event, Event::HalfEnded { .. } | Event::TurnBegan { .. });
        let lines = theatre.dispatches(events.filter(is_news));
        if !lines.is_empty() {
            ui.add_space(6.0);
            ui.label(strong(
                format!("Turn {}, the {} half", clock.turn, clock.side),
                theme::of_side(clock.side),
            ));
        }
        for line in lines {
            ui.add(egui::Label::new(line).wrap());
        }
    }
}

/// The sheet for a campaign that is over.
pub fn report(sheet: &mut Sheet, record: &Record, is_online: bool, go: &mut MessageWriter<Go>) {
    let (end, reckoning) = (record.position(usize::MAX), Reckoning::of_campaign(record));
    let winner = end.snapshot().score.winner;
    let verdict = winner.map_or("A drawn campaign".into(), |side| format!("A {side} victory"));
    sheet.show(&verdict, 680.0, "Esc", |ui, dialog| {
        let is_narrow = ui.available_width() < 480.0;
        // Another game's report may have been left scrolled.
        let mut own = ui.new_child(egui::UiBuilder::new().id_salt(record.seed()));
        scrolled(&mut own, if is_narrow { 93.0 } else { 44.0 }, |ui| {
            reckoning.grades(ui);
            ui.scope(|ui| reckoning.score(ui));
            let events = record.entries().iter().flat_map(|entry| entry.seen_by(None));
            let battles = end
                .theatre()
                .dispatches(events.filter(|event| matches!(event, Event::Decided { .. })));
            if !battles.is_empty() {
                section(ui, "The battles");
                for line in &battles {
                    _ = ui.label(line);
                }
            }
            for side in [end.roll().withdrawing, end.roll().withdrawing.enemy()] {
                section(ui, format!("The {side} army"));
                end.roll().army(side).for_each(|id| _ = ui.label(end.describe(id, false)));
            }
        });
        ui.advance_cursor_after_rect(own.min_rect());
        let is_played = record.is_only_for_reading().is_none()
            && Side::BOTH.into_iter().any(|side| record.players().of(side).is_none());
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = ui.spacing().interact_size.y.max(32.0);
            let mut launch = button(ui, "To the menu").clicked().then_some(Launch::Menu);
            if is_online {
                super::online::way_to_rematch(ui, dialog);
            } else if is_played && button(ui, "Play it again").clicked() {
                launch = Some(Launch::play(Record::begin(
                    record.file(),
                    fresh_seed(),
                    record.players().clone(),
                )));
            }
            if is_narrow {
                ui.end_row();
            }
            if primary(ui, "Watch the replay", "", GO).clicked() {
                launch = Some(Launch::Chronicle(record.clone(), 0, None));
            }
            go.write_batch(launch.map(Go::from));
        });
    });
}
