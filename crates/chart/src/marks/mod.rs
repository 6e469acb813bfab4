//! Marks laid on the map: routes, arrows, notes, ships, guns and dice.

mod counter;
mod obstacle;
mod plate;
mod stack;
mod tile;
mod tracing;

use skedaddle_rules::{Hex, Leg, Map, Terrain};

use crate::drawing::geometry::{at, length_of, part_of, smooth};
use crate::drawing::lettering::{Font, Lettering, lettering};
use crate::drawing::palette::{Colour, DANGER, GO, GOLD, INK, WHITE};
use crate::drawing::{Drawing, Outline, Point, centre, circle, line, polygon, rounded};
pub use counter::Face;
pub use obstacle::obstacle;
pub(crate) use obstacle::{burned_bridge, midway};
pub use stack::Counter;
pub(crate) use stack::Slot;
pub use tile::Tile;
pub use tracing::{Pencil, heat};

/// A smooth line through the middles of hexes.
pub(crate) fn through(map: &Map, hexes: &[Hex]) -> Vec<Point> {
    smooth(&hexes.iter().map(|&hex| centre(map, hex)).collect::<Vec<_>>(), false, 2)
}

pub(crate) fn head(drawing: &mut Drawing, points: &[Point], size: f32, colour: Colour) {
    if let [.., before, tip] = *points {
        let along = (tip - before).unit() * size;
        let barbs = polygon(&[
            tip + along * 0.7,
            tip - along * 0.6 + along.across() * 0.7,
            tip - along * 0.6 - along.across() * 0.7,
        ]);
        drawing.stroke(&barbs, WHITE.faded(0.9), 2.4).fill(&barbs, colour);
    }
}

/// A march, from its first hex to its last.
pub fn path(map: &Map, hexes: &[Hex], colour: Colour) -> Drawing {
    let mut drawing = Drawing::default();
    let points = through(map, hexes);
    drawing.stroke(&line(&points), WHITE.faded(0.9), 7.0).stroke(&line(&points), colour, 4.2);
    head(&mut drawing, &points, 12.0, colour);
    drawing
}

/// A march that has been made: thinner and paler than one that is to be.
pub fn wake(map: &Map, hexes: &[Hex], colour: Colour) -> Drawing {
    let mut drawing = Drawing::default();
    let mut points = through(map, hexes);
    let length = length_of(&points);
    // It stops short of the counter that made it.
    points = part_of(&points, 1.0 - 34.0 / length.max(60.0));
    drawing.stroke(&line(&points), WHITE.faded(0.6), 5.0).stroke(&line(&points), colour, 2.8);
    head(&mut drawing, &points, 9.0, colour);
    drawing
}

/// An aim's star, in the middle of its hex or else at the top, above the counters there.
pub(crate) fn star(map: &Map, hex: Hex, covered: bool) -> Drawing {
    let mut drawing = Drawing::default();
    let (middle, size) =
        if covered { (centre(map, hex) - at(0.0, 32.0), 9.0) } else { (centre(map, hex), 14.0) };
    let tip = |tip: u8| {
        middle
            + Point::polar(
                if tip.is_multiple_of(2) { size } else { size * 0.43 },
                f32::from(tip) * 36.0 - 90.0,
            )
    };
    let star = polygon(&(0..10).map(tip).collect::<Vec<_>>());
    drawing.fill(&star, GOLD).stroke(&star, INK, 1.0);
    drawing
}

/// A way that is yet to be taken: a standing order, or a rearguard's road.
pub fn trail(map: &Map, hexes: &[Hex], colour: Colour) -> Drawing {
    let mut drawing = Drawing::default();
    let points = through(map, hexes);
    drawing.dashed(&line(&points), WHITE.faded(0.85), 6.4, [0.1, 9.0]).dashed(
        &line(&points),
        colour,
        4.2,
        [0.1, 9.0],
    );
    head(&mut drawing, &points, 8.0, colour);
    drawing
}

/// The hexsides round some hexes, each as its middle and the step across it, outward.
fn rim(map: &Map, hexes: &[Hex]) -> impl Iterator<Item = (Point, Point)> {
    hexes.iter().flat_map(move |&hex| {
        map.neighbours(hex).filter(|beyond| !hexes.contains(beyond)).map(move |beyond| {
            let across = centre(map, beyond) - centre(map, hex);
            (centre(map, hex) + across * 0.5, across)
        })
    })
}

fn edges(map: &Map, hexes: &[Hex]) -> Outline {
    rim(map, hexes).fold(Outline::default(), |edges, (middle, across)| {
        let half = across.across() * (0.5 / 3f32.sqrt());
        edges.line(&[middle - half, middle + half])
    })
}

