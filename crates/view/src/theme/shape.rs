//! The window's shape, which decides the layout and the size of all that is in it.

use bevy::math::Vec2;
use bevy_egui::egui::{self, FontId, TextStyle, Ui, vec2};

use super::style::serif;

/// The least side of anything that is to be touched.
pub const FINGER: f32 = 44.0;
/// The least window that has the wide layout.
const WIDE: Vec2 = Vec2::new(900.0, 500.0);

/// The last two are the compact layouts, for a telephone or a small tablet.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Wide,
    Upright,
    Sideways,
}

pub fn is_compact(ui: &Ui) -> bool {
    Shape::of(ui.ctx()).is_compact()
}

impl Shape {
    pub fn of(context: &egui::Context) -> Self {
        context.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
    }

    pub fn is_compact(self) -> bool {
        self != Self::Wide
    }

    /// Suits the panels to a window, and to the size that the player wants them.
    pub fn adopt(context: &egui::Context, window: Vec2, wanted: f32) {
        let shape = match window.cmpge(WIDE).all() {
            true => Self::Wide,
            false if window.x < window.y.max(540.0) => Self::Upright,
            false => Self::Sideways,
        };
        // Wide panels grow with the window and leave room for the board. Compact ones never shrink.
        let zoom = if shape.is_compact() {
            wanted.min(window.min_element() / 320.0).max(1.0)
        } else {
            let natural = (window / Vec2::new(1440.0, 810.0)).min_element().max(1.0);
            (natural * wanted).min((window / WIDE).min_element())
        };
        context.set_zoom_factor((zoom * 20.0).floor() / 20.0);
        if context.data(|data| data.get_temp(egui::Id::NULL)) != Some(shape) {
            context.data_mut(|data| data.insert_temp(egui::Id::NULL, shape));
            context.all_styles_mut(|style| shape.size(style));
        }
    }

    fn size(self, style: &mut egui::Style) {
        let [body, small] = if self.is_compact() { [15.0, 14.0] } else { [13.0, 12.0] };
        style.text_styles.extend([
            (TextStyle::Body, FontId::proportional(body)),
            (TextStyle::Button, FontId::proportional(body)),
            (TextStyle::Small, FontId::proportional(small)),
            (TextStyle::Monospace, FontId::monospace(small)),
            (TextStyle::Heading, serif(23.0)),
        ]);
        let spacing = &mut style.spacing;
        (spacing.interact_size, spacing.icon_width, spacing.button_padding) = if self.is_compact() {
            (vec2(FINGER, FINGER), 22.0, vec2(8.0, 4.0))
        } else {
            (vec2(40.0, 18.0), 14.0, vec2(9.0, 4.0))
        };
        spacing.icon_width_inner = spacing.icon_width * 0.6;
    }
}
