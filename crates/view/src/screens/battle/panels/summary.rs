//! What has happened since the player's last orders. It lies on the board until he dismisses it.

use bevy::prelude::{MessageWriter, Res};
use bevy_egui::egui::{self, Align, Frame, Layout, RichText, Sense, Stroke, vec2};

use crate::playback::Playback;
use crate::screens::battle::commands::Command;
use crate::screens::battle::view::View;
use crate::theme::{Canvas, FAINT, INK, PANEL, strong};

pub fn show(
    canvas: Canvas,
    view: View,
    playback: Res<Playback>,
    mut command: MessageWriter<Command>,
) {
    let (recap, board) = (&view.recap, canvas.free());
    let is_current =
        recap.half == Some(playback.position().clock()) && view.position().decision().is_none();
    if !(recap.has_news && is_current)
        || recap.is_dismissed
        || view.teaching().is_some_and(crate::app::lessons::Lesson::is_last_page)
    {
        return;
    }
    let area = egui::Area::new("summary".into())
        .fixed_pos(board.min + vec2(6.0, 6.0))
        .sense(Sense::hover());
    area.show(canvas.context(), |ui| {
        let frame = Frame::new()
            .fill(PANEL)
            .stroke(Stroke::new(1.0, FAINT))
            .corner_radius(6)
            .inner_margin(8);
        frame.show(ui, |ui| {
            ui.set_width((board.width() - 30.0).min(360.0));
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                let size = ui.spacing().interact_size.max(vec2(40.0, 24.0));
                let dismiss = ui.add_sized(size, egui::Button::new("OK"));
                command.write_batch(dismiss.clicked().then_some(Command::DismissSummary));
                let tallest = board.height() * 0.3;
                egui::ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).show(
                    ui,
                    |ui| {
                        ui.with_layout(Layout::top_down(Align::Min), |ui| {
                            ui.spacing_mut().item_spacing.y = 2.0;
                            ui.label(strong("What has happened", INK));
                            ui.label(RichText::new(recap.lines.join("\n")).small());
                        });
                    },
                );
            });
        });
    });
}
