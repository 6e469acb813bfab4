//! The widgets that the panels are built from.

use bevy_egui::egui::{
    self, Align, Align2, Button, Color32, FontFamily, Frame, Layout, Pos2, Response, RichText,
    Sense, Stroke, TextStyle, Ui, Vec2, vec2,
};

use super::shape::{FINGER, is_compact};
use super::style::{
    CARD, DIM, FAINT, FRAME, GOLD, INK, PANEL, RULE, SHIP, WHITE, on_dark, serif, small,
};

use crate::app::words::shortened;

/// The most letters on a button. A name may be far longer.
const LONGEST: usize = 36;

pub fn texture(ui: &Ui, name: &str, raster: skedaddle_chart::Raster) -> egui::TextureHandle {
    let image = egui::ColorImage::from_rgba_unmultiplied(
        raster.size().map(|side| side as usize),
        &raster.into_rgba(),
    );
    ui.ctx().load_texture(name, image, egui::TextureOptions::LINEAR)
}

pub fn title(ui: &mut Ui, words: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(shortened(&words.into(), 90)).heading()).wrap());
}

pub fn section(ui: &mut Ui, words: impl Into<String>) {
    ui.add_space(10.0);
    ui.add(egui::Label::new(RichText::new(words).font(serif(20.0))).wrap());
}

pub fn note(ui: &mut Ui, words: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(words).color(FAINT).small()).wrap());
}

/// Some instructions, in the words for a finger if the screen is a small one.
pub fn clicks(ui: &Ui, words: &str) -> String {
    if is_compact(ui) {
        words.replace("Click", "Tap").replace("click", "tap")
    } else {
        words.into()
    }
}

pub fn strong(words: impl Into<String>, colour: Color32) -> RichText {
    RichText::new(words).family(FontFamily::Name("bold".into())).color(colour)
}

pub fn card<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let frame =
        Frame::new().fill(CARD).corner_radius(5).inner_margin(egui::Margin::symmetric(10, 8));
    let card = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    });
    card.inner
}

/// A line with something at each end. The right end is laid out first, and the left gets the rest.
pub fn row<T>(
    ui: &mut Ui,
    right: impl Into<egui::WidgetText>,
    left: impl FnOnce(&mut Ui) -> T,
) -> T {
    let line = ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 16.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.label(right);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                left(ui)
            })
        },
    );
    line.inner.inner
}

/// Keeps the button that the keyboard has reached in view, and rings it.
fn focusable(ui: &Ui, response: Response) -> Response {
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.has_focus() {
        ui.painter().rect_stroke(
            response.rect,
            4,
            Stroke::new(2.5, GOLD),
            egui::StrokeKind::Outside,
        );
    }
    response
}

/// The least size of a button.
fn least(ui: &Ui) -> Vec2 {
    if is_compact(ui) { Vec2::splat(FINGER) } else { Vec2::ZERO }
}

/// The one thing that a panel most wants done. It fills the rest of its row.
pub fn primary(ui: &mut Ui, words: &str, key: &str, fill: Color32) -> Response {
    let words = shortened(words, LONGEST);
    let words = if key.is_empty() || is_compact(ui) { words } else { format!("{words}  ({key})") };
    let button = Button::new(strong(words, WHITE).size(14.0)).fill(fill).stroke(Stroke::NONE);
    if ui.layout().main_wrap && ui.available_size_before_wrap().x < 2.0 * FINGER - 6.0 {
        ui.end_row();
    }
    let size = [ui.available_size_before_wrap().x, least(ui).y.max(32.0)];
    let response = ui.add_sized(size, button.truncate());
    focusable(ui, response)
}

/// A button with its key. One that would be refused is pale, and says why under the pointer.
pub fn verb(ui: &mut Ui, words: &str, key: &str, refusal: Option<String>) -> Response {
    detailed(ui, words, if is_compact(ui) { "" } else { key }, refusal)
}

