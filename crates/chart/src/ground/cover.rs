//! What covers the land: woods, wetlands, hills, mountains and towns.

use std::collections::BTreeMap;

use rand::RngExt;
use skedaddle_rules::{Map, Terrain};

use super::{chance, regions, scatter};
use crate::drawing::geometry::at;
use crate::drawing::palette::{
    DANGER, HILL, INK, LEAF, MARSH, PAPER, SEPIA, SWAMP, TREE, WATER, WOODS,
};
use crate::drawing::{Drawing, Outline, Point, centre, line, polygon};

/// The points of every road, sorted into squares, to keep trees and houses off them.
struct Verges(BTreeMap<(i32, i32), Vec<Point>>);

impl Verges {
    fn square(point: Point) -> (i32, i32) {
        ((point.x / 32.0).floor() as i32, (point.y / 32.0).floor() as i32)
    }

    fn clear(&self, point: Point, room: f32) -> bool {
        let (x, y) = Self::square(point);
        let mut near = (0..9)
            .filter_map(|square| self.0.get(&(x + square % 3 - 1, y + square / 3 - 1)))
            .flatten();
        near.all(|&verge| (verge - point).length() > room)
    }
}

pub fn draw(drawing: &mut Drawing, map: &Map, roads: &[Vec<Point>]) {
    let mut verges = Verges(BTreeMap::new());
    for &point in roads.iter().flatten() {
        verges.0.entry(Verges::square(point)).or_default().push(point);
    }
    let wet = |terrain| matches!(terrain, Terrain::Marsh | Terrain::Swamp);
    let high = |terrain| matches!(terrain, Terrain::Hill | Terrain::Mountain);
    let only = |kind: Terrain| regions::outline(&regions::trace(map, |terrain| terrain == kind));
    drawing.fill(&only(Terrain::Woods), WOODS);
    drawing.fill(&regions::outline(&regions::trace(map, wet)), MARSH);
    drawing.fill(&only(Terrain::Swamp), SWAMP).dashed(
        &only(Terrain::Swamp),
        WATER.faded(0.55),
        0.9,
        [1.0, 3.0],
    );
    let hills = regions::trace(map, high);
    drawing.fill(&regions::outline(&hills), HILL);
    for ring in &hills {
        hachures(drawing, ring);
    }
    drawing.fill(&only(Terrain::Impassable), INK.towards(PAPER, 0.6)).stroke(
        &only(Terrain::Impassable),
        INK,
        1.2,
    );
    for hex in map.hexes() {
        let middle = centre(map, hex);
        match map.terrain(hex) {
            Terrain::Woods => trees(drawing, &spots(middle, 16.5, &verges), 1.0),
            Terrain::Marsh => tufts(drawing, &spots(middle, 21.0, &verges)),
            Terrain::Swamp => {
                let spots = spots(middle, 16.5, &verges);
                tufts(drawing, &spots);
                trees(
                    drawing,
                    &spots.iter().step_by(5).map(|&spot| spot + at(7.0, 5.0)).collect::<Vec<_>>(),
                    0.75,
                );
            }
            Terrain::Mountain | Terrain::Impassable => {
                peaks(drawing, &spots(middle, 25.0, &verges));
            }
            Terrain::Town => houses(drawing, &spots(middle, 12.5, &verges), middle),
            Terrain::Clear => field(drawing, middle, &verges),
            Terrain::Hill | Terrain::Sea => {}
        }
    }
}

/// Loosely even places in a hex, from the top down.
fn spots(middle: Point, spacing: f32, verges: &Verges) -> Vec<Point> {
    let mut rng = chance(middle, 2);
    let lattice = (-3..=3).flat_map(|row: i32| {
        (-3..=3)
            .map(move |column: i32| at(column as f32 + (row & 1) as f32 / 2.0, row as f32 * 0.87))
    });
    let places = lattice
        .map(|step| step * spacing + scatter(&mut rng, spacing * 0.24))
        .filter(|step| step.length() < 33.0);
    places.map(|step| middle + step).filter(|&spot| verges.clear(spot, 9.0)).collect()
}

