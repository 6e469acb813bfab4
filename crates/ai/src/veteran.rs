//! The commander that goes by his judgment.

use std::sync::Arc;

use skedaddle_rules::{Clock, Order, Position, StandingOrder, UnitId};

use crate::gambit::Instructions;
use crate::judgment::Chooser;
use crate::plan::Intentions;
use crate::staff::Staff;
use crate::{Commander, Gambit, Judgment, Role};

/// The most plans that he makes in one half.
const MOST_PLANS: u8 = 3;

/// Takes stock at the start of each half, and then chooses for each unit in turn by a learned
/// [`Judgment`].
#[derive(Default)]
pub struct Veteran {
    /// What he is bound to in every half.
    pub(crate) set: Instructions,
    pub(crate) gambit: Gambit,
    pub(crate) staff: Staff,
    pub(crate) half: Option<Clock>,
    reported: Vec<Option<Role>>,
    /// Under fog: the enemies that were in sight when he last planned, and how often he has in
    /// this half.
    in_sight: Vec<UnitId>,
    plans: u8,
}

impl Veteran {
    /// How far chance sways him, in per cent of how far it does in training.
    pub(crate) const WHIMSY: i32 = 60;

    /// One whose seed sways him among near equals, so that no two play alike.
    pub fn new(own_seed: u64) -> Self {
        Self::judging(Judgment::built_in().clone(), own_seed)
    }

    /// The same with a judgment of his own.
    pub fn judging(judgment: Arc<Judgment>, own_seed: u64) -> Self {
        Self {
            staff: Staff::new(Chooser::new(judgment, own_seed, Self::WHIMSY)),
            set: Instructions::default(),
            gambit: Gambit::default(),
            half: None,
            reported: Vec::new(),
            in_sight: Vec::new(),
            plans: 0,
        }
    }

    /// The same, opening with a gambit.
    pub fn with(self, gambit: Gambit) -> Self {
        Self { gambit, ..self }
    }

    /// A veteran that gives no orders to units that have standing ones, and plans round them.
    pub fn respecting(orders: &[StandingOrder]) -> Self {
        let mut veteran = Self::default();
        veteran.set.roles.extend(orders.iter().map(|(unit, tasks)| (*unit, Role::of(tasks))));
        veteran.staff.bound.extend(orders.iter().map(|&(unit, _)| unit));
        veteran
    }

    /// Makes him another man in the same battle, who keeps only what he has measured of the ground.
    pub(crate) fn restart(
        &mut self,
        own_seed: u64,
        whimsy: i32,
        intentions: Intentions,
        gambit: Gambit,
        set: Instructions,
    ) {
        (self.half, self.gambit, self.set) = (None, gambit, set);
        self.staff.restart(own_seed, whimsy, intentions);
    }

    /// Plans the half, unless that is already done and nothing has come to light since.
    fn plan(&mut self, position: &Position) {
        if self.half.replace(position.clock()) != Some(position.clock()) {
            self.plans = 0;
        } else if !self.is_surprised(position) {
            return;
        }
        self.plans += 1;
        self.in_sight.clear();
        self.in_sight
            .extend(position.viewer().into_iter().flat_map(|side| position.on_map(side.enemy())));
        self.staff.begin_half(position, self.gambit.half(position).then(&self.set));
    }

    /// Whether, with marches still to make, he has found an enemy or has found one out for a ruse.
    fn is_surprised(&self, position: &Position) -> bool {
        let Some(side) = position.viewer() else { return false };
        let is_new = |id| self.in_sight.binary_search(&id).is_err();
        let vanished = |&id: &UnitId| position.sighting(id).is_some_and(|seen| seen.ruse);
        self.plans < MOST_PLANS
            && (position.on_map(side.enemy()).any(is_new) || self.in_sight.iter().any(vanished))
    }
}

impl Commander for Veteran {
    fn order(&mut self, position: &Position) -> Order {
        let position = &*crate::own_view(position);
        let order = if let Some(decision) = position.decision() {
            self.staff.answer(position, decision)
        } else {
            self.plan(position);
            self.staff.next_order(position)
        };
        order.unwrap_or_else(|| position.default_order())
    }

    fn new_roles(&mut self) -> Vec<(UnitId, Role)> {
        let mut roles = std::mem::take(&mut self.staff.roles);
        roles.retain(|&(unit, role)| {
            self.reported.resize(self.reported.len().max(unit.index() + 1), None);
            self.reported[unit.index()].replace(role) != Some(role)
        });
        roles
    }
}
