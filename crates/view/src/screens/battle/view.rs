//! All that the battle's panels and overlay read.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use skedaddle_ai::Itinerary;
use skedaddle_files::Standing;
use skedaddle_rules::{Position, Task, UnitId};

use super::advice::Advice;
use super::army::Army;
use super::autopilot::Autopilot;
use super::choices::Choices;
use super::game::Battle;
use super::guide::Guide;
use super::orders::in_hand;
use super::recap::Recap;
use super::selection::Selection;
use crate::app::lessons::Lesson;
use crate::online::Connection;

#[derive(SystemParam)]
pub struct View<'w> {
    pub battle: Res<'w, Battle>,
    pub selection: Res<'w, Selection>,
    pub choices: Res<'w, Choices>,
    pub advice: Res<'w, Advice>,
    pub army: Res<'w, Army>,
    pub lesson: Option<Res<'w, Lesson>>,
    pub guide: Option<Res<'w, Guide>>,
    pub recap: Res<'w, Recap>,
    pub autopilot: Res<'w, Autopilot>,
    pub connection: Option<Res<'w, Connection>>,
}

impl View<'_> {
    pub fn position(&self) -> &Position {
        self.battle.position()
    }

    /// The lesson that is being taught, by a script or with a free hand.
    pub fn teaching(&self) -> Option<&Lesson> {
        self.lesson.as_deref().or(self.guide.as_ref().map(|guide| &guide.0))
    }

    pub fn awaits_player(&self) -> bool {
        self.autopilot.awaits_player(&self.battle)
    }

    /// Whether whoever is looking has to get away.
    pub fn withdraws(&self) -> bool {
        self.battle.viewer() == self.position().scenario().withdrawing
    }

    pub fn in_hand(&self) -> Option<UnitId> {
        in_hand(&self.battle, &self.selection, &self.autopilot)
    }

    pub fn standing(&self) -> &Standing {
        self.battle.client().standing()
    }

    pub fn itinerary(&self, unit: UnitId, tasks: &[Task]) -> Option<Itinerary> {
        self.army.itinerary(self.position(), unit, tasks)
    }
}
