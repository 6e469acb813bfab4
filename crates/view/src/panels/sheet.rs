//! A sheet that lies over the screen until it is closed.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Frame, Layout, RichText, Ui};

use crate::app::navigation::Dialog;
use crate::theme::{self, Canvas, Shape};

#[derive(SystemParam)]
pub struct Sheet<'w> {
    canvas: Canvas<'w>,
    dialog: ResMut<'w, NextState<Dialog>>,
}

impl Sheet<'_> {
    /// `contents` may ask for another dialog in its place. `close_key` is named on its button.
    pub fn show(
        &mut self,
        heading: &str,
        width: f32,
        close_key: &str,
        contents: impl FnOnce(&mut Ui, &mut NextState<Dialog>),
    ) {
        show(self.canvas.context(), &mut self.dialog, heading, width, close_key, contents);
    }
}

/// The same for a system that has the canvas already.
pub fn show(
    context: &egui::Context,
    dialog: &mut NextState<Dialog>,
    heading: &str,
    width: f32,
    close_key: &str,
    contents: impl FnOnce(&mut Ui, &mut NextState<Dialog>),
) {
    let (margin, around, size) =
        if Shape::of(context).is_compact() { (10, 28.0, 23.0) } else { (22, 80.0, 30.0) };
    let frame = Frame::new().fill(theme::PANEL).corner_radius(8).inner_margin(margin);
    let sheet = egui::Modal::new(egui::Id::new(heading))
        .frame(frame)
        .backdrop_color(egui::Color32::from_black_alpha(130))
        .show(context, |ui| {
            ui.set_width(width.min(context.viewport_rect().width() - around));
            ui.allocate_ui_with_layout(
                egui::vec2(ui.available_width(), 36.0),
                Layout::right_to_left(Align::Center),
                |ui| {
                    if theme::verb(ui, "Close", close_key, None).clicked() {
                        dialog.set(Dialog::None);
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(
                            egui::Label::new(RichText::new(heading).font(theme::serif(size)))
                                .truncate(),
                        )
                    });
                },
            );
            ui.separator();
            contents(ui, dialog);
        });
    if sheet.backdrop_response.clicked() {
        dialog.set(Dialog::None);
    }
}

/// The height that a sheet's contents may have.
pub fn room(ui: &Ui) -> f32 {
    ui.ctx().viewport_rect().height() - if theme::is_compact(ui) { 96.0 } else { 150.0 }
}

/// A sheet's body, which scrolls if it must and leaves `foot` free below.
pub fn scrolled(ui: &mut Ui, foot: f32, contents: impl FnOnce(&mut Ui)) {
    // A row of buttons is taller on a small screen.
    let height = room(ui) - foot - if foot > 0.0 && theme::is_compact(ui) { 8.0 } else { 0.0 };
    egui::ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true])
        .show(ui, |ui| {
            page_keys(ui);
            contents(ui);
        });
    ui.add_space(4.0);
}

/// Says by how many pages the open sheet is to scroll up in this pass.
pub fn turn_pages(context: &egui::Context, pages: f32) {
    context.data_mut(|data| data.insert_temp("pages".into(), pages));
}

/// Lets the keyboard scroll.
pub fn page_keys(ui: &mut Ui) {
    let pages: f32 = ui.data(|data| data.get_temp("pages".into())).unwrap_or_default();
    if pages != 0.0 {
        ui.scroll_with_delta(egui::vec2(0.0, pages * room(ui) * 0.8));
    }
}
