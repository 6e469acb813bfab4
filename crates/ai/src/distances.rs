//! The distance fields that a commander keeps.

use std::sync::Arc;

use skedaddle_rules::{Arm, DistanceField, Hex, Position, SiteKind, Stride, UnitId};

use crate::ways::Goal;

pub const FAR: u16 = DistanceField::FAR;
/// What a hex that the enemy holds adds to a way.
const HELD: u16 = 30;
/// What a hex that he threatens adds to a way round him.
const WARY: u16 = 5;

/// The distance from the withdrawing side's ways out, going round the enemy. A hex that he
/// threatens ends a march, and so counts as about a march more.
pub fn past_the_enemy(position: &Position) -> DistanceField {
    let scenario = position.scenario();
    let side = scenario.withdrawing;
    let open = scenario.ways_out(side).filter(|&hex| !position.enemy_held(side, hex));
    DistanceField::new(position, false, open.map(|hex| (hex, 0)), |step| {
        let held = u16::from(position.enemy_held(side, step.to)) * FAR;
        held.max(u16::from(position.threatened(side, step.to)) * HELD / 3)
    })
}

/// The fields that depend on the ground alone, each made when it is first wanted.
#[derive(Default)]
pub struct Distances {
    /// Whether they are for a pursuer, who can mend his way through an obstacle.
    pub mends: bool,
    /// The fingerprint of the ground that they are for.
    ground: u64,
    fields: Vec<((Goal, bool), Arc<DistanceField>)>,
}

impl Distances {
    pub fn field(&mut self, position: &Position, goal: Goal, wagons: bool) -> &Arc<DistanceField> {
        let ground = position.map().fingerprint();
        if std::mem::replace(&mut self.ground, ground) != ground
            || self.fields.len() >= DistanceField::MOST_KEPT
        {
            self.fields.clear();
        }
        let place = self
            .fields
            .binary_search_by_key(&(goal, wagons), |&(key, _)| key)
            .unwrap_or_else(|place| {
                let field = DistanceField::over_ground(
                    position,
                    self.mends,
                    goal.sources(position.scenario(), wagons),
                    wagons,
                );
                self.fields.insert(place, ((goal, wagons), field));
                place
            });
        &self.fields[place].1
    }

    /// One that has been made already.
    pub fn known(&self, goal: Goal, wagons: bool) -> Option<&DistanceField> {
        let place = self.fields.binary_search_by_key(&(goal, wagons), |&(key, _)| key).ok()?;
        Some(&self.fields[place].1)
    }

    /// How far a unit is from a goal.
    pub fn distance(&mut self, position: &Position, unit: UnitId, goal: Goal) -> u16 {
        let wagons = position.scenario()[unit].arm == Arm::Train;
        self.field(position, goal, wagons).at(position[unit].hex())
    }
}

/// A port is joined from a step away.
pub fn to_go(position: &Position, goal: Goal, distance: u16) -> u16 {
    let map = position.map();
    let is_port = matches!(goal, Goal::Site(hex) if map.site_at(hex).is_some_and(|id| map.site(id).kind == SiteKind::Port));
    distance.saturating_sub(u16::from(is_port) * u16::from(position.rules().march.road))
}

/// Fields that go round the enemy. They hold for one half, and each is worked out only as far
/// as the units that ask for it.
#[derive(Default)]
pub struct Detours {
    fields: Vec<DistanceField>,
    /// Where each of the first fields leads.
    made: Vec<(Goal, bool)>,
    /// The fingerprint of the ground that they are for.
    ground: u64,
}

impl Detours {
    pub fn clear(&mut self) {
        self.made.clear();
    }

    pub fn field(
        &mut self,
        position: &Position,
        goal: Goal,
        wagons: bool,
        from: Hex,
    ) -> &DistanceField {
        let scenario = position.scenario();
        let side = position.clock().side;
        if std::mem::replace(&mut self.ground, position.map().fingerprint())
            != position.map().fingerprint()
        {
            self.made.clear();
        }
        let place =
            self.made.iter().position(|&made| made == (goal, wagons)).unwrap_or_else(|| {
                let place = self.made.len();
                self.made.push((goal, wagons));
                self.fields.resize_with(self.fields.len().max(place + 1), DistanceField::default);
                self.fields[place].begin(
                    position,
                    side != scenario.withdrawing,
                    goal.sources(scenario, wagons),
                );
                place
            });
        let toll = |step: Stride| {
            let held = u16::from(position.enemy_held(side, step.to)) * HELD;
            held.max(u16::from(position.threatened(side, step.to)) * WARY)
                + DistanceField::off_road(position, wagons, step)
        };
        self.fields[place].spread(position, from, toll);
        &self.fields[place]
    }
}
