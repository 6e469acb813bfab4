//! Roads, creeks, rivers and bridges.

use std::collections::{BTreeMap, BTreeSet};

use skedaddle_rules::{Crossing, Hex, Map};

use super::regions::{self, Corner};
use super::{chance, scatter};
use crate::drawing::geometry::{at, smooth};
use crate::drawing::palette::{INK, ROAD, SEA, SEPIA, STREAM, WATER};
use crate::drawing::{Area, Drawing, HEX_WIDTH, Outline, Point, centre, circle, line};

/// Joins edges into the longest lines that pass through no fork.
fn chains<T: Ord + Copy>(edges: impl IntoIterator<Item = (T, T)>) -> Vec<Vec<T>> {
    let mut next: BTreeMap<T, BTreeSet<T>> = BTreeMap::new();
    for (a, b) in edges {
        next.entry(a).or_default().insert(b);
        next.entry(b).or_default().insert(a);
    }
    let forks: BTreeSet<T> =
        next.iter().filter(|(_, ways)| ways.len() != 2).map(|(&node, _)| node).collect();
    let starts: Vec<T> = forks.iter().chain(next.keys()).copied().collect();
    let mut step = |from: T| {
        let to = next.get_mut(&from)?.pop_first()?;
        next.get_mut(&to)?.remove(&from).then_some(to)
    };
    let mut chains = Vec::new();
    for start in starts {
        while let Some(second) = step(start) {
            let rest = std::iter::successors(Some(second), |&node| {
                if forks.contains(&node) { None } else { step(node) }
            });
            chains.push([start].into_iter().chain(rest).collect());
        }
    }
    chains
}

/// Takes most of the zigzag out of a line, and rounds it.
fn flowing(points: &[Point], pull: f32) -> Vec<Point> {
    let mut eased = points.to_vec();
    for (place, three) in points.windows(3).enumerate() {
        eased[place + 1] = three[1].towards(three[0].towards(three[2], 0.5), pull);
    }
    smooth(&eased, false, 3)
}

/// The middle line of every road. One that ends at the map's edge runs off it.
pub fn roads(map: &Map) -> Vec<Vec<Point>> {
    let edges = map.hexes().flat_map(|hex| {
        map.links(hex).iter().filter(|link| link.road).map(move |link| (hex, link.to))
    });
    let stretches = chains(edges).into_iter().map(|hexes| {
        let through = hexes
            .iter()
            .map(|&hex| centre(map, hex) + scatter(&mut chance(centre(map, hex), 7), 3.0));
        let beyond = |end: Option<&Hex>| end.and_then(|&hex| off_map(map, hex));
        let points: Vec<Point> =
            beyond(hexes.first()).into_iter().chain(through).chain(beyond(hexes.last())).collect();
        flowing(&points, 0.35)
    });
    stretches.collect()
}

fn off_map(map: &Map, hex: Hex) -> Option<Point> {
    let dead_end = map.links(hex).iter().filter(|link| link.road).count() == 1;
    past_the_edge(map, centre(map, hex), 0.9).filter(|_| dead_end && map.site_at(hex).is_none())
}

/// The point off the map that lies so many hexes from this one, if there is one.
fn past_the_edge(map: &Map, from: Point, hexes: f32) -> Option<Point> {
    let ways = [at(0.0, -1.0), at(0.0, 1.0), at(-1.0, 0.0), at(1.0, 0.0)];
    ways.into_iter()
        .map(|way| from + way * (HEX_WIDTH * hexes))
        .find(|&point| !Area::of_map(map).contains(point))
}

fn hexside(map: &Map, a: Hex, b: Hex) -> (Corner, Corner) {
    let middle = centre(map, a).towards(centre(map, b), 0.5);
    let half = (centre(map, b) - centre(map, a)).unit().across() * (HEX_WIDTH / 4.0);
    (regions::corner(middle - half), regions::corner(middle + half))
}

/// One that ends near the map's edge runs off it.
fn streams(map: &Map, hexsides: &[[Hex; 2]]) -> Vec<Outline> {
    let courses = chains(hexsides.iter().map(|&[a, b]| hexside(map, a, b)));
    let course = |corners: Vec<Corner>| {
        let points: Vec<Point> = corners.into_iter().map(regions::wobbled).collect();
        let beyond = |end: Option<&Point>| end.and_then(|&end| past_the_edge(map, end, 0.55));
        let whole: Vec<Point> = beyond(points.first())
            .into_iter()
            .chain(points.iter().copied())
            .chain(beyond(points.last()))
            .collect();
        line(&flowing(&whole, 0.25))
    };
    courses.into_iter().map(course).collect()
}

