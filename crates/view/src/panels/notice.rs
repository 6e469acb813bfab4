//! A refusal or other news, at the top of the board.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText, Sense, vec2};

use crate::app::navigation::{Notice, Screen};
use crate::playback::export::Exporting;
use crate::theme::{self, Canvas, float};

pub fn show(
    canvas: Canvas,
    screen: Res<State<Screen>>,
    exporting: Option<Res<Exporting>>,
    mut notice: ResMut<Notice>,
) {
    let context = canvas.context();
    let board = if *screen.get() == Screen::Menu { context.viewport_rect() } else { canvas.free() };
    let at = board.center_top() + vec2(0.0, 12.0);
    let width = (board.width() - 60.0).min(640.0);
    if let Some(progress) = exporting.as_ref().map(|exporting| exporting.progress()) {
        return float(context, "export", Align2::CENTER_TOP, at, width, |ui| {
            ui.label("Drawing the picture");
            theme::bar(ui, vec2(220.0, 6.0), theme::TRACK, &[(progress, theme::GOLD)]);
        });
    }
    let Some(words) = notice.0.clone() else { return };
    // Named by its words, so that it is measured afresh for each.
    float(context, &words, Align2::CENTER_TOP, at, width, |ui| {
        if ui
            .add(
                egui::Label::new(RichText::new(&words).size(13.5).color(theme::GOLD))
                    .wrap()
                    .sense(Sense::CLICK),
            )
            .clicked()
        {
            notice.0 = None;
        }
    });
}
