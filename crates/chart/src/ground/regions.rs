//! The rounded outline of all the hexes of one kind.

use std::collections::BTreeMap;

use skedaddle_rules::{Hex, Map, Terrain};

use super::{chance, scatter};
use crate::drawing::geometry::{cell_centre, corners, smooth};
use crate::drawing::{Area, Outline, Point};

/// A corner, rounded so that the hexes that share it agree.
pub type Corner = (i32, i32);

pub fn corner(point: Point) -> Corner {
    ((point.x / 20.0).round() as i32, (point.y / (crate::drawing::HEX_HEIGHT / 2.0)).round() as i32)
}

/// A corner moved a little, in the same way for every line through it.
pub fn wobbled((x, y): Corner) -> Point {
    let point = Point { x: x as f32 * 20.0, y: y as f32 * crate::drawing::HEX_HEIGHT / 2.0 };
    point + scatter(&mut chance(point, 1), 5.5)
}

/// The loops round a kind of ground, each with the inside on its right. The ground at the map's
/// edge runs on past it, so that no loop turns back in sight.
pub fn trace(map: &Map, wanted: impl Fn(Terrain) -> bool) -> Vec<Vec<Point>> {
    let first = map.survey().first;
    let last = map.survey().last;
    let columns = first.column() - 2..=last.column() + 2;
    let rows = first.row() - 2..=last.row() + 2;
    let inside = |column: i32, row: i32| {
        let nearest = Hex::new(
            column.clamp(first.column(), last.column()),
            row.clamp(first.row(), last.row()),
        );
        columns.contains(&column)
            && rows.contains(&row)
            && nearest.is_some_and(|hex| wanted(map.terrain(hex)))
    };
    let mut edges = BTreeMap::new();
    for (column, row) in
        columns.clone().flat_map(|column| rows.clone().map(move |row| (column, row)))
    {
        let ends = corners(cell_centre(column, row, map.low_columns()), 0.0);
        let up = i32::from(map.low_columns().has(column)) - 1;
        let beyond = [(1, up + 1), (0, 1), (-1, up + 1), (-1, up), (0, -1), (1, up)];
        for (side, (across, down)) in beyond.into_iter().enumerate() {
            if inside(column, row) && !inside(column + across, row + down) {
                edges.insert(corner(ends[side]), corner(ends[(side + 1) % 6]));
            }
        }
    }
    let mut loops = Vec::new();
    while let Some((&start, _)) = edges.first_key_value() {
        let ring: Vec<Point> =
            std::iter::successors(edges.remove(&start), |next| edges.remove(next))
                .map(wobbled)
                .collect();
        loops.push(smooth(&relax(&ring), true, 3));
    }
    loops
}

/// Takes the zigzag out of a run of hexsides. A short loop would only shrink.
fn relax(ring: &[Point]) -> Vec<Point> {
    let count = ring.len();
    let pull = if ring.len() > 12 { 0.4 } else { 0.0 };
    let between =
        |place: usize| ring[(place + count - 1) % count].towards(ring[(place + 1) % count], 0.5);
    (0..count).map(|place| ring[place].towards(between(place), pull)).collect()
}

pub fn outline(loops: &[Vec<Point>]) -> Outline {
    loops.iter().fold(Outline::default(), |outline, ring| outline.polygon(ring))
}

/// Each point of a loop, with the direction that leads inside.
pub fn inward(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    let count = ring.len();
    (0..count).map(move |place| {
        (
            ring[place],
            (ring[(place + 2) % count] - ring[(place + count - 2) % count]).unit().across(),
        )
    })
}

/// A line that follows a loop on its inside, broken wherever it would come too near the loop.
pub fn inset(ring: &[Point], distance: f32, map: &Map) -> Outline {
    let count = ring.len();
    let sheet = Area::of_map(map).grown(20.0);
    let clear = |place: usize, point: Point| {
        let near = (0..count.min(120))
            .map(|step| ring[(place + count + step - count.min(120) / 2) % count]);
        sheet.contains(point)
            && near.into_iter().all(|other| (other - point).length() > distance - 0.8)
    };
    let moved = inward(ring).map(|(point, inside)| point + inside * distance);
    let mut points: Vec<Option<Point>> =
        moved.enumerate().map(|(place, point)| clear(place, point).then_some(point)).collect();
    points.push(points[0]);
    let runs =
        points.split(Option::is_none).map(|run| run.iter().flatten().copied().collect::<Vec<_>>());
    runs.filter(|run| run.len() > 1).fold(Outline::default(), |outline, run| outline.line(&run))
}