pub fn draw(drawing: &mut Drawing, map: &Map, roads: &[Vec<Point>]) {
    let creeks = streams(map, &map.survey().creeks);
    let rivers = streams(map, &map.survey().rivers);
    let paved: Vec<Outline> = roads.iter().map(|road| line(road)).collect();
    let coats = [
        (&creeks, SEA, 5.0),
        (&creeks, STREAM, 2.4),
        (&rivers, WATER, 10.0),
        (&rivers, SEA, 7.6),
        (&paved, SEPIA, 5.4),
        (&paved, ROAD, 3.4),
    ];
    for (outlines, colour, width) in coats {
        for outline in outlines {
            drawing.stroke(outline, colour, width);
        }
    }
    for &hex in &map.survey().spans {
        span(drawing, map, roads, hex);
    }
    for hex in map.hexes() {
        for link in map
            .links(hex)
            .iter()
            .filter(|link| link.road && link.crossing != Crossing::Dry && hex < link.to)
        {
            let draw = if map.is_ford(hex, link.to) { ford } else { bridge };
            draw(
                drawing,
                roads,
                centre(map, hex).towards(centre(map, link.to), 0.5),
                link.crossing,
            );
        }
    }
}

/// Parapets along all the road that lies over a water hex.
fn span(drawing: &mut Drawing, map: &Map, roads: &[Vec<Point>], hex: Hex) {
    let middle = centre(map, hex);
    let is_over = |point: &Point| {
        let gap = (*point - middle).length();
        gap < HEX_WIDTH
            && map
                .links(hex)
                .iter()
                .all(|link| gap <= (*point - centre(map, link.to)).length() + 9.0)
            && gap < HEX_WIDTH * 0.56
    };
    for stretch in roads.iter().flat_map(|road| road.split(|point| !is_over(point))) {
        for out in [4.2, -4.2] {
            let beside = stretch.windows(2).map(|pair| {
                pair[0].towards(pair[1], 0.5) + (pair[1] - pair[0]).unit().across() * out
            });
            drawing.stroke(&line(&beside.collect::<Vec<_>>()), INK, 1.4);
        }
    }
}

/// The middle of the stretch of road nearest a hexside, and the way that it runs.
fn road_at(roads: &[Vec<Point>], hexside: Point) -> Option<(Point, Point)> {
    let gap = |pair: &&[Point]| (pair[0].towards(pair[1], 0.5) - hexside).length();
    let pair =
        roads.iter().flat_map(|road| road.windows(2)).min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
    Some((pair[0].towards(pair[1], 0.5), (pair[1] - pair[0]).unit()))
}

/// The road goes under the water, on a line of stones.
fn ford(drawing: &mut Drawing, roads: &[Vec<Point>], hexside: Point, crossing: Crossing) {
    let Some((middle, along)) = road_at(roads, hexside) else { return };
    let half = if crossing == Crossing::River { 4.5 } else { 2.0 };
    drawing.stroke(&line(&[middle - along * half, middle + along * half]), SEA, 6.4);
    for stone in [-1.0, 0.0, 1.0] {
        drawing.fill(&circle(middle + along * (stone * half), 1.3), SEPIA);
    }
}

fn bridge(drawing: &mut Drawing, roads: &[Vec<Point>], hexside: Point, crossing: Crossing) {
    let Some((middle, along)) = road_at(roads, hexside) else { return };
    let half = if crossing == Crossing::River { 9.0 } else { 6.0 };
    drawing.place(&parapets(along, half), middle, 1.0, 1.0);
}

/// A bridge about the origin: two parapets with flared ends, so far each way `along` its road.
pub fn parapets(along: Point, half: f32) -> Drawing {
    let mut drawing = Drawing::default();
    for side in [along.across(), along.across() * -1.0] {
        let parapet = [(-half - 3.0, 7.0), (-half, 3.8), (half, 3.8), (half + 3.0, 7.0)];
        drawing.stroke(
            &line(&parapet.map(|(forward, out)| along * forward + side * out)),
            INK,
            1.4,
        );
    }
    drawing
}
