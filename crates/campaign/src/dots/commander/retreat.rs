//! The veteran's half when he is withdrawing: which road, how fast, who covers, and what to leave.

use skedaddle_rules::dots::{DotId, Field, Order};
use skedaddle_rules::{Arm, Mode, ShippingPoints, SiteKind, UnitId};

use super::Outlook;
use super::cover::{
    Move, NEAR, STRIKE, burn_bridge, escort_trains, miles, post_rearguards, screen, wait_for_help,
};

pub fn plan(outlook: &Outlook) -> Vec<Order> {
    let view = outlook.view;
    let mut traffic = vec![0; view.country().stretches.len()];
    let mut moves: Vec<Move> = Vec::new();
    for &unit in &outlook.units {
        // Those who stand together keep together, for as long as their road has room.
        let has_room = |step: &&Move| {
            let first =
                step.route.first().and_then(|&to| view.country().link(view[unit].dot(), to));
            first.is_some_and(|way| traffic[way.index()] + view.road_space(unit) <= view.room(way))
        };
        let comrade = moves
            .iter()
            .rev()
            .filter(|step| view[step.unit].dot() == view[unit].dot())
            .find(has_room);
        let route = comrade
            .map_or_else(|| choose_route(outlook, unit, &traffic), |step| step.route.clone());
        let step = set_pace(outlook, unit, route);
        let mut from = view[unit].dot();
        for &to in step.route.iter().take(view.steps_along(unit, &step.route, step.forced)) {
            view.country()
                .link(from, to)
                .inspect(|way| traffic[way.index()] += view.road_space(unit));
            from = to;
        }
        moves.push(step);
    }
    wait_for_help(outlook, &mut moves);
    escort_trains(outlook, &mut moves);
    screen(outlook, &mut moves);
    post_rearguards(outlook, &mut moves);
    moves.retain(|step| !outlook.lapse(step.unit, 15));

    let mut orders: Vec<Order> = Vec::new();
    for (place, step) in moves.iter().enumerate() {
        if step.burns {
            orders.push(Order::Burn(step.unit));
            continue;
        }
        let is_asleep = view.is_night() && step.end == view[step.unit].dot();
        let burning = burn_bridge(outlook, &moves, place);
        let rest = match burning {
            // The rest of its route is still good from the bridge, but not its waypoints.
            Some((steps, toward)) => {
                orders.extend(outlook.march(step.unit, &step.route[..steps], step.forced));
                orders.push(Order::Obstruct { unit: step.unit, toward });
                let to = step.route[steps..].first().filter(|_| !is_asleep);
                to.map(|&to| Order::March {
                    unit: step.unit,
                    to,
                    via: Vec::new(),
                    forced: step.forced,
                    together: false,
                })
            }
            None if is_asleep && !step.route.is_empty() => None,
            None => outlook.march(step.unit, &step.route, step.forced),
        };
        orders.extend(rest);
        let (station, unit) = (view[step.unit].station, step.unit);
        if step.posts && !(station.posted && step.route.is_empty()) {
            orders.push(Order::Rearguard(unit));
        } else if !step.posts && station.posted && step.route.is_empty() {
            orders.push(Order::Deploy(unit));
        }
    }
    orders.extend(embark(outlook, &moves));
    orders
}

/// The way home that seems shortest, once the enemy, the jams and the depots are counted in.
fn choose_route(outlook: &Outlook, unit: UnitId, traffic: &[u16]) -> Vec<DotId> {
    let view = outlook.view;
    let (country, here, arm) = (view.country(), view[unit].dot(), view.roll()[unit].arm);
    let out = view.ways_to([here]);
    let pace = u32::from(view.numbers().pace(arm));
    let near = view
        .on_map(outlook.side)
        .filter(|&id| out.at(view[id].dot()).is_some_and(|miles| miles <= 10));
    let own = outlook.strength(near).max(1);
    let days = outlook.halves_left().div_ceil(2);
    let peril = |dot: DotId| {
        let time = out.at(dot).unwrap_or(0) * 10 / pace;
        // Only one who is nearer the dot than he is can be there to meet him.
        let ahead = outlook.enemies.iter().filter(|body| {
            body.field.at(dot) < body.field.at(here).map(|miles| miles + out.at(dot).unwrap_or(0))
        });
        let waiting: u32 = ahead
            .filter(|body| body.time_to(dot).is_some_and(|own| own <= time + 5))
            .map(|body| body.strength)
            .sum();
        let share = |enemy: u32| (u64::from(enemy) * 100 / u64::from(own)).min(200) as u32;
        let held = outlook.garrison(dot).map_or(0, |enemy| 20 + share(enemy) * 2);
        (share(waiting) * 3 / 2 + held * 2) * 40 / (40 + time)
    };
    let goals = view.theatre().ways_out().filter_map(|dot| {
        let is_beach =
            country[dot].site == Some(SiteKind::Beach) && country[dot].exit != Some(outlook.side);
        (!(is_beach && arm == Arm::Train)).then_some((dot, if is_beach { 450 } else { 0 }))
    });
    let (had, came) = (&view[unit].march.route, view[unit].station.came);
    let field = Field::new(country, goals.clone(), |stretch, to| {
        let is_jammed = traffic[stretch.index()] > 0
            && traffic[stretch.index()] + view.road_space(unit) > view.room(stretch);
        let feeds =
            view.depot(to).is_some() && u32::from(view[unit].rations()) < days.saturating_sub(1);
        let toil = outlook.toil(stretch) * if had.contains(&to) { 70 } else { 100 } / 100;
        let cost =
            toil + peril(to) + u32::from(is_jammed) * pace * 10 + u32::from(came == Some(to)) * 40;
        Some(cost.saturating_sub(u32::from(feeds) * 80).max(1))
    });
    let route: Vec<DotId> = field.way(here).collect();
    let shortest = Field::new(country, goals, |stretch, _| Some(view.length(stretch)));
    // A safer way is no use if it cannot be finished, when the shortest can.
    let reach = outlook.halves_left() * pace * 5 / 4;
    if miles(outlook, here, &route) > reach && shortest.at(here).is_some_and(|miles| miles <= reach)
    {
        return shortest.way(here).collect();
    }
    route
}

