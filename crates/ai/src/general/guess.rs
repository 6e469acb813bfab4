//! Under fog: whole battles that fit a side's view, for trying plans in.
//!
//! An enemy that was seen and lost has marched some way on. Nothing says what has never been seen,
//! so the general supposes an army the size of his own.

use std::sync::Arc;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use skedaddle_rules::{
    Arm, Concealment, DistanceField, Formation, Hex, Position, Side, Snapshot, Status, UnitId,
};

use crate::distances::{Distances, FAR};
use crate::ways::Goal;

/// How many different guesses his plans are tried against.
const GUESSES: usize = 7;

/// One battle with no fog, and some ways in which it might stand.
#[derive(Default)]
pub struct Guesses {
    pub positions: Vec<Position>,
    /// The real units that its first ones stand for. The rest are supposed.
    known: Vec<UnitId>,
}

impl Guesses {
    /// Without fog there is nothing to guess.
    pub fn of(view: &Position, distances: &mut Distances, rng: &mut Rng) -> Self {
        let known: Vec<UnitId> = view.scenario().units().filter(|&id| view.knows(id)).collect();
        let Some(side) = view.viewer() else {
            return Self { positions: vec![view.clone()], known };
        };

        let mut scenario = (**view.scenario()).clone();
        let as_seen = |&id: &UnitId| {
            let mut formation = scenario[id].clone();
            if formation.side != side {
                let strength = view[id].strength;
                formation.men = strength.men + strength.captured + strength.fallen;
                formation.guns = strength.guns;
            }
            formation
        };
        let mut formations: Vec<Formation> = known.iter().map(as_seen).collect();
        formations.extend(supposed(&formations, side));
        scenario.formations = formations;
        scenario.fog = false;

        let mut start = Snapshot::opening(&scenario);
        start.clock = view.clock();
        start.score = view.snapshot().score;
        start.guns.clone_from(&view.snapshot().guns);
        start.obstacles.clone_from(&view.snapshot().obstacles);
        for (row, &id) in start.units.iter_mut().zip(&known) {
            *row = view[id];
        }
        for row in &mut start.units[known.len()..] {
            row.place.status = Status::Hidden;
            row.condition.crowded = false;
        }

        let home = distances.field(view, Goal::Home, false);
        let ground = Ground { view, side, home, sees: &view.sight_of(side) };
        let scenario = Arc::new(scenario);
        let guess = |_| Position::new(scenario.clone(), ground.fill(start.clone(), &known, rng));
        Self { positions: (0..GUESSES).map(guess).collect(), known }
    }

    /// The same with the view's fog, if it has any, and so with its ruses. They are slower to play.
    pub fn under_fog(mut self, view: &Position) -> Self {
        if view.viewer().is_none() {
            return self;
        }
        let mut scenario = (**self.positions[0].scenario()).clone();
        scenario.fog = true;
        let scenario = Arc::new(scenario);
        for position in &mut self.positions {
            let mut snapshot = position.snapshot().clone();
            let known = self.known.iter().map(|id| view.snapshot().concealment[id.index()]);
            snapshot.concealment = Concealment::after_a_look(&scenario, &snapshot, known);
            *position = Position::new(scenario.clone(), snapshot);
        }
        self
    }

    /// A real unit's number in the guesses.
    pub fn unit(&self, real: UnitId) -> UnitId {
        UnitId(self.known.partition_point(|&id| id < real) as u16)
    }
}

/// Copies of a side's own troops, enough to bring the enemy up to its strength.
fn supposed(known: &[Formation], side: Side) -> Vec<Formation> {
    let men =
        |side| known.iter().filter(move |unit| unit.side == side).map(|unit| i64::from(unit.men.0));
    let mut missing = men(side).sum::<i64>() - men(side.enemy()).sum::<i64>();
    let troops = known.iter().filter(|unit| unit.side == side && unit.arm.leads_attacks());
    let copies = troops.filter_map(|unit| {
        let men = i64::from(unit.men.0);
        (missing * 2 >= men).then(|| {
            missing -= men;
            let mut copy =
                Formation::new(String::new(), side.enemy(), unit.arm, unit.hex, unit.men);
            copy.brigades = unit.brigades;
            copy.regiments = unit.regiments;
            copy
        })
    });
    copies.collect()
}

