//! The pursuer's plan: whom to attack and with what, whom to pin, and who rides for the road.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use skedaddle_rules::{Arm, Hex, Men, Position, Rearguard, State, UnitId};

use crate::Role;
use crate::reckoning::{can_fight, steps};
use crate::situation::Situation;

/// An enemy stack, and the units that could be beside it in this half.
struct Target {
    hex: Hex,
    defence: Men,
    /// What is at stake in it, in men.
    prize: i64,
    within_reach: Vec<UnitId>,
}

pub fn assign(position: &Position, situation: &mut Situation) {
    let scenario = position.scenario();
    let doctrine = situation.doctrine;
    let mut divisions = 0;
    for &unit in &situation.units {
        let threatened = position.threatened(scenario[unit].side, position[unit].hex());
        divisions += usize::from(scenario[unit].arm == Arm::Infantry);
        situation.roles[unit.index()] = match scenario[unit].arm {
            Arm::Train => Role::Rest,
            _ if position[unit].state() != State::Good && !threatened => Role::Rest,
            _ if position[unit].state() == State::Routed => Role::Rest,
            _ if waits_for_dawn(position, situation, unit) => Role::Rest,
            Arm::Cavalry if doctrine.raids => Role::Cut,
            Arm::Infantry if divisions * 3 % 10 < doctrine.cutters.into() => Role::Cut,
            _ => Role::Pursue,
        };
    }
    let mut targets = targets(position, situation);
    pin(position, situation, &targets);
    while let Some((place, force)) = best_assault(position, situation, &targets) {
        let hex = targets.swap_remove(place).hex;
        for unit in force {
            situation.roles[unit.index()] = Role::Assault(hex);
        }
    }
}

/// Under fog a night march is blind as well as tiring. It is not worth making while the nearest
/// enemy can be seen standing within a morning's march.
fn waits_for_dawn(position: &Position, situation: &Situation, unit: UnitId) -> bool {
    let here = position[unit].hex();
    let nearest = || {
        situation
            .enemies
            .iter()
            .min_by_key(|&&(id, hex)| (hex.distance(here), position[id].on_map()))
    };
    position.viewer().is_some()
        && position.is_night()
        && nearest().is_some_and(|&(id, hex)| {
            position[id].on_map()
                && !position[id].activity.column
                && !position[id].queued()
                && (2..=steps(position, unit) + 1).contains(&hex.distance(here))
        })
}

fn targets(position: &Position, situation: &mut Situation) -> Vec<Target> {
    let scenario = position.scenario();
    let side = position.clock().side;
    let mut sightings: Vec<(Hex, UnitId)> = Vec::new();
    for place in 0..situation.units.len() {
        let unit = situation.units[place];
        let near = situation.enemy.at(position[unit].hex()) <= position.allowance(unit) * 2;
        if !near
            || !can_fight(position, unit)
            || scenario[unit].arm == Arm::Artillery
            || situation.roles[unit.index()] == Role::Rest
        {
            continue;
        }
        let here = position[unit].hex();
        situation.reach.search(position, unit, false);
        let rested = situation.will_march(position, unit, false);
        let stands = situation
            .reach
            .hexes()
            .map(|(hex, _)| hex)
            .filter(|&hex| rested && position.has_room(unit, hex));
        for link in stands.chain([here]).flat_map(|hex| scenario.map.links(hex)) {
            sightings.extend(position.enemy_held(side, link.to).then_some((link.to, unit)));
        }
    }
    sightings.sort_unstable();
    sightings.dedup();
    let target = |seen: &[(Hex, UnitId)]| {
        let hex = seen[0].0;
        let prize = position.stack(hex).iter().map(|&id| {
            let worth =
                i64::from(position[id].men().0) + scenario.materiel(id, position[id].strength.guns);
            if position[id].queued() { worth * 2 } else { worth }
        });
        let mut within_reach: Vec<UnitId> = seen.iter().map(|&(_, unit)| unit).collect();
        within_reach
            .sort_by_key(|&id| (position[id].hex().distance(hex), Reverse(position[id].men())));
        Target { hex, defence: position.odds(&[], hex).defence, prize: prize.sum(), within_reach }
    };
    sightings.chunk_by(|a, b| a.0 == b.0).map(target).collect()
}

/// Cavalry that can reach an unscreened rearguard traps it, which no attack can do so cheaply.
fn pin(position: &Position, situation: &mut Situation, targets: &[Target]) {
    let mut pinned: Vec<Rearguard> = Vec::new();
    for target in targets {
        let rearguard = position.stack(target.hex).iter().find_map(|&id| position.rearguard(id));
        let Some(rearguard) =
            rearguard.filter(|found| !found.is_screened(position) && !pinned.contains(found))
        else {
            continue;
        };
        let free = |id: &&UnitId| {
            position.scenario()[**id].arm == Arm::Cavalry
                && position[**id].state() == State::Good
                && !matches!(situation.roles[id.index()], Role::Pin(_))
        };
        if let Some(&cavalry) = target.within_reach.iter().find(free) {
            situation.roles[cavalry.index()] = Role::Pin(target.hex);
            pinned.push(rearguard);
        }
    }
}

/// The most promising target left, and enough of the free units to beat it.
fn best_assault(
    position: &Position,
    situation: &Situation,
    targets: &[Target],
) -> Option<(usize, ArrayVec<UnitId, 4>)> {
    let rules = position.rules();
    let light = if position.is_night() { u64::from(rules.combat.night) } else { 100 };
    let assaults = targets.iter().enumerate().filter_map(|(place, target)| {
        let mut force = ArrayVec::new();
        let mut strength = 0;
        let mut shift = i8::MIN;
        for &unit in target
            .within_reach
            .iter()
            .filter(|id| matches!(situation.roles[id.index()], Role::Pursue | Role::Cut))
        {
            // Cavalry keeps to its own work unless the target is nearly helpless.
            let slight = position.fighting_strength(unit).0 / 2 < target.defence.0;
            if shift >= 3
                || force.is_full()
                || (position.scenario()[unit].arm == Arm::Cavalry && slight)
            {
                continue;
            }
            force.push(unit);
            strength += u64::from(position.fighting_strength(unit).0) * light / 100;
            let flank = if force.len() > 1 { u64::from(rules.combat.flank) } else { 100 };
            shift = rules.shift(
                Men((strength * flank / 100).try_into().unwrap_or(u32::MAX)),
                target.defence,
            );
        }
        let promise = target.prize * i64::from(shift.clamp(-3, 4) + 4) / (force.len() as i64 + 2);
        (shift >= situation.doctrine.least_shift(position, target.hex) && !force.is_empty())
            .then_some((promise, place, force))
    });
    assaults
        .max_by_key(|&(promise, place, _)| (promise, place))
        .map(|(_, place, force)| (place, force))
}
