//! A burned bridge or an obstructed road.

use skedaddle_rules::{Hex, Map};

use crate::drawing::geometry::at;
use crate::drawing::palette::{AMBER, DANGER, GOLD, INK, SEPIA, WHITE};
use crate::drawing::{Drawing, Outline, Point, centre, circle, polygon};

/// The middle of the hexside between two hexes.
pub(crate) fn midway(map: &Map, [a, b]: [Hex; 2]) -> Point {
    centre(map, a).towards(centre(map, b), 0.5)
}

/// A flame or crossed logs so far `below` the hexside, with a pip for each turn of mending that it needs.
/// `map` is the scenario's own, which still has the road.
pub fn obstacle(map: &Map, between @ [a, b]: [Hex; 2], work: u8, below: f32) -> Drawing {
    sign(midway(map, between) + at(0.0, below), map.is_bridged(a, b), work)
}

/// The same for a bridge, about the origin.
pub(crate) fn burned_bridge(work: u8) -> Drawing {
    sign(Point::default(), true, work)
}

fn sign(middle: Point, is_bridge: bool, work: u8) -> Drawing {
    let mut drawing = Drawing::default();
    let disc = circle(middle, 10.5);
    drawing.fill(&disc, WHITE).stroke(&disc, DANGER, 2.0);
    if is_bridge {
        let tongues = [
            (0.5, -8.0),
            (2.6, -2.6),
            (4.6, -4.4),
            (5.6, 2.0),
            (2.8, 6.6),
            (-2.8, 6.6),
            (-5.6, 2.0),
            (-3.8, -3.4),
            (-2.0, -1.0),
        ];
        let flame = |size: f32| {
            polygon(&tongues.map(|(x, y)| middle + at(x * size, 6.0 + (y - 6.0) * size)))
        };
        drawing.fill(&flame(1.0), DANGER.towards(AMBER, 0.4)).fill(&flame(0.5), GOLD);
    } else {
        let logs = [at(5.5, 5.0), at(5.5, -5.0)]
            .into_iter()
            .fold(Outline::default(), |logs, end| logs.line(&[middle - end, middle + end]));
        drawing.stroke(&logs, INK, 4.2).stroke(&logs, SEPIA, 2.4);
    }
    let pips = f32::from(work.min(6));
    for pip in (0..work.min(6)).map(f32::from) {
        let pip =
            circle(middle + Point::polar(10.5, 90.0 + (pip - (pips - 1.0) / 2.0) * 32.0), 2.4);
        drawing.stroke(&pip, WHITE, 1.4).fill(&pip, INK);
    }
    drawing
}
