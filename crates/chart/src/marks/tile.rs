//! What can be laid over a single hex.

use crate::drawing::geometry::corners;
use crate::drawing::palette::{AMBER, Colour, DANGER, GO, GOLD, INK, NIGHT, WHITE};
use crate::drawing::{Drawing, HEX_HEIGHT, HEX_WIDTH, Outline, Point, polygon};

/// A marking for one hex. Each differs from the others in pattern as well as in colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tile {
    /// Hatched: the enemy threatens it.
    Threat,
    /// The selected unit can go here.
    Reach,
    /// It can go here by forcing the march.
    Forced,
    /// It can attack or bombard here.
    Target,
    /// Where an order would end.
    Chosen,
    /// The hex under the pointer or the keyboard's cursor.
    Cursor,
}

impl Tile {
    /// All of them, in the order of their numbers.
    pub const ALL: [Self; 6] =
        [Self::Threat, Self::Reach, Self::Forced, Self::Target, Self::Chosen, Self::Cursor];

    /// The darkness that night lays on the map.
    pub fn darkness() -> Colour {
        NIGHT.faded(0.35)
    }

    /// The marking, centred on the origin.
    pub fn drawing(self) -> Drawing {
        let mut drawing = Drawing::default();
        let hexagon = |inset| polygon(&corners(Point::default(), inset));
        match self {
            Self::Threat => drawing.fill(&hexagon(0.0), DANGER.faded(0.08)).stroke(
                &hatching(),
                DANGER.faded(0.5),
                1.3,
            ),
            Self::Reach => {
                drawing.fill(&hexagon(3.0), WHITE.faded(0.24)).stroke(&hexagon(3.0), GO, 1.8)
            }
            Self::Forced => drawing.fill(&hexagon(3.0), GOLD.faded(0.16)).dashed(
                &hexagon(3.0),
                AMBER.towards(INK, 0.45),
                2.2,
                [3.0, 5.5],
            ),
            Self::Target => drawing.fill(&hexagon(2.5), DANGER.faded(0.25)).dashed(
                &hexagon(2.5),
                DANGER,
                3.4,
                [12.0, 6.75],
            ),
            Self::Chosen => {
                drawing.fill(&hexagon(2.5), WHITE.faded(0.4)).stroke(&hexagon(2.5), GO, 3.6)
            }
            Self::Cursor => {
                drawing.stroke(&hexagon(2.5), INK.faded(0.8), 3.6).stroke(&hexagon(2.5), WHITE, 1.8)
            }
        };
        drawing
    }
}

/// Lines parallel to one pair of hexsides, spaced so that they run on into the next hex.
fn hatching() -> Outline {
    let along = Point::polar(1.0, -60.0);
    let half_side = HEX_WIDTH / 4.0;
    (0..8u8).fold(Outline::default(), |outline, stripe| {
        let out = (f32::from(stripe) - 3.5) / 8.0 * HEX_HEIGHT;
        let middle = along.across() * out;
        let half = half_side * (2.0 - out.abs() * 2.0 / HEX_HEIGHT) - 0.5;
        outline.line(&[middle - along * half, middle + along * half])
    })
}