/// A dashed line round some hexes: a rearguard's front. It and the next two differ in pattern, so
/// that none is known by its colour alone.
pub fn border(map: &Map, hexes: &[Hex], colour: Colour) -> Drawing {
    let (mut drawing, edges) = (Drawing::default(), edges(map, hexes));
    drawing.stroke(&edges, WHITE.faded(0.6), 4.4).dashed(&edges, colour, 2.6, [6.0, 7.0]);
    drawing
}

/// A toothed line round all that an enemy could reach.
pub fn menace(map: &Map, hexes: &[Hex]) -> Drawing {
    let (mut drawing, edges) = (Drawing::default(), edges(map, hexes));
    drawing.stroke(&edges, WHITE.faded(0.8), 6.0).stroke(&edges, DANGER, 3.2);
    for (middle, across) in rim(map, hexes) {
        let (out, along) = (across.unit() * 10.0, across.unit().across() * 6.5);
        drawing.fill(&polygon(&[middle - along, middle + out, middle + along]), DANGER);
    }
    drawing
}

/// A beaded line round all that some guns could hit.
pub fn range(map: &Map, hexes: &[Hex]) -> Drawing {
    let (mut drawing, edges) = (Drawing::default(), edges(map, hexes));
    drawing.dashed(&edges, INK, 7.0, [0.1, 13.2]).dashed(&edges, GOLD, 4.6, [0.1, 13.2]);
    drawing
}

/// The outline of a counter, where one is going to stand.
pub fn halt(map: &Map, hex: Hex, colour: Colour) -> Drawing {
    let mut drawing = Drawing::default();
    let card = rounded(centre(map, hex), at(40.0, 40.0), 6.0);
    drawing
        .fill(&card, colour.faded(0.22))
        .stroke(&card, WHITE.faded(0.8), 4.4)
        .stroke(&card, colour, 2.2);
    drawing
}

/// An attack from one hex on its neighbour, or fire on one farther off.
pub fn thrust(map: &Map, from: Hex, to: Hex) -> Drawing {
    let mut drawing = Drawing::default();
    let along = (centre(map, to) - centre(map, from)).unit();
    let points = [centre(map, from) + along * 22.0, centre(map, to) - along * 29.0];
    drawing.stroke(&line(&points), WHITE.faded(0.9), 9.4).stroke(&line(&points), DANGER, 7.0);
    head(&mut drawing, &points, 13.0, DANGER);
    drawing
}

/// A few words on a coloured label.
pub fn note(words: &str, middle: Point, colour: Colour) -> Drawing {
    let mut drawing = Drawing::default();
    let words = Lettering { widest: 260.0, ..lettering(words, Font::Bold, 11.0, WHITE) };
    let label = rounded(middle, at(words.width().min(words.widest) + 11.0, 17.0), 6.0);
    drawing.stroke(&label, WHITE.faded(0.9), 2.0).fill(&label, colour);
    words.draw(&mut drawing, middle);
    drawing
}

/// A word hung under a counter.
pub fn tag(word: &str, counter: &Counter, colour: Colour) -> Drawing {
    let mut drawing = Drawing::default();
    let below = if counter.is_plate() { counter.room.y / counter.scale / 2.0 + 13.0 } else { 32.0 };
    drawing.place(&note(word, at(0.0, below), colour), counter.at, counter.scale, counter.opacity);
    drawing
}

/// A ring and an arrow that say "here".
pub fn pointer(map: &Map, hex: Hex) -> Drawing {
    let mut drawing = Drawing::default();
    let middle = centre(map, hex);
    let arrow = polygon(
        &[
            (0.0, -42.0),
            (-11.0, -56.0),
            (-4.5, -56.0),
            (-4.5, -68.0),
            (4.5, -68.0),
            (4.5, -56.0),
            (11.0, -56.0),
        ]
        .map(|(x, y)| middle + at(x, y)),
    );
    drawing
        .stroke(&circle(middle, 40.0), INK, 5.4)
        .stroke(&circle(middle, 40.0), GOLD, 3.4)
        .fill(&arrow, GOLD)
        .stroke(&arrow, INK, 1.2);
    drawing
}

/// The line of a retreat, to go under the counters.
pub fn route(map: &Map, from: Hex, legs: &[Leg]) -> Drawing {
    let mut drawing = Drawing::default();
    let hexes = [from].into_iter().chain(legs.iter().map(|leg| leg.hex));
    let points = line(&through(map, &hexes.collect::<Vec<_>>()));
    drawing.stroke(&points, WHITE.faded(0.9), 9.0).stroke(&points, GO, 5.6);
    drawing
}

