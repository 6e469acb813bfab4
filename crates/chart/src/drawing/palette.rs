//! The colours of the map and of the panels round it.
#![expect(missing_docs, reason = "each is named for what it colours")]

use skedaddle_rules::Side;

/// Red, green, blue and opacity.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub(crate) const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    /// The same colour, with its opacity multiplied.
    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity.clamp(0.0, 1.0)).round() as u8])
    }

    /// Part of the way to another colour.
    pub fn towards(self, other: Self, part: f32) -> Self {
        Self(std::array::from_fn(|at| {
            (f32::from(self.0[at]) * (1.0 - part) + f32::from(other.0[at]) * part) as u8
        }))
    }
}

pub const PAPER: Colour = Colour::rgb(240, 229, 199);
pub const PANEL: Colour = Colour::rgb(247, 240, 221);
pub const FRAME: Colour = Colour::rgb(39, 35, 29);
pub const INK: Colour = Colour::rgb(52, 40, 26);
pub(crate) const SEPIA: Colour = Colour::rgb(128, 91, 46);
pub const WHITE: Colour = Colour::rgb(255, 252, 243);
pub(crate) const SEA: Colour = Colour::rgb(176, 203, 206);
pub(crate) const WATER: Colour = Colour::rgb(52, 98, 116);
pub(crate) const STREAM: Colour = Colour::rgb(92, 144, 164);
pub(crate) const WOODS: Colour = Colour::rgb(200, 205, 160);
pub(crate) const TREE: Colour = Colour::rgb(150, 171, 113);
pub(crate) const LEAF: Colour = Colour::rgb(86, 113, 68);
pub(crate) const MARSH: Colour = Colour::rgb(207, 215, 186);
pub(crate) const SWAMP: Colour = Colour::rgb(166, 192, 170);
pub(crate) const HILL: Colour = Colour::rgb(227, 201, 152);
pub(crate) const ROAD: Colour = Colour::rgb(246, 222, 168);
pub const NIGHT: Colour = Colour::rgb(12, 36, 140);
pub const UNION: Colour = Colour::rgb(37, 68, 124);
pub(crate) const CONFEDERATE: Colour = Colour::rgb(190, 184, 168);
pub const DANGER: Colour = Colour::rgb(178, 58, 44);
pub const AMBER: Colour = Colour::rgb(200, 126, 20);
pub const GO: Colour = Colour::rgb(42, 106, 68);
pub const GOLD: Colour = Colour::rgb(240, 196, 84);
pub const SHIP: Colour = Colour::rgb(36, 120, 146);

/// A side's colour, dark enough for a line on the map.
pub fn of_side(side: Side) -> Colour {
    match side {
        Side::Union => UNION,
        Side::Confederate => Colour::rgb(110, 84, 70),
    }
}
