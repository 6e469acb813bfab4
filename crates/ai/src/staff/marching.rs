//! Where each role sends a unit.

use skedaddle_rules::{Arm, Hex, Order, Position, Progress, Reach, State, UnitId};

use super::Staff;
use crate::distances::{FAR, Goal};
use crate::reckoning::turns_left;
use crate::{Role, legal};

/// The hex with the least `cost` of those where the unit could stop, unless that is its own.
/// `cost` should already favour staying, so that nobody shuffles.
pub(super) fn cheapest(
    position: &Position,
    reach: &Reach,
    unit: UnitId,
    cost: impl Fn(Hex) -> i64,
) -> Option<Hex> {
    let roomy = reach.hexes().filter(|&(hex, _)| position.has_room(unit, hex));
    let (least, _, hex) = roomy.map(|(hex, points)| (cost(hex), points, hex)).min()?;
    (least < cost(position[unit].hex())).then_some(hex)
}

impl Staff {
    pub(super) fn march(&mut self, position: &Position, unit: UnitId) -> Option<Order> {
        let role = self.situation.roles[unit.index()];
        if position[unit].posted() {
            return None;
        }
        if !self.situation.may_set_out(position, unit)
            && position[unit].activity.progress != Progress::Pursuing
        {
            return None;
        }
        let to = match role {
            Role::Rest => self.fall_out(position, unit),
            Role::March(hex) | Role::Hold(hex) => {
                return self.travel(position, unit, Goal::Hex(hex));
            }
            Role::Withdraw => return self.travel(position, unit, Goal::Home),
            Role::Embark(hex, _) => return self.travel(position, unit, Goal::Site(hex)),
            Role::Cover => self.cover(position, unit),
            Role::Screen => self.screen(position, unit),
            Role::Escort(_) => self.escort(position, unit),
            Role::Pursue => self.pursue(position, unit),
            Role::Assault(hex) | Role::Pin(hex) => self.close_with(position, unit, hex),
            Role::Cut => self.cut(position, unit),
        };
        to.map(|to| self.march_order(position, unit, to))
    }

    /// Forces the march only if the hex is beyond an ordinary one.
    fn march_order(&self, position: &Position, unit: UnitId, to: Hex) -> Order {
        Order::March {
            unit,
            to,
            forced: self.situation.reach.cost(to) > position.points_left(unit, false).ok(),
        }
    }

    /// Whether the doctrine and the unit's stamina allow a forced march.
    pub fn may_force(&self, position: &Position, unit: UnitId) -> bool {
        // A forced march would cost it its attack.
        let fights = matches!(self.situation.roles[unit.index()], Role::Assault(_) | Role::Pursue);
        self.situation.discretion
            && !fights
            && self.situation.doctrine.forces
            && self.situation.will_march(position, unit, true)
            && position.points_left(unit, true).is_ok()
    }

    fn escort(&mut self, position: &Position, unit: UnitId) -> Option<Hex> {
        let &(_, train) = self.situation.wards.iter().find(|(escort, _)| *escort == unit)?;
        self.situation.reach.search(position, unit, false);
        cheapest(position, &self.situation.reach, unit, |hex| {
            hex.distance(position[train].hex()).into()
        })
    }

    /// Searches a unit's reach, unless it had better not march.
    pub(super) fn look_round(&mut self, position: &Position, unit: UnitId) -> Option<()> {
        let pursuing = position[unit].activity.progress == Progress::Pursuing;
        (pursuing || self.situation.will_march(position, unit, false))
            .then(|| self.situation.reach.search(position, unit, self.may_force(position, unit)))
    }

    /// A shaken unit cannot recover under the enemy's eyes.
    fn fall_out(&mut self, position: &Position, unit: UnitId) -> Option<Hex> {
        let side = position.scenario()[unit].side;
        let here = position[unit].hex();
        if !self.situation.discretion
            || position[unit].state() == State::Good
            || !position.threatened(side, here)
        {
            return None;
        }
        self.situation.reach.search(position, unit, false);
        cheapest(position, &self.situation.reach, unit, |hex| position.threatened(side, hex).into())
    }

