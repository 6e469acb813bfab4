//! How a unit stands when nothing is happening to it: in what order, and facing which way.

use skedaddle_rules::{Arm, Hex, Position, Side, State, Unit, UnitId};

use crate::drawing::geometry::at;
use crate::drawing::{HEX_HEIGHT, Point, centre};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Array {
    Column,
    /// At ease, and then ready to fire.
    Parade,
    Line,
    /// Round its fire.
    Camp,
    Mob,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stance {
    pub array: Array,
    pub heading: Point,
}

/// The ground, and where each side's units stand on it.
pub struct Table<'a> {
    pub position: &'a Position,
    armies: [Vec<Point>; 2],
}

impl<'a> Table<'a> {
    pub fn new(position: &'a Position, units: &[Unit]) -> Self {
        let army = |side| {
            let rows = position.scenario().army(side).map(|id| &units[id.index()]);
            rows.filter(|row| row.on_map()).map(|row| centre(position.map(), row.hex())).collect()
        };
        Self { position, armies: Side::BOTH.map(army) }
    }

    /// The step from a point to a side's nearest enemy.
    pub fn to_enemy(&self, side: Side, from: Point) -> Option<Point> {
        let steps = self.armies[side.enemy() as usize].iter().map(|&enemy| enemy - from);
        steps.min_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)))
    }

    pub fn stance(&self, unit: UnitId, row: &Unit) -> Stance {
        let (scenario, map) = (self.position.scenario(), self.position.map());
        let (formation, hex) = (&scenario[unit], row.hex());
        let enemy = self.to_enemy(formation.side, centre(map, hex));
        let reach = if formation.arm == Arm::Artillery { 3.1 } else { 1.1 };
        let is_engaged = enemy.is_some_and(|step| step.length() < HEX_HEIGHT * reach);
        let onward = match enemy {
            Some(step) if formation.side != scenario.withdrawing => step.unit(),
            _ => self.to_way_out(hex),
        };
        let roads = map.links(hex).iter().filter(|link| link.road);
        let road = roads
            .map(|link| (centre(map, link.to) - centre(map, hex)).unit())
            .max_by(|a, b| a.dot(onward).total_cmp(&b.dot(onward)));
        let (array, heading) = if row.state() == State::Routed {
            (Array::Mob, onward)
        } else if formation.arm != Arm::Train && (row.posted() || is_engaged) {
            (Array::Line, enemy.map_or(onward * -1.0, Point::unit))
        } else if self.position.is_night() && !row.activity.busy {
            (Array::Camp, onward)
        } else if let Some(road) = road.filter(|_| !row.queued()) {
            (Array::Column, road)
        } else {
            (Array::Parade, onward)
        };
        Stance { array, heading }
    }

    fn to_way_out(&self, hex: Hex) -> Point {
        let (scenario, map) = (self.position.scenario(), self.position.map());
        let ways = scenario.ways_out(scenario.withdrawing).filter(|&way| way != hex);
        let nearest = ways.min_by_key(|&way| map.distance(hex, way));
        nearest.map_or(at(1.0, 0.0), |way| (centre(map, way) - centre(map, hex)).unit())
    }
}
