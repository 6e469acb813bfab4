//! The withdrawing side's plan: who leaves now, and who covers them.

use skedaddle_rules::{Arm, Position, State, UnitId};

use super::timetable::{self, Booking};
use crate::Role;
use crate::atlas::Goal;
use crate::staff::Staff;

pub fn assign(position: &Position, staff: &mut Staff) {
    let scenario = position.scenario();
    let mut bookings = timetable::draw_up(position, staff);
    for booking in &bookings {
        staff.roles[booking.unit.index()] = booking.role;
    }
    let Some(line) = line(position, staff, &bookings) else { return };
    staff.line = line;

    // Those with the most time to spare cover the rest, and of those the farthest from home.
    bookings.sort_by_cached_key(|booking| {
        std::cmp::Reverse((
            booking.slack.min(4),
            staff.atlas.distance(position, booking.unit, Goal::Home),
        ))
    });
    let divisions =
        scenario.army(scenario.withdrawing).filter(|&id| scenario[id].arm == Arm::Infantry).count();
    let mut wanted = (divisions * usize::from(staff.doctrine.coverers)).div_ceil(10);
    let mut cavalry = Vec::new();
    for Booking { unit, slack, .. } in bookings {
        let free = slack >= 2 && !position[unit].queued() && position[unit].state() == State::Good;
        let holding = position[unit].posted() && slack >= 2;
        match scenario[unit].arm {
            Arm::Infantry if (free || holding) && wanted > 0 => {
                wanted -= 1;
                staff.roles[unit.index()] = Role::Cover;
            }
            Arm::Cavalry if free => cavalry.push(unit),
            _ => {}
        }
    }
    if staff.units.iter().any(|unit| staff.roles[unit.index()] == Role::Cover) {
        for unit in cavalry {
            staff.roles[unit.index()] = Role::Screen;
        }
    }
    clear_the_way(position, staff);
}

/// How far from home the covering force should stand, if anybody needs covering.
fn line(position: &Position, staff: &mut Staff, bookings: &[Booking]) -> Option<u16> {
    let scenario = position.scenario();
    position.on_map(scenario.withdrawing.enemy()).next()?;
    let mut tail = None;
    for booking in bookings {
        let distance = staff.atlas.distance(position, booking.unit, Goal::Home);
        let slow = scenario[booking.unit].arm == Arm::Train
            && booking.slack >= 0
            && distance > position.allowance(booking.unit);
        if slow {
            let home =
                staff.atlas.field(scenario, Goal::Home, false).at(position[booking.unit].hex());
            // By the enemy's half it will have marched on.
            tail = tail.max(Some(home.saturating_sub(position.allowance(booking.unit))));
        } else if booking.role != Role::Withdraw {
            tail = tail.max(Some(u16::from(scenario.rules.march.road)));
        }
    }
    tail.map(|tail| tail.saturating_add(staff.doctrine.stand_off))
}

/// Sends the nearest divisions against an enemy that has got onto a way out or a train's road.
fn clear_the_way(position: &Position, staff: &mut Staff) {
    let (scenario, side) = (position.scenario(), position.clock().side);
    let mut blocks: Vec<_> =
        scenario.map.survey().ports.iter().chain(scenario.map.exits(side)).copied().collect();
    for &train in
        staff.units.iter().filter(|&&id| scenario[id].arm == Arm::Train && !position[id].queued())
    {
        let road = staff.atlas.field(scenario, Goal::Home, true);
        blocks.extend(
            std::iter::successors(Some(position[train].hex()), |&hex| road.downhill(scenario, hex))
                .take(8),
        );
    }
    blocks.retain(|&hex| position.enemy_held(side, hex));
    blocks.sort_unstable();
    blocks.dedup();
    for hex in blocks {
        let able = |&id: &UnitId| {
            let unit = &position[id];
            let busy = unit.posted()
                || unit.state() == State::Routed
                || matches!(staff.roles[id.index()], Role::Assault(_));
            scenario[id].arm == Arm::Infantry && !busy && unit.hex().distance(hex) <= 5
        };
        let mut near: Vec<_> = staff.units.iter().copied().filter(able).collect();
        near.sort_by_key(|&id| (position[id].queued(), position[id].hex().distance(hex)));
        let defence = u64::from(position.odds(&[], hex).defence.0);
        let mut sent = 0;
        for id in near {
            if sent < defence * 3 {
                sent += u64::from(position.fighting_strength(id).0);
                staff.roles[id.index()] = Role::Assault(hex);
            }
        }
    }
}
