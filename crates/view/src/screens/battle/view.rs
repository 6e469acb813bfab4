//! All that the battle's panels and overlay read.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use skedaddle_ai::Role;
use skedaddle_rules::{Hex, Position, UnitId};

use super::autopilot::Autopilot;
use super::choices::Choices;
use super::game::Battle;
use super::orders::in_hand;
use super::selection::Selection;
use super::standing::Standing;
use crate::lessons::Lesson;

#[derive(SystemParam)]
pub struct View<'w> {
    pub battle: Res<'w, Battle>,
    pub selection: Res<'w, Selection>,
    pub choices: Res<'w, Choices>,
    pub standing: Res<'w, Standing>,
    pub lesson: Option<Res<'w, Lesson>>,
    autopilot: Res<'w, Autopilot>,
}

impl View<'_> {
    pub fn position(&self) -> &Position {
        self.battle.position()
    }

    pub fn awaits_player(&self) -> bool {
        self.autopilot.awaits_player(&self.battle)
    }

    pub fn in_hand(&self) -> Option<UnitId> {
        in_hand(&self.battle, &self.selection, &self.autopilot)
    }

    pub fn itinerary(&self, unit: UnitId, role: Role) -> Option<(Vec<Hex>, u32)> {
        self.standing.itinerary(self.position(), unit, role)
    }
}
