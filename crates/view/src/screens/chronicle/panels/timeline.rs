//! The timeline, which shows night and numbers the battles, and the buttons that play it.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Align2, Color32, Rect, Sense, Stroke, Ui, pos2, vec2};
use skedaddle_rules::dots::Event;
use skedaddle_story::Passage;

use super::{Replay, Transport};
use crate::app::settings::Settings;
use crate::playback::marches::Marches;
use crate::theme::transport::{NIGHT, Sign, speed_button};
use crate::theme::{self, Canvas, FINGER, FRAME, GOLD, LOST, PAPER, TRACK};

pub fn show(
    mut canvas: Canvas,
    replay: Res<Replay>,
    marches: Res<Marches>,
    mut settings: ResMut<Settings>,
    mut transport: MessageWriter<Transport>,
) {
    let is_compact = theme::Shape::of(canvas.context()).is_compact();
    let contents = |ui: &mut Ui| {
        theme::on_dark(ui);
        ui.horizontal_centered(|ui| {
            if !is_compact {
                ui.spacing_mut().item_spacing.x = 2.0;
                transport.write_batch(buttons(ui, &replay, &mut settings));
                ui.add_space(12.0);
            }
            transport.write_batch(track(ui, &marches));
        });
    };
    let bar = egui::Panel::bottom("timeline")
        .exact_size(FINGER)
        .resizable(false)
        .show_separator_line(false);
    let bar = bar.frame(theme::dark_bar().fill(Color32::TRANSPARENT));
    canvas.dock_on(FRAME, "timeline", |ui| _ = bar.show(ui, contents));
}

/// A small screen has them in the sheet's foot.
pub fn buttons(ui: &mut Ui, replay: &Replay, settings: &mut ResMut<Settings>) -> Option<Transport> {
    let buttons = [
        ("Step back", Sign::Step(-1), Transport::Step { forward: false }),
        ("Play", if replay.is_playing { Sign::Pause } else { Sign::Play(1) }, Transport::Play),
        ("Step on", Sign::Step(1), Transport::Step { forward: true }),
    ];
    let pressed =
        buttons.map(|(hint, sign, message)| sign.button(ui, hint).clicked().then_some(message));
    if speed_button(ui, settings.speed).clicked() {
        settings.next_speed();
    }
    pressed.into_iter().flatten().next()
}

/// Each passage that holds a battle's result, with its place and that event.
pub fn battles(passages: &[Passage]) -> impl Iterator<Item = (usize, &Event)> {
    passages.iter().enumerate().flat_map(|(place, passage)| {
        let events = passage.beat.events().iter();
        events
            .filter(|event| matches!(event, Event::Decided { .. }))
            .map(move |event| (place, event))
    })
}

fn track(ui: &mut Ui, marches: &Marches) -> Option<Transport> {
    let size = vec2(ui.available_width() - 8.0, ui.available_height());
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let (all, y) = (marches.passages().len().max(1), rect.center().y);
    let x = |place: usize| rect.left() + rect.width() * place as f32 / all as f32;
    let band = |from: usize, to: usize, half: f32, colour| {
        ui.painter().rect_filled(
            Rect::from_x_y_ranges(x(from)..=x(to), y - half..=y + half),
            0,
            colour,
        );
    };
    band(0, all, 5.0, TRACK);
    for (place, _) in
        marches.passages().iter().enumerate().filter(|(_, own)| own.beat.before().is_night())
    {
        band(place, place + 1, 5.0, NIGHT);
    }
    band(0, marches.shown(), 2.0, GOLD);
    for (number, (place, _)) in (1..).zip(battles(marches.passages())) {
        let middle = pos2(x(place), y);
        ui.painter().circle(middle, 9.0, FRAME, Stroke::new(1.5, LOST));
        ui.painter().text(middle, Align2::CENTER_CENTER, number, theme::small(ui), PAPER);
    }
    ui.painter().circle_filled(pos2(x(marches.shown()), y), 6.5, PAPER);
    let along = (response.interact_pointer_pos()?.x - rect.left()) / rect.width();
    Some(Transport::Seek((along.clamp(0.0, 1.0) * all as f32).round() as usize))
}
