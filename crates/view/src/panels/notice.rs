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
    let width = (board.width() - 24.0).min(640.0);
    if let Some(progress) = exporting.as_ref().map(|exporting| exporting.progress()) {
        return float(context, "export", Align2::CENTER_TOP, at, width, |ui| {
            ui.label("Drawing the picture");
            theme::bar(ui, vec2(220.0, 6.0), theme::TRACK, &[(progress, theme::GOLD)]);
        });
    }
    let Some(words) = notice.0.clone() else { return };
    // Named by its words, so that it is measured afresh for each.
    float(context, &words, Align2::CENTER_TOP, at, width, |ui| {
        let words = egui::Label::new(
            RichText::new(theme::clicks(ui, &words)).size(14.0).color(theme::GOLD),
        )
        .wrap();
        let margin = if theme::is_compact(ui) {
            egui::Margin::symmetric(10, 14)
        } else {
            egui::Margin::ZERO
        };
        let shown = egui::Frame::new().inner_margin(margin).show(ui, |ui| ui.add(words)).response;
        if ui.interact(shown.rect, ui.id().with("notice"), Sense::CLICK).clicked() {
            notice.0 = None;
        }
    });
}
