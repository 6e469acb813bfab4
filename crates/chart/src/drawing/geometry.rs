//! Where things are on the chart. Its unit is a pixel at ordinary size, and y runs down.

use std::ops::{Add, Mul, Sub};

use skedaddle_rules::{Hex, LowColumns, Map};

/// A hex from corner to corner.
pub const HEX_WIDTH: f32 = 80.0;
/// A hex from side to side.
pub const HEX_HEIGHT: f32 = HEX_WIDTH * 0.866_025_4;

/// A point, or the step from one to another.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[expect(missing_docs)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

pub(crate) const fn at(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    /// How long a step is.
    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    /// Part of the way to another point.
    pub fn towards(self, other: Self, part: f32) -> Self {
        self + (other - self) * part
    }

    pub(crate) fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-6))
    }

    /// How far two directions agree.
    pub(crate) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// Turned a quarter clockwise.
    pub(crate) fn across(self) -> Self {
        at(-self.y, self.x)
    }

    pub(crate) fn polar(length: f32, degrees: f32) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        at(cos, sin) * length
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        at(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        at(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        at(self.x * factor, self.y * factor)
    }
}

/// The middle of a hex.
pub fn centre(map: &Map, hex: Hex) -> Point {
    cell_centre(hex.column(), hex.row(), map.low_columns())
}

/// As [`centre`], for the cells beyond the map's edge that have no hex number.
pub(crate) fn cell_centre(column: i32, row: i32, low: LowColumns) -> Point {
    let lower = if low.has(column) { 0.5 } else { 0.0 };
    at(column as f32 * HEX_WIDTH * 0.75, (row as f32 + lower) * HEX_HEIGHT)
}

/// A hex's corners, clockwise from the east, drawn in by `inset`.
pub(crate) fn corners(middle: Point, inset: f32) -> [Point; 6] {
    std::array::from_fn(|corner| {
        middle + Point::polar(HEX_WIDTH / 2.0 - inset, corner as f32 * 60.0)
    })
}

/// A rectangle.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Area {
    /// Its top left corner.
    pub min: Point,
    /// Its bottom right corner.
    pub max: Point,
}

impl Area {
    /// The whole of a map.
    pub fn of_map(map: &Map) -> Self {
        let first = map.survey().first;
        let last = map.survey().last;
        Self {
            min: at(
                centre(map, first).x - HEX_WIDTH / 2.0,
                (first.row() as f32 - 0.5) * HEX_HEIGHT,
            ),
            max: at(centre(map, last).x + HEX_WIDTH / 2.0, (last.row() as f32 + 1.0) * HEX_HEIGHT),
        }
    }

    /// One of a size, round a point.
    pub fn about(middle: Point, size: Point) -> Self {
        Self { min: middle - size * 0.5, max: middle + size * 0.5 }
    }

    /// A square that reaches so far from a point each way.
    pub(crate) fn square(middle: Point, half: f32) -> Self {
        Self { min: middle, max: middle }.grown(half)
    }

    /// The least that holds some points, if there are any.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// Its width and height.
    pub fn size(self) -> Point {
        self.max - self.min
    }

    /// Its middle.
    pub fn middle(self) -> Point {
        self.min.towards(self.max, 0.5)
    }

    /// Larger by a margin all round.
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - at(margin, margin), max: self.max + at(margin, margin) }
    }

    /// Grown to whole pixels, so that what is painted there lies exactly on the screen's.
    pub fn on_pixels(self, scale: f32) -> Self {
        let snap = |point: Point, round: fn(f32) -> f32| {
            at(round(point.x * scale) / scale, round(point.y * scale) / scale)
        };
        Self { min: snap(self.min, f32::floor), max: snap(self.max, f32::ceil) }
    }

    /// Moved to lie on a `sheet`, or to have that in its middle where it is the larger.
    pub(crate) fn slid_onto(self, sheet: Self) -> Self {
        Self::about(sheet.keep(self.middle(), self.size()), self.size())
    }

    /// The nearest middle at which something of a size lies on it, or else its own middle.
    pub fn keep(self, middle: Point, size: Point) -> Point {
        let slide = |middle: f32, size: f32, low: f32, high: f32| match high - low {
            room if room <= size => f32::midpoint(low, high),
            _ => middle.min(high - size / 2.0).max(low + size / 2.0),
        };
        at(
            slide(middle.x, size.x, self.min.x, self.max.x),
            slide(middle.y, size.y, self.min.y, self.max.y),
        )
    }

    /// The least that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: at(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: at(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// What the two have in common, if anything.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let min = at(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = at(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        (min.x < max.x && min.y < max.y).then_some(Self { min, max })
    }

    /// Whether a point is inside.
    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }
}

/// Rounds a line's corners by cutting them, again and again. An open line keeps its ends.
pub(crate) fn smooth(points: &[Point], closed: bool, rounds: usize) -> Vec<Point> {
    let mut points = points.to_vec();
    for _ in 0..rounds {
        let next = points.iter().skip(1).chain(points.first().filter(|_| closed));
        let cuts =
            points.iter().zip(next).flat_map(|(&a, &b)| [a.towards(b, 0.25), a.towards(b, 0.75)]);
        let end = |end: Option<&Point>| end.copied().filter(|_| !closed);
        points = end(points.first()).into_iter().chain(cuts).chain(end(points.last())).collect();
    }
    points
}

pub(crate) fn length_of(points: &[Point]) -> f32 {
    points.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum()
}

/// The point so far along a line, and the line's direction there.
pub(crate) fn along(points: &[Point], mut distance: f32) -> (Point, Point) {
    let mut found = (points.first().copied().unwrap_or_default(), at(1.0, 0.0));
    for pair in points.windows(2).filter(|pair| pair[0] != pair[1]) {
        let step = pair[1] - pair[0];
        found = (pair[0] + step.unit() * distance.clamp(0.0, step.length()), step.unit());
        distance -= step.length();
        if distance <= 0.0 {
            break;
        }
    }
    found
}

/// From 0 to 1, gently at both ends.
pub(crate) fn ease(part: f32) -> f32 {
    let part = part.clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// The first part of a line, by length.
pub(crate) fn part_of(points: &[Point], part: f32) -> Vec<Point> {
    let mut left = length_of(points) * part;
    let mut kept: Vec<Point> = points.first().copied().into_iter().collect();
    for pair in points.windows(2) {
        let length = (pair[1] - pair[0]).length().max(1e-6);
        kept.push(pair[0].towards(pair[1], (left / length).min(1.0)));
        left -= length;
        if left <= 0.0 {
            break;
        }
    }
    kept
}
