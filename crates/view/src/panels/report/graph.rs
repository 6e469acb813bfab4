//! The graph of the men saved and lost over time.

use bevy_egui::egui::{self, Align2, Mesh, Sense, Stroke, Ui, pos2, vec2};
use skedaddle_files::Record;
use skedaddle_rules::{Men, Tally};

use crate::theme::{self, CARD, FAINT, INK, LOST, SAVED, SAVED_BARE, note, row, strong};

/// The withdrawing side's tally as each turn began, and at the end.
pub struct Course(Vec<(u16, Tally)>);

pub fn course(record: &Record) -> Course {
    let scenario = record.scenario();
    let tally = |turn| {
        let units = record.snapshot(record.start_of_turn(turn)).units;
        (turn, Tally::of(scenario, &units, scenario.withdrawing))
    };
    let turns = record.snapshot(0).clock.turn..=record.last().clock.turn + 1;
    Course(turns.map(tally).collect())
}

pub fn show(ui: &mut Ui, record: &Record, Course(turns): &Course) {
    let scenario = record.scenario();
    let bands: [(&str, egui::Color32, fn(&Tally) -> Men); 6] = [
        ("Saved with equipment", SAVED, |tally| tally.with_equipment),
        ("Saved without, or as stragglers", SAVED_BARE, |tally| {
            tally.without_equipment + tally.stragglers
        }),
        ("On the map", CARD, Tally::on_map),
        ("Yet to arrive", theme::RULE, |tally| tally.awaited),
        ("Captured", LOST, |tally| tally.captured),
        ("Killed and wounded", theme::DANGER.lerp_to_gamma(INK, 0.4), |tally| tally.fallen),
    ];
    ui.spacing_mut().item_spacing.x = 6.0;
    note(ui, format!("{} men, turn by turn", scenario.withdrawing));
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), 220.0), Sense::hover());
    let plot = egui::Rect::from_min_max(whole.min + vec2(54.0, 8.0), whole.max - vec2(6.0, 20.0));
    let all = turns[0].1.all.0.max(1);
    let small = theme::small(ui);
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
    for (name, colour, men) in bands
        .into_iter()
        .rev()
        .filter(|(.., men)| turns.iter().any(|(_, tally)| men(tally) > Men::NONE))
    {
        row(ui, strong(men(&turns[turns.len() - 1].1).to_string(), INK), |ui| {
            theme::bar(ui, vec2(14.0, 10.0), colour, &[]);
            ui.label(name);
        });
    }
}
