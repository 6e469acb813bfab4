//! What a commander knows and feels as his half begins.

use serde::{Deserialize, Serialize};
use skedaddle_rules::dots::{DotId, Field, Order, Position, StretchId};
use skedaddle_rules::{Arm, Side, Status, UnitId};

use crate::dots::derive_seed;

/// A commander's leanings, which last the whole campaign.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Temper {
    pub seed: u64,
    /// The fatigue to which he will drive his men when it is not a matter of life and death.
    pub drive: u8,
    /// The odds, in per cent, at which he seeks battle.
    pub odds: u32,
    /// The share of the enemy's strength, in per cent, that he wants in a rearguard or a roadblock.
    pub guard: u32,
    /// Of the dots at which he could head the enemy off, the one that he makes for, from 1.
    pub lead: usize,
    /// He has a beginner's lapses.
    pub is_green: bool,
}

impl Temper {
    pub fn new(seed: u64, is_green: bool) -> Self {
        let draw = |purpose: &[u8], span: u64| (derive_seed(seed, purpose) % span) as u32;
        Self {
            seed,
            drive: if is_green { 2 } else { 3 + draw(b"drive", 3) as u8 },
            odds: if is_green { 60 } else { 80 + draw(b"odds", 50) },
            guard: 25 + draw(b"guard", 40),
            lead: 1,
            is_green,
        }
    }

    /// One that may go to lengths that pay only on some maps: leaving the wagons to their fate,
    /// attacking at long odds, or marching far ahead of the enemy.
    pub fn bold(seed: u64) -> Self {
        let (usual, draw) =
            (Self::new(seed, false), |purpose: &[u8]| derive_seed(seed, purpose) % 3);
        Self {
            guard: if draw(b"wagons") == 0 { 0 } else { usual.guard },
            odds: if draw(b"rashness") == 0 { usual.odds * 2 / 3 } else { usual.odds },
            lead: 1 + draw(b"lead") as usize,
            ..usual
        }
    }
}

/// Enemies who were last seen together, and move at one pace.
pub struct Body {
    pub dot: DotId,
    pub units: Vec<UnitId>,
    pub strength: u32,
    pub is_cavalry: bool,
    pub is_in_sight: bool,
    /// In miles a half.
    pub pace: u32,
    /// The miles that it may have come since it was seen, or has to wait before it enters.
    pub start: i32,
    /// The miles from it to everywhere.
    pub field: Field,
}

impl Body {
    /// The tenths of a half in which it could be at a dot.
    pub fn time_to(&self, dot: DotId) -> Option<u32> {
        Some((self.field.at(dot)? as i32 - self.start).max(0) as u32 * 10 / self.pace.max(1))
    }
}

pub struct Outlook<'a> {
    pub view: &'a Position,
    pub side: Side,
    pub temper: Temper,
    /// His units that no gambit has work for, those nearest the way out first.
    pub units: Vec<UnitId>,
    pub enemies: Vec<Body>,
    /// The miles to the withdrawing side's nearest way out.
    pub home: Field,
    /// For each road, how long it seems to him, in per cent. So armies do not all go one way.
    liking: Vec<u32>,
}