/// The same with a few small words in place of a key.
pub fn detailed(ui: &mut Ui, words: &str, detail: &str, refusal: Option<String>) -> Response {
    let mut text = egui::text::LayoutJob::default();
    let format = |font_id, color| egui::TextFormat {
        font_id,
        color,
        valign: Align::Center,
        ..Default::default()
    };
    text.append(
        &shortened(words, LONGEST),
        0.0,
        format(
            TextStyle::Button.resolve(ui.style()),
            if refusal.is_some() {
                DIM.gamma_multiply(0.9).lerp_to_gamma(FAINT, 0.45)
            } else {
                INK
            },
        ),
    );
    if !detail.is_empty() {
        text.append(
            detail,
            if detail.starts_with('\n') { 0.0 } else { 6.0 },
            format(small(ui), FAINT),
        );
    }
    let button = Button::new(text).min_size(least(ui)).wrap_mode(egui::TextWrapMode::Extend);
    let response = ui.add(if refusal.is_some() { button.fill(PANEL) } else { button });
    let response = focusable(ui, response);
    match refusal {
        Some(refusal) => response.on_hover_text(refusal),
        None => response,
    }
}

pub fn button(ui: &mut Ui, words: &str) -> Response {
    verb(ui, words, "", None)
}

/// One of several choices. The chosen one is filled in.
pub fn choice(ui: &mut Ui, words: &str, chosen: bool) -> Response {
    let response = ui.add(
        Button::new(shortened(words, LONGEST))
            .selected(chosen)
            .min_size(least(ui))
            .wrap_mode(egui::TextWrapMode::Extend),
    );
    focusable(ui, response)
}

/// A row of choices that sets a value.
pub fn pick<T: PartialEq + Copy, S: AsRef<str>>(
    ui: &mut Ui,
    value: &mut T,
    options: impl IntoIterator<Item = (T, S)>,
) -> bool {
    let before = *value;
    ui.horizontal_wrapped(|ui| {
        for (option, words) in options {
            if choice(ui, words.as_ref(), before == option).clicked() {
                *value = option;
            }
        }
    });
    before != *value
}

/// A bar made of coloured parts, each a share of its length.
pub fn bar(ui: &mut Ui, size: Vec2, track: Color32, parts: &[(f32, Color32)]) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::hover());
    ui.painter().rect_filled(rect, 2, track);
    let mut left = rect.left();
    for &(share, colour) in parts.iter().filter(|(share, _)| *share > 0.0) {
        let right = (left + rect.width() * share).min(rect.right());
        ui.painter().rect_filled(
            egui::Rect::from_x_y_ranges(left..=right, rect.y_range()),
            1,
            colour,
        );
        left = right;
    }
    response
}

/// How far some long work has got.
pub fn progress(ui: &mut Ui, percent: usize) {
    bar(ui, vec2(ui.available_width(), 8.0), RULE, &[(percent as f32 / 100.0, SHIP)]);
}

/// Rows and columns, which scroll sideways if they must.
pub fn table(ui: &mut Ui, id: egui::Id, gap: f32, rows: impl FnOnce(&mut Ui)) -> Response {
    let grid = egui::Grid::new(id).striped(true).spacing([gap, 3.0]).min_row_height(15.0);
    egui::ScrollArea::horizontal()
        .id_salt(id)
        .show(ui, |ui| grid.min_col_width(20.0).show(ui, rows))
        .inner
        .response
}

/// Words that can be pressed, in a list.
pub fn entry(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> Response {
    let entry = ui.scope_builder(egui::UiBuilder::new().sense(Sense::CLICK), |ui| {
        if ui.response().hovered() {
            ui.painter().rect_filled(ui.response().rect, 3, CARD);
        }
        ui.set_min_size(vec2(ui.available_width(), least(ui).y));
        contents(ui);
    });
    entry.response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

/// A dark box that floats over the board.
pub fn float(
    context: &egui::Context,
    name: &str,
    anchor: Align2,
    at: Pos2,
    width: f32,
    contents: impl FnOnce(&mut Ui),
) {
    // A notice, which hangs from the top, has to be seen over a sheet.
    let order =
        if anchor == Align2::CENTER_TOP { egui::Order::Tooltip } else { egui::Order::Middle };
    egui::Area::new(egui::Id::new(name))
        .order(order)
        .pivot(anchor)
        .fixed_pos(at)
        .sense(Sense::hover())
        .show(context, |ui| {
            ui.set_max_width(width);
            on_dark(ui);
            Frame::new()
                .fill(FRAME)
                .corner_radius(6)
                .inner_margin(if is_compact(ui) {
                    egui::Margin::ZERO
                } else {
                    egui::Margin::symmetric(8, 4)
                })
                .show(ui, contents);
        });
}
