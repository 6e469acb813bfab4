//! The commander that plans each half for the whole army, and a player's standing orders.

use skedaddle_rules::{Clock, Decision, Order, Position, UnitId};

use crate::doctrine::Doctrine;
use crate::staff::Staff;
use crate::{Commander, Role, plan};

/// Gives every unit a [`Role`] at the start of each half, and has its staff carry them out.
#[derive(Default)]
pub struct Veteran {
    pub(crate) doctrine: Doctrine,
    /// Roles that its own plan may not change.
    pub(crate) fixed: Vec<(UnitId, Role)>,
    pub(crate) staff: Staff,
    pub(crate) half: Option<Clock>,
    reported: Vec<Option<Role>>,
}

impl Veteran {
    /// A veteran that leaves some units to the roles that they already have.
    pub fn respecting(roles: Vec<(UnitId, Role)>) -> Self {
        Self { fixed: roles, ..Self::default() }
    }

    /// Plans the half, unless that is already done.
    pub(crate) fn plan(&mut self, position: &Position) {
        if self.half.replace(position.clock()) == Some(position.clock()) {
            return;
        }
        self.staff.begin_half(position, self.doctrine);
        self.staff.situation.spoken_for.extend(self.fixed.iter().map(|&(unit, _)| unit));
        plan::assign_roles(position, &mut self.staff.situation);
        for &(unit, role) in &self.fixed {
            self.staff.situation.roles[unit.index()] = role;
        }
        self.staff.list_tasks(position, position.on_map(position.clock().side), true);
    }
}

impl Commander for Veteran {
    fn order(&mut self, position: &Position) -> Order {
        let order = match position.decision() {
            Some(&Decision::HomePort { unit }) => self.staff.choose_port(position, unit),
            Some(Decision::GiveUp { units, .. }) => Staff::give_up(position, units),
            Some(_) => None,
            None => {
                self.plan(position);
                self.staff.next_order(position)
            }
        };
        order.unwrap_or_else(|| position.default_order())
    }

    fn new_roles(&mut self) -> Vec<(UnitId, Role)> {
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

/// Carries out a player's own roles for one half. It starts no fights and takes no decisions.
pub struct StandingOrders(Staff);

impl StandingOrders {
    /// Gets ready to carry out these roles from this position.
    pub fn new(position: &Position, roles: &[(UnitId, Role)]) -> Self {
        let mut staff = Staff::default();
        staff.begin_half(position, Doctrine::default());
        for &(unit, role) in roles {
            staff.situation.roles[unit.index()] = role;
        }
        staff.list_tasks(position, roles.iter().map(|&(unit, _)| unit), false);
        Self(staff)
    }

    /// The next order, or none when all have done what they can in this half.
    pub fn next_order(&mut self, position: &Position) -> Option<Order> {
        self.0.next_order(position)
    }
}
