//! A guess at the final score from an unfinished position.

use skedaddle_rules::{Arm, Hex, Mode, Position, Side, State};

use crate::Role;

use crate::plan::draw_up;
use crate::reckoning::can_fight;
use crate::reckoning::{turns_left, worth};
use crate::situation::Situation;

/// The score so far, and a share of what each unit would add by getting away. In thousandths.
pub fn final_score(position: &Position, situation: &mut Situation, judge: Side) -> i64 {
    let scenario = position.scenario();
    let so_far = position.snapshot().score.total().thousandths();
    if position.clock().over {
        return so_far;
    }
    let side = scenario.withdrawing;
    situation.take_stock(position, side);
    let bookings = draw_up(position, situation);
    let home = situation.home.clone();
    let enemies = position.on_map(side.enemy()).filter(|&id| can_fight(position, id));
    let hunters: Vec<(i64, i64)> = enemies
        .map(|id| (home.at(position[id].hex()).into(), position.fighting_strength(id).0.into()))
        .collect();
    let all: i64 = hunters.iter().map(|&(_, strength)| strength).sum();
    let own: i64 =
        position.on_map(side).map(|id| i64::from(position.fighting_strength(id).0)).sum();

    let ports = scenario.map.survey().ports.iter();
    let shut: Vec<Hex> = ports.copied().filter(|&port| position.enemy_held(side, port)).collect();
    // Each side expects the worst. A withdrawing one that did not would linger for small gains.
    let (calm, patience) = if judge == side { (7, 30) } else { (22, 200) };
    let mut hope = 0;
    for booking in bookings {
        let id = booking.unit;
        let unit = &position[booking.unit];
        let mode =
            if let Role::Embark(_, mode) = booking.role { mode } else { Mode::WithEquipment };
        let distance = i64::from(situation.distances.distance(
            position,
            id,
            situation.schedules[id.index()].goal,
        ))
        .min(1000);
        // An enemy counts in full once he is level with the unit, and less the farther behind.
        let pressure: i64 = hunters
            .iter()
            .map(|&(theirs, strength)| strength * (16 - (theirs - distance).clamp(0, 14)) / 16)
            .sum();
        let frail = match (scenario[id].arm, unit.state()) {
            (Arm::Train, _) | (_, State::Routed) => 3,
            (_, State::Disordered) => 2,
            _ => 1,
        };
        let marches = distance * 100 / i64::from(position.allowance(id)).max(1)
            + i64::from(unit.activity.driven) * 12;
        let exposure = marches
            + booking.leaves.clamp(0, 1000) / 3
            + i64::from(unit.posted()) * 60
            + i64::from(unit.condition.fatigue) * 12;
        let risk = (exposure * frail * pressure / (all / 2 + own / 2 + 1) / calm
            + exposure / patience)
            .min(85);
        let in_time = (i64::from(turns_left(position)) * 100 - booking.leaves + 100).clamp(0, 160)
            * 100
            / 160;
        // A routed unit may yet rally, and be worth what a shaken one is.
        let rallied =
            i64::from(unit.men().0) * i64::from(scenario.rules.score.without_equipment) / 2;
        let gain =
            if unit.state() == State::Routed { rallied } else { worth(position, id, mode).max(0) };
        let gain = match booking.role {
            Role::Embark(site, _) if shut.contains(&site) => gain * 3 / 4,
            _ => gain,
        };
        hope += gain * (100 - risk) / 100 * in_time / 100;
    }
    so_far + hope * 1000 / scenario.worth()
}
