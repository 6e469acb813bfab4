//! The queue for a narrow bridge.

use skedaddle_rules::{Arm, Position, UnitId};

use crate::distances::Goal;
use crate::situation::Situation;

/// Notes, for each unit, the turns that those behind it need to cross the bridges on its way.
/// It must be over that much earlier than it would have to be alone.
pub fn count_those_behind(position: &Position, situation: &mut Situation) {
    let scenario = position.scenario();
    let map = position.map();
    if map.survey().bridges.is_empty() || map.exits(scenario.withdrawing).is_empty() {
        return;
    }
    let mut units: Vec<UnitId> = situation.units.clone();
    units.sort_by_cached_key(|&unit| situation.distances.turns(position, unit, Goal::Home));
    let mut behind = vec![0; map.survey().bridges.len()];
    for unit in units.into_iter().rev() {
        let home =
            situation.distances.field(scenario, Goal::Home, scenario[unit].arm == Arm::Train);
        let way = home.way(scenario, position[unit].hex());
        for bridge in way
            .clone()
            .zip(way.skip(1))
            .filter_map(|(from, to)| map.link(from, to)?.bridge)
            .map(usize::from)
        {
            let jam = &mut situation.jam[unit.index()];
            *jam = (*jam).max(behind[bridge] / i64::from(map.survey().bridges[bridge].units));
            behind[bridge] += 1;
        }
    }
}
