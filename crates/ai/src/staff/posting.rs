//! The rearguard: when a post pays, when to break off, and how to give up.
//!
//! A post is weighed as what it would save of the friends that it shelters, against what it puts
//! at risk of its own worth. The shares were found by trial, mostly on generated battles.

use skedaddle_rules::{Arm, Hex, Mode, Order, Position, Rearguard, State, Trap, UnitId};

use super::Staff;
use crate::distances::Goal;
use crate::reckoning::{can_fight, steps, worth};
use crate::{Role, legal};

/// The per cent of a sheltered friend's worth that a post saves in one half.
const SAVES: i64 = 14;
/// The same for a march that a surrender costs the friend's pursuers.
const SURRENDER_SAVES: i64 = 2;

/// The per cent of its own worth that a post puts at risk, by what adds to it.
mod risk {
    /// A division of the covering force would otherwise fall back to the next line.
    pub const COVERING: i64 = 25;
    pub const OTHER_INFANTRY: i64 = 10;
    pub const OTHER_ARM: i64 = 12;
    /// It has already lost the half that it takes to break off.
    pub const ALREADY_POSTED: i64 = -8;
    pub const NIGHT: i64 = 5;
    pub const SHAKEN: i64 = 10;
    pub const SHORT_OF_TIME: i64 = 20;
    pub const OUT_OF_TIME: i64 = 100;
    /// Cavalry that can pin does so, while a road that could be cut often is not.
    pub const MAY_BE_PINNED: i64 = 100;
    pub const MAY_BE_CUT_OFF: i64 = 10;
}

/// A pursuer near a post, and how far his next march and his stragglers' net would reach.
struct Chaser {
    from: Hex,
    range: u32,
    /// Whether the post would hold him on his way.
    held: bool,
    /// Whether another post already would.
    shared: bool,
}

impl Staff {
    pub(super) fn post(&mut self, position: &Position, unit: UnitId) -> Option<Order> {
        let role = self.situation.roles[unit.index()];
        let ordered = role == Role::Hold(position[unit].hex());
        // This comes last, since the marches and the fighting may have freed it from a trap.
        if position[unit].posted() {
            let stays = ordered || role == Role::Rest || self.post_pays(position, unit);
            return (!stays).then(|| legal(position, Order::BreakOff(unit)))?;
        }
        let may = position.clock().side == position.scenario().withdrawing
            && self.situation.doctrine.posts
            && !matches!(role, Role::Rest | Role::March(_) | Role::Hold(_));
        let has_room = || {
            let (posted, most) = position.rearguard_brigades();
            posted + u32::from(position.scenario()[unit].brigades) <= most
        };
        let wanted = ordered || (may && has_room() && self.post_pays(position, unit));
        wanted.then(|| legal(position, Order::Rearguard(unit)))?
    }

    /// Surrenders, if the march that it costs the captors is worth the men who might have run.
    pub fn give_up(position: &Position, units: &[UnitId]) -> Option<Order> {
        let scenario = position.scenario();
        let captors = Rearguard::around(position, units[0]).captors(position);
        let chased = |&id: &UnitId| {
            let reaches = |&captor: &UnitId| {
                position[captor].hex().distance(position[id].hex()) <= range(position, captor)
            };
            !units.contains(&id) && captors.iter().any(reaches)
        };
        let spared: i64 = position
            .on_map(scenario.withdrawing)
            .filter(chased)
            .map(|id| stake(position, id))
            .sum();
        let runs =
            |&id: &UnitId| i64::from((position[id].men() - position.skedaddle_loss(id, 3)).0);
        let runaways =
            units.iter().map(runs).sum::<i64>() * i64::from(scenario.rules.score.stragglers);
        (spared * SURRENDER_SAVES / 100 > runaways).then_some(Order::Surrender(units[0]))
    }

    /// Whether a post where a unit stands would save more in the enemy's next half than it risks.
    fn post_pays(&mut self, position: &Position, unit: UnitId) -> bool {
        let scenario = position.scenario();
        let fit = scenario.rules.rearguard.allowed && can_fight(position, unit);
        if !(self.situation.discretion && fit) {
            return false;
        }
        let calling = match (self.situation.roles[unit.index()], scenario[unit].arm) {
            (Role::Cover, _) => risk::COVERING,
            (_, Arm::Infantry) => risk::OTHER_INFANTRY,
            _ => risk::OTHER_ARM,
        };
        let time = match self.situation.slack[unit.index()] {
            ..2 => risk::OUT_OF_TIME,
            2 => risk::SHORT_OF_TIME,
            _ => 0,
        };
        let risk = calling
            + time
            + i64::from(position[unit].posted()) * risk::ALREADY_POSTED
            + i64::from(position.is_night()) * risk::NIGHT
            + i64::from(position[unit].state() != State::Good) * risk::SHAKEN;
        let own = stake(position, unit);
        let margin = self.sheltered(position, unit) * SAVES - own * risk;
        margin > 0
            && self.peril(position, unit).is_none_or(|trap| match trap {
                Trap::Pinned => margin > own * risk::MAY_BE_PINNED,
                Trap::CutOff => margin > own * risk::MAY_BE_CUT_OFF,
            })
    }

