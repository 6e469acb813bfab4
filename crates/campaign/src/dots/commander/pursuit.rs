//! The veteran's half when he is pursuing: attack what can be beaten, and otherwise get ahead of
//! the enemy or keep up with him.

use skedaddle_rules::dots::{DotId, Field, Order};
use skedaddle_rules::{Arm, UnitId};

use super::Outlook;
use super::outlook::Body;

pub fn plan(outlook: &Outlook) -> Vec<Order> {
    let mut free: Vec<UnitId> =
        outlook.units.iter().copied().filter(|&id| !outlook.lapse(id, 15)).collect();
    let mut orders = attack(outlook, &mut free);
    for unit in free {
        orders.extend(follow(outlook, unit));
    }
    orders
}

/// The ways to a dot that pass through no other enemy.
fn clear_ways(outlook: &Outlook, goal: DotId) -> Field {
    let view = outlook.view;
    Field::new(view.country(), [(goal, 0)], |stretch, to| {
        (to == goal || outlook.garrison(to).is_none()).then(|| view.length(stretch))
    })
}

/// Sends all who can reach a dot against it, if together they are strong enough. The richest goes first.
fn attack(outlook: &Outlook, free: &mut Vec<UnitId>) -> Vec<Order> {
    let view = outlook.view;
    let roll = view.roll();
    let enemy = outlook.side.enemy();
    let mut targets: Vec<DotId> = view.on_map(enemy).map(|id| view[id].dot()).collect();
    let worth = |dot| {
        view.at(enemy, dot)
            .map(|id| i64::from(view[id].men().0) + roll.materiel(id, view[id].strength.guns) * 2)
            .sum::<i64>()
    };
    targets.sort_by_key(|&dot| (-worth(dot), dot));
    targets.dedup();

    let mut orders = Vec::new();
    for dot in targets.into_iter().filter(|_| !view.is_night()) {
        let ways = clear_ways(outlook, dot);
        let approach = |&unit: &UnitId| {
            let route: Vec<DotId> = ways.way(view[unit].dot()).collect();
            // Guns follow the troops in, so for them the last step is taken on trust.
            let reaches = |forced| {
                !route.is_empty() && view.steps_in_miles(unit, &route, forced) == route.len()
            };
            let is_fit = view.can_attack(unit) || roll[unit].arm == Arm::Artillery;
            let forced = !reaches(false)
                && outlook.can_force(unit, roll.rules.fatigue.spent.saturating_sub(2));
            (is_fit && view[unit].condition.fatigue < roll.rules.fatigue.spent && reaches(forced))
                .then_some((unit, route, forced))
        };
        let mut force: Vec<_> = free.iter().filter_map(approach).collect();
        force.sort_by_key(|&(unit, ..)| !view.can_attack(unit));
        let attack = outlook.strength(force.iter().map(|&(unit, ..)| unit));
        let is_led = force.first().is_some_and(|&(unit, ..)| view.can_attack(unit));
        if is_led
            && u64::from(attack) * 100
                >= u64::from(outlook.garrison(dot).unwrap_or(0)) * u64::from(outlook.temper.odds)
        {
            free.retain(|id| force.iter().all(|(unit, ..)| unit != id));
            for (unit, mut route, forced) in force {
                // If the enemy gives way, it goes on after him with what miles it has left.
                route.extend(
                    outlook
                        .home
                        .way(dot)
                        .next()
                        .filter(|&next| outlook.garrison(next).is_none() && !route.contains(&next)),
                );
                orders.extend(outlook.march(unit, &route, forced));
            }
        }
    }
    orders
}

/// The dots that a body of the enemy has still to pass, if it takes the shortest way, each with the
/// tenths of a half until it does.
fn course(outlook: &Outlook, body: &Body) -> Vec<(DotId, u32)> {
    let way = [body.dot].into_iter().chain(outlook.home.way(body.dot));
    let mut course: Vec<(DotId, u32)> =
        way.filter_map(|dot| Some((dot, body.time_to(dot)?))).collect();
    // One that is out of sight has gone on meanwhile.
    let passed = course.iter().take_while(|&&(_, time)| time == 0).count();
    course.drain(..passed.saturating_sub(1));
    course
}