/// Where an enemy could be without being seen.
struct Ground<'a> {
    view: &'a Position,
    side: Side,
    home: &'a DistanceField,
    sees: &'a dyn Fn(Hex) -> bool,
}

impl Ground<'_> {
    /// Puts each hidden unit somewhere out of sight. One for which no place is found stays away.
    fn fill(&self, mut snapshot: Snapshot, known: &[UnitId], rng: &mut Rng) -> Snapshot {
        let mut taken: Vec<Hex> = Vec::new();
        let seen_at = known.iter().filter_map(|&id| self.view.sighting(id)).map(|seen| seen.hex);
        let seen_at: Vec<Hex> = seen_at.collect();

        for (place, row) in snapshot.units.iter_mut().enumerate() {
            if row.place.status != Status::Hidden {
                continue;
            }
            let start = match known.get(place) {
                Some(&id) => self.marched_on(id, rng),
                None => self.beyond(seen_at.choose(rng).copied(), rng),
            };
            if let Some(hex) = start.and_then(|hex| self.hiding_place(hex, &taken, rng)) {
                taken.push(hex);
                row.place.status = Status::OnMap;
                row.place.hex = hex;
            }
        }
        snapshot
    }

    /// Both armies make for the same ways out, each at some part of its best pace.
    fn marched_on(&self, unit: UnitId, rng: &mut Rng) -> Option<Hex> {
        let scenario = self.view.scenario();
        let seen = self.view.sighting(unit)?;
        let turns =
            (self.view.hour().saturating_sub(seen.hour)) / scenario.calendar.first_hour(2) + 1;
        let most =
            turns * u32::from(self.view.allowance(unit)) / u32::from(scenario.rules.march.road);
        let rests = scenario[unit].arm != Arm::Train && rng.random_ratio(1, 4);
        let steps = if rests { 0 } else { rng.random_range(0..=most) };
        // Whatever had come into sight on the way would have been seen.
        let way = self.home.way(seen.hex).take(steps as usize + 1);
        way.skip_while(|&hex| (self.sees)(hex))
            .take_while(|&hex| !(self.sees)(hex))
            .last()
            .or(Some(seen.hex))
    }

    /// Near one that has been seen, or else ahead of a pursuer and behind a withdrawal.
    fn beyond(&self, companion: Option<Hex>, rng: &mut Rng) -> Option<Hex> {
        let view = self.view;
        let from =
            companion.or_else(|| view.on_map(self.side).map(|id| view[id].hex()).choose(rng))?;
        let chases = self.side != view.scenario().withdrawing;
        let onward = |hex: Hex, rng: &mut Rng| {
            let steps = view.map().links(hex).iter().map(|link| link.to);
            let step =
                steps.filter(|&to| (self.home.at(to) < self.home.at(hex)) == chases).choose(rng);
            step.filter(|&to| self.home.at(to) < FAR).unwrap_or(hex)
        };
        let steps = rng.random_range(1..=u32::from(view.rules().sight.range) * 2);
        Some((0..steps).fold(from, |hex, _| onward(hex, rng)))
    }

    /// Wanders from a hex to one that is free and out of sight.
    fn hiding_place(&self, from: Hex, taken: &[Hex], rng: &mut Rng) -> Option<Hex> {
        let step = |&hex: &Hex| self.view.map().links(hex).choose(rng).map(|link| link.to);
        let mut wandering = std::iter::successors(Some(from), step).take(40);
        wandering.find(|&hex| {
            !(self.sees)(hex) && self.view.holder(hex).is_none() && !taken.contains(&hex)
        })
    }
}
