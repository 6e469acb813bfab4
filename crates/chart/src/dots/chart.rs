//! Where a country's dots and roads lie on the page.

use std::sync::Arc;

use rand::RngExt;
use skedaddle_rules::dots::{self, Country, DotId, StretchId};

use crate::drawing::geometry::{along, at, length_of, part_of, smooth};
use crate::drawing::{Area, Point};
use crate::ground::chance;

/// How long the usual stretch is drawn, and the least room between two dots.
const STRETCH: f32 = 135.0;
const ROOM: f32 = 104.0;
const MARGIN: f32 = 150.0;
/// The most by which names are enlarged. Room is left for them at that size.
pub(super) const LARGEST_NAMES: f32 = 1.35;
/// The longest side of a sheet, before close dots are moved apart.
const LONGEST: f32 = 4200.0;

/// A country laid out. Dots that lie too close for their counters are moved apart, and the rivers
/// and mountains near them go along.
#[derive(Debug, Clone)]
pub struct Chart {
    pub(super) country: Arc<Country>,
    /// The chart's units to a hundredth of a mile.
    pub(super) scale: f32,
    /// Where the country's middle is drawn.
    origin: Point,
    spots: Vec<Point>,
    courses: Vec<Vec<Point>>,
    /// For each dot, the direction in which its name stands.
    pub(super) sides: Vec<Point>,
    sheet: Area,
}

impl Chart {
    /// Lays a country out. The same one always looks the same.
    pub fn new(country: Arc<Country>) -> Self {
        let mut lengths: Vec<u32> = country
            .stretches
            .iter()
            .map(|way| country[way.ends[0]].at.distance(country[way.ends[1]].at))
            .collect();
        lengths.sort_unstable();
        let usual = lengths.get(lengths.len() / 2).copied().unwrap_or(800).max(10);
        let span =
            Area::around(country.dots.iter().map(|dot| flat(dot.at))).unwrap_or_default().size();
        let scale = (STRETCH / usual as f32).min(LONGEST / span.x.max(span.y).max(1.0));
        Self::laid_out(country, scale, Point::default(), MARGIN)
    }

    /// The same with room round it for more dots. Those that `before` had stay where they were.
    pub fn for_editing(country: Arc<Country>, before: Option<&Self>) -> Self {
        let before = before.cloned().unwrap_or_else(|| Self::new(country.clone()));
        let named = country.dots.iter().filter(|dot| dot.halt.is_none());
        let mut steps: Vec<Point> = named
            .filter_map(|dot| {
                Some(flat(before.country[before.country.named(&dot.name).ok()?].at) - flat(dot.at))
            })
            .collect();
        // All have moved alike with the country's middle, but for one that was dragged.
        let [x, y] =
            [|step: &Point| step.x, |step: &Point| step.y].map(|part: fn(&Point) -> f32| {
                steps.sort_by(|a, b| part(a).total_cmp(&part(b)));
                steps.get(steps.len() / 2).map_or(0.0, part)
            });
        let is_same_map = !steps.is_empty();
        let Self { scale, origin, .. } =
            if is_same_map { before } else { Self::new(country.clone()) };
        Self::laid_out(country, scale, origin + at(x, y) * scale, 2.6 * MARGIN)
    }

