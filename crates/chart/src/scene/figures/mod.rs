//! Units as castings on a table. They are made from the rows on show and from nothing else, so
//! under fog they tell only the estimate.

mod drill;
pub(super) mod extras;
mod march;
mod pose;
mod stance;
mod troop;

use std::collections::BTreeSet;

use skedaddle_rules::{Arm, Hex, Position, Progress, Snapshot, Status, Terrain, UnitId};

use super::Scene;
use crate::castings::{Casting, FRAMES, Figure};
use crate::drawing::geometry::at;
use crate::drawing::{Point, centre};
pub(super) use drill::Drill;
pub(super) use stance::Table;
use troop::Troop;

/// The figures of an army's largest unit.
const LARGEST: u32 = 16;

/// A number from -1 to 1 that looks like chance, and is the same in every frame.
fn quirk(unit: UnitId, member: usize, purpose: u32) -> f32 {
    let key = u32::from(unit.0) << 16 | (member as u32) << 4 | purpose;
    let mixed = (key ^ key >> 15 ^ 0x5bd1).wrapping_mul(0x9e37_79b1);
    ((mixed ^ mixed >> 13).wrapping_mul(0x85eb_ca6b) >> 16) as f32 / 32_767.5 - 1.0
}

/// A side's view goes by its own army, so that a sighting does not change the scale.
fn men_to_a_figure(position: &Position) -> u32 {
    let known = position.scenario().formations.iter().filter(|formation| {
        formation.arm != Arm::Train && position.viewer().is_none_or(|side| side == formation.side)
    });
    known.map(|formation| formation.men.0).max().unwrap_or(0).div_ceil(LARGEST).max(1)
}

impl Scene {
    /// Stands figures over each counter, doing what its unit has been told to.
    pub(super) fn muster(&mut self, position: &Position, now: &Snapshot) {
        let (scenario, map) = (position.scenario(), position.map());
        let (table, scale) = (Table::new(position, &now.units), men_to_a_figure(position));
        let drills = std::mem::take(&mut self.drills);
        for counter in &mut self.counters {
            let (unit, row) = (counter.unit, &now.units[counter.unit.index()]);
            let troop = Troop::new(unit, &scenario[unit], row, scale, counter.room);
            if let Some((_, drill)) = drills.iter().rfind(|(drilled, _)| *drilled == unit) {
                self.figures.extend(drill.figures(&troop, row, counter, &table));
                continue;
            }
            let stance = table.stance(unit, row);
            let mut figures = troop.halted(stance, counter.at);
            if self.darkness > 0.0 && !row.activity.busy {
                figures.extend(extras::campfire(troop.hearth(stance) + counter.at, self.darkness));
            }
            if row.activity.progress == Progress::Fought && now.clock.side == troop.side {
                figures.extend(extras::haze(unit, counter.at, stance.heading));
            }
            self.figures.extend(faded(figures, counter.opacity));
        }
        let is_moving =
            |unit| drills.iter().any(|(drilled, drill)| *drilled == unit && drill.moves());
        let halted = self.counters.iter().filter(|counter| !is_moving(counter.unit));
        let held: BTreeSet<Hex> = halted.map(|counter| counter.hex).collect();
        for hex in held.into_iter().filter(|&hex| {
            !matches!(map.terrain(hex), Terrain::Clear | Terrain::Hill | Terrain::Sea)
        }) {
            let clearing = Casting::Clearing.at(centre(map, hex) + at(0.0, 3.0), at(1.0, 0.0));
            self.figures.push(clearing.faded(1.0 - self.darkness * 0.7));
        }
        for park in &now.guns {
            let places = [at(-4.0, 20.0), at(14.0, 7.0), at(-15.0, 1.0)];
            let guns = places.into_iter().take(troop::pieces(park.count)).zip([1.0, -1.0, 1.0]);
            self.figures.extend(
                guns.map(|(place, way)| {
                    Casting::Gun.at(centre(map, park.hex) + place, at(way, 0.0))
                }),
            );
        }
        let burned = now.units.iter().filter(|row| row.place.status == Status::Burned);
        self.figures.extend(burned.flat_map(|row| extras::wrecks(centre(map, row.hex()))));
        self.figures.retain(|figure| figure.opacity > 0.02);
        self.figures.sort_by_key(Figure::depth);
    }

    /// From close by, plates stop growing, and so leave more of the figures to be seen. `size` is
    /// how many times the usual size the scene is shown at.
    pub fn fit_plates(&mut self, size: f32) {
        let per_cent = (140.0 / size).clamp(58.0, 100.0) as u8;
        for counter in self.counters.iter_mut().filter(|counter| counter.is_plate()) {
            counter.face.plate_size = per_cent;
        }
    }

    pub(super) fn drill(&mut self, unit: UnitId, drill: Drill) {
        self.drills.push((unit, drill));
    }
}

/// The frame of a stride at a time. Men keep step within a few.
fn frame(seconds: f32, member: usize) -> u8 {
    ((seconds * 17.0) as usize + member % 2) as u8 % FRAMES
}

/// The table is seen from above and in front, so its depth is foreshortened.
fn foreshortened(step: Point) -> Point {
    at(step.x, step.y * 0.7)
}

fn faded(figures: Vec<Figure>, opacity: f32) -> Vec<Figure> {
    figures.into_iter().map(|figure| figure.faded(opacity)).collect()
}
