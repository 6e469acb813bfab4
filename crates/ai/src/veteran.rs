//! The commander that plans each half for the whole army.

use skedaddle_rules::{Clock, Decision, Order, Position, StandingOrder, UnitId};

use crate::doctrine::Doctrine;
use crate::staff::Staff;
use crate::{Commander, Gambit, Role, legal, plan};

/// The most plans that he makes in one half.
const MOST_PLANS: u8 = 3;

/// Gives every unit a [`Role`] at the start of each half, and has its staff carry them out.
#[derive(Default)]
pub struct Veteran {
    /// Roles that its own plan may not change.
    pub(crate) fixed: Vec<(UnitId, Role)>,
    gambit: Gambit,
    /// The orders that his gambit has for this half, the last first.
    set_orders: Vec<Order>,
    pub(crate) staff: Staff,
    pub(crate) half: Option<Clock>,
    reported: Vec<Option<Role>>,
    /// Whether he has planned since he last reported.
    unreported: bool,
    /// Under fog: the enemies that were in sight when he last planned, and how often he has in
    /// this half.
    in_sight: Vec<UnitId>,
    plans: u8,
}

impl Veteran {
    /// A veteran with a doctrine. Given a seed, he has a temperament of his own: each weight is a
    /// little off, and he has leanings among near equals.
    pub fn new(doctrine: &Doctrine, own_seed: u64) -> Self {
        Self::strict(doctrine.tempered(own_seed), own_seed)
    }

    /// One who has such leanings, but keeps to the letter of his doctrine.
    pub fn strict(doctrine: Doctrine, own_seed: u64) -> Self {
        let mut veteran = Self::default();
        veteran.staff.situation.doctrine = doctrine;
        veteran.staff.situation.whims = Some(own_seed);
        veteran
    }

    /// The same, opening with a gambit.
    pub fn with(self, gambit: Gambit) -> Self {
        Self { gambit, ..self }
    }

    /// A veteran that gives no orders to units that have standing ones, and plans round them.
    pub fn respecting(orders: &[StandingOrder]) -> Self {
        let fixed = orders.iter().map(|(unit, tasks)| (*unit, Role::of(tasks))).collect();
        let mut veteran = Self { fixed, ..Self::default() };
        veteran.staff.bound.extend(orders.iter().map(|&(unit, _)| unit));
        veteran
    }

    /// Has him go by a doctrine, and keep to some roles.
    pub(crate) fn follow(&mut self, doctrine: Doctrine, roles: &[(UnitId, Role)]) {
        self.staff.situation.doctrine = doctrine;
        roles.clone_into(&mut self.fixed);
    }

    /// Plans the half, unless that is already done and nothing has come to light since.
    pub(crate) fn plan(&mut self, position: &Position) {
        if self.half.replace(position.clock()) != Some(position.clock()) {
            self.plans = 0;
        } else if !self.is_surprised(position) {
            return;
        }
        self.plans += 1;
        self.in_sight.clear();
        self.in_sight
            .extend(position.viewer().into_iter().flat_map(|side| position.on_map(side.enemy())));
        self.staff.begin_half(position);
        self.unreported = true;
        let set = self.gambit.half(position);
        let fixed = || set.roles.iter().chain(&self.fixed);
        self.staff.situation.spoken_for.extend(fixed().map(|&(unit, _)| unit));
        plan::assign_roles(position, &mut self.staff.situation, &mut self.staff.reach);
        for &(unit, role) in fixed() {
            self.staff.situation.roles[unit.index()] = role;
        }
        self.staff.situation.urgent.extend(set.hurried);
        self.set_orders = set.orders;
        self.staff.list_duties(position);
    }

    /// Whether, with marches still to make, he has found an enemy or has found one out for a ruse.
    fn is_surprised(&self, position: &Position) -> bool {
        let Some(side) = position.viewer() else { return false };
        let is_new = |id| self.in_sight.binary_search(&id).is_err();
        let vanished = |&id: &UnitId| position.sighting(id).is_some_and(|seen| seen.ruse);
        self.plans < MOST_PLANS
            && (position.on_map(side.enemy()).any(is_new) || self.in_sight.iter().any(vanished))
            && self.staff.is_marching()
    }
}

impl Commander for Veteran {
    fn order(&mut self, position: &Position) -> Order {
        let position = &*crate::own_view(position);
        let order = match position.decision() {
            Some(&Decision::HomePort { unit }) => self.staff.choose_port(position, unit),
            Some(Decision::GiveUp { units, .. }) => self.staff.give_up(position, units),
            Some(_) => None,
            None => {
                self.plan(position);
                let mut set = std::iter::from_fn(|| self.set_orders.pop());
                let set = set.find_map(|order| legal(position, order));
                set.or_else(|| self.staff.next_order(position))
            }
        };
        order.unwrap_or_else(|| position.default_order())
    }

    fn new_roles(&mut self) -> Vec<(UnitId, Role)> {
        if !std::mem::take(&mut self.unreported) {
            return Vec::new();
        }
        self.reported.resize(self.staff.situation.roles.len(), None);
        let roles = self
            .staff
            .situation
            .units
            .iter()
            .map(|&unit| (unit, self.staff.situation.roles[unit.index()]));
        roles
            .filter(|&(unit, role)| self.reported[unit.index()].replace(role) != Some(role))
            .collect()
    }
}
