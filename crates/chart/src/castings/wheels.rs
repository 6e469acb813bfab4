//! Guns, limbers and wagons.

use super::FRAMES;
use super::brush::{BRASS, BUTTERNUT, GREY, OLIVE, RIM, SCARLET, SKY, STEEL, WOOD, points};
use crate::drawing::geometry::{at, smooth};
use crate::drawing::palette::{Colour, INK, WHITE};
use crate::drawing::{Drawing, Outline, Point, circle, line, polygon, rounded};

/// One that stands on the ground at `x`.
fn wheel(drawing: &mut Drawing, x: f32, radius: f32, turn: u8, paint: Colour) {
    let hub = at(x, -radius - 0.3);
    let spokes = (0..4u8).fold(Outline::default(), |spokes, spoke| {
        let degrees = (f32::from(spoke) + f32::from(turn) / f32::from(FRAMES)) * 45.0;
        let step = Point::polar(radius, degrees);
        spokes.line(&[hub - step, hub + step])
    });
    drawing.stroke(&spokes, paint.towards(INK, 0.55), 0.55);
    drawing.stroke(&circle(hub, radius), INK, 0.7 + RIM * 2.0);
    drawing.stroke(&circle(hub, radius - 0.1), paint, 0.6).wash(&circle(hub, 0.7), paint);
}

/// A gun on its carriage, with the end of its trail at `trail`.
fn piece(trail: Point, turn: u8) -> Drawing {
    let mut drawing = Drawing::default();
    let mut far = Drawing::default();
    wheel(&mut far, 0.0, 4.6, turn, OLIVE.towards(INK, 0.35));
    drawing.join(&far, at(1.8, -1.4), 0.0).limb(
        &[at(1.0, -6.6), at(-2.0, -5.8), trail],
        OLIVE,
        1.7,
    );
    let barrel = [(-4.2, -9.4), (9.6, -10.6), (9.8, -8.7), (-3.9, -6.6)];
    drawing.wash(&circle(at(-4.9, -7.9), 0.7), BRASS).wash(&polygon(&points(&barrel)), BRASS);
    drawing.stroke(&line(&[at(-3.2, -8.8), at(8.8, -10.0)]), WHITE.faded(0.6), 0.5);
    wheel(&mut drawing, 0.0, 4.8, turn, OLIVE);
    drawing
}

pub fn gun() -> Drawing {
    let mut drawing = Drawing::default();
    drawing.shadow(-2.0, 9.5).extend(&piece(at(-10.5, -0.9), 0));
    drawing
}

pub fn limber(turn: u8) -> Drawing {
    let mut drawing = Drawing::default();
    let backwards = tiny_skia::Transform::from_row(-0.9, 0.0, 0.0, 0.9, -6.5, 0.0);
    drawing.shadow(-2.0, 12.0).transform(&piece(at(-10.5, -5.0), FRAMES - turn), backwards, 1.0);
    drawing.limb(&[at(3.0, -5.2), at(12.0, -6.0)], WOOD, 0.5);
    drawing.wash(&rounded(at(5.5, -8.4), at(6.0, 5.0), 0.8), OLIVE);
    wheel(&mut drawing, 5.5, 4.2, turn, OLIVE);
    drawing
}

const BED: [(f32, f32); 4] = [(-10.6, -9.8), (10.2, -9.8), (9.2, -5.2), (-9.6, -5.2)];

pub fn wagon(turn: u8) -> Drawing {
    let mut drawing = Drawing::default();
    let top = [(-12.2, -18.6), (-8.0, -19.0), (0.0, -17.6), (7.6, -19.0), (11.6, -18.4)];
    let mut cover = smooth(&points(&top), false, 2);
    cover.extend(points(&[(9.8, -9.6), (-10.2, -9.6)]));
    drawing.shadow(0.0, 12.0).limb(&[at(8.0, -5.0), at(14.0, -5.8)], WOOD, 0.5);
    drawing.wash(&polygon(&cover), WHITE);
    let hem = [(-10.6, -11.8), (10.2, -11.8), (9.8, -9.6), (-10.2, -9.6)];
    drawing.fill(&polygon(&points(&hem)), BUTTERNUT.faded(0.3));
    for x in [-6.0, -2.0, 2.0, 6.0] {
        drawing.stroke(&line(&[at(x * 1.12, -17.8), at(x, -10.0)]), GREY, 0.5);
    }
    drawing.wash(&polygon(&points(&BED)), SKY.towards(STEEL, 0.55));
    let paint = SCARLET.towards(WOOD, 0.5);
    wheel(&mut drawing, -5.6, 4.2, turn, paint);
    wheel(&mut drawing, 6.0, 3.3, turn, paint);
    drawing
}

/// A burnt wagon, down on its front axle with its bows bare.
pub fn wreck() -> Drawing {
    let charred = INK.towards(STEEL, 0.25);
    let mut frame = Drawing::default();
    for (x, height) in [(-8.0, -17.5), (-3.0, -16.5), (2.5, -13.0)] {
        let bow = [(x - 1.2, -9.6), (x - 1.6, height), (x + 1.8, height), (x + 1.6, height + 3.5)];
        frame.stroke(&line(&smooth(&points(&bow), false, 2)), INK, 0.7);
    }
    frame.wash(&polygon(&points(&BED)), charred);
    let mut drawing = Drawing::default();
    drawing.shadow(0.0, 14.0).shadow(0.0, 11.0).join(&frame, at(-1.5, 2.0), 14.0);
    wheel(&mut drawing, -5.6, 4.2, 2, charred);
    drawing
}
