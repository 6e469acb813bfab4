//! What a commander knows in one half, and the roles that he has given. The plan writes it, and
//! the staff works from it.

use skedaddle_rules::{Hex, Position, Progress, Reach, Side, UnitId};

use crate::Role;
use crate::distances::{Distances, FAR, Field, Goal};
use crate::doctrine::Doctrine;
use crate::reckoning::can_fight;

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
    /// Distance from the enemy.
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
        self.enemy.spread_from(position, side.enemy(), side == scenario.withdrawing);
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
        let enemies = position
            .on_map(position.scenario().withdrawing.enemy())
            .filter(|&id| can_fight(position, id));
        enemies
            .map(|id| self.distances.turns(position, id, Goal::Site(hex)))
            .min()
            .unwrap_or(FAR.into())
            .into()
    }

    /// Whether a march now is worth its fatigue.
    pub fn will_march(&self, position: &Position, unit: UnitId, forced: bool) -> bool {
        let tiring = position.march_fatigue(unit, forced);
        let fresh = position[unit].activity.progress == Progress::Fresh;
        (fresh || !self.discretion)
            && (tiring == 0
                || self.urgent.contains(&unit)
                || position[unit].condition.fatigue.saturating_add(tiring) <= self.doctrine.stamina)
    }
}