pub fn trees(drawing: &mut Drawing, spots: &[Point], size: f32) {
    let (mut shade, mut rim, mut crown, mut light) =
        <(Outline, Outline, Outline, Outline)>::default();
    for &spot in spots {
        let mut rng = chance(spot, 3);
        let radius = rng.random_range(2.7..3.7) * size;
        let turn = rng.random_range(0.0..120.0);
        shade = shade.circle(spot + at(1.8, 2.2), radius * 1.5);
        light = light.circle(spot - at(1.2, 1.4), radius * 0.7);
        for lobe in
            (0..3u8).map(|lobe| spot + Point::polar(radius * 0.65, turn + f32::from(lobe) * 120.0))
        {
            rim = rim.circle(lobe, radius + 0.6);
            crown = crown.circle(lobe, radius);
        }
    }
    drawing
        .fill(&shade, LEAF.faded(0.22))
        .fill(&rim, LEAF.towards(TREE, 0.25))
        .fill(&crown, TREE)
        .fill(&light, WOODS.faded(0.45));
}

pub fn tufts(drawing: &mut Drawing, spots: &[Point]) {
    let (mut water, mut reeds) = <(Outline, Outline)>::default();
    for &spot in spots {
        water = water
            .line(&[spot - at(6.0, 0.0), spot + at(6.0, 0.0)])
            .line(&[spot + at(-2.0, 2.6), spot + at(4.0, 2.6)]);
        for (lean, height) in [(-2.0, 3.0), (-1.0, 4.6), (0.0, 5.6), (1.0, 4.6), (2.0, 3.0)] {
            reeds = reeds.line(&[spot + at(lean * 1.3, -0.6), spot + at(lean * 2.2, -height)]);
        }
    }
    drawing.stroke(&water, WATER.faded(0.55), 0.7).stroke(&reeds, LEAF, 0.65);
}

/// Strokes down the slope, thick at the crest, in two tiers.
fn hachures(drawing: &mut Drawing, ring: &[Point]) {
    let rim: Vec<(Point, Point)> = regions::inward(ring).collect();
    let mut strokes = Outline::default();
    let mut gone = 0.0;
    for (&(from, inside), &(to, _)) in rim.iter().zip(rim.iter().cycle().skip(1)) {
        let length = (to - from).length();
        while gone < length {
            let foot = from.towards(to, gone / length);
            let mut rng = chance(foot, 4);
            // The light is from the north-west, so the far slopes are darker.
            let weight = inside.across() * (0.62 - 0.25 * (inside.x + inside.y));
            for (low, high) in [
                (rng.random_range(-5.0..-1.0), 7.0),
                (rng.random_range(8.0..9.5), rng.random_range(15.0..18.0)),
            ] {
                strokes = strokes.polygon(&[
                    foot + inside * low,
                    foot + inside * high + weight,
                    foot + inside * high - weight,
                ]);
            }
            gone += 3.4;
        }
        gone -= length;
    }
    drawing.fill(&strokes, SEPIA.faded(0.75));
}

fn peaks(drawing: &mut Drawing, spots: &[Point]) {
    for &spot in spots {
        let left = spot + at(-12.0, 7.0);
        let top = spot + at(-1.0, -11.0);
        let right = spot + at(12.0, 7.0);
        drawing
            .fill(&polygon(&[left, top, right]), HILL)
            .fill(&polygon(&[top, right, spot + at(2.0, 7.0)]), SEPIA.faded(0.6));
        drawing.stroke(&line(&[left, top, right]), INK, 0.9);
    }
}

fn houses(drawing: &mut Drawing, spots: &[Point], middle: Point) {
    let mut roofs = Outline::default();
    for &spot in spots.iter().filter(|&&spot| (spot - middle).length() < 27.0) {
        let mut rng = chance(spot, 5);
        let along = Point::polar(rng.random_range(3.0..4.6), rng.random_range(-25.0..25.0));
        let across = along.across().unit() * 2.5;
        roofs = roofs.polygon(&[
            spot - along - across,
            spot + along - across,
            spot + along + across,
            spot - along + across,
        ]);
    }
    drawing.fill(&roofs, DANGER.towards(INK, 0.45));
}

/// Furrows in some of the open ground.
fn field(drawing: &mut Drawing, middle: Point, verges: &Verges) {
    let mut rng = chance(middle, 6);
    let middle = middle + scatter(&mut rng, 7.0);
    if rng.random_ratio(1, 5) && verges.clear(middle, 26.0) {
        let along = Point::polar(rng.random_range(11.0..17.0), rng.random_range(0.0..180.0));
        let furrows =
            (-3..=3i8).map(|furrow| middle + along.across().unit() * (f32::from(furrow) * 3.4));
        let furrows = furrows.fold(Outline::default(), |outline, point| {
            outline.line(&[point - along, point + along])
        });
        drawing.dashed(&furrows, SEPIA.faded(0.22), 0.7, [2.5, 1.8]);
    }
}