impl<'a> Outlook<'a> {
    pub fn new(view: &'a Position, temper: Temper, bound: &[UnitId]) -> Self {
        let (roll, side, turn) = (view.roll(), view.clock().side, view.clock().turn);
        let mut enemies: Vec<Body> = Vec::new();
        for id in roll.army(side.enemy()) {
            let (force, pace) = (&view[id], view.numbers().pace(roll[id].arm));
            let turns = match (force.station.status, force.sighting()) {
                (Status::OnMap, _) => 0,
                (Status::Awaited, _) => i32::from(turn) - i32::from(roll[id].arrives),
                (Status::Hidden, Some(seen)) => i32::from(turn - seen.turn.min(turn)),
                _ => continue,
            };
            // It has not marched all the time, nor all in one direction.
            let start = turns.min(4) * i32::from(pace) * if turns > 0 { 2 } else { 3 } / 3;
            let (dot, is_cavalry, is_in_sight) =
                (force.dot(), roll[id].arm == Arm::Cavalry, force.on_map());
            let same = |body: &Body| {
                (body.dot, body.is_cavalry, body.start, body.is_in_sight)
                    == (dot, is_cavalry, start, is_in_sight)
            };
            let place = enemies.iter().position(same).unwrap_or_else(|| {
                let (units, field, pace) = (Vec::new(), view.ways_to([dot]), pace.into());
                enemies.push(Body {
                    dot,
                    units,
                    strength: 0,
                    is_cavalry,
                    is_in_sight,
                    pace,
                    start,
                    field,
                });
                enemies.len() - 1
            });
            let body = &mut enemies[place];
            body.units.push(id);
            body.strength += view.strength([id]).0;
            body.pace = body.pace.min(pace.into());
        }
        let home = view.ways_home();
        let mut units: Vec<UnitId> =
            view.on_map(side).filter(|id| !bound.contains(id) && !view.is_engaged(*id)).collect();
        units.sort_by_key(|&id| (home.at(view[id].dot()), roll[id].arm != Arm::Train));
        let liking = (0..view.country().roads.len() as u16)
            .map(|road| 65 + (derive_seed(temper.seed, &road.to_le_bytes()) % 71) as u32);
        Self { view, side, temper, units, enemies, home, liking: liking.collect() }
    }

    /// A stretch as it seems to him, in tenths of a mile.
    pub fn toil(&self, stretch: StretchId) -> u32 {
        self.view.length(stretch) * self.liking[self.view.country()[stretch].road] / 10
    }

    /// The strength of the enemies who could be at a dot within so many tenths of a half.
    pub fn threat(&self, dot: DotId, time: u32) -> u32 {
        let near =
            self.enemies.iter().filter(|body| body.time_to(dot).is_some_and(|own| own <= time));
        near.map(|body| body.strength).sum()
    }

    /// The strength of those in sight at a dot, and whether there are any.
    pub fn garrison(&self, dot: DotId) -> Option<u32> {
        let view = self.view;
        let there = view.at(self.side.enemy(), dot);
        let each =
            there.map(|id| view.strength([id]).0 * if view[id].station.posted { 3 } else { 2 } / 2);
        each.reduce(|sum, more| sum + more)
    }

    pub fn strength(&self, units: impl IntoIterator<Item = UnitId>) -> u32 {
        self.view.strength(units).0
    }

    /// Whether a unit can bear a forced march or a night march without passing so much fatigue.
    pub fn can_hurry(&self, unit: UnitId, limit: u8) -> bool {
        let view = self.view;
        !view.is_spent(unit)
            && view[unit].condition.fatigue + view.roll().rules.fatigue.forced_march <= limit
    }

    /// The same for a forced march alone.
    pub fn can_force(&self, unit: UnitId, limit: u8) -> bool {
        let view = self.view;
        self.can_hurry(unit, limit)
            && !view[unit].march.late
            && view.roll()[unit].arm != Arm::Train
            && !view.is_night()
    }

    /// The day halves that his side has left, with this one.
    pub fn halves_left(&self) -> u32 {
        let calendar = &self.view.roll().calendar;
        (self.view.clock().turn..=calendar.turns).filter(|&turn| !calendar.is_night(turn)).count()
            as u32
    }

    /// Whether something that befalls a beginner so many times in a hundred does so now.
    pub fn lapse(&self, unit: UnitId, percent: u64) -> bool {
        let purpose = [unit.0.to_le_bytes(), self.view.clock().turn.to_le_bytes()].concat();
        self.temper.is_green && derive_seed(self.temper.seed, &purpose) % 100 < percent
    }

    /// The order for a route, unless the unit already stands as that would have it.
    pub fn march(&self, unit: UnitId, route: &[DotId], forced: bool) -> Option<Order> {
        match route {
            [] => (!self.view[unit].march.route.is_empty()).then_some(Order::Halt(unit)),
            _ => Some(self.view.march_along(unit, route, forced)),
        }
    }

    /// Where a unit would end this half on a route.
    pub fn end_of(&self, unit: UnitId, route: &[DotId], forced: bool) -> DotId {
        let steps = self.view.steps_along(unit, route, forced);
        route[..steps].last().copied().unwrap_or(self.view[unit].dot())
    }
}
