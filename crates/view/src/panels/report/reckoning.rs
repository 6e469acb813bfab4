//! A finished game's grades and score, which are the same for a battle and for a campaign on dots.

use bevy_egui::egui::{RichText, Ui};
use skedaddle_files::{Players, Record, dots};
use skedaddle_rules::{Men, Scenario, Score, Side, Tally, Unit};

use crate::app::honours::{grade, margin_of, soloist_among};
use crate::theme::{self, DANGER, FAINT, GO, INK, note, row, strong};

pub struct Reckoning<'a> {
    scenario: &'a Scenario,
    players: &'a Players,
    units: Vec<Unit>,
    score: Score,
    is_assisted: bool,
    is_resigned: bool,
}

impl<'a> Reckoning<'a> {
    pub fn of(record: &'a Record) -> Self {
        Self {
            scenario: record.scenario(),
            players: record.players(),
            units: record.last().units.clone(),
            score: record.last().score,
            is_assisted: record.is_assisted(),
            is_resigned: record
                .entries()
                .last()
                .is_some_and(|last| last.order.starts_with("resign")),
        }
    }

    pub fn of_campaign(record: &'a dots::Record) -> Self {
        Self {
            scenario: &record.theatre().roll,
            players: record.players(),
            units: record.position(usize::MAX).units(),
            score: record.last().score,
            is_assisted: record.is_assisted(),
            is_resigned: record
                .entries()
                .last()
                .is_some_and(|last| last.order.starts_with("resign")),
        }
    }

    /// The player's, or both sides' if there are two players or none.
    pub fn grades(&self, ui: &mut Ui) {
        if let Some(winner) = self.score.winner.filter(|_| self.is_resigned) {
            ui.label(format!(
                "The {} side resigned. The score is as things stood then.",
                winner.enemy()
            ));
            return;
        }
        let plays = |side: Side| self.players.of(side).is_none();
        for side in Side::BOTH.into_iter().filter(|&side| plays(side) || !plays(side.enemy())) {
            let margin = margin_of(self.scenario, self.score, side);
            let winner = self.score.winner;
            let (letter, words) = grade(margin, winner.is_none());
            let colour = winner.map_or(INK, |winner| if winner == side { GO } else { DANGER });
            let than = if margin > 0.0 { "better" } else { "worse" };
            let help = if self.is_assisted { ", assisted" } else { "" };
            ui.horizontal(|ui| {
                ui.label(RichText::new(letter).font(theme::serif(38.0)).color(colour));
                ui.label(format!(
                    "{side} grade: {words}\n{:.1} points {than} than par{help}",
                    margin.abs()
                ));
            });
        }
    }

    pub fn score(&self, ui: &mut Ui) {
        let scenario = self.scenario;
        let side = scenario.withdrawing;
        let score = self.score;
        let table = &scenario.rules.score;
        let [ours, theirs] =
            [side, side.enemy()].map(|side| Tally::of(scenario, &self.units, side));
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
            match ours.awaited {
                Men::NONE => format!(
                    "{} men with their guns and wagons, at {}%",
                    ours.in_play, table.left_behind
                ),
                awaited => format!(
                    "{} men, and {awaited} who never came, at {}%",
                    ours.on_map(),
                    table.left_behind
                ),
            },
            format!("{} {} men, at {}%", theirs.lost(), side.enemy(), table.inflicted),
            "the scenario's own aims".into(),
        ];
        ui.spacing_mut().item_spacing.y = 1.0;
        note(
            ui,
            if soloist_among(self.players) == Some(side.enemy()) {
                "The enemy's score, which you had to keep under par. Had his whole army got away it would be 100.".into()
            } else {
                format!("The {side} score. Saving the whole army in good order is 100.")
            },
        );
        for ((name, points), reason) in score.parts().into_iter().zip(reasons) {
            ui.add_space(5.0);
            row(ui, strong(format!("{:.1}", f64::from(points)), INK), |ui| ui.label(name));
            ui.label(RichText::new(reason).small().color(FAINT));
        }
        self.total(ui);
    }

    pub fn total(&self, ui: &mut Ui) {
        let (score, table) = (self.score, &self.scenario.rules.score);
        ui.separator();
        row(ui, strong(format!("{:.1}", f64::from(score.total())), INK).size(17.0), |ui| {
            ui.label(strong("Score", INK))
        });
        row(ui, strong(format!("{:.1}", f64::from(score.par)), FAINT), |ui| {
            ui.label(format!("Par; within {} of it is a draw", table.draw))
        });
    }
}
