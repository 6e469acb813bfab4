//! All that the battle's panels and overlay read.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use skedaddle_ai::Itinerary;
use skedaddle_files::Standing;
use skedaddle_rules::{Position, Task, UnitId};

use super::army::Army;
use super::autopilot::Autopilot;
use super::choices::Choices;
use super::coach::Coach;
use super::game::Battle;
use super::orders::in_hand;
use super::recap::Recap;
use super::selection::Selection;
use crate::app::lessons::Lesson;

#[derive(SystemParam)]
pub struct View<'w> {
    pub battle: Res<'w, Battle>,
    pub selection: Res<'w, Selection>,
    pub choices: Res<'w, Choices>,
    pub army: Res<'w, Army>,
    pub lesson: Option<Res<'w, Lesson>>,
    pub coach: Option<Res<'w, Coach>>,
    pub recap: Res<'w, Recap>,
    pub autopilot: Res<'w, Autopilot>,
}

impl View<'_> {
    pub fn position(&self) -> &Position {
        self.battle.position()
    }

    /// The lesson that is being taught, by a script or by a coach.
    pub fn teaching(&self) -> Option<&Lesson> {
        self.lesson.as_deref().or(self.coach.as_ref().map(|coach| &coach.0))
    }

    pub fn awaits_player(&self) -> bool {
        self.autopilot.awaits_player(&self.battle)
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