    fn laid_out(country: Arc<Country>, scale: f32, origin: Point, margin: f32) -> Self {
        let named = country.dots.iter().take_while(|dot| dot.halt.is_none());
        let mut spots: Vec<Point> = named.map(|dot| origin + flat(dot.at) * scale).collect();
        move_apart(&mut spots);
        let mut courses = Vec::new();
        for (place, road) in country.roads.iter().enumerate() {
            let whole = winding(road.between.map(|end| spots[end.index()]));
            let mut gone = 0;
            for stretch in country.stretches.iter().filter(|stretch| stretch.road == place) {
                let [from, to] = [gone, gone + stretch.miles]
                    .map(|miles| f32::from(miles) / f32::from(road.miles));
                let mut course = part_of(&whole, to);
                course.reverse();
                course = part_of(&course, 1.0 - from / to);
                course.reverse();
                if stretch.ends[1].index() == spots.len() {
                    spots.extend(course.last());
                }
                gone += stretch.miles;
                courses.push(course);
            }
        }
        let all = Area::around(spots.iter().copied()).unwrap_or_default().grown(margin);
        let sheet = Area::about(all.middle(), at(all.size().x.max(900.0), all.size().y.max(600.0)));
        let mut chart = Self { country, scale, origin, spots, courses, sides: Vec::new(), sheet };
        chart.sides = chart.name_sides();
        chart
    }

    /// Whether it was laid out for this country.
    pub fn is_of(&self, country: &Arc<Country>) -> bool {
        Arc::ptr_eq(&self.country, country) || self.country == *country
    }

    /// How many times as large as usual counters and names should be, at so many points to the
    /// chart's unit.
    pub fn enlargement(zoom: f32) -> f32 {
        (0.8 / zoom).clamp(0.85, 1.35)
    }

    /// The whole of the map.
    pub fn sheet(&self) -> Area {
        self.sheet
    }

    /// Where a dot or a halt is.
    pub fn spot(&self, dot: DotId) -> Point {
        self.spots[dot.index()]
    }

    /// A stretch's line, from its first end to its second.
    pub fn course(&self, stretch: StretchId) -> &[Point] {
        &self.courses[stretch.index()]
    }

    /// The line along the roads through some dots, each next to the one before.
    pub fn way(&self, dots: &[DotId]) -> Vec<Point> {
        let mut points: Vec<Point> = dots.first().map(|&dot| self.spot(dot)).into_iter().collect();
        for pair in dots.windows(2) {
            match self.country.link(pair[0], pair[1]) {
                Some(way) if self.country[way].ends[0] == pair[0] => {
                    points.extend(&self.course(way)[1..]);
                }
                Some(way) => points.extend(self.course(way).iter().rev().skip(1)),
                None => points.push(self.spot(pair[1])),
            }
        }
        points
    }

    /// The dot or halt that a point is at or near.
    pub fn pick(&self, point: Point) -> Option<DotId> {
        let gap = |&dot: &DotId| (self.spot(dot) - point).length();
        self.country
            .ids()
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
            .filter(|dot| gap(dot) < ROOM * 0.6)
    }

    /// The place in the country that a point of the chart shows, but for any moving apart.
    pub fn place(&self, point: Point) -> dots::Point {
        let point = (point - self.shift(point) - self.origin) * (1.0 / self.scale);
        dots::Point { east: point.x as i32, south: point.y as i32 }
    }

    /// Where a place in the country is drawn.
    pub(super) fn point(&self, place: dots::Point) -> Point {
        let point = self.origin + flat(place) * self.scale;
        point + self.shift(point)
    }

    /// How far the dots about a point have been moved.
    fn shift(&self, point: Point) -> Point {
        let named = self.country.dots.iter().zip(&self.spots).filter(|(dot, _)| dot.halt.is_none());
        let (mut sum, mut weights) = (Point::default(), 1e-9);
        for (dot, &spot) in named {
            let own = self.origin + flat(dot.at) * self.scale;
            let weight = 1.0 / ((own - point).length() + 20.0).powi(3);
            (sum, weights) = (sum + (spot - own) * weight, weights + weight);
        }
        sum * (1.0 / weights)
    }

    /// The middle of a stretch, or where it crosses a river, and the way that it runs there.
    pub(super) fn crossing(&self, stretch: StretchId) -> (Point, Point) {
        let course = self.course(stretch);
        let length = length_of(course);
        let river =
            self.country.river(stretch).map(|river| self.flow(&river.through)).unwrap_or_default();
        let gap = |point: Point| {
            river.iter().map(|&water| (water - point).length()).fold(f32::MAX, f32::min)
        };
        let places =
            (0..=16u8).map(|step| along(course, length * (0.22 + 0.035 * f32::from(step))));
        let wettest =
            places.min_by(|a, b| gap(a.0).total_cmp(&gap(b.0))).filter(|_| !river.is_empty());
        wettest.unwrap_or_else(|| along(course, length / 2.0))
    }

