//! What fog adds to a scene: the veil over what is unseen, markers, and ruses.

use std::collections::BTreeMap;

use skedaddle_rules::{Hex, Map, Position, Status, Unit, UnitId};

use crate::drawing::geometry::{at, cell_centre, corners};
use crate::drawing::lettering::{Font, Lettering, lettering};
use crate::drawing::palette::{self, AMBER, Colour, DANGER, FRAME, GOLD, INK, PAPER, SEPIA, WHITE};
use crate::drawing::{Area, Drawing, Outline, Point, centre, circle, line, polygon, rounded};

/// The shade on a hex that is out of sight.
pub(crate) fn shade() -> Colour {
    FRAME.faded(0.25)
}

/// The hexes that a side's view does not reach.
pub(super) fn unseen(position: &Position) -> Vec<Hex> {
    let Some(sees) = position.viewer().map(|side| position.sight_of(side)) else {
        return Vec::new();
    };
    position.map().hexes().filter(|&hex| !sees(hex)).collect()
}

/// The shade over hexes whose middles are given. It is one shape, so that it has no seams.
pub fn veil(middles: impl IntoIterator<Item = Point>) -> Drawing {
    let hexes = middles
        .into_iter()
        .fold(Outline::default(), |all, middle| all.polygon(&corners(middle, 0.0)));
    let mut drawing = Drawing::default();
    drawing.fill(&hexes, shade());
    drawing
}

/// The same for the scraps of ground between the outer hexes and the map's border.
pub(super) fn margins(map: &Map, unseen: &[Hex]) -> Vec<Drawing> {
    let (sheet, first, last) = (Area::of_map(map), map.survey().first, map.survey().last);
    let inside = |point: Point| {
        at(point.x.clamp(sheet.min.x, sheet.max.x), point.y.clamp(sheet.min.y, sheet.max.y))
    };
    let edge = |cells: Vec<(i32, i32)>| {
        let shaded = cells.into_iter().filter(|&(column, row)| {
            let nearest = Hex::new(
                column.clamp(first.column(), last.column()),
                row.clamp(first.row(), last.row()),
            );
            nearest.is_some_and(|hex| unseen.contains(&hex))
        });
        let scraps = shaded.fold(Outline::default(), |all, (column, row)| {
            all.polygon(&corners(cell_centre(column, row, map.low_columns()), 0.0).map(inside))
        });
        Drawing::default().fill(&scraps, shade()).clone()
    };
    let across = |row| (first.column()..=last.column()).map(|column| (column, row)).collect();
    let down = |column| (first.row() - 1..=last.row() + 1).map(|row| (column, row)).collect();
    let edges = [
        across(first.row() - 1),
        across(last.row() + 1),
        down(first.column() - 1),
        down(last.column() + 1),
    ];
    edges.into_iter().filter(|_| !unseen.is_empty()).map(edge).collect()
}

/// A marker in each hex where enemies were last seen, unless a counter stands there now.
pub(super) fn markers(position: &Position, units: &[Unit]) -> Vec<Drawing> {
    let scenario = position.scenario();
    let mut lost = BTreeMap::<Hex, Vec<(u32, UnitId)>>::new();
    for (id, unit) in
        scenario.units().zip(units).filter(|(_, unit)| unit.place.status == Status::Hidden)
    {
        // A row that differs from the position's has just been lost from sight.
        let hour = if *unit == position[id] {
            position.sighting(id).map(|seen| seen.hour)
        } else {
            Some(position.hour())
        };
        if let Some(hour) = hour {
            lost.entry(unit.hex()).or_default().push((hour, id));
        }
    }
    lost.retain(|&hex, _| !units.iter().any(|unit| unit.on_map() && unit.hex() == hex));

    let markers = lost.into_iter().filter_map(|(hex, all)| {
        let &(hour, latest) = all.iter().max()?;
        let name = match all.len() {
            1 => scenario[latest].name.clone(),
            count => format!("{count} units"),
        };
        let colour = palette::of_side(scenario[latest].side);
        let by = if position.sighting(latest).is_some_and(|seen| seen.ruse) { "by " } else { "" };
        Some(marker(
            centre(position.map(), hex),
            &name,
            &format!("{by}{}", scenario.time_of_day(hour)),
            colour,
        ))
    });
    markers.collect()
}

fn marker(middle: Point, name: &str, time: &str, colour: Colour) -> Drawing {
    let mut drawing = Drawing::default();
    let card = rounded(middle, at(46.0, 44.0), 4.5);
    drawing.fill(&card, PAPER.faded(0.72)).dashed(&card, colour, 1.5, [3.5, 3.5]);
    for (words, font, size, y) in [
        (name, Font::Bold, 9.5, -13.0),
        ("?", Font::Bold, 15.0, 0.5),
        (time, Font::Sans, 9.5, 14.0),
    ] {
        Lettering { widest: 42.0, ..lettering(words, font, size, colour) }
            .draw(&mut drawing, middle + at(0.0, y));
    }
    drawing
}

/// Each ruse that the position knows for one. Under a counter it shows at a corner.
pub(super) fn ruses(
    position: &Position,
    is_held: impl Fn(Hex) -> bool,
) -> impl Iterator<Item = Drawing> {
    position.ruses().map(move |(_, hex, guns)| {
        let covered = is_held(hex);
        let mut drawing = Drawing::default();
        let (offset, scale) =
            if covered { (at(27.0, -24.0), 0.7) } else { (Point::default(), 1.0) };
        drawing.place(&ruse(guns), centre(position.map(), hex) + offset, scale, 1.0);
        drawing
    })
}

/// A log on a pair of wheels, or a fire.
pub(super) fn ruse(guns: bool) -> Drawing {
    let mut drawing = Drawing::default();
    let disc = circle(Point::default(), 15.0);
    drawing.fill(&disc, WHITE.faded(0.9)).stroke(&disc, INK, 1.1);
    if guns {
        drawing.stroke(&line(&[at(-9.0, 1.0), at(9.5, -5.0)]), SEPIA, 5.0);
        drawing.fill(&circle(at(-1.5, 4.0), 5.0), WHITE).stroke(
            &circle(at(-1.5, 4.0), 5.0),
            INK,
            1.4,
        );
        drawing.fill(&circle(at(-1.5, 4.0), 1.3), INK);
        return drawing;
    }
    let flame = [
        (0.0, -11.5),
        (3.0, -5.0),
        (5.5, -7.0),
        (6.5, 0.5),
        (3.5, 5.0),
        (-3.5, 5.0),
        (-6.5, 0.0),
        (-4.0, -4.5),
    ];
    let flame = |size: f32| polygon(&flame.map(|(x, y)| at(x * size, (y - 5.0) * size + 5.0)));
    drawing.fill(&flame(1.0), AMBER.towards(DANGER, 0.4)).fill(&flame(0.55), GOLD);
    drawing.stroke(
        &line(&[at(-7.5, 8.5), at(7.5, 5.0)]).line(&[at(-7.5, 5.0), at(7.5, 8.5)]),
        SEPIA,
        2.4,
    );
    drawing
}
