//! The after-action report: a grade, the score explained, a graph, and each unit's fate.

mod fates;
mod graph;

use bevy::prelude::{Local, MessageWriter, Res, Resource};
use bevy_egui::egui::{self, RichText, Ui};
use skedaddle_files::Record;
use skedaddle_rules::{Men, Side, Tally};

use graph::Course;
pub use graph::chart_course;

use super::sheet::{Sheet, scrolled};
use crate::app::actions::Action;
use crate::app::honours::{grade, margin};
use crate::app::navigation::{Dialog, Go, Launch};
use crate::app::settings::Settings;
use crate::theme::{self, DANGER, FAINT, GO, INK, button, note, primary, row, strong};

/// A screen's resource that has a game's record.
pub trait Recorded: Resource {
    /// The whole truth of it.
    fn record(&self) -> &Record;
}

pub fn show<R: Recorded>(
    mut sheet: Sheet,
    screen: Res<R>,
    course: Res<Course>,
    settings: Res<Settings>,
    mut go: MessageWriter<Go>,
    mut lists_units: Local<bool>,
) {
    let record = screen.record();
    let verdict = record
        .last()
        .score
        .winner
        .map_or("A drawn battle".into(), |side| format!("A {side} victory"));
    sheet.show(&verdict, 820.0, &settings.key_name(Action::Cancel), |ui, dialog| {
        ui.horizontal(|ui| {
            grades(ui, record);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                for (lists, words) in [(true, "Each unit's fate"), (false, "The score")] {
                    if theme::choice(ui, words, *lists_units == lists).clicked() {
                        *lists_units = lists;
                    }
                }
            });
        });
        scrolled(ui, 92.0, |ui| {
            if *lists_units {
                let (end, side) = (record.position(usize::MAX), record.scenario().withdrawing);
                let kept = record.kept_from();
                if !kept.is_empty() {
                    note(
                        ui,
                        "The campaign goes on under fog, so no player is shown the other army.",
                    );
                }
                return [side, side.enemy()]
                    .into_iter()
                    .filter(|side| !kept.contains(&side.enemy()))
                    .for_each(|side| fates::show(ui, &end, side));
            }
            if hides_parts(record) {
                note(ui, "The campaign goes on under fog, and the parts of the score would tell the pursuer how many got away.");
                return total(ui, record);
            }
            ui.spacing_mut().item_spacing.x = 24.0;
            ui.columns(2, |columns| {
                score(&mut columns[0], record);
                graph::show(&mut columns[1], record, &course);
            });
        });
        ui.columns(3, |columns| {
            if record.scenario_file().campaign().is_some() {
                if primary(&mut columns[0], "How the campaign stands", "", GO).clicked() {
                    dialog.set(Dialog::Interlude);
                }
            } else if primary(&mut columns[0], "Watch the replay", "", GO).clicked() {
                go.write(Launch::Replay(record.clone(), 0).into());
            }
            let plays = Side::BOTH.into_iter().any(|side| record.players().of(side).is_none());
            if plays
                && columns[1]
                    .add_sized(
                        [columns[1].available_width(), 32.0],
                        egui::Button::new("Fight it again"),
                    )
                    .clicked()
            {
                let again = Record::begin(
                    record.scenario_file(),
                    skedaddle_files::fresh_seed(),
                    record.players().clone(),
                );
                go.write(Launch::Play { record: again, file: None }.into());
            }
            columns[2].spacing_mut().interact_size.y = 32.0;
            if columns[2]
                .vertical_centered_justified(|ui| button(ui, "To the menu"))
                .inner
                .clicked()
            {
                go.write(Launch::Menu.into());
            }
        });
    });
}

/// The player's, or both sides' if there are two players or none.
fn grades(ui: &mut Ui, record: &Record) {
    let plays = |side: Side| record.players().of(side).is_none();
    for side in Side::BOTH.into_iter().filter(|&side| plays(side) || !plays(side.enemy())) {
        let margin = margin(record, side);
        let winner = record.last().score.winner;
        let (letter, words) = grade(margin, winner.is_none());
        let colour = winner.map_or(INK, |winner| if winner == side { GO } else { DANGER });
        ui.label(RichText::new(letter).font(theme::serif(38.0)).color(colour));
        let than = if margin > 0.0 { "better" } else { "worse" };
        ui.label(format!("{side} grade: {words}\n{:.1} points {than} than par", margin.abs()));
        ui.add_space(14.0);
    }
}

fn hides_parts(record: &Record) -> bool {
    record.kept_from().contains(&record.scenario().withdrawing.enemy())
}

fn score(ui: &mut Ui, record: &Record) {
    let scenario = record.scenario();
    let end = record.last();
    let side = scenario.withdrawing;
    let score = end.score;
    let table = &scenario.rules.score;
    let [ours, theirs] = [side, side.enemy()].map(|side| Tally::of(scenario, &end.units, side));
    let reasons = [
        format!(
            "{} men, at {}% in good order and {}% disordered",
            ours.with_equipment, table.good_order, table.disordered
        ),
        format!("{} men, at {}%", ours.without_equipment, table.without_equipment),
        format!("{} men, at {}%", ours.stragglers, table.stragglers),
        format!(
            "a gun is worth {} men and a train {}; one taken costs {}%",
            table.gun,
            Men(table.train.into()),
            table.train_taken
        ),
        format!("{} men with their guns and wagons, at {}%", ours.in_play, table.left_behind),
        format!("{} {} men, at {}%", theirs.lost(), side.enemy(), table.inflicted),
        "the scenario's own aims".into(),
    ];
    ui.spacing_mut().item_spacing.y = 1.0;
    note(ui, format!("The {side} score. Saving the whole army in good order is 100."));
    for ((name, points), reason) in score.parts().into_iter().zip(reasons) {
        ui.add_space(5.0);
        row(ui, strong(format!("{:.1}", f64::from(points)), INK), |ui| ui.label(name));
        ui.label(RichText::new(reason).small().color(FAINT));
    }
    total(ui, record);
}

fn total(ui: &mut Ui, record: &Record) {
    let (score, table) = (record.last().score, &record.scenario().rules.score);
    ui.separator();
    row(ui, strong(format!("{:.1}", f64::from(score.total())), INK).size(17.0), |ui| {
        ui.label(strong("Score", INK))
    });
    row(ui, strong(format!("{:.1}", f64::from(score.par)), FAINT), |ui| {
        ui.label(format!("Par; within {} of it is a draw", table.draw))
    });
}

#[cfg(test)]
#[test]
fn a_pursuer_is_not_told_how_many_got_away_while_a_campaign_goes_on_under_fog() {
    use skedaddle_files::{Players, ScenarioFile};
    let hides = |(fog, side)| {
        let file = ScenarioFile::open("james-to-bull-run", &[format!("fog={fog}")]).unwrap();
        hides_parts(&Record::begin(&file, 1, Players::solo(side, "veteran".into())))
    };
    let games = [(true, Side::Confederate), (true, Side::Union), (false, Side::Confederate)];
    assert_eq!(games.map(hides), [true, false, false]);
}
