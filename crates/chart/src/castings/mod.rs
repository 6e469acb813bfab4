//! Castings: the little soldiers, horses, guns and wagons of a wargamer's table, in ink and wash.
//!
//! Each stands on the origin and faces right. A man is about 20 high.

mod brush;
mod flag;
mod horse;
mod props;
mod ship;
mod soldier;
mod wheels;

use tiny_skia::Transform;

use crate::drawing::{Drawing, Point, Raster};
pub(crate) use brush::{FIRELIGHT, PAINTS};
pub(crate) use flag::Flag;
pub(crate) use soldier::{Arms, Dress, Legs};

/// The frames of a stride, of a wheel's turn from spoke to spoke, and of a flame.
pub(crate) const FRAMES: u8 = 6;

/// There are few enough for each to be painted once and used again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Casting {
    Soldier(Dress, Legs, Arms),
    Fallen(Dress),
    /// With the frame of its trot, unless it stands.
    Horseman(Dress, Option<u8>, Arms),
    /// A pair in harness: a gun's horses with their driver, or a wagon's mules.
    Team(Option<Dress>, Option<u8>),
    /// Unlimbered.
    Gun,
    /// A limber with its gun trailing.
    Limber(u8),
    Wagon(u8),
    Wreck,
    /// With the dress of those on her deck.
    Ship(Option<Dress>),
    /// Bare ground for a unit to be seen against, among trees or houses.
    Clearing,
    Campfire,
    Glow,
    Blaze(u8),
    Flash,
    /// Powder smoke and a fire's, by size.
    Smoke(u8),
    Soot(u8),
}

/// A casting on the map.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// What it looks like.
    pub mould: Mould,
    /// Where it stands.
    pub at: Point,
    /// Less than 1 while it comes or goes.
    pub opacity: f32,
}

/// All that decides how a figure looks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Mould {
    pub(crate) casting: Casting,
    pub(crate) faces_left: bool,
}

/// 1 for the right and -1 for the left. Straight up or down the table counts as the right.
pub(crate) fn facing(heading: Point) -> f32 {
    if heading.x < -0.02 { -1.0 } else { 1.0 }
}

impl Casting {
    /// Sets it down, facing left or right as `heading` does.
    pub fn at(self, at: Point, heading: Point) -> Figure {
        Figure {
            mould: Mould { casting: self, faces_left: facing(heading) < 0.0 },
            at,
            opacity: 1.0,
        }
    }

    fn drawing(self) -> Drawing {
        match self {
            Self::Soldier(dress, legs, arms) => soldier::on_foot(dress, legs, arms),
            Self::Fallen(dress) => soldier::fallen(dress),
            Self::Horseman(dress, trot, arms) => horse::ridden(dress, trot, arms),
            Self::Team(driver, trot) => horse::team(driver, trot),
            Self::Gun => wheels::gun(),
            Self::Limber(turn) => wheels::limber(turn),
            Self::Wagon(turn) => wheels::wagon(turn),
            Self::Wreck => wheels::wreck(),
            Self::Ship(aboard) => ship::transport(aboard),
            Self::Clearing => props::clearing(),
            Self::Campfire => props::campfire(),
            Self::Glow => props::glow(),
            Self::Blaze(flicker) => props::blaze(flicker),
            Self::Flash => props::flash(),
            Self::Smoke(size) => props::smoke(size),
            Self::Soot(size) => props::soot(size),
        }
    }
}

impl Figure {
    pub(crate) fn faded(self, opacity: f32) -> Self {
        Self { opacity: self.opacity * opacity.clamp(0.0, 1.0), ..self }
    }

    /// Figures are painted in this order: light on the ground, all that stands from the back of
    /// the table to the front, and then what hangs in the air.
    pub(crate) fn depth(&self) -> (u8, i32) {
        let layer = match self.mould.casting {
            Casting::Clearing => 0,
            Casting::Glow => 1,
            Casting::Fallen(_) => 2,
            Casting::Smoke(_) | Casting::Soot(_) => 4,
            Casting::Flash => 5,
            _ => 3,
        };
        (layer, (self.at.y * 16.0) as i32)
    }
}

impl Mould {
    pub(crate) fn drawing(self) -> Drawing {
        let mirror = Transform::from_scale(if self.faces_left { -1.0 } else { 1.0 }, 1.0);
        let mut drawing = Drawing::default();
        drawing.transform(&self.casting.drawing(), mirror, 1.0);
        drawing
    }

    /// Paints it at `scale` pixels to the chart's unit, with its feet on a pixel's corner.
    pub fn raster(self, scale: f32) -> Raster {
        let drawing = self.drawing();
        drawing.raster(drawing.bounds().unwrap_or_default().on_pixels(scale), scale).trimmed()
    }
}
