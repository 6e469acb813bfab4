//! How the withdrawing veteran covers his marches: escorts, screens, rearguards and bridges.

use skedaddle_rules::dots::{DotId, StretchId};
use skedaddle_rules::{Arm, SiteKind, State, UnitId};

use super::Outlook;
use super::outlook::Body;

/// The tenths of a half within which an enemy can attack, if he forces his march.
pub const STRIKE: u32 = 15;
/// Those within which he is near enough to hurry from.
pub const NEAR: u32 = 30;

/// What one unit is to do.
#[expect(clippy::struct_excessive_bools, reason = "each is a choice of its own")]
pub struct Move {
    pub unit: UnitId,
    pub route: Vec<DotId>,
    pub forced: bool,
    /// Where it will be as the half ends.
    pub end: DotId,
    /// It has been halted to cover a train.
    pub covers: bool,
    pub posts: bool,
    pub burns: bool,
}

pub fn miles(outlook: &Outlook, from: DotId, route: &[DotId]) -> u32 {
    let steps = [from].into_iter().chain(route.iter().copied()).zip(route);
    steps
        .filter_map(|(from, &to)| Some(outlook.view.length(outlook.view.country().link(from, to)?)))
        .sum()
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

    /// The same, unless it is to clear the road, which comes before covering anybody.
    fn hold_back(&mut self, outlook: &Outlook, dot: DotId) -> bool {
        (self.end == dot || outlook.garrison(self.end).is_none()) && self.stop_at(outlook, dot)
    }

    fn steps_to(&self, outlook: &Outlook, dot: DotId) -> Option<usize> {
        let way = || [outlook.view[self.unit].dot()].into_iter().chain(self.route.iter().copied());
        way()
            .position(|own| own == dot)
            .filter(|&steps| Some(steps) <= way().position(|own| own == self.end))
    }
}

/// A few do not attack a roadblock that is too strong for them, while more are coming up.
pub fn wait_for_help(outlook: &Outlook, moves: &mut [Move]) {
    let view = outlook.view;
    for place in 0..moves.len() {
        let dot = moves[place].end;
        let Some(enemy) = outlook.garrison(dot) else { continue };
        let attack =
            outlook.strength(moves.iter().filter(|step| step.end == dot).map(|step| step.unit));
        let coming = outlook
            .strength(moves.iter().filter(|step| step.route.contains(&dot)).map(|step| step.unit));
        let is_weak = u64::from(attack) * 60 < u64::from(enemy) * u64::from(outlook.temper.odds);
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
pub fn escort_trains(outlook: &Outlook, moves: &mut [Move]) {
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
        let can_catch = |body: &&Body| {
            let is_in_time = |steps: usize| {
                let miles = miles(outlook, view[unit].dot(), &route[..steps]);
                let time = miles * 10 / u32::from(view.numbers().train);
                body.time_to(route[steps - 1]).is_some_and(|own| own <= time)
            };
            route.is_empty() || (1..=route.len()).any(is_in_time)
        };
        let hunters: Vec<&Body> = outlook.enemies.iter().filter(can_catch).collect();
        let danger = |from_behind: bool, time: u32| -> u32 {
            let is_coming = |body: &&Body| {
                body.time_to(end).is_some_and(|own| own <= time)
                    && (body.field.way(end).next() == behind) == from_behind
            };
            hunters.iter().copied().filter(is_coming).map(|body| body.strength).sum()
        };
        // Under fog there may be anybody on the road ahead.
        let is_unled = view.viewer().is_some()
            && !moves.iter().any(|step| {
                step.end != end
                    && route.iter().skip_while(|&&dot| dot != end).any(|&dot| dot == step.end)
            });
        let with = guard(outlook, moves, end, danger(false, NEAR).max(100 * u32::from(is_unled)));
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
            moves[place].covers = moves[place].hold_back(outlook, dot);
        }
    }
    there(moves)
}

/// Cavalry rides with the last of the infantry and the trains, where it keeps the enemy's off.
pub fn screen(outlook: &Outlook, moves: &mut [Move]) {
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
            moves[place].hold_back(outlook, end);
        }
    }
}

/// Where a train may be attacked, the strongest infantry with it takes post. Troops alone do better
/// to leave the field together.
pub fn post_rearguards(outlook: &Outlook, moves: &mut [Move]) {
    let view = outlook.view;
    for place in (0..moves.len()).filter(|_| !view.is_night()) {
        let (unit, end) = (moves[place].unit, moves[place].end);
        let company =
            || moves.iter().filter(|step| step.end == end && !step.burns).map(|step| step.unit);
        let fit = company()
            .filter(|&id| view.roll()[id].arm == Arm::Infantry && view[id].state() == State::Good);
        let is_leaving =
            view.theatre().ways_out().any(|dot| dot == end) || outlook.garrison(end).is_some();
        let has_charges = company().any(|id| view.roll()[id].arm == Arm::Train);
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
pub fn burn_bridge(outlook: &Outlook, moves: &[Move], place: usize) -> Option<(usize, DotId)> {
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
            // One who is trying another road may need to come back to this.
            let is_across = |own: &Move| {
                let is_road = |&way: &DotId| country[way].site != Some(SiteKind::Beach);
                let (dot, home) =
                    (view[own.unit].dot(), view.ways_to(view.theatre().ways_out().filter(is_road)));
                let best: Vec<DotId> = [dot].into_iter().chain(home.way(dot)).collect();
                !own.burns
                    && best.windows(2).any(|pair| pair == [far, near])
                    && !own.route.contains(&near)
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
                && !moves.iter().any(is_across)
        };
        country.links(near).iter().find(is_worth_it).map(|&(far, _)| (steps, far))
    })
}
