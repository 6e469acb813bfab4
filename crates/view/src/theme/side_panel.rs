//! The panel beside the board. On a small screen it is a sheet that folds down to its foot.

use bevy_egui::egui::{self, Frame, Margin, Panel, Stroke, Ui, vec2};

use super::canvas::Canvas;
use super::shape::{FINGER, Shape, is_compact};
use super::style::{INK, PANEL};

/// The share of an upright screen that the open sheet's body takes.
const BODY: f32 = 0.36;

/// What the panel is about. A sheet opens when that changes, unless it is now about nothing much.
#[derive(Clone, Copy, PartialEq)]
pub struct Subject {
    pub id: egui::Id,
    pub is_idle: bool,
}

impl Subject {
    pub fn new(id: impl std::hash::Hash + std::fmt::Debug, is_idle: bool) -> Self {
        Self { id: egui::Id::new(id), is_idle }
    }
}

/// The `foot` stays in sight. On a small screen it is given the rest of a row.
pub fn side_panel<T>(
    canvas: &mut Canvas,
    shared: &mut T,
    subject: Subject,
    foot: impl FnOnce(&mut Ui, &mut T),
    body: impl FnOnce(&mut Ui, &mut T),
) {
    side_panel_within(330.0, canvas, shared, subject, foot, body);
}

/// The same, as wide as `widest` if that leaves the board half of the screen.
pub fn side_panel_within<T>(
    widest: f32,
    canvas: &mut Canvas,
    shared: &mut T,
    subject: Subject,
    foot: impl FnOnce(&mut Ui, &mut T),
    body: impl FnOnce(&mut Ui, &mut T),
) {
    let context = canvas.context().clone();
    let (shape, screen) = (Shape::of(&context), context.viewport_rect().size());
    let kept = context.data(|data| data.get_temp::<(Subject, Shape, bool)>("fold".into()));
    let mut is_open = match kept {
        _ if shape == Shape::Wide => true,
        Some((was, before, is_open)) if (was, before) == (subject, shape) => is_open,
        _ => !subject.is_idle || shape == Shape::Sideways,
    };
    let (was_open, width) = (is_open, (screen.x * 0.5).min(widest).round());
    let margin =
        if shape.is_compact() { Margin::symmetric(8, 6) } else { Margin::symmetric(16, 10) };
    let contents = |ui: &mut Ui| {
        let bar = Panel::bottom("foot").resizable(false);
        bar.frame(Frame::new().inner_margin(margin)).show(ui, |ui| {
            if !shape.is_compact() {
                return foot(ui, shared);
            }
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                if shape == Shape::Sideways && !was_open {
                    // Each button stays under the finger that folded the sheet.
                    ui.add_space(screen.x - width);
                }
                is_open ^= fold_button(ui, was_open);
                foot(ui, shared);
            });
        });
        match shape {
            _ if !was_open => {}
            Shape::Upright => {
                let sheet =
                    Panel::bottom("sheet").exact_size((screen.y * BODY).round()).resizable(false);
                sheet.frame(Frame::new()).show(ui, |ui| body(ui, shared));
            }
            _ => body(ui, shared),
        }
    };
    canvas.dock_on(PANEL, "side", |ui| {
        if shape == Shape::Upright || !was_open {
            return contents(ui);
        }
        let panel = Panel::right("side").exact_size(width);
        panel.resizable(false).frame(Frame::new()).show(ui, contents);
    });
    context.data_mut(|data| data.insert_temp("fold".into(), (subject, shape, is_open)));
}

fn fold_button(ui: &mut Ui, is_open: bool) -> bool {
    let button = ui.add_sized([FINGER, FINGER], egui::Button::new(""));
    let way = if is_open { 1.0 } else { -1.0 };
    let chevron = [(-8.0, -4.0), (0.0, 4.0), (8.0, -4.0)]
        .map(|(x, y)| button.rect.center() + vec2(x, y * way));
    ui.painter().line(chevron.into(), Stroke::new(2.2, INK));
    button.on_hover_text(if is_open { "Fold the panel away" } else { "Open the panel" }).clicked()
}

/// The part of the body that scrolls. Each `page` keeps its own place.
pub fn scrolling(ui: &mut Ui, page: egui::Id, keeps_to_end: bool, contents: impl FnOnce(&mut Ui)) {
    let margin = if is_compact(ui) { Margin::symmetric(10, 6) } else { Margin::symmetric(16, 8) };
    let area =
        egui::ScrollArea::vertical().id_salt(page).auto_shrink(false).min_scrolled_height(0.0);
    area.stick_to_bottom(keeps_to_end)
        .show(ui, |ui| Frame::new().inner_margin(margin).show(ui, contents));
}
