//! Counters on the map, and how a stack is laid out so that every unit in it shows.

use skedaddle_rules::{Hex, Position, Unit, UnitId};

use super::counter::{Face, Plate, SIDE};
use crate::drawing::geometry::at;
use crate::drawing::{Area, Point, centre};

/// A counter on the map.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Counter {
    /// Its unit.
    pub unit: UnitId,
    /// How it looks.
    pub face: Face,
    /// The hex that it is in, or is leaving.
    pub hex: Hex,
    /// Its middle.
    pub at: Point,
    /// Less than 1 in a stack.
    pub scale: f32,
    /// Less than 1 while it comes or goes.
    pub opacity: f32,
    /// The ground that it, or its figures, may cover.
    pub(crate) room: Point,
}

/// One unit's share of a hex.
pub(crate) struct Slot {
    /// From the middle of the hex.
    pub offset: Point,
    scale: f32,
    room: Point,
    plate: Option<Plate>,
}

impl Slot {
    /// That of the unit at a `place` among so many.
    pub fn of(place: usize, count: usize, figures: bool) -> Self {
        let columns = (count - 1).isqrt() + 1;
        let rows = count.div_ceil(columns);
        let in_row = columns.min(count - place / columns * columns);
        let (scale, room, plate) = if figures {
            let plate = [Plate::Whole, Plate::Half].get(count - 1).unwrap_or(&Plate::Quarter);
            let scale = (2.0 / columns as f32).min(1.0);
            (scale, plate.room() * scale, Some(*plate))
        } else {
            let scale = [1.0, 0.72, 0.63].get(count - 1).copied().unwrap_or(1.26 / columns as f32);
            (scale, at(SIDE, SIDE) * scale, None)
        };
        let offset = at(
            ((place % columns) as f32 - (in_row - 1) as f32 / 2.0) * (room.x + 1.0),
            ((place / columns) as f32 - (rows - 1) as f32 / 2.0) * (room.y + 1.0),
        );
        Self { offset, scale, room, plate }
    }
}

impl Counter {
    /// A counter for each unit on the map. Those in one hex are set side by side.
    pub(crate) fn lay_out(position: &Position, units: &[Unit], figures: bool) -> Vec<Self> {
        let scenario = position.scenario();
        let mut on_map: Vec<UnitId> =
            scenario.units().filter(|id| units[id.index()].on_map()).collect();
        on_map.sort_by_key(|id| units[id.index()].hex());
        let stacks = on_map.chunk_by(|a, b| units[a.index()].hex() == units[b.index()].hex());
        let counters = stacks.flat_map(|stack| {
            stack.iter().enumerate().map(move |(place, &id)| {
                let Slot { offset, scale, room, plate } = Slot::of(place, stack.len(), figures);
                let unit = &units[id.index()];
                let mut face = Face::in_position(position, id, unit);
                (face.stacked, face.plate) = (stack.len() > 1, plate);
                let at = centre(position.map(), unit.hex()) + offset;
                Self { unit: id, hex: unit.hex(), face, at, scale, opacity: 1.0, room }
            })
        });
        let mut counters: Vec<Self> = counters.collect();
        // A stack reaches over its neighbours' corners, which are blank where its own are not.
        counters.sort_by_key(|counter| counter.face.stacked);
        counters
    }

    /// One that stands in no hex.
    pub(crate) fn loose(unit: UnitId, face: Face, middle: Point, scale: f32) -> Self {
        let room = at(SIDE, SIDE) * scale;
        Self { unit, face, hex: Hex::FIRST, at: middle, scale, opacity: 1.0, room }
    }

    /// Whether a point is on it.
    pub fn covers(&self, point: Point) -> bool {
        Area::about(self.at, self.room).contains(point)
    }

    /// Whether figures stand over it.
    pub(crate) fn is_plate(&self) -> bool {
        self.face.plate.is_some()
    }

    /// Makes it the one large counter of its hex.
    pub(crate) fn enlarge(&mut self, is_far: bool) {
        (self.scale, self.room) = (1.12, at(SIDE, SIDE) * 1.12);
        self.face.simplify(is_far);
    }
}
