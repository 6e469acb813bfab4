//! A unit's circumstances: the army's, its own, its way out, and where it stands.

use skedaddle_rules::{Arm, Mode, Position, Progress, SiteKind, State, UnitId};

use super::{Viewpoint, flag, joined, part, scaled};
use crate::Role;
use crate::judgment::Circumstances;
use crate::reckoning::{halves_left, marches, pace, stake, worth};
use crate::situation::{Situation, USUAL};

pub fn circumstances(position: &Position, situation: &Situation, unit: UnitId) -> Circumstances {
    let place = Viewpoint::new(position, situation, unit).place(position[unit].hex());
    joined([
        &situation.army.0,
        &own(position, situation, unit),
        &way(position, situation, unit),
        &place,
    ])
}

fn own(position: &Position, situation: &Situation, id: UnitId) -> [i16; 27] {
    let scenario = position.scenario();
    let (unit, arm, size) = (&position[id], scenario[id].arm, situation.sizes[id.index()]);
    let fatigue = &scenario.rules.fatigue;
    let sighting = position.sighting(id).filter(|_| position.hides());
    [
        flag(arm == Arm::Infantry),
        flag(arm == Arm::Cavalry),
        flag(arm == Arm::Artillery),
        flag(arm == Arm::Train),
        flag(unit.state() == State::Disordered),
        flag(unit.state() == State::Routed),
        scaled(unit.condition.fatigue, fatigue.spent),
        flag(position.is_spent(id)),
        flag(unit.condition.fatigue.saturating_add(fatigue.attack) >= fatigue.spent),
        flag(unit.posted()),
        flag(unit.queued()),
        unit.passage.berth.map_or(0, |berth| {
            scaled(berth.loaded.thousandths(), position.shipping_cost(id, berth.mode).thousandths())
        }),
        flag(unit.queued() && position.is_kept_ashore(id)),
        scaled(unit.activity.driven, pace(position, id)),
        flag(unit.activity.column),
        flag(unit.activity.busy),
        flag(unit.activity.progress >= Progress::Pursuing),
        scaled(size.strength, USUAL * 2),
        scaled(size.worth, USUAL * 2),
        part(USUAL / 8, size.strength),
        flag(unit.strength.guns > 0),
        flag(position.is_late(id)),
        flag(situation.horse.iter().any(|&other| {
            other != id
                && position[other].activity.progress == Progress::Fresh
                && position.distance(position[other].hex(), unit.hex()) <= 6
        })),
        scaled(scenario[id].brigades, scenario.rules.stacking.brigades),
        position.leader_to_urge(id).map_or(0, |leader| scaled(6 - i32::from(leader.rating), 4)),
        flag(
            position.hides()
                && !sighting.is_some_and(|seen| seen.in_sight() && seen.hex == unit.hex()),
        ),
        flag(sighting.is_some_and(|seen| seen.ruse || (seen.in_sight() && seen.hex != unit.hex()))),
    ]
}

fn way(position: &Position, situation: &Situation, id: UnitId) -> [i16; 23] {
    let scenario = position.scenario();
    let (side, here) = (scenario[id].side, position[id].hex());
    let schedule = &situation.schedules[id.index()];
    let depth = situation.home.at(here);
    let eta = if situation.withdrawing {
        schedule.eta
    } else {
        marches(position, id, depth, false).min(20).into()
    };
    let left = halves_left(position, side);
    let spare = left - eta;
    let mode = if let Role::Embark(_, mode) = schedule.role { mode } else { Mode::WithEquipment };
    let way = schedule.way.map(|way| &situation.ways[way]);
    let is = |kind| flag(way.is_some_and(|way| way.is(kind)));
    // The next stretch of the road home.
    let (mut held, mut threatened, mut danger) = (false, false, 0);
    let own_way = situation.way_of(position, id);
    let rival =
        situation.enemies.iter().map(|&(_, hex)| i32::from(own_way.at(hex))).min().unwrap_or(1000);
    for hex in own_way.way(here).skip(1).take(if situation.is_alert(here) { 7 } else { 0 }) {
        held |= position.enemy_held(side, hex);
        threatened |= position.threatened(side, hex);
        danger = situation.pressure.at(hex)[0];
    }
    let narrowest =
        own_way.bridges(here).map(|bridge| position.map().survey().bridges[bridge].units).min();
    [
        scaled(depth.min(1000), pace(position, id) * 5),
        scaled(3 - eta.min(3), 3),
        flag(eta == 0),
        scaled(spare, 8),
        scaled(3 - spare.clamp(-1, 3), 3),
        flag(spare < 0),
        scaled(schedule.slack.clamp(-2, 8), 6),
        scaled(schedule.leaves, 800),
        scaled(schedule.jam, 3),
        // How near it is to never getting away, and what getting away would add.
        if way.is_some() {
            scaled((schedule.leaves - left * 100 + 200).clamp(0, 300), 200)
        } else {
            0
        },
        if way.is_some() { scaled(worth(position, id, mode), stake(position, id)) } else { 0 },
        // How far it is behind the first of the enemy on the way to its own way out.
        scaled((i32::from(own_way.at(here)) - rival).clamp(-24, 24), 24),
        scaled(own_way.at(here).min(1000), pace(position, id) * 5),
        scaled(schedule.barred, 100),
        scaled(schedule.load, 100),
        flag(situation.withdrawing && way.is_none()),
        is(SiteKind::Port),
        is(SiteKind::Beach),
        flag(mode == Mode::WithoutEquipment),
        flag(held),
        flag(threatened),
        part(danger, USUAL * 2),
        narrowest.map_or(0, |units| scaled(1, units)),
    ]
}
