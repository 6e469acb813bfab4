//! Who stays behind to cover the rest, and where.

use skedaddle_rules::{Arm, Position, State, UnitId};

use super::timetable::Booking;
use crate::Role;
use crate::doctrine::Weight;
use crate::reckoning::{can_fight, stake, weariness};
use crate::situation::Situation;

/// The turns to spare below which a unit must be on its way.
const LEAST_SLACK: i64 = 2;

pub fn keep_back(position: &Position, situation: &mut Situation, bookings: &[Booking]) {
    let Some((line, wards)) = line(position, situation, bookings) else { return };
    situation.line = line;
    let mut merits: Vec<(i64, UnitId)> = merits(position, situation, bookings, wards).collect();
    merits.sort_unstable_by_key(|&(merit, unit)| (-merit, unit));

    let is_horse = |unit: UnitId| position.scenario()[unit].arm == Arm::Cavalry;
    let mut kept = 0;
    merits.retain(|&(merit, unit)| {
        let stays = merit > situation.doctrine.of(Weight::Enough) * kept / situation.strength;
        kept += i64::from(stays) * i64::from(position.fighting_strength(unit).0);
        stays
    });
    let has_foot = merits.iter().any(|&(_, unit)| !is_horse(unit))
        || situation.units.iter().any(|&unit| position[unit].posted() && !is_horse(unit));
    for (_, unit) in merits {
        situation.roles[unit.index()] =
            if is_horse(unit) && has_foot { Role::Screen } else { Role::Cover };
    }
}

/// How far from home the covering force should stand, and the per cent of the army's worth that
/// needs it, if any does.
fn line(position: &Position, situation: &Situation, bookings: &[Booking]) -> Option<(u16, i64)> {
    let road = i32::from(position.rules().march.road);
    let points = |weight| situation.doctrine[weight] * road / 4;
    let mut line = None;
    let (mut wards, mut all) = (0, 1);
    for &Booking { unit, role, leaves } in bookings.iter().filter(|_| situation.menace > 0) {
        let schedule = situation.schedules[unit.index()];
        let row = &position[unit];
        let slow = position.scenario()[unit].arm == Arm::Train || row.activity.driven > 0;
        let needs = if slow && leaves > 0 && schedule.slack >= 0 {
            // By the enemy's half it will have marched on.
            let pace = position.allowance(unit).saturating_sub(row.activity.driven);
            Some(
                i32::from(situation.home.at(row.hex()).saturating_sub(pace))
                    + points(Weight::StandOff),
            )
        } else if role == Role::Withdraw
            && schedule.jam == 0
            && leaves > 0
            && situation.is_exposed(row.hex())
        {
            let after = situation.home.at(row.hex()).saturating_sub(position.allowance(unit));
            Some(i32::from(after) + points(Weight::BehindTroops))
        } else {
            (role != Role::Withdraw || schedule.jam > 0).then(|| points(Weight::Perimeter))
        };
        line = line.max(needs);
        all += stake(position, unit);
        wards += needs.map_or(0, |_| stake(position, unit));
    }
    line.map(|line| (line.max(road) as u16, wards * 100 / all))
}

/// The merit of keeping back each unit that could stay.
fn merits<'a>(
    position: &'a Position,
    situation: &'a Situation,
    bookings: &'a [Booking],
    wards: i64,
) -> impl Iterator<Item = (i64, UnitId)> + 'a {
    let count = bookings.len().max(1) as i64;
    let depth = |unit: UnitId| i64::from(situation.home.at(position[unit].hex()).min(1000));
    let middle = bookings.iter().map(|booking| depth(booking.unit)).sum::<i64>() / count;
    let march = i64::from(position.rules().march.infantry.max(1));
    bookings.iter().filter_map(move |&Booking { unit, role, .. }| {
        let row = &position[unit];
        let slack = situation.schedules[unit.index()].slack;
        if slack < LEAST_SLACK
            || row.queued()
            || !can_fight(position, unit)
            || matches!(situation.roles[unit.index()], Role::Escort(_))
        {
            return None;
        }
        let arm = match position.scenario()[unit].arm {
            Arm::Infantry => Weight::Infantry,
            Arm::Cavalry => Weight::Cavalry,
            _ => Weight::Artillery,
        };
        let full = |holds: bool| i64::from(holds) * 100;
        let percents = [
            (arm, 100),
            (Weight::Slack, (slack - LEAST_SLACK).min(8) * 50),
            (Weight::Posted, full(row.posted())),
            (Weight::Rear, ((depth(unit) - middle) * 100 / march).clamp(-200, 200)),
            (Weight::Shaken, full(row.state() != State::Good)),
            (Weight::Tired, weariness(position, row.condition.fatigue)),
            (
                Weight::Size,
                (i64::from(position.fighting_strength(unit).0) * count * 100 / situation.strength)
                    .min(300)
                    - 100,
            ),
            (Weight::Overtaken, situation.overtaken(row.hex())),
            (Weight::Wards, wards),
            (Weight::Delays, situation.delays(row.hex())),
            (Weight::MayPost, full(situation.fronts.is_some())),
            (Weight::BySea, full(role != Role::Withdraw)),
            (Weight::Menace, situation.menace - 100),
            (Weight::Pressed, full(situation.is_exposed(row.hex()))),
            (Weight::Dark, full(position.is_night())),
        ];
        Some((situation.merit(unit, &percents), unit))
    })
}
