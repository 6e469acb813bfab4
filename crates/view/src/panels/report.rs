//! The after-action report: the score explained, and the men saved and lost over time.

use bevy::prelude::{Commands, MessageWriter, Res, Resource};
use bevy_egui::egui::{self, Align2, FontId, Mesh, RichText, Sense, Stroke, Ui, pos2, vec2};
use skedaddle_files::Record;
use skedaddle_rules::{Men, Side, Tally};

use super::sheet::{Sheet, scrolled};
use crate::actions::Action;
use crate::navigation::{Dialog, Go, Launch};
use crate::settings::Settings;
use crate::theme::{
    self, CARD, FAINT, GO, INK, LOST, SAVED, SAVED_BARE, button, note, primary, row, strong,
};

/// A screen's resource that has a game's record.
pub trait Recorded: Resource {
    fn record(&self) -> &Record;
}

/// The withdrawing side's tally as each turn began, and at the end.
#[derive(Resource)]
pub struct Course(Vec<(u16, Tally)>);

pub fn chart_course<R: Recorded>(screen: Res<R>, mut commands: Commands) {
    let record = screen.record();
    let scenario = record.scenario();
    let tally = |turn| {
        let units = record.snapshot(record.start_of_turn(turn)).units;
        (turn, Tally::of(scenario, &units, scenario.withdrawing))
    };
    let turns = record.snapshot(0).clock.turn..=record.last().clock.turn + 1;
    commands.insert_resource(Course(turns.map(tally).collect()));
}

pub fn show<R: Recorded>(
    mut sheet: Sheet,
    screen: Res<R>,
    course: Res<Course>,
    settings: Res<Settings>,
    mut go: MessageWriter<Go>,
) {
    let record = screen.record();
    let verdict = record
        .last()
        .score
        .winner
        .map_or("A drawn battle".into(), |side| format!("A {side} victory"));
    sheet.show(&verdict, 820.0, &settings.key_name(Action::Cancel), |ui, dialog| {
        scrolled(ui, 44.0, |ui| {
            ui.spacing_mut().item_spacing.x = 24.0;
            ui.columns(2, |columns| {
                score(&mut columns[0], record);
                chart(&mut columns[1], record, &course);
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
                    rand::random::<u32>().into(),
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
    ui.separator();
    row(ui, strong(format!("{:.1}", f64::from(score.total())), INK).size(17.0), |ui| {
        ui.label(strong("Score", INK))
    });
    row(ui, strong(format!("{:.1}", f64::from(score.par)), FAINT), |ui| {
        ui.label("The score to beat")
    });
}

fn chart(ui: &mut Ui, record: &Record, Course(turns): &Course) {
    let scenario = record.scenario();
    let bands: [(&str, egui::Color32, fn(&Tally) -> Men); 5] = [
        ("Saved with equipment", SAVED, |tally| tally.with_equipment),
        ("Saved without, or as stragglers", SAVED_BARE, |tally| {
            tally.without_equipment + tally.stragglers
        }),
        ("On the map", CARD, |tally| tally.in_play),
        ("Captured", LOST, |tally| tally.captured),
        ("Killed and wounded", theme::DANGER.lerp_to_gamma(INK, 0.4), |tally| tally.fallen),
    ];
    ui.spacing_mut().item_spacing.x = 6.0;
    note(ui, format!("{} men, turn by turn", scenario.withdrawing));
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), 220.0), Sense::hover());
    let plot = egui::Rect::from_min_max(whole.min + vec2(44.0, 6.0), whole.max - vec2(6.0, 20.0));
    let all = turns[0].1.all.0.max(1);
    let small = FontId::proportional(10.5);
    let at = |place: usize, men: u32| {
        pos2(
            plot.left() + plot.width() * place as f32 / (turns.len() - 1) as f32,
            plot.bottom() - plot.height() * men as f32 / all as f32,
        )
    };
    let mut floor = vec![0; turns.len()];
    for (_, colour, men) in bands {
        let mut mesh = Mesh::default();
        for (place, (_, tally)) in turns.iter().enumerate() {
            mesh.colored_vertex(at(place, floor[place]), colour);
            floor[place] += men(tally).0;
            mesh.colored_vertex(at(place, floor[place]), colour);
        }
        (0..turns.len() as u32 * 2 - 2)
            .for_each(|corner| mesh.add_triangle(corner, corner + 1, corner + 2));
        ui.painter().add(mesh);
        ui.painter().line(
            (0..turns.len()).map(|place| at(place, floor[place])).collect(),
            Stroke::new(1.0, FAINT),
        );
    }
    for (place, &(turn, _)) in turns.iter().enumerate().take(turns.len() - 1) {
        if scenario.calendar.is_night(turn) {
            ui.painter().rect_filled(
                egui::Rect::from_two_pos(at(place, 0), at(place + 1, all)),
                0,
                egui::Color32::from_rgba_unmultiplied(18, 28, 72, 30),
            );
        }
        if place % turns.len().div_ceil(8) == 0 {
            ui.painter().text(
                at(place, 0) + vec2(0.0, 4.0),
                Align2::CENTER_TOP,
                turn,
                small.clone(),
                FAINT,
            );
        }
    }
    for men in [0, all / 2, all] {
        ui.painter().text(
            at(0, men) - vec2(5.0, 0.0),
            Align2::RIGHT_CENTER,
            Men(men),
            small.clone(),
            FAINT,
        );
    }
    for (name, colour, men) in bands.into_iter().rev() {
        row(ui, strong(men(&turns[turns.len() - 1].1).to_string(), INK), |ui| {
            theme::bar(ui, vec2(14.0, 10.0), colour, &[]);
            ui.label(name);
        });
    }
}