    /// The worth of the friends whom a post would shelter from the pursuers that it would hold.
    fn sheltered(&mut self, position: &Position, unit: UnitId) -> i64 {
        let chasers = self.chasers(position, unit);
        if !chasers.iter().any(|chaser| chaser.held) {
            return 0;
        }
        let home = self.situation.distances.field(position.scenario(), Goal::Home, false);
        let rear = home.at(position[unit].hex()).saturating_add(6);
        let friends = self.situation.units.iter().copied().filter(|&id| {
            id != unit
                && position[id].on_map()
                && !position[id].posted()
                && home.at(position[id].hex()) <= rear
        });
        let saved = |id: UnitId| {
            let hex = position[id].hex();
            let mut near =
                chasers.iter().filter(|chaser| chaser.from.distance(hex) <= chaser.range);
            let held = near.clone().filter(|chaser| chaser.held);
            let share = held.map(|chaser| if chaser.shared { 10 } else { 100 }).max().unwrap_or(0);
            let loose = near.any(|chaser| !chaser.held && !chaser.shared);
            let share = if loose { share / 2 } else { share };
            let share = if position[id].activity.column { share } else { share * 3 / 5 };
            stake(position, id) * share / 100
        };
        friends.map(saved).sum()
    }

    fn chasers(&mut self, position: &Position, unit: UnitId) -> Vec<Chaser> {
        let scenario = position.scenario();
        let here = position[unit].hex();
        let front = u32::from(scenario.rules.rearguard.front);
        let home = self.situation.distances.field(scenario, Goal::Home, false);
        let posts = self.situation.units.iter().copied();
        let others: Vec<Hex> = posts
            .filter(|&id| id != unit && position[id].posted() && position[id].on_map())
            .map(|id| position[id].hex())
            .collect();
        let near = |&id: &UnitId| {
            can_fight(position, id)
                && scenario[id].arm != Arm::Artillery
                && position[id].hex().distance(here) <= range(position, id) + front + 3
        };
        let chaser = |id: UnitId| {
            let from = position[id].hex();
            let steps = steps(position, id);
            let way: Vec<Hex> = home.way(scenario, from).take(steps as usize + 1).collect();
            let meets = |post: Hex| {
                from.distance(post) <= steps + front
                    && way.iter().any(|hex| hex.distance(post) <= front)
            };
            let behind = home.at(from).saturating_add(4) >= home.at(here);
            Chaser {
                from,
                range: range(position, id),
                held: behind && !position.is_token(&[unit], &[id]) && meets(here),
                shared: others.iter().any(|&post| meets(post)),
            }
        };
        position.on_map(scenario.withdrawing.enemy()).filter(near).map(chaser).collect()
    }

    /// How the enemy could trap a post here in his next half.
    fn peril(&mut self, position: &Position, unit: UnitId) -> Option<Trap> {
        let scenario = position.scenario();
        let here = position[unit].hex();
        let rearguard = Rearguard::around(position, unit);
        let mut enemies = position
            .on_map(scenario.withdrawing.enemy())
            .filter(|&id| position[id].hex().distance(here) <= steps(position, id) + 3);
        let home = self.situation.distances.field(scenario, Goal::Home, false);
        // Only an enemy that is cavalry, or is level with the post already, is worth a search.
        let menace = |id: UnitId| {
            let horse = scenario[id].arm == Arm::Cavalry && position[id].state() == State::Good;
            (horse && !rearguard.is_screened(position))
                || home.at(position[id].hex()) <= home.at(here).saturating_add(4)
        };
        let near = enemies.any(menace);
        near.then(|| rearguard.peril(position, &mut self.situation.reach))?.map(|(trap, _)| trap)
    }
}

/// What losing a unit would cost.
fn stake(position: &Position, unit: UnitId) -> i64 {
    worth(position, unit, Mode::WithEquipment).max(position[unit].men().0.into())
}

/// How far off a pursuer could gather stragglers after his next march.
fn range(position: &Position, pursuer: UnitId) -> u32 {
    steps(position, pursuer) + u32::from(position.rules().rearguard.cavalry_reach)
}
