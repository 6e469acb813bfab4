//! The replay's transport and timeline, which shows night, numbers the chapters, and marks each
//! retreat, rout, skedaddle and sailing.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Align2, Color32, Rect, Sense, Stroke, Ui, pos2, vec2};
use skedaddle_rules::{Event, RetreatKind};
use skedaddle_story::Chapter;

use super::chapters::{Chapters, hint};
use super::transport::{Replay, Transport};
use crate::app::settings::Settings;
use crate::playback::Playback;
use crate::theme::transport::{NIGHT, Sign, polygon, speed_button};
use crate::theme::{self, Canvas, DIM, FINGER, FRAME, GOLD, LOST, PAPER, SAVED_BARE, TRACK};

/// Each kind of mark has its own shape: a name, a colour and corners.
const MARKS: [(&str, Color32, &[[f32; 2]]); 4] = [
    ("retreat", Color32::from_rgb(226, 156, 52), &[[-3.5, -3.5], [3.5, -3.5], [0.0, 3.5]]),
    ("rout", LOST, &[[0.0, -4.5], [4.0, 0.0], [0.0, 4.5], [-4.0, 0.0]]),
    ("skedaddle", PAPER, &[[-3.5, -3.5], [3.5, -3.5], [3.5, 3.5], [-3.5, 3.5]]),
    ("sailing", SAVED_BARE, &[[0.0, -3.5], [3.5, 3.5], [-3.5, 3.5]]),
];

fn kind_of(event: &Event) -> Option<usize> {
    match event {
        Event::Retreated { kind, .. } => Some(usize::from(*kind == RetreatKind::Rout)),
        Event::Skedaddled { .. } => Some(2),
        Event::Sailed { .. } => Some(3),
        _ => None,
    }
}

pub fn show(
    mut canvas: Canvas,
    replay: Res<Replay>,
    chapters: Res<Chapters>,
    playback: Res<Playback>,
    mut settings: ResMut<Settings>,
    mut transport: MessageWriter<Transport>,
) {
    let is_compact = theme::Shape::of(canvas.context()).is_compact();
    let contents = |ui: &mut Ui| {
        theme::on_dark(ui);
        ui.horizontal_centered(|ui| {
            if !is_compact {
                ui.spacing_mut().item_spacing.x = 2.0;
                self::transport(ui, &replay, &mut settings, &mut transport);
                ui.add_space(12.0);
            }
            let chapters = chapters.story(&replay).map_or(&[][..], |story| &story.chapters);
            transport.write_batch(track(ui, &replay, chapters, playback.shown()));
        });
    };
    let bar = egui::Panel::bottom("timeline")
        .exact_size(if is_compact { FINGER } else { 62.0 })
        .resizable(false)
        .show_separator_line(false);
    let bar = bar.frame(theme::dark_bar().fill(Color32::TRANSPARENT));
    canvas.dock_on(FRAME, "timeline", |ui| _ = bar.show(ui, contents));
}

/// The buttons that play and step. A small screen has them in the sheet's foot.
pub fn transport(
    ui: &mut Ui,
    replay: &Replay,
    settings: &mut ResMut<Settings>,
    transport: &mut MessageWriter<Transport>,
) {
    let play = |way| if way == replay.direction { Sign::Pause } else { Sign::Play(way) };
    let buttons = [
        ("Step back", Sign::Step(-1), Transport::Step { forward: false }),
        ("Play backwards", play(-1), Transport::Play(-1)),
        ("Play", play(1), Transport::Play(1)),
        ("Step on", Sign::Step(1), Transport::Step { forward: true }),
    ];
    for (hint, sign, message) in buttons {
        transport.write_batch(sign.button(ui, hint).clicked().then_some(message));
    }
    if speed_button(ui, settings.speed).clicked() {
        settings.next_speed();
    }
}

/// Gives the entry that the pointer has gone to, or the chapter that it has clicked.
fn track(ui: &mut Ui, replay: &Replay, chapters: &[Chapter], shown: usize) -> Option<Transport> {
    let record = replay.record();
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width() - 8.0, ui.available_height().min(58.0)),
        Sense::CLICK | Sense::DRAG,
    );
    let all = record.entries().len().max(1);
    let y = rect.top() + 29.0;
    let x = |entry: usize| rect.left() + rect.width() * entry as f32 / all as f32;
    let band = |from: usize, to: usize, half: f32, colour| {
        _ = ui.painter().rect_filled(
            Rect::from_x_y_ranges(x(from)..=x(to), y - half..=y + half),
            2,
            colour,
        );
    };
    band(0, all, 5.0, TRACK);
    let first = record.snapshot(0).clock.turn;
    let starts: Vec<usize> =
        (first..=record.last().clock.turn + 1).map(|turn| record.start_of_turn(turn)).collect();
    for (turn, span) in (first..).zip(starts.windows(2)) {
        if record.scenario().calendar.is_night(turn) {
            band(span[0], span[1], 5.0, NIGHT);
        }
        ui.painter().vline(x(span[0]), y + 5.0..=y + 8.0, Stroke::new(1.0, TRACK));
    }
    band(0, shown, 2.0, GOLD);
    for (entry, events) in record.events().into_iter().enumerate() {
        for (_, colour, corners) in events.iter().filter_map(kind_of).map(|kind| MARKS[kind]) {
            polygon(ui, pos2(x(entry), y - 15.0), corners, colour);
        }
    }
    // Chapters that are close together are pushed apart, so that each number can be read.
    let (mut free, mut pointed) = (rect.left(), None);
    for (place, chapter) in chapters.iter().enumerate() {
        let room = rect.right() - (chapters.len() - 1 - place) as f32 * 19.0;
        let middle = pos2(x(chapter.start).min(room).max(free), y);
        free = middle.x + 19.0;
        ui.painter().circle(middle, 9.0, FRAME, Stroke::new(1.5, GOLD));
        ui.painter().text(middle, Align2::CENTER_CENTER, place + 1, theme::small(ui), GOLD);
        let pointer = response.hover_pos().or(response.interact_pointer_pos());
        pointed = pointed.or(pointer.filter(|at| at.distance(middle) < 11.0).map(|_| chapter));
    }
    ui.painter().circle_filled(pos2(x(shown), y), 6.5, PAPER);

    let mut left = rect.left() + 4.0;
    let night: (&str, Color32, &[[f32; 2]]) =
        ("night", NIGHT, &[[-5.0, -3.0], [5.0, -3.0], [5.0, 3.0], [-5.0, 3.0]]);
    for (name, colour, corners) in
        MARKS.into_iter().chain([night]).filter(|_| !theme::is_compact(ui))
    {
        polygon(ui, pos2(left, y + 19.0), corners, colour);
        left = ui
            .painter()
            .text(pos2(left + 8.0, y + 19.0), Align2::LEFT_CENTER, name, theme::small(ui), DIM)
            .right()
            + 16.0;
    }
    if let Some(chapter) = pointed.filter(|_| !response.dragged()) {
        let is_clicked = response.clicked();
        response.on_hover_text_at_pointer(hint(chapter));
        return is_clicked.then_some(Transport::Chapter(chapter.start));
    }
    let along = (response.interact_pointer_pos()?.x - rect.left()) / rect.width();
    Some(Transport::Seek((along.clamp(0.0, 1.0) * all as f32).round() as usize))
}