/// The direction from a coast hex to the open water.
pub(crate) fn seaward(map: &Map, hex: Hex) -> Point {
    let waters: Vec<Point> = map
        .neighbours(hex)
        .filter(|&near| map.terrain(near) == Terrain::Sea)
        .map(|near| centre(map, near) - centre(map, hex))
        .collect();
    let mean = waters.iter().fold(Point::default(), |sum, &step| sum + step);
    let nearest =
        waters.into_iter().min_by(|a, b| (*a - mean).length().total_cmp(&(*b - mean).length()));
    nearest.unwrap_or(at(0.0, 1.0)).unit()
}

pub(crate) fn anchor(colour: Colour) -> Drawing {
    let flukes = [at(-4.2, 1.2), at(-2.6, 3.8), at(0.0, 4.8), at(2.6, 3.8), at(4.2, 1.2)];
    let iron = line(&flukes)
        .line(&[at(0.0, -3.0), at(0.0, 4.8)])
        .line(&[at(-2.4, -1.4), at(2.4, -1.4)])
        .circle(at(0.0, -4.0), 1.0);
    let mut drawing = Drawing::default();
    drawing.stroke(&iron, colour, 1.1);
    drawing
}

/// A side-wheel steamer, with its waterline on the origin.
pub(crate) fn steamer() -> Drawing {
    let mut drawing = Drawing::default();
    let iron = INK.towards(crate::drawing::palette::WATER, 0.35);
    for (puff, size) in [(at(-3.0, -24.0), 2.6), (at(-8.0, -27.5), 3.6), (at(-15.0, -29.5), 4.4)] {
        drawing.fill(&circle(puff, size), WHITE.faded(0.75));
    }
    let rigging = line(&[at(-24.0, -6.0), at(-13.0, -20.0), at(-13.0, -5.0)]).line(&[
        at(25.0, -7.0),
        at(13.0, -22.0),
        at(13.0, -5.0),
    ]);
    drawing.stroke(&rigging, iron, 0.7).fill(&rounded(at(-0.5, -14.0), at(3.6, 14.0), 0.0), iron);
    drawing.fill(&rounded(at(-1.0, -7.5), at(24.0, 5.0), 1.0), WHITE).stroke(
        &rounded(at(-1.0, -7.5), at(24.0, 5.0), 1.0),
        iron,
        0.7,
    );
    drawing.fill(&polygon(&[at(-24.0, -6.0), at(25.0, -7.0), at(19.0, 1.0), at(-21.0, 1.0)]), iron);
    drawing.fill(&circle(at(-1.0, -3.5), 5.2), DANGER.towards(INK, 0.3)).stroke(
        &circle(at(-1.0, -3.5), 2.6),
        WHITE.faded(0.8),
        0.7,
    );
    drawing.stroke(&line(&[at(-27.0, 2.4), at(24.0, 2.4)]), WHITE.faded(0.8), 1.4);
    drawing
}

/// Guns with no crew, so far `below` the middle of their hex.
pub(crate) fn gun_park(map: &Map, hex: Hex, count: u32, below: f32) -> Drawing {
    let mut drawing = Drawing::default();
    let middle = centre(map, hex) + at(0.0, below);
    let count = count.to_string();
    let label = rounded(middle, at(38.0, 15.0), 4.0);
    drawing.fill(&label, WHITE).stroke(&label, INK, 0.9);
    drawing.stroke(&line(&[middle + at(-14.0, -0.5), middle + at(-2.5, -3.8)]), INK, 2.8).stroke(
        &circle(middle + at(-9.5, 2.2), 3.2),
        INK,
        1.2,
    );
    Lettering { widest: 17.0, ..lettering(&count, Font::Bold, 10.5, INK) }
        .draw(&mut drawing, middle + at(9.0, 0.0));
    drawing
}

/// A die showing a face.
pub(crate) fn die(face: u8, middle: Point) -> Drawing {
    let mut drawing = Drawing::default();
    let cube = rounded(middle, at(22.0, 22.0), 5.0);
    drawing.fill(&cube, WHITE).stroke(&cube, INK, 1.3);
    let pairs = [at(5.5, 5.5), at(5.5, -5.5), at(5.5, 0.0)].into_iter().take(usize::from(face / 2));
    for pip in pairs.flat_map(|pip| [pip, pip * -1.0]).chain((face % 2 == 1).then(Point::default)) {
        drawing.fill(&circle(middle + pip, 2.1), INK);
    }
    drawing
}
