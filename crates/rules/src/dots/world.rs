//! The ECS world: an entity for each unit, dot and stretch of road.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;

use super::model::{Depot, Rations, Seen};
use super::rulebook::Journal;
use super::schedule::Agenda;
use super::{DotId, Force, March, Position, Shipping, Snapshot, Station, StretchId, Way};
use crate::engine::access::{Number, Numbered, Register, Units};
use crate::engine::prelude::Dice;
use crate::{Clock, Condition, Score, Strength, UnitId};

/// A query on the dots.
pub(super) type Dots<'w, 's, D> = Numbered<'w, 's, DotId, D>;
/// A query on the stretches of road.
pub(super) type Stretches<'w, 's, D> = Numbered<'w, 's, StretchId, D>;

impl Number for DotId {
    fn slot(self) -> usize {
        self.index()
    }
}

impl Number for StretchId {
    fn slot(self) -> usize {
        self.index()
    }
}

pub(super) fn load(position: Position) -> World {
    fn spawn<N: Number, B: Bundle + Clone>(world: &mut World, number: fn(u16) -> N, rows: &[B]) {
        let rows = (0..).map(number).zip(rows);
        let register: Register<N> =
            rows.map(|(id, row)| (id, world.spawn((id, row.clone())).id())).collect();
        world.insert_resource(register);
    }
    let mut world = World::new();
    let snapshot = position.snapshot();
    spawn(&mut world, UnitId, &snapshot.forces);
    spawn(&mut world, DotId, &snapshot.depots);
    spawn(&mut world, StretchId, &snapshot.ways);
    world.insert_resource(snapshot.clock);
    world.insert_resource(snapshot.score);
    world.insert_resource(snapshot.agenda.clone());
    world.init_resource::<Dice>();
    world.init_resource::<Journal>();
    world.insert_resource(position);
    world
}

/// The components that make up a unit's row.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Row {
    station: &'static mut Station,
    strength: &'static mut Strength,
    condition: &'static mut Condition,
    march: &'static mut March,
    shipping: &'static mut Shipping,
    rations: &'static mut Rations,
    seen: &'static mut Seen,
}

/// Copies what a step touched to the position.
pub(super) fn refresh(
    mut position: ResMut<Position>,
    (clock, score): (Res<Clock>, Res<Score>),
    mut units: Units<Row>,
    mut dots: Dots<&Depot>,
    mut stretches: Stretches<&Way>,
) {
    let snapshot = &mut position.snapshot;
    (snapshot.clock, snapshot.score) = (*clock, *score);
    for (id, row) in units.touched() {
        snapshot.forces[id.index()] = Force {
            station: *row.station,
            strength: *row.strength,
            condition: *row.condition,
            march: row.march.clone(),
            shipping: *row.shipping,
            rations: *row.rations,
            seen: *row.seen,
        };
    }
    dots.touched().for_each(|(id, depot)| snapshot.depots[id.index()] = *depot);
    stretches.touched().for_each(|(id, way)| snapshot.ways[id.index()] = *way);
    units.forget_touched();
    dots.forget_touched();
    stretches.forget_touched();
}

/// Writes a snapshot into the components. A refresh must follow.
pub(super) fn restore(
    snapshot: InRef<Snapshot>,
    (mut clock, mut score, mut agenda): (ResMut<Clock>, ResMut<Score>, ResMut<Agenda>),
    mut units: Units<Row>,
    mut dots: Dots<&mut Depot>,
    mut stretches: Stretches<&mut Way>,
) {
    (*clock, *score, *agenda) = (snapshot.clock, snapshot.score, snapshot.agenda.clone());
    for (id, force) in (0..).map(UnitId).zip(&snapshot.forces) {
        let mut row = units.get(id);
        (*row.station, *row.strength) = (force.station, force.strength);
        (*row.condition, *row.march) = (force.condition, force.march.clone());
        (*row.shipping, *row.rations, *row.seen) = (force.shipping, force.rations, force.seen);
    }
    (0..).map(DotId).zip(&snapshot.depots).for_each(|(id, depot)| *dots.get(id) = *depot);
    (0..).map(StretchId).zip(&snapshot.ways).for_each(|(id, way)| *stretches.get(id) = *way);
}
