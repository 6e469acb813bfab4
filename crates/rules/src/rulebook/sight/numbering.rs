//! A view has a row for every enemy, so their number and their order could be read from it. One
//! that is sent to a player has only the units that he knows, numbered afresh.

use super::view::{unlisted, unseen};
use super::{Concealment, Seen};
use crate::engine::prelude::*;
use crate::rulebook::field::Field;
use crate::{Cue, Decision, Target, Task};

pub(crate) fn rows_of<T: Clone>(rows: &[T], units: &[UnitId]) -> Vec<T> {
    units.iter().map(|unit| rows[unit.index()].clone()).collect()
}

impl Position {
    /// The opening view with the rows of only these units, in this order.
    pub fn narrowed(&self, units: &[UnitId]) -> Self {
        let (mut scenario, mut snapshot) = (Scenario::clone(&self.scenario), self.snapshot.clone());
        scenario.formations = rows_of(&scenario.formations, units);
        snapshot.units = rows_of(&snapshot.units, units);
        snapshot.concealment = rows_of(&snapshot.concealment, units);
        Self::of_view(scenario.into(), snapshot, self.viewer)
    }

    /// The view with blank rows for enemies to come, up to so many in all.
    pub fn widened(self, rows: usize) -> Self {
        let Some(side) = self.viewer else { return self };
        let (mut scenario, mut snapshot) = (Scenario::clone(&self.scenario), self.snapshot);
        let rows = rows.max(snapshot.units.len());
        scenario.formations.resize(rows, unlisted(&self.scenario, side.enemy()));
        snapshot.units.resize(rows, unseen(&scenario, Seen(None)));
        snapshot.concealment.resize(rows, Concealment::default());
        Self::of_view(scenario.into(), snapshot, self.viewer)
    }
}

impl Agenda {
    /// Gives other numbers to the units in a view's, which holds no more than a decision.
    pub fn renumber(&mut self, new: &dyn Fn(UnitId) -> UnitId) {
        for step in &mut self.0 {
            match step {
                Step::Decide(Decision::Retreat(driven)) => {
                    driven.parties.iter_mut().for_each(|party| party.units.renumber(new));
                }
                Step::Decide(
                    Decision::GiveUp { units, .. } | Decision::Deploy { arrivals: units, .. },
                ) => units.renumber(new),
                Step::Decide(Decision::HomePort { unit }) => unit.renumber(new),
                _ => {}
            }
        }
    }
}

impl Task {
    /// Gives another number to each unit that some tasks name.
    pub fn renumber(tasks: &mut [Self], new: &dyn Fn(UnitId) -> UnitId) {
        Self::each(tasks, &mut |task| match task {
            Self::Attack(target) | Self::Bombard(target) | Self::Screen(target) => {
                target.renumber(new);
            }
            Self::Follow(unit) | Self::Support(unit) => unit.renumber(new),
            Self::Until(cue) | Self::If { cue, .. } => cue.renumber(new),
            Self::March { .. }
            | Self::Embark(_)
            | Self::Obstruct(_)
            | Self::Do(_)
            | Self::StandFast => {}
        });
    }
}

impl Cue {
    /// Gives another number to each unit that it names.
    pub fn renumber(&mut self, new: &dyn Fn(UnitId) -> UnitId) {
        match self {
            Self::Odds(target, _) => target.renumber(new),
            Self::Entered(units) | Self::Arrived(units, _) | Self::Passed(units) => {
                units.renumber(new);
            }
            Self::Turn(_)
            | Self::Free(_)
            | Self::Held(_)
            | Self::Attacked
            | Self::Pressed
            | Self::Flanked
            | Self::Approached => {}
        }
    }
}

impl Target {
    fn renumber(&mut self, new: &dyn Fn(UnitId) -> UnitId) {
        if let Self::Unit(unit) = self {
            unit.renumber(new);
        }
    }
}
