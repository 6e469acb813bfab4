//! The paints, and strokes that lay a wash inside a line of ink.

use tiny_skia::Transform;

use crate::drawing::geometry::{at, smooth};
use crate::drawing::palette::{Colour, INK};
use crate::drawing::{Drawing, Outline, Point, line, oval, polygon};

pub const NAVY: Colour = Colour::rgb(44, 72, 136);
pub const SKY: Colour = Colour::rgb(132, 166, 206);
pub const GREY: Colour = Colour::rgb(172, 170, 162);
pub const BUTTERNUT: Colour = Colour::rgb(186, 150, 98);
pub const SKIN: Colour = Colour::rgb(238, 196, 158);
pub const WOOD: Colour = Colour::rgb(122, 78, 42);
pub const BAY: Colour = Colour::rgb(146, 88, 50);
pub const STEEL: Colour = Colour::rgb(118, 124, 130);
pub const BRASS: Colour = Colour::rgb(218, 170, 66);
pub const OLIVE: Colour = Colour::rgb(112, 118, 66);
pub const SCARLET: Colour = Colour::rgb(200, 48, 40);
pub const FLAME: Colour = Colour::rgb(244, 140, 40);
pub(crate) const FIRELIGHT: Colour = Colour::rgb(255, 196, 84);

/// For a palette to keep room for.
pub(crate) const PAINTS: [Colour; 12] =
    [NAVY, SKY, GREY, BUTTERNUT, SKIN, WOOD, BAY, STEEL, BRASS, OLIVE, SCARLET, FLAME];

/// The ink that shows on each side of a wash.
pub const RIM: f32 = 0.42;

pub fn points(pairs: &[(f32, f32)]) -> Vec<Point> {
    pairs.iter().map(|&(x, y)| at(x, y)).collect()
}

/// A shape with its corners rounded off.
pub fn blob(pairs: &[(f32, f32)]) -> Outline {
    polygon(&smooth(&points(pairs), true, 1))
}

/// The step of some length that hangs so many degrees forward of straight down.
pub fn hanging(length: f32, degrees: f32) -> Point {
    Point::polar(length, 90.0 - degrees)
}

/// The sine and cosine of a frame's place in its cycle.
pub fn cycle(frame: u8) -> (f32, f32) {
    (f32::from(frame) * std::f32::consts::TAU / f32::from(super::FRAMES)).sin_cos()
}

impl Drawing {
    pub(super) fn wash(&mut self, outline: &Outline, colour: Colour) -> &mut Self {
        self.stroke(outline, INK, RIM * 2.0).fill(outline, colour)
    }

    pub(super) fn limb(&mut self, joints: &[Point], colour: Colour, width: f32) -> &mut Self {
        self.stroke(&line(joints), INK, width + RIM * 2.0).stroke(&line(joints), colour, width)
    }

    /// Shade on the ground, which is what makes a figure stand on it.
    pub(super) fn shadow(&mut self, x: f32, half: f32) -> &mut Self {
        self.fill(&oval(at(x + 1.0, 0.1), at(half, 1.5)), INK.faded(0.22))
    }

    /// Adds a part, turned clockwise about its origin and then moved.
    pub(super) fn join(&mut self, part: &Self, to: Point, degrees: f32) -> &mut Self {
        self.transform(part, Transform::from_rotate(degrees).post_translate(to.x, to.y), 1.0)
    }
}
