//! What a designer draws on the chart, and what is drawn for him.

use skedaddle_rules::{Hex, LowColumns, Map};

use crate::drawing::circle;
use crate::drawing::geometry::{cell_centre, corners};
use crate::drawing::palette::DANGER;
use crate::drawing::{Drawing, HEX_HEIGHT, HEX_WIDTH, Point, centre};

const SIDE: f32 = HEX_WIDTH / 2.0;

/// A pencil that keeps to the hexsides, from corner to corner.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pencil {
    corner: Point,
    /// Where the hand last was.
    hand: Point,
}

fn nearest(to: Point, points: impl IntoIterator<Item = Point>) -> Point {
    points
        .into_iter()
        .min_by(|a, b| (*a - to).length().total_cmp(&(*b - to).length()))
        .unwrap_or(to)
}

/// The column and row of the cell that a point is in.
fn cell(point: Point, low: LowColumns) -> (i32, i32) {
    let [column, row] =
        [point.x / (HEX_WIDTH * 0.75), point.y / HEX_HEIGHT].map(|part| part.floor() as i32);
    let cells =
        (column..=column + 1).flat_map(|column| (row - 1..=row + 1).map(move |row| (column, row)));
    let gap = |&(column, row): &(i32, i32)| (cell_centre(column, row, low) - point).length();
    cells.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or_default()
}

fn corner(point: Point, low: LowColumns) -> Point {
    let (column, row) = cell(point, low);
    nearest(point, corners(cell_centre(column, row, low), 0.0))
}

/// The three corners that are one hexside from another.
fn onward(from: Point, low: LowColumns) -> impl Iterator<Item = Point> {
    let steps = (0..6u8).map(move |way| from + Point::polar(SIDE, f32::from(way) * 60.0));
    steps
        .map(move |step| (step, corner(step, low)))
        .filter(|&(step, corner)| (step - corner).length() < 1.0)
        .map(|(_, corner)| corner)
}

/// The hexes on the two banks of a hexside, if both are on the map.
fn banks(map: &Map, from: Point, to: Point) -> Option<[Hex; 2]> {
    let bank = |way: f32| {
        let (column, row) =
            cell(from.towards(to, 0.5) + (to - from).across() * way, map.low_columns());
        Hex::new(column, row).filter(|&hex| map.contains(hex))
    };
    Some([bank(0.5)?, bank(-0.5)?])
}

impl Pencil {
    /// Puts it down at the corner nearest a point.
    pub fn at(map: &Map, point: Point) -> Self {
        Self { corner: corner(point, map.low_columns()), hand: point }
    }

    /// The hexside nearest a point.
    pub fn touch(map: &Map, point: Point) -> Option<[Hex; 2]> {
        let from = corner(point, map.low_columns());
        banks(map, from, nearest(point, onward(from, map.low_columns())))
    }

    /// Follows the hand, and gives the hexsides drawn. Until it is `lifted` it goes only to a corner
    /// that the hand comes close to, so that a wobble draws no spur.
    pub fn follow(&mut self, map: &Map, hand: Point, lifted: bool) -> Vec<[Hex; 2]> {
        let low = map.low_columns();
        let from = std::mem::replace(&mut self.hand, hand);
        let samples = ((hand - from).length() / 4.0).clamp(1.0, 5000.0) as u16;
        let passed =
            (1..=samples).map(|step| from.towards(hand, f32::from(step) / f32::from(samples)));
        let close = passed
            .map(|point| (point, corner(point, low)))
            .filter(|&(point, corner)| (point - corner).length() < SIDE * 0.45);
        let mut drawn = Vec::new();
        for goal in close.map(|(_, corner)| corner).chain(lifted.then(|| corner(hand, low))) {
            while (goal - self.corner).length() > 1.0 {
                let next = nearest(goal, onward(self.corner, low));
                drawn.extend(banks(map, self.corner, next));
                self.corner = next;
            }
        }
        drawn
    }
}

/// A disc on each hex, with an area in proportion to its number.
pub fn heat(map: &Map, hexes: &[(Hex, u32)]) -> Drawing {
    let most = hexes.iter().map(|&(_, number)| number).max().unwrap_or(0).max(1);
    let mut drawing = Drawing::default();
    for &(hex, number) in hexes {
        let disc = circle(
            centre(map, hex),
            3.0 + HEX_HEIGHT * 0.52 * (number as f32 / most as f32).sqrt(),
        );
        drawing.fill(&disc, DANGER.faded(0.35)).stroke(&disc, DANGER.faded(0.7), 1.0);
    }
    drawing
}

#[cfg(test)]
mod tests {
    use skedaddle_rules::{Survey, Terrain};

    use super::*;
    use crate::drawing::geometry::at;

    #[test]
    fn a_fast_stroke_draws_an_unbroken_line_of_hexsides() {
        for low in [LowColumns::Even, LowColumns::Odd] {
            let hex = |column, row| Hex::new(column, row).unwrap();
            let mut survey = Survey::new(hex(1, 1), hex(9, 9), vec![Terrain::Clear; 81]);
            survey.low_columns = low;
            let map = &Map::new(survey);
            let mut pencil = Pencil::at(map, centre(map, hex(2, 3)) + at(30.0, 0.0));
            let drawn = pencil.follow(map, centre(map, hex(8, 6)) + at(30.0, 0.0), true);
            assert!((12..=14).contains(&drawn.len()), "{drawn:?}");
            assert!(drawn.iter().all(|[a, b]| map.distance(*a, *b) == 1));
            assert!(
                drawn.windows(2).all(|pair| pair[0]
                    .iter()
                    .filter(|hex| pair[1].contains(hex))
                    .count()
                    == 1),
                "{drawn:?}"
            );
            let between = centre(map, hex(4, 4)).towards(centre(map, hex(4, 5)), 0.45);
            assert!(
                Pencil::touch(map, between)
                    .is_some_and(|banks| banks.contains(&hex(4, 4)) && banks.contains(&hex(4, 5)))
            );
        }
    }
}
