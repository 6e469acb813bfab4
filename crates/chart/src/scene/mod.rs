//! A scene: all that lies on the ground at one moment.

mod animation;
mod effects;
mod fighting;
mod figures;
mod fog;
mod labels;
mod moment;
mod plain;
mod retreat;
mod sailing;
mod settling;
#[cfg(test)]
mod tests;
mod tracks;
mod trap;

use skedaddle_rules::{Hex, Map, Obstacle, Position, Side, Snapshot, UnitId};

pub use animation::Animation;
pub(crate) use fog::shade;
pub use fog::veil;
pub use labels::ground;
pub use retreat::in_brief;
pub use tracks::Tracks;
pub use trap::Cause;

use crate::castings::Figure;
use crate::drawing::{Area, Drawing, Outline, centre};
use crate::marks;
use crate::marks::{Counter, Tile};
use figures::Drill;
use labels::Label;

/// Which parts of a scene are shown.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Layers {
    /// The side whose dangers are hatched: the hexes that its enemy threatens.
    pub threats_to: Option<Side>,
    /// Whether a retreat shows the hexes that it could not take.
    pub barred: bool,
    /// Whether units are castings, and not counters.
    pub figures: bool,
}

impl Layers {
    /// The dangers to the side whose view a position is, or else to the withdrawing one.
    pub fn usual(position: &Position) -> Self {
        Self {
            threats_to: position.viewer().or(Some(position.scenario().withdrawing)),
            ..Self::default()
        }
    }
}

/// The counters and marks of one moment. A window shows each part as an entity of its own.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// From 0 by day to 1 by night.
    pub darkness: f32,
    /// In a side's view, the hexes that are out of sight.
    pub unseen: Vec<Hex>,
    /// Marked hexes.
    pub tiles: Vec<(Hex, Tile)>,
    /// Marks that lie under the counters.
    pub under: Vec<Drawing>,
    /// Back to front. Where there are figures, the counters are only their plates.
    pub figures: Vec<Figure>,
    /// Likewise.
    pub counters: Vec<Counter>,
    /// Marks that lie over them.
    pub over: Vec<Drawing>,
    /// What is happening, in a sentence.
    pub caption: String,
    /// Where it is happening.
    pub focus: Option<Area>,
    /// Words that have yet to be given a place.
    pub(crate) labels: Vec<Label>,
    /// The stars, markers, ruses and the like, which they keep clear of.
    pub(crate) signs: Vec<Area>,
    /// What units' figures are doing, until they are mustered.
    drills: Vec<(UnitId, Drill)>,
}

impl Scene {
    /// A position with nothing going on.
    pub fn still(position: &Position, layers: Layers) -> Self {
        let mut scene = Self::with_changes(position, position.snapshot(), layers);
        if layers.figures {
            scene.muster(position, position.snapshot());
        }
        scene
    }

    /// The same, with the units, the loose guns and the obstacles part of the way to the next position.
    fn with_changes(position: &Position, now: &Snapshot, layers: Layers) -> Self {
        let Snapshot { units, guns, obstacles, .. } = now;
        let obstacle = |at: &Obstacle| {
            let [a, b] = at.between;
            // A plate lies along the foot of its hex.
            let below = if layers.figures && a.column() == b.column() { 12.0 } else { 0.0 };
            marks::obstacle(&position.scenario().map, at.between, at.work, below)
        };
        let threatened =
            |&hex: &Hex| layers.threats_to.is_some_and(|side| position.threatened(side, hex));
        let unseen = fog::unseen(position);
        let is_held = |hex| units.iter().any(|unit| unit.on_map() && unit.hex() == hex);
        let parks = guns.iter().map(|park| {
            let below = if layers.figures && is_held(park.hex) { 43.0 } else { 33.0 };
            marks::gun_park(position.map(), park.hex, park.count, below)
        });
        let over: Vec<Drawing> = parks
            .chain(obstacles.iter().map(obstacle))
            .chain(fog::ruses(position, is_held))
            .chain(stars(position, is_held))
            .collect();
        let markers = fog::markers(position, units);
        let mut scene = Self {
            darkness: f32::from(position.is_night()),
            tiles: position
                .map()
                .hexes()
                .filter(threatened)
                .map(|hex| (hex, Tile::Threat))
                .collect(),
            signs: over.iter().chain(&markers).filter_map(Drawing::bounds).collect(),
            under: [fog::margins(position.map(), &unseen), markers].concat(),
            unseen,
            counters: Counter::lay_out(position, units, layers.figures),
            over,
            ..Self::default()
        };
        scene.moor_ships(position, layers);
        scene
    }

    /// Adds an attack's arrow. It goes over counters, but would hide too much of a plate.
    pub fn thrust(&mut self, map: &Map, from: Hex, to: Hex) {
        let layer = if self.figures.is_empty() { &mut self.over } else { &mut self.under };
        layer.push(marks::thrust(map, from, to));
    }

    /// The whole of a lettered scene as one drawing, to go over the ground within `area`.
    pub(crate) fn drawing(&self, map: &Map, area: Area) -> Drawing {
        let mut drawing = self.beneath(map);
        for figure in self.figures_in(area) {
            drawing.place(&figure.mould.drawing(), figure.at, 1.0, figure.opacity);
        }
        drawing.extend(&self.above(area));
        drawing
    }

    pub(crate) fn figures_in(&self, area: Area) -> impl Iterator<Item = &Figure> {
        self.figures.iter().filter(move |figure| area.grown(45.0).contains(figure.at))
    }

    /// All that lies between the ground and the figures.
    pub(crate) fn beneath(&self, map: &Map) -> Drawing {
        let mut drawing = Drawing::default();
        if self.darkness > 0.0 {
            drawing.fill(
                &Outline::default().rounded(Area::of_map(map).grown(10.0), 0.0),
                Tile::darkness().faded(self.darkness),
            );
        }
        drawing.extend(&veil(self.unseen.iter().copied().map(|hex| centre(map, hex))));
        let tiles = Tile::ALL.map(Tile::drawing);
        for &(hex, tile) in &self.tiles {
            drawing.place(&tiles[tile as usize], centre(map, hex), 1.0, 1.0);
        }
        for mark in &self.under {
            drawing.extend(mark);
        }
        drawing
    }

    /// And all that lies over them.
    pub(crate) fn above(&self, area: Area) -> Drawing {
        let mut drawing = Drawing::default();
        for counter in self.counters.iter().filter(|counter| area.grown(40.0).contains(counter.at))
        {
            drawing.place(&counter.face.drawing(), counter.at, counter.scale, counter.opacity);
        }
        for mark in &self.over {
            drawing.extend(mark);
        }
        drawing
    }
}

/// One for each aim that has yet to fall due.
fn stars(position: &Position, is_held: impl Fn(Hex) -> bool) -> impl Iterator<Item = Drawing> {
    let due =
        position.scenario().victory.aims.iter().filter(|aim| aim.turn >= position.clock().turn);
    due.map(move |aim| marks::star(position.map(), aim.hex, is_held(aim.hex)))
}
