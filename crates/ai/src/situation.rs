//! What a commander knows in one half, and the roles that he has given. The plan writes it, and
//! the staff works from it.

use skedaddle_rules::{Hex, Position, Progress, Reach, Side, UnitId};

use crate::distances::{Distances, FAR, Field, Goal, marches};
use crate::doctrine::Doctrine;
use crate::reckoning::can_fight;
use crate::{Role, intelligence};

#[derive(Default)]
pub struct Situation {
    pub doctrine: Doctrine,
    /// The side's units on the map.
    pub units: Vec<UnitId>,
    /// A role for every unit of the scenario.
    pub roles: Vec<Role>,
    /// Each escort, with its train.
    pub wards: Vec<(UnitId, UnitId)>,
    /// For every unit, the turns that it must leave for others at a bridge.
    pub jam: Vec<i64>,
    /// For every unit, the turns that it could lose and still get away.
    pub slack: Vec<i64>,
    /// Units that have their roles from elsewhere, and so cannot be counted on.
    pub spoken_for: Vec<UnitId>,
    /// Units whose errand is worth any fatigue.
    pub urgent: Vec<UnitId>,
    /// How far from home the covering force stands.
    pub line: u16,
    pub distances: Distances,
    pub reach: Reach,
    /// The enemies that he has to reckon with, each where it is or is suspected to be.
    pub enemies: Vec<(UnitId, Hex)>,
    /// Distance from those.
    pub enemy: Field,
    /// Whether the staff acts for a commander, and may use its own judgment, or for a player.
    pub discretion: bool,
}

impl Situation {
    /// Takes stock for a side, whoever's half it is.
    pub fn take_stock(&mut self, position: &Position, side: Side, doctrine: Doctrine) {
        let scenario = position.scenario();
        self.doctrine = doctrine;
        self.units.clear();
        self.units.extend(position.on_map(side));
        self.roles.clear();
        self.roles.resize(scenario.formations.len(), Role::Rest);
        self.enemies.clear();
        self.enemies.extend(position.on_map(side.enemy()).map(|id| (id, position[id].hex())));
        if position.viewer().is_some() {
            let home = self.distances.field(scenario, Goal::Home, false);
            self.enemies.extend(intelligence::suspects(position, side, home));
        }
        self.enemies.retain(|&(id, _)| side != scenario.withdrawing || can_fight(position, id));
        self.enemy.spread_from(scenario, self.enemies.iter().map(|&(_, hex)| hex));
        self.wards.clear();
        self.urgent.clear();
        self.spoken_for.clear();
        self.slack.clear();
        self.slack.resize(scenario.formations.len(), 0);
        self.jam.clear();
        self.jam.resize(scenario.formations.len(), 0);
        self.line = doctrine.stand_off;
        self.discretion = true;
    }

    /// Whether the enemy could attack a unit in his next half.
    pub fn is_pressed(&self, position: &Position, unit: UnitId) -> bool {
        self.is_exposed(position, position[unit].hex())
    }

    fn is_exposed(&self, position: &Position, hex: Hex) -> bool {
        let march = &position.rules().march;
        self.enemy.at(hex) <= u16::from(march.infantry) + u16::from(march.clear)
    }

    /// The turns that the nearest enemy would need to reach a hex, unopposed.
    pub fn turns_before_enemy(&mut self, position: &Position, hex: Hex) -> i64 {
        let field = self.distances.field(position.scenario(), Goal::Site(hex), false);
        let road = position.rules().march.road.into();
        let turns = |&(id, from): &(UnitId, Hex)| {
            marches(position, id, field.at(from).saturating_sub(road))
        };
        self.enemies.iter().map(turns).min().unwrap_or(FAR.into()).into()
    }

    /// A commander gives a unit one march a half. Under fog, what it finds may call for another.
    pub fn may_set_out(&self, position: &Position, unit: UnitId) -> bool {
        let last = if position.viewer().is_some() { Progress::Marching } else { Progress::Fresh };
        !self.discretion || position[unit].activity.progress <= last
    }

    /// Whether a march now is worth its fatigue.
    pub fn will_march(&self, position: &Position, unit: UnitId, forced: bool) -> bool {
        let tiring = position.march_fatigue(unit, forced);
        self.may_set_out(position, unit)
            && (tiring == 0
                || self.urgent.contains(&unit)
                || position[unit].condition.fatigue.saturating_add(tiring) <= self.doctrine.stamina)
    }
}