/// A unit that is not attacking heads the enemy off if it can, and otherwise closes with him.
fn follow(outlook: &Outlook, unit: UnitId) -> Vec<Order> {
    let view = outlook.view;
    let (here, arm) = (view[unit].dot(), view.roll()[unit].arm);
    let out = view.ways_to([here]);
    let pace = u32::from(view.numbers().pace(arm));
    let time_to = |dot| Some(out.at(dot)? * 10 / pace);
    let near = view
        .on_map(outlook.side)
        .filter(|&id| out.at(view[id].dot()).is_some_and(|miles| miles <= 10));
    let own = outlook.strength(near);

    // Each dot at which it could meet an enemy, by what is to be caught there and how soon.
    let mut best: Option<(u64, DotId, bool)> = None;
    for body in &outlook.enemies {
        let course = course(outlook, body);
        let worth: i64 = body
            .units
            .iter()
            .map(|&id| i64::from(view[id].men().0) + view.roll().materiel(id, 0))
            .sum();
        let is_ahead = |&&(dot, time): &&(DotId, u32)| {
            let is_through =
                out.way(dot).skip(1).any(|own| outlook.garrison(own).is_some() && own != here);
            time > 0
                && !is_through
                && outlook.garrison(dot).is_none()
                && time_to(dot).is_some_and(|own| own <= time)
        };
        let block = course.iter().filter(is_ahead).take(outlook.temper.lead).last().filter(
            |&&(dot, time)| {
                let wanted = u64::from(outlook.threat(dot, time + 10))
                    * u64::from(outlook.temper.guard)
                    / 100;
                arm == Arm::Cavalry || (!outlook.temper.is_green && u64::from(own) >= wanted)
            },
        );
        let Some(&(dot, _)) =
            block.or(course.first()).filter(|&&(dot, _)| dot != here || block.is_some())
        else {
            continue;
        };
        let Some(time) = time_to(dot) else { continue };
        let merit = worth.max(1) as u64 * if block.is_some() { 3000 } else { 1000 }
            / u64::from(time + 15).pow(2);
        best = best.max(Some((merit, dot, block.is_some())));
    }
    // With no word of the enemy, he is to be found on his way out.
    let Some((goal, blocks)) = best.map(|(_, dot, blocks)| (dot, blocks)).or(outlook
        .home
        .way(here)
        .last()
        .map(|dot| (dot, false)))
    else {
        return Vec::new();
    };
    if goal == here {
        return stand(outlook, unit);
    }

    let ways = Field::new(view.country(), [(goal, 0)], |stretch, to| {
        let held = outlook.garrison(to).filter(|_| to != goal).map_or(0, |_| 60);
        Some(outlook.toil(stretch).midpoint(view.length(stretch) * 10) + held)
    });
    let route: Vec<DotId> =
        ways.way(here).take_while(|&dot| outlook.garrison(dot).is_none()).collect();
    let is_pressing = blocks || time_to(goal).is_some_and(|time| (10..=40).contains(&time));
    let limit = outlook.temper.drive.min(view.roll().rules.fatigue.spent.saturating_sub(2));
    if view.is_night() && !(is_pressing && outlook.can_hurry(unit, limit.saturating_sub(1))) {
        return Vec::new();
    }
    let forced = blocks
        && outlook.can_force(unit, limit)
        && outlook.end_of(unit, &route, true) != outlook.end_of(unit, &route, false);
    outlook.march(unit, &route, forced).into_iter().collect()
}

/// At a roadblock, infantry deploys, and the bridge on the enemy's road is burned.
fn stand(outlook: &Outlook, unit: UnitId) -> Vec<Order> {
    let view = outlook.view;
    let here = view[unit].dot();
    let coming = outlook.enemies.iter().filter_map(|body| body.field.way(here).next());
    let burning = coming
        .map(|toward| Order::Obstruct { unit, toward })
        .find(|order| view.check(order).is_ok());
    let deploys = view.roll()[unit].arm == Arm::Infantry && !view[unit].station.deployed;
    let halt = if deploys { Some(Order::Deploy(unit)) } else { outlook.march(unit, &[], false) };
    burning.into_iter().chain(halt).collect()
}
