//! The pointer on the board, and the few things that float over it.
//!
//! The pointer is read through egui, since only egui knows what the panels cover.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, PointerButton, Pos2, Sense, Ui, vec2};

use super::layers::pick;
use super::shown::{Drag, Look, Shown};
use super::viewport::{STEP, Viewport};
use crate::input::{Cursor, Pointed, Pointer, Spot, Trace};
use crate::theme::{Canvas, FINGER, FRAME, PAPER, float, is_compact, small};

pub fn show(
    mut canvas: Canvas,
    shown: Res<Shown>,
    mut viewport: ResMut<Viewport>,
    mut cursor: ResMut<Cursor>,
    mut pointed: ResMut<Pointed>,
    mut pointer: MessageWriter<Pointer>,
    mut trace: MessageWriter<Trace>,
    mut look: MessageWriter<Look>,
) {
    if shown.sheet().is_none() {
        return;
    }
    let map = shown.scenario.as_ref().map(|scenario| &scenario.map);
    canvas.dock("board", |ui| {
        let rect = ui.available_rect_before_wrap();
        let density = ui.pixels_per_point();
        let pixel = |at: Pos2| Vec2::new(at.x, at.y) * density;
        (viewport.density, viewport.is_compact) = (density, is_compact(ui));
        viewport.fit(Rect::from_corners(pixel(rect.min), pixel(rect.max)));
        let board = ui.interact(rect, ui.id().with("board"), Sense::CLICK | Sense::DRAG);
        let spot = |at: Pos2| {
            let (map, point) = (map?, viewport.point(pixel(at)));
            let counter = shown.scene.counters.iter().rfind(|counter| counter.covers(point));
            Some(Spot {
                hex: counter.map(|counter| counter.hex).or(pick(map, point))?,
                unit: counter.map(|counter| counter.unit),
            })
        };
        let under = board.hover_pos().or(board.interact_pointer_pos());
        let here = under.and_then(spot);
        let origin = ui.input(|input| input.pointer.press_origin());
        let traced = |at: Option<Pos2>| {
            let carries_dots = shown.drag == Drag::Carries && map.is_none();
            at.filter(|_| shown.drag == Drag::Traces || carries_dots)
                .map(|at| viewport.point(pixel(at)))
        };
        let hex = under.and_then(|at| pick(map?, viewport.point(pixel(at))));
        let dot = |at: Pos2| shown.theatre.as_ref()?.1.pick(viewport.point(pixel(at)));
        let before = cursor.0;
        if ui.input(|input| {
            input.events.iter().any(|event| matches!(event, egui::Event::PointerMoved(_)))
        }) {
            (cursor.0, pointed.0) = (hex, under.and_then(dot));
        }

        // In the editor a drag draws or carries a counter. Everywhere else it pans.
        let working = ui.id().with("working");
        if board.drag_started() {
            let origin = origin.filter(|_| board.dragged_by(PointerButton::Primary));
            let grabbed = origin.and_then(spot).filter(|spot| match shown.drag {
                Drag::Pans | Drag::Traces => false,
                Drag::Carries => spot.unit.is_some(),
                Drag::Draws => true,
            });
            let begun =
                traced(origin.filter(|&at| shown.drag == Drag::Traces || dot(at).is_some()));
            ui.data_mut(|data| data.insert_temp(working, grabbed.is_some() || begun.is_some()));
            pointer.write_batch(grabbed.map(Pointer::Grab));
            trace.write_batch(begun.map(Trace::Begin));
        }
        // Two fingers pan and zoom, and neither clicks as it is lifted.
        let fingers =
            ui.input(egui::InputState::multi_touch).filter(|touch| rect.contains(touch.start_pos));
        let pinched = ui.id().with("pinched");
        if fingers.is_some() || ui.input(|input| input.pointer.any_pressed()) {
            ui.data_mut(|data| data.insert_temp(pinched, fingers.is_some()));
        }
        if let Some(touch) = fingers {
            look.write(Look::Pan(pixel(touch.translation_delta.to_pos2())));
        } else if let Some(point) =
            traced(under).filter(|_| ui.data(|data| data.get_temp(working)) == Some(true))
        {
            trace.write_batch(
                (board.dragged() && (board.drag_started() || board.drag_delta() != vec2(0.0, 0.0)))
                    .then_some(Trace::Move(point)),
            );
            trace.write_batch(board.drag_stopped().then_some(Trace::End(point)));
        } else if ui.data(|data| data.get_temp(working)) == Some(true) {
            pointer.write_batch(
                hex.filter(|_| board.drag_started() || (board.dragged() && hex != before))
                    .map(Pointer::Drag),
            );
            // One that is let go off the map ends where it was last seen on it.
            let last = ui.id().with("last");
            hex.inspect(|&hex| ui.data_mut(|data| _ = data.insert_temp(last, hex)));
            pointer.write_batch(
                ui.data(|data| data.get_temp(last))
                    .filter(|_| board.drag_stopped())
                    .map(Pointer::Drop),
            );
        } else if board.dragged() {
            look.write(Look::Pan(pixel(board.drag_delta().to_pos2())));
            // A finger that pans is pointing at nothing.
            if ui.input(egui::InputState::any_touches) {
                (cursor.0, pointed.0) = (None, None);
            }
        }
        let clicked = board.clicked() && ui.data(|data| data.get_temp(pinched)) != Some(true);
        pointer.write_batch(
            here.filter(|_| clicked && shown.drag != Drag::Traces).map(Pointer::Click),
        );
        let touched = under.filter(|_| clicked && (map.is_none() || shown.drag == Drag::Traces));
        trace.write_batch(touched.map(|at| Trace::Touch(viewport.point(pixel(at)))));
        // A long press stands for hovering, and so must order nothing.
        let right_clicked = board.clicked_by(PointerButton::Secondary);
        pointer.write_batch(hex.filter(|_| right_clicked).map(Pointer::RightClick));
        trace.write_batch((right_clicked && map.is_none()).then_some(Trace::Dismiss));
        if let Some(at) = fingers.map(|touch| touch.center_pos).or(board.hover_pos()) {
            let steps = wheel_steps(ui);
            look.write_batch((steps != 0).then(|| Look::Zoom(steps, Some(pixel(at)))));
        }
        caption(ui, rect, &shown.scene.caption);
        look.write_batch(zoom_buttons(ui, rect));
    });
}