    /// A river's line, with small bends between the places that the file gives.
    pub(super) fn flow(&self, through: &[dots::Point]) -> Vec<Point> {
        let corners: Vec<Point> = through.iter().map(|&place| self.point(place)).collect();
        let broad = smooth(&corners, false, 2);
        let length = length_of(&broad);
        let steps = (length / 26.0).clamp(1.0, 600.0) as u16;
        let bends = (0..=steps).map(|step| {
            let (point, heading) = along(&broad, length * f32::from(step) / f32::from(steps));
            let sway = if step == 0 || step == steps {
                0.0
            } else {
                chance(point, 8).random_range(-8.0..8.0)
            };
            point + heading.across() * sway
        });
        smooth(&bends.collect::<Vec<_>>(), false, 2)
    }

    /// Each name goes where it is farthest from the roads, the other dots and the names before it.
    fn name_sides(&self) -> Vec<Point> {
        let mut taken: Vec<Area> =
            self.spots.iter().map(|&spot| Area::square(spot, 30.0)).collect();
        let named = self.country.dots.iter().zip(&self.spots).filter(|(dot, _)| dot.halt.is_none());
        let sides = named.map(|(dot, &spot)| {
            let size = at(dot.name.chars().count().min(24) as f32 * 10.0, 22.0) * LARGEST_NAMES;
            let room = |side: Point| {
                Area::about(
                    spot + at(
                        side.x * (size.x / 2.0 + 36.0),
                        side.y * if side.x == 0.0 { 46.0 } else { 30.0 },
                    ),
                    size,
                )
            };
            let clutter = |side: &Point| {
                let room = room(*side);
                let roads = self
                    .courses
                    .iter()
                    .flatten()
                    .filter(|&&point| room.grown(5.0).contains(point))
                    .count();
                let is_outside = !(self.sheet.contains(room.min) && self.sheet.contains(room.max));
                roads
                    + 40 * taken.iter().filter(|other| other.overlap(room).is_some()).count()
                    + 200 * usize::from(is_outside)
            };
            let compass = [(1, 0), (-1, 0), (0, -1), (1, -1), (-1, -1), (1, 1), (-1, 1)];
            let side = compass
                .map(|(x, y): (i8, i8)| at(x.into(), y.into()))
                .into_iter()
                .min_by_key(clutter)
                .unwrap_or_default();
            taken.push(room(side));
            side
        });
        sides.collect()
    }
}

fn flat(place: dots::Point) -> Point {
    at(place.east as f32, place.south as f32)
}

fn move_apart(spots: &mut [Point]) {
    for _ in 0..60 {
        for (a, b) in (0..spots.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            // The nudge parts two that lie on top of each other.
            let apart = spots[a] - spots[b] + at(0.01, 0.0);
            let push = apart.unit() * ((ROOM - apart.length()).max(0.0) * 0.3);
            (spots[a], spots[b]) = (spots[a] + push, spots[b] - push);
        }
    }
}

/// A road's line, which strays a little from the straight.
fn winding([from, to]: [Point; 2]) -> Vec<Point> {
    let (mut rng, length) = (chance(from + to, 9), (to - from).length());
    let bends = (length / 70.0).clamp(2.0, 40.0) as u8;
    let points = (0..=bends).map(|bend| {
        let sway = if bend == 0 || bend == bends { 0.0 } else { rng.random_range(-9.0..9.0) };
        from.towards(to, f32::from(bend) / f32::from(bends)) + (to - from).unit().across() * sway
    });
    smooth(&points.collect::<Vec<_>>(), false, 3)
}
