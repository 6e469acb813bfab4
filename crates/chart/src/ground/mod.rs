//! The map, in the manner of an engineer's survey of the 1860s.

pub(crate) mod cover;
mod lines;
mod names;
mod regions;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use skedaddle_rules::{Map, Scenario, Terrain};

use crate::drawing::geometry::{at, corners};
use crate::drawing::palette::{FRAME, INK, PAPER, SEA, SEPIA, WATER, WHITE};
use crate::drawing::{Area, Drawing, Outline, Point, centre, circle, polygon, underlay};
pub(crate) use lines::parapets;
pub(crate) use names::limit_sign;

/// How much of the hex grid is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Graticule {
    /// The hexes' outlines.
    pub grid: bool,
    /// Their numbers.
    pub numbers: bool,
}

/// All of the picture that never changes, but for the names of places, which a scene sets clear of its counters.
pub fn bare_ground(scenario: &Scenario, graticule: Graticule) -> Drawing {
    draw(scenario, graticule, false)
}

/// The same for a designer. Any picture is faint, so that he sees what he has traced from it.
pub fn traced_ground(scenario: &Scenario, graticule: Graticule) -> Drawing {
    draw(scenario, graticule, true)
}

fn draw(scenario: &Scenario, graticule: Graticule, is_traced: bool) -> Drawing {
    let map = &scenario.map;
    let mut drawing = Drawing::default();
    let roads = lines::roads(map);
    let picture = scenario.underlay.as_ref().and_then(|picture| underlay::place(map, picture));
    // It is drawn even under a picture, which may not reach everywhere.
    land_and_sea(&mut drawing, map);
    cover::draw(&mut drawing, map, &roads);
    if !is_traced {
        lines::draw(&mut drawing, map, &roads);
    }
    if let Some(picture) = &picture {
        drawing.picture(picture, Area::of_map(map), if is_traced { 0.55 } else { 1.0 });
    }
    if is_traced {
        lines::draw(&mut drawing, map, &roads);
    }
    if graticule.grid {
        let (colour, width) =
            if picture.is_some() { (INK.faded(0.3), 0.9) } else { (SEPIA.faded(0.17), 0.7) };
        for middle in map
            .hexes()
            .filter(|&hex| map.has_footing(hex) || picture.is_some())
            .map(|hex| centre(map, hex))
        {
            drawing.stroke(&polygon(&corners(middle, 0.35)), colour, width);
        }
    }
    if graticule.numbers {
        names::draw_numbers(&mut drawing, map);
    }
    names::draw_signs(&mut drawing, scenario);
    border(&mut drawing, Area::of_map(map));
    names::draw_names(&mut drawing, map);
    drawing
}

/// Chance that depends only on the place, so that a map looks the same every time.
pub(crate) fn chance(place: Point, purpose: u64) -> Xoshiro256PlusPlus {
    let [x, y] = [place.x, place.y].map(|part| (part + 1000.25).round() as i64 as u64);
    Xoshiro256PlusPlus::seed_from_u64(x << 40 | y << 8 | purpose)
}

pub(crate) fn scatter(rng: &mut Xoshiro256PlusPlus, reach: f32) -> Point {
    at(rng.random_range(-reach..=reach), rng.random_range(-reach..=reach))
}

fn land_and_sea(drawing: &mut Drawing, map: &Map) {
    let sheet = Outline::default().rounded(Area::of_map(map).grown(2.0), 0.0);
    drawing.fill(&sheet, PAPER);
    // Faint stains, so that the paper is not flat.
    for middle in map.hexes().map(|hex| centre(map, hex)) {
        let mut rng = chance(middle, 0);
        if rng.random_ratio(1, 4) {
            let spot = middle + scatter(&mut rng, 30.0);
            let stain = if rng.random() { SEPIA.faded(0.012) } else { WHITE.faded(0.05) };
            drawing.fill(&circle(spot, rng.random_range(50.0..90.0)), stain);
        }
    }
    let shores = regions::trace(map, |terrain| terrain == Terrain::Sea);
    let sea = regions::outline(&shores);
    drawing.stroke(&sea, SEPIA.faded(0.10), 9.0).fill(&sea, SEA);
    for (distance, opacity) in [(4.0, 0.5), (9.0, 0.36), (15.5, 0.24), (24.0, 0.13)] {
        for shore in &shores {
            drawing.stroke(&regions::inset(shore, distance, map), WATER.faded(opacity), 0.7);
        }
    }
    drawing.stroke(&sea, WATER, 1.6);
}

/// Covers all that spills over the map's edge, and rules a line round it.
pub(crate) fn border(drawing: &mut Drawing, area: Area) {
    let inner = area;
    let outer = area.grown(260.0);
    let ring = [inner.min, at(inner.min.x, inner.max.y), inner.max, at(inner.max.x, inner.min.y)];
    drawing.fill(&Outline::default().rounded(outer, 0.0).polygon(&ring), FRAME);
    drawing.stroke(&Outline::default().rounded(area.grown(5.0), 0.0), PAPER, 11.0);
    drawing.stroke(&Outline::default().rounded(area, 0.0), INK, 1.0);
    drawing.stroke(&Outline::default().rounded(area.grown(4.5), 0.0), INK, 2.2);
}
