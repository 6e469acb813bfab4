//! The withdrawing side's plan: who leaves now, and who covers them.

use skedaddle_rules::{Arm, Hex, Position, Side, State, Trap, UnitId};

use super::timetable::{self, Booking};
use crate::Role;
use crate::distances::Goal;
use crate::reckoning::{can_fight, steps};
use crate::situation::Situation;

pub fn assign(position: &Position, situation: &mut Situation) {
    let mut bookings = timetable::draw_up(position, situation);
    for booking in &bookings {
        situation.roles[booking.unit.index()] = booking.role;
        situation.slack[booking.unit.index()] = booking.slack;
    }
    let covering = covering_force(position, situation, &mut bookings);
    if let Some(line) = line(position, situation, &bookings, &covering) {
        situation.line = line;
        for unit in covering {
            let horse = position.scenario()[unit].arm == Arm::Cavalry;
            situation.roles[unit.index()] = if horse { Role::Screen } else { Role::Cover };
        }
    }
    escort_trains(position, situation, &bookings);
    relieve_pinned(position, situation);
    clear_the_way(position, situation);
    guard_ports(position, situation, &bookings);
}

/// The infantry that could stay behind, and the cavalry to screen it.
fn covering_force(
    position: &Position,
    situation: &mut Situation,
    bookings: &mut [Booking],
) -> Vec<UnitId> {
    let scenario = position.scenario();
    // Those already posted come first, then those with most time to spare, then the hindmost.
    bookings.sort_by_cached_key(|booking| {
        std::cmp::Reverse((
            position[booking.unit].posted(),
            booking.slack.min(4),
            situation.distances.distance(position, booking.unit, Goal::Home),
        ))
    });
    let divisions =
        scenario.army(scenario.withdrawing).filter(|&id| scenario[id].arm == Arm::Infantry).count();
    let mut wanted = (divisions * usize::from(situation.doctrine.coverers)).div_ceil(10);
    let home = situation.distances.field(scenario, Goal::Home, false);
    let foremost = situation.enemies.iter().map(|&(_, hex)| home.at(hex)).min();
    let mut force = Vec::new();
    let mut cavalry = Vec::new();
    for &mut Booking { unit, slack, .. } in bookings {
        // One that the enemy has passed is in a race, and covers nobody by standing.
        let overtaken = foremost.is_some_and(|enemy| enemy < home.at(position[unit].hex()));
        let free = slack >= 3
            && !overtaken
            && !position[unit].queued()
            && position[unit].state() == State::Good;
        let holding = position[unit].posted() && slack >= 2;
        match scenario[unit].arm {
            Arm::Infantry if (free || holding) && wanted > 0 => {
                wanted -= 1;
                force.push(unit);
            }
            Arm::Cavalry if free => cavalry.push(unit),
            _ => {}
        }
    }
    if !force.is_empty() {
        force.extend(cavalry);
    }
    force
}

/// Whether an enemy could be at a hex in his next half, were the roads straight.
fn in_danger(position: &Position, situation: &Situation, hex: Hex) -> bool {
    situation.enemies.iter().any(|&(id, from)| from.distance(hex) <= steps(position, id) + 2)
}

/// A train alone is taken by anyone who reaches it, so each one in danger gets a companion.
fn escort_trains(position: &Position, situation: &mut Situation, bookings: &[Booking]) {
    let scenario = position.scenario();
    let trains = bookings
        .iter()
        .filter(|booking| scenario[booking.unit].arm == Arm::Train && booking.slack >= 0);
    let mut trains: Vec<&Booking> = trains.collect();
    // The one nearest the enemy has the first choice.
    trains.sort_by_key(|train| situation.enemy.at(position[train.unit].hex()));
    for train in trains {
        let hex = position[train.unit].hex();
        let gone = train.role == Role::Withdraw && train.leaves == 0;
        if gone || !in_danger(position, situation, hex) {
            continue;
        }
        let able = |other: &&Booking| {
            let id = other.unit;
            let unit = &position[other.unit];
            let fits = scenario[id].brigades + scenario[train.unit].brigades
                <= scenario.rules.stacking.brigades.into();
            let tied = unit.queued()
                || unit.posted()
                || situation.spoken_for.contains(&id)
                || matches!(situation.roles[id.index()], Role::Escort(_));
            can_fight(position, id)
                && fits
                && !tied
                && unit.hex().distance(hex) <= 3
                && position.points_left(id, false).is_ok()
        };
        let nearest = bookings
            .iter()
            .filter(able)
            .min_by_key(|other| position[other.unit].hex().distance(hex));
        if let Some(escort) = nearest {
            situation.roles[escort.unit.index()] = Role::Escort(hex);
            situation.wards.push((escort.unit, train.unit));
        }
    }
}

