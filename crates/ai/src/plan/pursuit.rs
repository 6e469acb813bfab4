//! Which way the pursuer takes the enemy to be going.

use skedaddle_rules::{Position, SiteKind};

use crate::distances::FAR;
use crate::reckoning::stake;
use crate::situation::Situation;
use crate::ways::busiest;

/// The steps that he adds to the distance of a beach, and of a way out that he holds himself.
const BEACH: i64 = 15;
const HELD: i64 = 6;

/// Takes each enemy to be making for the nearest way out that suits him.
pub fn guess_the_ways(position: &Position, situation: &mut Situation) {
    let scenario = position.scenario();
    let ways = situation.ways.clone();
    let mut nearest = vec![(FAR.into(), None); situation.enemies.len()];
    for (place, way) in ways.iter().enumerate() {
        let held = way.hexes.iter().all(|&hex| position.enemy_held(scenario.withdrawing, hex));
        let steps = i64::from(way.is(SiteKind::Beach)) * BEACH + i64::from(held) * HELD;
        let more = steps * i64::from(scenario.rules.march.road);
        let field = situation.distances.field(position, way.goal, false);
        for (best, &(_, hex)) in nearest.iter_mut().zip(&situation.enemies) {
            *best = (*best).min((i64::from(field.at(hex)) + more, Some(place)));
        }
    }
    let mut loads = vec![0; ways.len()];
    for ((_, way), &(id, _)) in nearest.into_iter().zip(&situation.enemies) {
        way.inspect(|&way| loads[way] += stake(position, id));
    }
    situation.look_to(position, busiest(&ways, &loads));
}
