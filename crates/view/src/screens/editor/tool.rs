//! What a click or a drag on the board does in the editor.

use skedaddle_rules::dots::FeatureKind;
use skedaddle_rules::{Arm, Crossing, Side, Terrain};

use crate::board::Drag;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    /// Picks an attacker, then a defender, then where to steer.
    Retreat,
    Unit(Side, Arm),
    Terrain(Terrain),
    /// Lays a road, or takes one up.
    Road(bool),
    Water(Crossing),
    Port,
    Beach(bool),
    Exit(Side),
    /// Picks a hex to name, or to give an aim.
    Place,
    /// Moves one of the picture's two pins.
    Pin(usize),
    /// These work in the panel alone.
    Battle,
    Map,
    Balance,
    Tricks,
}

impl Tool {
    pub fn drag(self) -> Drag {
        match self {
            Self::Terrain(_) | Self::Road(_) | Self::Beach(_) => Drag::Draws,
            Self::Water(_) | Self::Pin(_) => Drag::Traces,
            _ => Drag::Carries,
        }
    }

    /// Whether the ground has to be seen through any picture.
    pub fn is_for_the_ground(self) -> bool {
        matches!(
            self,
            Self::Terrain(_)
                | Self::Road(_)
                | Self::Water(_)
                | Self::Port
                | Self::Beach(_)
                | Self::Exit(_)
        )
    }

    pub fn hint(self) -> Option<&'static str> {
        Some(match self {
            Self::Retreat => {
                "Click the attacker, then the stack that he drives. Click an empty hex to steer the route. Drag a counter to move it."
            }
            Self::Unit(..) => {
                "Click an empty hex to add a counter, or a counter to change it. Drag a counter to move it."
            }
            Self::Terrain(_) => "Click or drag over the hexes to paint.",
            Self::Road(_) => {
                "Drag along the road, or click its hexes one after another. One that crosses water is bridged."
            }
            Self::Water(_) => "Trace along the edges of the hexes, or click one edge.",
            Self::Port => "Click a hex beside the sea to add one, and again to take it away.",
            Self::Beach(_) => {
                "Click or drag along the coast. All firm coast is beach until you first change some."
            }
            Self::Exit(_) => "Click a hex on a road to add one, and again to take it away.",
            Self::Place => {
                "Click a hex to name it, or to give it an aim, lettering, loose guns or a narrow bridge."
            }
            Self::Pin(_) => {
                "Drag from the middle of a hex in the picture to the hex of the grid that it should be."
            }
            Self::Battle | Self::Map | Self::Balance | Self::Tricks => return None,
        })
    }
}

/// The same on a map of dots.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pen {
    Campaign,
    Dots,
    Roads,
    Armies,
    Scenery(FeatureKind),
}

impl Pen {
    pub fn hint(self) -> Option<&'static str> {
        Some(match self {
            Self::Campaign => return None,
            Self::Dots => {
                "Click open country to add a dot, or a dot to change it. Drag a dot to move it."
            }
            Self::Roads => {
                "Click one dot and then another, to lay a road between them or to take it up."
            }
            Self::Armies => "Click a dot, and add the units that start or arrive there.",
            Self::Scenery(FeatureKind::Sea) => "Drag round it.",
            Self::Scenery(_) => "Drag along it. It shapes the ground of the battles near it.",
        })
    }
}
