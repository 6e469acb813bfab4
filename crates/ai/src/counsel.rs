//! Which way a driven stack had best go. The rules' default counts only the men lost on the way.

use skedaddle_rules::{Hex, Position, Retreat, Route, UnitId};

use crate::distances::{FAR, past_the_enemy};
use crate::reckoning::{can_fight, stake};

/// What a commander makes of one route.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Counsel {
    /// Its losses and its risks, in men times per cent.
    pub cost: i64,
    /// Whether it ends with the enemy between the stack and its own side.
    pub cut_off: bool,
    /// Whether friends would have to make room for it.
    pub displaces: bool,
}

/// Per cents of the stack's worth: for each march that it still has to make, for being cut off,
/// for each enemy who could attack it, and for shoving friends aside.
const A_MARCH: i64 = 7;
const CUT_OFF: i64 = 20;
const AN_ENEMY: i64 = 2;
const DISPLACES: i64 = 2;

/// Weighs each of the routes that some units could take.
pub fn weigh_routes(
    position: &Position,
    retreat: Retreat,
    units: &[UnitId],
    routes: &[Route],
) -> Vec<Counsel> {
    let scenario = position.scenario();
    let side = scenario[units[0]].side;
    let home = (side == scenario.withdrawing).then(|| past_the_enemy(position));
    let others =
        |side| position.on_map(side).filter(|&id| !units.contains(&id) && can_fight(position, id));
    let nearest =
        |side, hex: Hex| others(side).map(|id| position.distance(position[id].hex(), hex)).min();
    let worth: i64 = units.iter().map(|&id| stake(position, id) / 100).sum();
    let march = i64::from(scenario.rules.march.infantry);
    let road = i64::from(scenario.rules.march.road);
    let brigades =
        |units: &[UnitId]| units.iter().map(|&id| u32::from(scenario[id].brigades)).sum::<u32>();

    let weigh = |route: &Route| {
        let end = retreat.end(route);
        let (to_go, cut_off) = if let Some(home) = &home {
            let ahead = others(side.enemy()).filter(|&id| {
                let beside =
                    position.map().links(position[id].hex()).iter().map(|link| home.at(link.to));
                beside
                    .min()
                    .is_some_and(|theirs| i64::from(theirs) + march < i64::from(home.at(end)))
            });
            let behind_most = ahead.count() * 2 > others(side.enemy()).count();
            let has_a_way = scenario.ways_out(side).next().is_some();
            (
                i64::from(home.at(end)).min(march * 12),
                has_a_way && (home.at(end) == FAR || behind_most),
            )
        } else {
            let friends = nearest(side, end).unwrap_or(0);
            let alone =
                friends > 3 && nearest(side.enemy(), end).is_some_and(|enemy| enemy < friends);
            (i64::from(friends) * road / 2, alone)
        };
        let near =
            |&id: &UnitId| i64::from(position.distance(position[id].hex(), end)) <= march / road;
        let there = position.stack(end);
        let displaces = !there.is_empty()
            && brigades(there) + brigades(units) > scenario.rules.stacking.brigades.into();
        let risk = to_go * A_MARCH / march
            + i64::from(cut_off) * CUT_OFF
            + (others(side.enemy()).filter(near).count().min(5) as i64
                + i64::from(position.threatened(side, end)) * 2)
                * AN_ENEMY
            + i64::from(displaces) * DISPLACES;
        let lost = units.iter().map(|&id| {
            let men = position[id].men();
            stake(position, id) * i64::from(retreat.loss(id, route).min(men).0)
                / i64::from(men.0.max(1))
        });
        Counsel { cost: lost.sum::<i64>() + worth * risk, cut_off, displaces }
    };
    routes.iter().map(weigh).collect()
}
