//! The veteran's half when he is withdrawing: which road, how fast, who covers, and what to leave.

use skedaddle_rules::dots::{DotId, Field, Order, StretchId};
use skedaddle_rules::{Arm, Mode, ShippingPoints, SiteKind, State, UnitId};

use super::Outlook;
use super::outlook::Body;

/// The tenths of a half within which an enemy can attack, if he forces his march.
const STRIKE: u32 = 15;
/// Those within which he is near enough to hurry from.
const NEAR: u32 = 30;

/// What one unit is to do.
struct Move {
    unit: UnitId,
    route: Vec<DotId>,
    forced: bool,
    /// Where it will be as the half ends.
    end: DotId,
    /// It has been halted to cover a train.
    covers: bool,
    posts: bool,
    burns: bool,
}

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
        (share(waiting) + held) * 40 / (40 + time)
    };
    let goals = view.theatre().ways_out().filter_map(|dot| {
        let is_beach =
            country[dot].site == Some(SiteKind::Beach) && country[dot].exit != Some(outlook.side);
        (!(is_beach && arm == Arm::Train)).then_some((dot, if is_beach { 300 } else { 0 }))
    });
    let (had, came) = (&view[unit].march.route, view[unit].station.came);
    let field = Field::new(country, goals.clone(), |stretch, to| {
        let is_jammed = traffic[stretch.index()] > 0
            && traffic[stretch.index()] + view.road_space(unit) > view.room(stretch);
        let feeds =
            view.depot(to).is_some() && u32::from(view[unit].rations()) < days.saturating_sub(1);
        let toil = outlook.toil(stretch) * if had.contains(&to) { 85 } else { 100 } / 100;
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

fn miles(outlook: &Outlook, from: DotId, route: &[DotId]) -> u32 {
    let steps = [from].into_iter().chain(route.iter().copied()).zip(route);
    steps
        .filter_map(|(from, &to)| Some(outlook.view.length(outlook.view.country().link(from, to)?)))
        .sum()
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
        if farther != end
            && outlook.garrison(farther).is_none()
            && (is_behind || escapes || is_raced)
        {
            (forced, end) = (true, farther);
        }
    }
    Move { unit, route, forced, end, covers: false, posts: false, burns: false }
}

impl Move {
    fn is_guard(&self, outlook: &Outlook) -> bool {
        outlook.view.roll()[self.unit].arm == Arm::Infantry
            && outlook.view[self.unit].state() != State::Routed
    }

    /// Has it go no farther than a dot that it starts from or passes. It says whether it does.
    fn stop_at(&mut self, outlook: &Outlook, dot: DotId) -> bool {
        let Some(steps) = self.steps_to(outlook, dot) else { return false };
        self.route.truncate(steps);
        self.forced &= outlook.view.steps_along(self.unit, &self.route, false) < steps;
        self.end = dot;
        true
    }

    fn steps_to(&self, outlook: &Outlook, dot: DotId) -> Option<usize> {
        let way = || [outlook.view[self.unit].dot()].into_iter().chain(self.route.iter().copied());
        way()
            .position(|own| own == dot)
            .filter(|&steps| Some(steps) <= way().position(|own| own == self.end))
    }
}

/// A few do not attack a roadblock that is too strong for them, while more are coming up.
fn wait_for_help(outlook: &Outlook, moves: &mut [Move]) {
    let view = outlook.view;
    for place in 0..moves.len() {
        let dot = moves[place].end;
        let Some(enemy) = outlook.garrison(dot) else { continue };
        let attack =
            outlook.strength(moves.iter().filter(|step| step.end == dot).map(|step| step.unit));
        let coming = outlook
            .strength(moves.iter().filter(|step| step.route.contains(&dot)).map(|step| step.unit));
        let is_weak = u64::from(attack) * 100 < u64::from(enemy) * u64::from(outlook.temper.odds);
        if is_weak && coming > attack + attack / 2 && outlook.halves_left() > 2 {
            for step in moves.iter_mut().filter(|step| step.end == dot) {
                let before = step.route.iter().take_while(|&&own| own != dot).last().copied();
                step.stop_at(outlook, before.unwrap_or(view[step.unit].dot()));
            }
        }
    }
}

/// Troops keep between each train and an enemy who could catch it: on the road behind it, or with
/// it if he can come by another. One that nobody can cover is burned.
fn escort_trains(outlook: &Outlook, moves: &mut [Move]) {
    let view = outlook.view;
    let roll = view.roll();
    for train in (0..moves.len()).rev() {
        let Move { unit, end, ref route, .. } = moves[train];
        let is_away = route.last() == Some(&end) && view.country()[end].exit == Some(outlook.side);
        if roll[unit].arm != Arm::Train || is_away {
            continue;
        }
        let way: Vec<DotId> = view[unit]
            .station
            .came
            .into_iter()
            .chain([view[unit].dot()])
            .chain(route.iter().copied())
            .collect();
        let behind = way.windows(2).find(|pair| pair[1] == end).map(|pair| pair[0]);
        let behind = behind.filter(|&dot| {
            outlook.garrison(dot).is_none()
                && moves
                    .iter()
                    .any(|step| step.is_guard(outlook) && step.steps_to(outlook, dot).is_some())
        });
        let danger = |from_behind: bool, time: u32| -> u32 {
            let is_coming = |body: &&Body| {
                body.time_to(end).is_some_and(|own| own <= time)
                    && (body.field.way(end).next() == behind) == from_behind
            };
            outlook.enemies.iter().filter(is_coming).map(|body| body.strength).sum()
        };
        let with = guard(outlook, moves, end, danger(false, NEAR));
        behind.inspect(|&dot| _ = guard(outlook, moves, dot, danger(true, 2 * NEAR)));
        let is_seen = outlook
            .enemies
            .iter()
            .any(|body| body.is_in_sight && body.time_to(end).is_some_and(|time| time <= STRIKE));
        moves[train].burns = is_seen
            && !view.is_night()
            && !outlook.temper.is_green
            && danger(false, STRIKE - 3) / 8 > with;
    }
}

/// Halts infantry at a dot until it is enough against an enemy of some strength. It gives the
/// strength of all who will then be there.
fn guard(outlook: &Outlook, moves: &mut [Move], dot: DotId, enemy: u32) -> u32 {
    let wanted = (u64::from(enemy) * u64::from(outlook.temper.guard) / 100) as u32;
    let there = |moves: &[Move]| {
        outlook.strength(moves.iter().filter(|step| step.end == dot).map(|step| step.unit))
    };
    for place in (0..moves.len()).rev() {
        if there(moves) < wanted && moves[place].is_guard(outlook) && !moves[place].covers {
            moves[place].covers = moves[place].stop_at(outlook, dot);
        }
    }
    there(moves)
}

/// Cavalry rides with the last of the infantry and the trains, where it keeps the enemy's off.
fn screen(outlook: &Outlook, moves: &mut [Move]) {
    let view = outlook.view;
    for place in 0..moves.len() {
        if !view.is_fit_cavalry(moves[place].unit) || outlook.temper.is_green {
            continue;
        }
        let slow =
            moves.iter().filter(|step| view.roll()[step.unit].arm != Arm::Cavalry && !step.burns);
        let ends = slow.map(|step| step.end).filter(|&end| outlook.threat(end, NEAR) > 0);
        let passed = ends.filter_map(|end| Some((moves[place].steps_to(outlook, end)?, end))).min();
        if let Some((_, end)) = passed.filter(|&(_, end)| outlook.garrison(end).is_none()) {
            moves[place].stop_at(outlook, end);
        }
    }
}

/// Where an attack is to be expected, the strongest infantry there takes post.
fn post_rearguards(outlook: &Outlook, moves: &mut [Move]) {
    let view = outlook.view;
    for place in (0..moves.len()).filter(|_| !view.is_night()) {
        let (unit, end) = (moves[place].unit, moves[place].end);
        let company =
            || moves.iter().filter(|step| step.end == end && !step.burns).map(|step| step.unit);
        let fit = company()
            .filter(|&id| view.roll()[id].arm == Arm::Infantry && view[id].state() == State::Good);
        let is_last = moves.iter().all(|step| {
            step.end == end
                || !step
                    .route
                    .iter()
                    .skip_while(|&&dot| dot != step.end)
                    .take(2)
                    .any(|&dot| dot == end)
        });
        let is_leaving =
            view.country()[end].exit == Some(outlook.side) || outlook.garrison(end).is_some();
        let has_charges = company().count() > 1 || !is_last || moves[place].covers;
        let rides =
            |body: &Body| body.is_cavalry && body.time_to(end).is_some_and(|time| time <= STRIKE);
        let would_be_pinned =
            outlook.enemies.iter().any(rides) && !company().any(|id| view.is_fit_cavalry(id));
        if fit.max_by_key(|&id| outlook.strength([id])) == Some(unit)
            && !is_leaving
            && !would_be_pinned
            && has_charges
            && outlook.threat(end, STRIKE - 3) > outlook.strength(company()) / 2
        {
            moves[place].posts = moves[place].stop_at(outlook, end);
        }
    }
}

/// The last unit over a bridge burns it, if the enemy is coming that way. This gives the steps
/// that take it to the near end, and the dot at the far one.
fn burn_bridge(outlook: &Outlook, moves: &[Move], place: usize) -> Option<(usize, DotId)> {
    let (view, step) = (outlook.view, &moves[place]);
    let country = view.country();
    if outlook.temper.is_green || !view.roll()[step.unit].arm.leads_attacks() {
        return None;
    }
    let way: Vec<DotId> =
        [view[step.unit].dot()].into_iter().chain(step.route.iter().copied()).collect();
    (0..=step.steps_to(outlook, step.end)?).find_map(|steps| {
        let near = way[steps];
        let is_worth_it = |&&(far, stretch): &&(DotId, StretchId)| {
            let needs_it = |(other, own): (usize, &Move)| {
                let way = || [view[own.unit].dot()].into_iter().chain(own.route.iter().copied());
                let crossing = way()
                    .zip(way().skip(1))
                    .position(|pair| pair == (far, near) || pair == (near, far));
                let is_over = |at: usize| {
                    other <= place
                        && own.steps_to(outlook, own.end).is_some_and(|end| end > at)
                        && way().nth(at) == Some(far)
                };
                !own.burns && crossing.is_some_and(|at| !is_over(at))
            };
            let is_behind = |id: UnitId| {
                view[id].in_play()
                    && outlook.home.way(view[id].dot()).any(|dot| dot == near)
                    && moves.iter().all(|own| {
                        own.unit != id || outlook.home.way(own.end).any(|dot| dot == near)
                    })
            };
            let uses_it = |body: &Body| {
                body.field.way(near).next() == Some(far)
                    && body.time_to(near).is_some_and(|time| time <= 2 * NEAR)
            };
            country[stretch].has_bridge
                && view.way(stretch).work == 0
                && outlook.enemies.iter().any(uses_it)
                && !moves.iter().enumerate().any(needs_it)
                && !view.roll().army(outlook.side).any(is_behind)
        };
        country.links(near).iter().find(is_worth_it).map(|&(far, _)| (steps, far))
    })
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