/// Whole steps of the wheel, or of a pinch. A touchpad's small ones add up.
fn wheel_steps(ui: &Ui) -> i32 {
    let notches = |event: &egui::Event| match event {
        egui::Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, .. } => delta.y / 40.0,
        egui::Event::MouseWheel { delta, .. } => delta.y.clamp(-1.0, 1.0),
        egui::Event::Zoom(factor) => factor.log(STEP),
        _ => 0.0,
    };
    let turned: f32 = ui.input(|input| {
        let fingers = input.multi_touch().map_or(0.0, |touch| touch.zoom_delta.log(STEP));
        fingers + input.events.iter().map(notches).sum::<f32>()
    });
    ui.data_mut(|data| {
        let total = data.get_temp_mut_or_default::<f32>("wheel".into());
        let steps = (*total + turned).trunc();
        *total += turned - steps;
        steps as i32
    })
}

/// It is only painted, so that the hexes under it can still be clicked.
fn caption(ui: &Ui, board: egui::Rect, words: &str) {
    if words.is_empty() {
        return;
    }
    let text = ui.painter().layout(
        words.into(),
        small(ui),
        PAPER,
        board.width() - if is_compact(ui) { 92.0 } else { 190.0 },
    );
    let place =
        Align2::LEFT_BOTTOM.anchor_size(board.left_bottom() + vec2(16.0, -14.0), text.size());
    ui.painter().rect_filled(place.expand2(vec2(10.0, 6.0)), 6, FRAME.gamma_multiply(0.94));
    ui.painter().galley(place.min, text, PAPER);
}

fn zoom_buttons(ui: &Ui, board: egui::Rect) -> Option<Look> {
    let mut pressed = None;
    let buttons = [
        ("\u{2212}", "Zoom out", Look::Zoom(-1, None)),
        ("+", "Zoom in", Look::Zoom(1, None)),
        ("All", "Show the whole map", Look::WholeMap),
    ];
    let mut button = |ui: &mut Ui, (words, hint, look): (&str, &str, Look)| {
        let button = if is_compact(ui) {
            ui.add_sized([FINGER; 2], egui::Button::new(egui::RichText::new(words).size(24.0)))
        } else {
            ui.button(words)
        };
        pressed = pressed.or(button.on_hover_text(hint).clicked().then_some(look));
    };
    float(
        ui.ctx(),
        "zoom",
        Align2::RIGHT_BOTTOM,
        board.right_bottom() - vec2(6.0, 6.0),
        200.0,
        |ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
            if is_compact(ui) {
                buttons[..2].iter().rev().for_each(|&one| button(ui, one));
            } else {
                ui.horizontal(|ui| buttons.into_iter().for_each(|one| button(ui, one)));
            }
        },
    );
    pressed
}
