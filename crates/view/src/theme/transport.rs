//! The buttons that play and step a replay.

use bevy_egui::egui::{Button, Color32, Pos2, Response, Shape, Stroke, Ui, vec2};

/// The colour of night on a timeline.
pub const NIGHT: Color32 = Color32::from_rgb(52, 68, 124);

/// A way is 1 forward, and -1 backward.
#[derive(Clone, Copy)]
pub enum Sign {
    Play(i8),
    Pause,
    Step(i8),
}

pub fn polygon(ui: &Ui, at: Pos2, corners: &[[f32; 2]], colour: Color32) {
    let corners = corners.iter().map(|&[x, y]| at + vec2(x, y)).collect();
    ui.painter().add(Shape::convex_polygon(corners, colour, Stroke::NONE));
}

fn side(ui: &Ui) -> f32 {
    ui.spacing().interact_size.y.max(30.0)
}

pub fn speed_button(ui: &mut Ui, speed: f32) -> Response {
    ui.add_sized([48.0, side(ui)], Button::new(format!("{speed}\u{d7}"))).on_hover_text("Speed")
}

impl Sign {
    pub fn button(self, ui: &mut Ui, hint: &str) -> Response {
        let button = ui.add_sized([side(ui); 2], Button::new("")).on_hover_text(hint);
        let (at, colour) = (button.rect.center(), ui.visuals().widgets.inactive.fg_stroke.color);
        let stroke = |x: f32| {
            let corners = [[x - 1.6, -7.0], [x + 1.6, -7.0], [x + 1.6, 7.0], [x - 1.6, 7.0]];
            polygon(ui, at, &corners, colour);
        };
        let arrow = |way: i8, size: f32| {
            let (back, tip) = (-size * 0.7 * f32::from(way), size * 0.9 * f32::from(way));
            polygon(ui, at, &[[back, -size], [tip, 0.0], [back, size]], colour);
        };
        match self {
            Self::Pause => [-4.0, 4.0].into_iter().for_each(stroke),
            Self::Play(way) => arrow(way, 9.0),
            Self::Step(way) => {
                arrow(way, 6.5);
                stroke(f32::from(way) * 7.0);
            }
        }
        button
    }
}