/// He hurries when the enemy is near, or is racing him to a place ahead, or time is short.
fn set_pace(outlook: &Outlook, unit: UnitId, route: Vec<DotId>) -> Move {
    let view = outlook.view;
    let (here, pace) = (view[unit].dot(), u32::from(view.numbers().pace(view.roll()[unit].arm)));
    let own = outlook.strength(view.at(outlook.side, here));
    let is_behind = miles(outlook, here, &route) > outlook.halves_left() * pace;
    let limit = if is_behind { u8::MAX } else { outlook.temper.drive };
    let is_raced = (1..=route.len().min(4)).any(|steps| {
        let time = miles(outlook, here, &route[..steps]) * 10 / pace;
        outlook.threat(route[steps - 1], time + 5) > own / 3
    });
    let (mut forced, mut end) = (false, outlook.end_of(unit, &route, false));
    if view.is_night() {
        let is_wanted = is_behind || is_raced || outlook.threat(here, NEAR) > own / 3;
        end = if is_wanted && outlook.can_hurry(unit, limit) { end } else { here };
    } else if outlook.can_force(unit, limit) {
        let farther = outlook.end_of(unit, &route, true);
        let escapes = outlook.threat(end, STRIKE) > own / 2
            && outlook.threat(farther, STRIKE) < outlook.threat(end, STRIKE);
        // A roadblock is attacked by all who can get there, and not piecemeal.
        let joins = || {
            view.on_map(outlook.side)
                .any(|id| view.country().link(view[id].dot(), farther).is_some())
        };
        let is_wanted = if outlook.garrison(farther).is_some() {
            joins()
        } else {
            is_behind || escapes || is_raced
        };
        if farther != end && is_wanted {
            (forced, end) = (true, farther);
        }
    }
    Move { unit, route, forced, end, covers: false, posts: false, burns: false }
}

/// Equipment is left at a beach, and at a port by those whom the ships could not otherwise lift.
fn embark(outlook: &Outlook, moves: &[Move]) -> Vec<Order> {
    let view = outlook.view;
    let (roll, country) = (view.roll(), view.country());
    let mut orders = Vec::new();
    for site in view.theatre().ways_out().filter(|&dot| country[dot].exit != Some(outlook.side)) {
        let Some(kind) = country[site].site else { continue };
        let bound = moves
            .iter()
            .filter(|step| step.route.last().unwrap_or(&step.end) == &site && !step.burns);
        let units: Vec<UnitId> = bound.map(|step| step.unit).collect();
        let cost = |id, mode| view.shipping_cost(id, mode) - view[id].shipping.loaded;
        let demand: ShippingPoints = units.iter().map(|&id| cost(id, Mode::WithEquipment)).sum();
        let mut over = demand - roll.lift(kind, view.hour() + 4);
        for &unit in units.iter().rev().filter(|&&id| roll[id].arm != Arm::Train) {
            let is_bare = kind == SiteKind::Beach || over > ShippingPoints::ZERO;
            over = over - (cost(unit, Mode::WithEquipment) - cost(unit, Mode::WithoutEquipment));
            let mode = if is_bare { Mode::WithoutEquipment } else { Mode::WithEquipment };
            orders.extend(
                (mode != view[unit].shipping.mode()).then_some(Order::Embark { unit, mode }),
            );
        }
    }
    orders
}
