//! A dot holds four brigades on its road. Those who were there first deploy to make room.

use super::prelude::*;
use crate::dots::schedule::MakeRoom;

/// A unit deploys of its own accord, and perhaps takes post.
pub(super) struct Deploy {
    pub unit: UnitId,
    pub posted: bool,
}

pub(super) fn plugin(steps: &mut Steps) {
    steps.add::<MakeRoom, _>(Resolve, make_room).add::<Deploy, _>(Resolve, deploy);
}

impl Position {
    /// Those of a side that stand on the road at a dot, and not deployed.
    pub fn in_column(&self, side: Side, dot: DotId) -> impl Iterator<Item = UnitId> + Clone {
        self.at(side, dot).filter(|&id| !self[id].station.deployed)
    }

    /// Who would have to deploy if a unit ended its march at a dot.
    pub fn displaced(&self, newcomer: UnitId, dot: DotId) -> Vec<UnitId> {
        let there = self.in_column(self.roll()[newcomer].side, dot).filter(|&id| id != newcomer);
        self.overflow(newcomer, there.collect())
    }

    fn overflow(&self, newcomer: UnitId, there: Vec<UnitId>) -> Vec<UnitId> {
        let all = there.iter().chain([&newcomer]);
        let brigades: u32 = all.map(|&id| u32::from(self.roll()[id].brigades)).sum();
        if brigades > self.numbers().brigades.into() { there } else { Vec::new() }
    }
}

/// Units are taken to have come in the file's order.
pub(in crate::dots) fn deploy_at_the_start(position: &mut Position) {
    for unit in position.roll().units() {
        let force = &position[unit];
        if force.on_map() && !force.station.deployed {
            let there = position.in_column(position.roll()[unit].side, force.dot());
            for id in position.overflow(unit, there.filter(|&id| id < unit).collect()) {
                position.snapshot.forces[id.index()].station.deployed = true;
            }
        }
    }
}

/// Where a battle is to come, it waits until that is over.
fn make_room(
    step: Current<MakeRoom>,
    position: Res<Position>,
    mut units: Units<&mut Station>,
    mut journal: ResMut<Journal>,
) {
    let MakeRoom(newcomer) = *step;
    let (force, dot) = (&position[newcomer], position[newcomer].dot());
    if force.on_map() && !force.station.deployed && !position.is_engaged(newcomer) {
        for unit in position.displaced(newcomer, dot) {
            units.get(unit).deployed = true;
            journal.note(Event::Deployed { unit, dot, crowded: true });
        }
    }
}

fn deploy(
    order: Current<Deploy>,
    mut units: Units<(&mut Station, &mut March)>,
    mut journal: ResMut<Journal>,
) {
    let Deploy { unit, posted } = *order;
    let (mut station, mut march) = units.get(unit);
    march.route.clear();
    let dot = station.dot;
    if posted && !station.posted {
        journal.note(Event::Posted { unit, dot });
    } else if !station.deployed {
        journal.note(Event::Deployed { unit, dot, crowded: false });
    }
    (station.deployed, station.posted) = (true, posted);
}
