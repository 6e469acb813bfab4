//! A refusal or other news, at the top of the board.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText, Sense, Ui, vec2};

use crate::app::navigation::{Dialog, Notice};
use crate::app::words::shortened;
use crate::playback::export::Exports;
use crate::theme::{self, Canvas, float};

pub fn show(
    canvas: Canvas,
    dialog: Res<State<Dialog>>,
    exports: Res<Exports>,
    mut notice: ResMut<Notice>,
) {
    let context = canvas.context();
    let board = if canvas.free().is_positive() { canvas.free() } else { context.viewport_rect() };
    let mut at = board.center_top() + vec2(0.0, 12.0);
    let width = (board.width() - 24.0).min(640.0);
    // Those sheets tell of these themselves.
    if matches!(dialog.get(), Dialog::Export | Dialog::Quitting) {
        return;
    }
    if exports.progress().is_some() {
        float(context, "export", Align2::CENTER_TOP, at, width, |ui| progress(ui, &exports));
        at.y += 64.0;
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

/// How far the picture in hand has got.
pub fn progress(ui: &mut Ui, exports: &Exports) {
    let Some((title, done, waiting)) = exports.progress() else { return };
    let more = if waiting == 0 { String::new() } else { format!(", and then {waiting} more") };
    ui.label(format!("Drawing {}{more}", shortened(title, 30)));
    theme::bar(ui, vec2(220.0, 6.0), theme::TRACK, &[(done, theme::GOLD)]);
}
