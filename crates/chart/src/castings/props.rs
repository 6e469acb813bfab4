//! Fire, smoke and bare ground.

use super::brush::{FIRELIGHT, FLAME, GREY, SCARLET, WOOD, cycle, points};
use crate::drawing::geometry::{at, smooth};
use crate::drawing::palette::{Colour, GOLD, INK, PAPER, WHITE};
use crate::drawing::{Drawing, Outline, Point, line, oval, polygon};

/// A tongue of fire, so wide and so high, whose tip leans aside.
fn flame(drawing: &mut Drawing, foot: Point, size: Point, lean: f32) {
    let tongue = [
        (lean, -1.0),
        (0.12, -0.62),
        (0.6, -0.3),
        (0.4, 0.0),
        (-0.4, 0.0),
        (-0.6, -0.34),
        (-0.2, -0.58),
        (lean, -1.0),
    ];
    for (part, colour) in
        [(1.0, FLAME.towards(SCARLET, 0.45)), (0.76, FLAME), (0.46, GOLD.towards(WHITE, 0.45))]
    {
        let corners = tongue.map(|(x, y)| foot + at(x * size.x, y * size.y) * part);
        drawing.fill(&polygon(&smooth(&corners, false, 2)), colour);
    }
}

pub fn clearing() -> Drawing {
    let mut drawing = Drawing::default();
    for radius in [35.0, 32.0, 29.0] {
        drawing.fill(&oval(Point::default(), at(radius, radius * 0.8)), PAPER.faded(0.36));
    }
    drawing
}

pub fn campfire() -> Drawing {
    let mut drawing = Drawing::default();
    flame(&mut drawing, at(0.0, -0.8), at(6.0, 9.5), 0.15);
    drawing.limb(&points(&[(-3.4, 0.4), (3.2, -1.0)]), WOOD, 0.7);
    drawing.limb(&points(&[(-3.0, -1.0), (3.4, 0.4)]), WOOD, 0.7);
    drawing
}

pub fn glow() -> Drawing {
    let mut drawing = Drawing::default();
    for radius in [30.0, 24.0, 18.5, 13.5, 9.0] {
        drawing.fill(&oval(at(0.0, -2.0), at(radius, radius * 0.66)), FIRELIGHT.faded(0.2));
    }
    drawing
}

pub fn blaze(flicker: u8) -> Drawing {
    let mut drawing = Drawing::default();
    for (tongue, x) in (0u8..).zip([-7.0, 7.0, 0.0]) {
        let (sin, cos) = cycle(flicker + tongue * 2);
        let height = if tongue == 2 { 22.0 } else { 15.0 } + sin * 3.5;
        flame(&mut drawing, at(x, -6.0), at(10.0, height), cos * 0.3);
    }
    drawing
}

/// With the muzzle at the origin.
pub fn flash() -> Drawing {
    let mut drawing = Drawing::default();
    let burst = [(-1.0, 0.0), (2.6, -2.6), (3.2, -1.0), (8.5, 0.0), (3.2, 1.0), (2.6, 2.6)];
    drawing.fill(&polygon(&points(&burst)), FLAME);
    drawing.stroke(&line(&[at(0.4, 0.0), at(4.0, 0.0)]), GOLD.towards(WHITE, 0.6), 1.5);
    drawing
}

/// A cloud, lit from above.
fn cloud(size: u8, lit: Colour, shade: Colour) -> Drawing {
    let radius = 2.2 + f32::from(size) * 1.05;
    let billows = |lift: f32, part: f32| {
        let lobes = [(-0.8, 0.2, 0.62), (0.0, -0.2, 0.86), (0.85, 0.15, 0.66), (0.1, 0.36, 0.6)];
        lobes.into_iter().fold(Outline::default(), |all, (x, y, lobe)| {
            all.circle(at(x, y - lift) * radius, lobe * radius * part)
        })
    };
    let mut drawing = Drawing::default();
    drawing
        .fill(&billows(0.0, 1.0), shade.towards(INK, 0.3))
        .fill(&billows(0.0, 1.0 - 0.5 / radius), shade)
        .fill(&billows(0.12, 0.86), lit);
    drawing
}

pub fn smoke(size: u8) -> Drawing {
    cloud(size, WHITE, WHITE.towards(GREY, 0.6))
}

pub fn soot(size: u8) -> Drawing {
    cloud(size, INK.towards(GREY, 0.45), INK.towards(GREY, 0.25))
}
