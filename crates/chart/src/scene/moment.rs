//! What every event's effect is made with.

use std::f32::consts::PI;

use skedaddle_rules::{Hex, Position, Unit, UnitId};

use super::figures::Table;
use super::{Layers, Scene};
use crate::drawing::geometry::at;
use crate::drawing::palette::Colour;
use crate::drawing::{Drawing, Point, centre, circle};
use crate::marks::Counter;

/// One instant of an event.
pub struct Moment<'a> {
    pub before: &'a Position,
    /// The units as earlier events have left them.
    pub units: &'a [Unit],
    pub layers: Layers,
    /// How far the event has got, from 0 to 1.
    pub part: f32,
    pub seconds: f32,
}

impl Moment<'_> {
    pub fn hex(&self, unit: UnitId) -> Hex {
        self.units[unit.index()].hex()
    }

    pub fn centre(&self, unit: UnitId) -> Point {
        centre(self.before.map(), self.hex(unit))
    }

    /// The step from a unit to its nearest enemy.
    pub fn to_enemy(&self, unit: UnitId) -> Point {
        let side = self.before.scenario()[unit].side;
        Table::new(self.before, self.units)
            .to_enemy(side, self.centre(unit))
            .unwrap_or(at(0.0, -1.0))
    }

    /// How far it has got through one stretch of the event.
    pub fn within(&self, start: f32, end: f32) -> f32 {
        ((self.part - start) / (end - start)).clamp(0.0, 1.0)
    }
}

impl Scene {
    /// Changes a unit's counter, and brings it to the front.
    pub(super) fn animate(&mut self, unit: UnitId, change: impl FnOnce(&mut Counter)) {
        if let Some(place) = self.counters.iter().position(|counter| counter.unit == unit) {
            let mut counter = self.counters.remove(place);
            change(&mut counter);
            self.counters.push(counter);
        }
    }

    pub(super) fn fade(&mut self, unit: UnitId, gone: f32) {
        self.animate(unit, |counter| counter.opacity = 1.0 - gone);
    }
}

/// Puffs that drift, swell and thin out.
pub fn smoke(from: Point, drift: Point, part: f32, colour: Colour) -> Drawing {
    let mut drawing = Drawing::default();
    for puff in (-2..=2i8).map(f32::from) {
        let middle = from
            + drift.across().unit() * (puff * 8.0)
            + drift * (part * (1.0 - 0.18 * puff.abs()));
        drawing.fill(&circle(middle, 3.0 + 8.0 * part), colour.faded((part * PI).sin() * 0.8));
    }
    drawing
}