    fn travel(&mut self, position: &Position, unit: UnitId, goal: Goal) -> Option<Order> {
        let scenario = position.scenario();
        let here = position[unit].hex();
        let side = scenario[unit].side;
        let wagons = scenario[unit].arm == Arm::Train;
        let arrived = |hex| match goal {
            Goal::Home => scenario.map.is_exit(side, hex),
            Goal::Site(site) => {
                scenario.map.site_at(site).is_some_and(|site| scenario.map.reaches(hex, site))
            }
            Goal::Hex(goal) => hex == goal,
        };
        if arrived(here) {
            // One who has yet to queue takes the port itself if nobody else holds it.
            let Goal::Site(port) = goal else { return None };
            let steps_in = self.situation.discretion
                && !wagons
                && !position[unit].queued()
                && position.holder(port).is_none()
                && position.march_fatigue(unit, false) == 0;
            return steps_in
                .then(|| legal(position, Order::March { unit, to: port, forced: false }))?;
        }
        let spare = i64::from(turns_left(position))
            - i64::from(self.situation.distances.turns(position, unit, goal))
            - self.situation.jam[unit.index()];
        let pressed = self.situation.is_pressed(position, unit);
        let harried = self.situation.discretion && pressed && position.threatened(side, here);
        let rests = self.situation.discretion
            && position[unit].state() != State::Good
            && !pressed
            && spare > 2;
        if rests || !(self.situation.will_march(position, unit, false) || spare <= 1 || harried) {
            return None;
        }
        let forced = (self.situation.discretion && !wagons && (-2..0).contains(&spare))
            || self.may_force(position, unit);
        self.situation.reach.search(position, unit, forced);

        let direct = self.situation.distances.field(scenario, goal, wagons);
        let blocked = direct.way(scenario, here).skip(1).take(7).any(|hex| {
            position.enemy_held(side, hex) || (position.threatened(side, hex) && !arrived(hex))
        });
        // Far from its port, one way round serves the whole army.
        let shared = matches!(goal, Goal::Site(site) if site.distance(here) > 10 && scenario.map.survey().ports.contains(&site))
            && scenario.map.exits(side).is_empty();
        let field = if blocked {
            self.detours.field(position, if shared { Goal::Home } else { goal }, wagons, here)
        } else {
            direct
        };
        let cost = |hex| {
            let exposure = i64::from(position.threatened(side, hex)) * if wagons { 12 } else { 2 };
            let unescorted = wagons
                && position.stack(hex).iter().all(|&id| id == unit)
                && self.situation.enemy.at(hex) < 8;
            i64::from(field.at(hex)) + exposure + i64::from(unescorted) * 3
                - i64::from(arrived(hex)) * 20
        };
        // A player who names a hex means it, even if others must deploy.
        let named = matches!(goal, Goal::Hex(_)) && !self.situation.discretion;
        let exact = self
            .situation
            .reach
            .hexes()
            .map(|(hex, _)| hex)
            .find(|&hex| named && arrived(hex) && position.can_make_room(unit, hex));
        let to = exact.or_else(|| cheapest(position, &self.situation.reach, unit, cost))?;
        Some(self.march_order(position, unit, to))
    }

    fn pursue(&mut self, position: &Position, unit: UnitId) -> Option<Hex> {
        let scenario = position.scenario();
        let here = position[unit].hex();
        let side = scenario[unit].side;
        let guns = scenario[unit].arm == Arm::Artillery;
        if (guns && self.bombard(position, unit).is_some())
            || (!guns && position.threatened(side, here))
        {
            return None;
        }
        self.look_round(position, unit)?;
        let home = self.situation.distances.field(scenario, Goal::Home, false);
        let enemy = &self.situation.enemy;
        let beyond = i64::from(scenario.rules.march.infantry) * 3;
        cheapest(position, &self.situation.reach, unit, |hex| {
            let gap = if enemy.at(hex) == FAR { beyond } else { enemy.at(hex).into() };
            let alone = guns
                && position.threatened(side, hex)
                && position.stack(hex).iter().all(|&id| id == unit);
            // Of two ways to close, the one nearer his way out leaves him less room.
            gap * 3 + i64::from(home.at(hex)) + i64::from(alone) * 100 - i64::from(hex == here) * 2
        })
    }

    /// Takes the side of the target that others have not, and the side towards its home, so that
    /// its retreat is blocked before the attack goes in.
    fn close_with(&mut self, position: &Position, unit: UnitId, target: Hex) -> Option<Hex> {
        let scenario = position.scenario();
        let here = position[unit].hex();
        let side = scenario[unit].side;
        self.look_round(position, unit)?;
        let home = self.situation.distances.field(scenario, Goal::Home, false);
        let others = |hex: Hex| position.holder(hex) == Some(side) && position.stack(hex) != [unit];
        cheapest(position, &self.situation.reach, unit, |hex| {
            let Some(link) = scenario.map.link(hex, target) else {
                return 1000 + i64::from(hex.distance(target));
            };
            let friends =
                scenario.map.links(target).iter().map(|link| link.to).filter(|&hex| others(hex));
            let spread = friends.map(|friend| friend.distance(hex)).min().unwrap_or(0);
            let beyond = (i64::from(home.at(hex)) - i64::from(home.at(target))).clamp(-4, 4);
            let wet = i64::from(link.crossing != skedaddle_rules::Crossing::Dry);
            let homeward = if side == scenario.withdrawing { 0 } else { beyond };
            wet * 8 + homeward - i64::from(spread) * 4 - i64::from(hex == here) * 2
        })
    }

    /// Rides round the enemy to his way out, and stays once it is there.
    fn cut(&mut self, position: &Position, unit: UnitId) -> Option<Hex> {
        let scenario = position.scenario();
        let side = position.clock().side;
        self.look_round(position, unit)?;
        let here = position[unit].hex();
        let own = position.fighting_strength(unit).0;
        let field = self.detours.field(position, Goal::Home, false, here);
        cheapest(position, &self.situation.reach, unit, |hex| {
            let free = position.threateners(side, hex).filter(|&id| !position[id].queued());
            let outmatched =
                free.map(|id| u64::from(position.fighting_strength(id).0)).sum::<u64>()
                    > u64::from(own) * 2;
            i64::from(field.at(hex)) + i64::from(outmatched) * 10
                - i64::from(scenario.map.on_road(hex)) * 2
                - i64::from(hex == here) * 2
        })
    }
}