/// Friendly cavalry frees a pinned rearguard just by riding up to it.
fn relieve_pinned(position: &Position, situation: &mut Situation) {
    let pinned = position
        .rearguards()
        .into_iter()
        .filter(|rearguard| rearguard.trap(position) == Some(Trap::Pinned));
    for hex in pinned.map(|rearguard| position[rearguard.units[0]].hex()) {
        let fit = |&id: &UnitId| {
            position.scenario()[id].arm == Arm::Cavalry
                && position[id].state() == State::Good
                && position.points_left(id, false).is_ok()
        };
        let nearest = situation
            .units
            .iter()
            .copied()
            .filter(fit)
            .min_by_key(|&id| position[id].hex().distance(hex));
        if let Some(cavalry) = nearest.filter(|&id| position[id].hex().distance(hex) <= 8) {
            situation.roles[cavalry.index()] = Role::Screen;
            situation.urgent.push(cavalry);
        }
    }
}

/// An empty port can be closed by a handful of horsemen, so a division gets there first.
fn guard_ports(position: &Position, situation: &mut Situation, bookings: &[Booking]) {
    let scenario = position.scenario();
    let ports = scenario.map.survey().ports.iter().filter(|_| scenario.withdrawing == Side::Union);
    for &port in ports.filter(|&&port| !position.enemy_held(Side::Union, port)) {
        let guards = bookings.iter().filter(|booking| {
            let id = booking.unit;
            let unit = &position[booking.unit];
            let escorts = matches!(situation.roles[id.index()], Role::Escort(_));
            let tied = escorts || unit.posted() || unit.queued() || unit.state() == State::Routed;
            scenario[id].arm == Arm::Infantry && !tied && booking.slack >= 1
        });
        let nearest =
            guards.map(|booking| booking.unit).min_by_key(|&id| position[id].hex().distance(port));
        let Some(guard) = nearest else { continue };
        let turns = situation.distances.turns(position, guard, Goal::Site(port));
        if situation.turns_before_enemy(position, port) <= i64::from(turns) + 1 {
            situation.roles[guard.index()] = Role::March(port);
        }
    }
}

/// How far from home the covering force should stand, if anybody needs covering.
fn line(
    position: &Position,
    situation: &mut Situation,
    bookings: &[Booking],
    covering: &[UnitId],
) -> Option<u16> {
    let scenario = position.scenario();
    // Under fog, an empty map is no proof that nobody is coming.
    position
        .on_map(scenario.withdrawing.enemy())
        .next()
        .map(drop)
        .or(position.viewer().map(drop))?;
    let mut tail = None;
    for booking in bookings {
        let distance = situation.distances.distance(position, booking.unit, Goal::Home);
        let harried = scenario[booking.unit].arm == Arm::Infantry
            && !covering.contains(&booking.unit)
            && in_danger(position, situation, position[booking.unit].hex());
        let slow = (harried || scenario[booking.unit].arm == Arm::Train)
            && booking.slack >= 0
            && distance > position.allowance(booking.unit);
        if slow {
            let home = situation
                .distances
                .field(scenario, Goal::Home, false)
                .at(position[booking.unit].hex());
            // By the enemy's half it will have marched on.
            tail = tail.max(Some(home.saturating_sub(position.allowance(booking.unit))));
        } else if booking.role != Role::Withdraw
            || (situation.jam[booking.unit.index()] > 0 && !covering.contains(&booking.unit))
        {
            tail = tail.max(Some(u16::from(scenario.rules.march.road)));
        }
    }
    tail.map(|tail| tail.saturating_add(situation.doctrine.stand_off))
}

/// Sends the nearest divisions against an enemy that has got onto a way out or a train's road.
fn clear_the_way(position: &Position, situation: &mut Situation) {
    let scenario = position.scenario();
    let side = position.clock().side;
    let mut blocks: Vec<_> =
        scenario.map.survey().ports.iter().chain(scenario.map.exits(side)).copied().collect();
    for &train in situation
        .units
        .iter()
        .filter(|&&id| scenario[id].arm == Arm::Train && !position[id].queued())
    {
        let road = situation.distances.field(scenario, Goal::Home, true);
        blocks.extend(road.way(scenario, position[train].hex()).take(8));
    }
    blocks.retain(|&hex| position.enemy_held(side, hex));
    blocks.sort_unstable();
    blocks.dedup();
    for hex in blocks {
        let able = |&id: &UnitId| {
            let unit = &position[id];
            let busy = unit.posted()
                || unit.state() == State::Routed
                || matches!(situation.roles[id.index()], Role::Assault(_));
            scenario[id].arm == Arm::Infantry && !busy && unit.hex().distance(hex) <= 5
        };
        let mut near: Vec<_> = situation.units.iter().copied().filter(able).collect();
        near.sort_by_key(|&id| (position[id].queued(), position[id].hex().distance(hex)));
        let defence = u64::from(position.odds(&[], hex).defence.0);
        let mut sent = 0;
        for id in near {
            if sent < defence * 3 {
                sent += u64::from(position.fighting_strength(id).0);
                situation.roles[id.index()] = Role::Assault(hex);
            }
        }
    }
}
