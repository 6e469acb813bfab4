//! What the player has in hand: units, and the attack that he is weighing.

use bevy::prelude::*;
use skedaddle_rules::{Position, RetreatKind, UnitId};

use super::intentions::Intention;
use super::preview::Preview;

#[derive(Resource, Default)]
pub struct Selection {
    /// The units that orders go to. The first is the one on show.
    pub units: Vec<UnitId>,
    pub forced: bool,
    /// The next click on friends marches to them, and does not select them.
    pub joins: bool,
    /// The next click gives this.
    pub intention: Option<Intention>,
    /// The attack or bombardment that is being weighed.
    pub preview: Option<Preview>,
}

impl Selection {
    pub fn select(&mut self, units: impl IntoIterator<Item = UnitId>) {
        *self = Self { units: units.into_iter().collect(), ..default() };
    }

    pub fn first(&self) -> Result<UnitId, &'static str> {
        self.units.first().copied().ok_or("Select a unit first.")
    }

    /// Adds the rest of the selected unit's corps, or of its army.
    pub fn widen(&mut self, position: &Position, army: bool) {
        let Ok(first) = self.first() else { return };
        let scenario = position.scenario();
        let corps: Vec<UnitId> = scenario.corps_mates(first).collect();
        let others = position
            .on_map(scenario[first].side)
            .filter(|id| *id != first && (army || corps.contains(id)));
        self.select([first].into_iter().chain(others));
    }

    /// Has a unit join the attack, or stand out of it.
    pub fn toggle_attacker(&mut self, unit: UnitId) {
        let Some(Preview::Attack { units, approach, .. }) = &mut self.preview else { return };
        if !units.contains(&unit) {
            units.push(unit);
        } else if units.len() > 1 && approach.as_ref().is_none_or(|&(mover, _)| mover != unit) {
            units.retain(|&other| other != unit);
        }
    }

    pub fn lead_with(&mut self, unit: UnitId) {
        if let Some(Preview::Attack { units, .. }) = &mut self.preview {
            units.retain(|&other| other != unit);
            units.insert(0, unit);
        }
    }

    pub fn show_outlook(&mut self, kind: RetreatKind) {
        if let Some(Preview::Attack { outlook, .. }) = &mut self.preview {
            *outlook = kind;
        }
    }
}
