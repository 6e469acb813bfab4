//! A game: a `World` and its schedules, with no `App`.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemId;

use super::dice::Dice;
use super::journal::Journal;
use super::schedule::{ENDING, TurnSchedule};
use super::verb::Verb;
use super::world;
use crate::rulebook::{self, require};
use crate::{
    Agenda, Detail, Event, Order, Position, Refusal, Scenario, Score, Snapshot, WrongFace,
};

/// A game in progress. Making one costs far more than [`Game::restore`], so keep it.
pub struct Game {
    world: World,
    schedule: TurnSchedule,
    restore: SystemId<InRef<'static, Snapshot>>,
    umpired: bool,
}

impl Game {
    /// A game at the start of a scenario.
    pub fn new(scenario: Arc<Scenario>, seed: u64) -> Self {
        Self::from_position(Position::opening(scenario), seed)
    }

    /// A game that goes on from a position.
    pub fn from_position(position: Position, seed: u64) -> Self {
        let mut world = world::load(position);
        world.resource_mut::<Dice>().seed(seed);
        let restore = world.register_system(world::restore);
        let mut schedule = TurnSchedule::default();
        rulebook::plugin(&mut world, &mut schedule);
        schedule.install(&mut world);
        Self { world, schedule, restore, umpired: false }
    }

    /// How things stand.
    #[inline]
    pub fn position(&self) -> &Position {
        self.world.resource()
    }

    /// Carries out an order, up to the next decision. A refused order changes nothing.
    pub fn apply(&mut self, order: &Order) -> Result<(), Refusal> {
        require(self.umpired || !self.position().is_ruling(order), Refusal::NotUmpire)?;
        self.position().may_speak(order)?;
        order.carry_out(self)?;
        self.work();
        if !self.umpired && self.nobody_left() {
            self.world.resource_mut::<Agenda>().next(ENDING);
            self.work();
        }
        self.publish_resources();
        Ok(())
    }

    /// Checks an order against its own rule, and runs it in place of any decision that is open.
    #[inline]
    pub(crate) fn obey(&mut self, order: impl Verb) -> Result<(), Refusal> {
        let position = self.position();
        let answers = position.decision().is_some();
        let step = order.check(position)?;
        self.world.resource_mut::<Journal>().events.clear();
        self.world.resource_mut::<Dice>().rolled = 0;
        if answers {
            self.world.resource_mut::<Agenda>().0.pop();
        }
        self.run(step);
        Ok(())
    }

    pub(super) fn run(&mut self, step: impl Send + Sync + 'static) {
        self.schedule.run(step, &mut self.world);
    }

    /// Does the agenda's steps until it is empty or a decision is next.
    fn work(&mut self) {
        while let Some(step) = self.world.resource_mut::<Agenda>().take() {
            step.run(self);
        }
    }

    fn nobody_left(&self) -> bool {
        let position = self.position();
        let scenario = position.scenario();
        !scenario.army(scenario.withdrawing).any(|id| position[id].in_play())
            && !position.clock().over
            && self.world.resource::<Agenda>().0.is_empty()
    }

    /// No system reads these from the position, so once an order is often enough.
    fn publish_resources(&mut self) {
        let agenda = self.world.resource::<Agenda>().clone();
        let score = *self.world.resource::<Score>();
        let snapshot = &mut self.world.resource_mut::<Position>().into_inner().snapshot;
        snapshot.agenda = agenda;
        snapshot.score = score;
    }

    /// Goes back, or forward, to a snapshot of the same scenario.
    #[expect(clippy::missing_panics_doc, reason = "the system is registered at load")]
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.world.run_system_with(self.restore, snapshot).expect("restoring cannot fail");
        *self.world.resource_mut() = snapshot.clock;
        *self.world.resource_mut() = snapshot.score;
        self.world.resource_mut::<Agenda>().clone_from(&snapshot.agenda);
        self.world.resource_mut::<Journal>().events.clear();
        self.schedule.survey(&mut self.world);
        self.publish_resources();
    }

    /// What the last order caused.
    pub fn events(&self) -> &[Event] {
        &self.world.resource::<Journal>().events
    }

    /// Whether the last order rolled a die.
    pub fn rolled(&self) -> bool {
        self.world.resource::<Dice>().rolled > 0
    }

    /// Changes the dice to come.
    pub fn reseed(&mut self, seed: u64) {
        self.world.resource_mut::<Dice>().seed(seed);
    }

    /// Says which events to keep from now on.
    pub fn keep_events(&mut self, detail: Detail) {
        self.world.resource_mut::<Journal>().detail = detail;
    }

    /// Lets an umpire give results, and keeps the game going with one side gone.
    pub fn set_umpired(&mut self, umpired: bool) {
        self.umpired = umpired;
    }

    /// Whether an umpire is running it.
    pub fn is_umpired(&self) -> bool {
        self.umpired
    }

    /// Gives the faces that the next dice show, in place of any given before.
    pub fn give_dice(&mut self, faces: &[u8]) {
        self.world.resource_mut::<Dice>().given = faces.iter().copied().collect();
    }

    /// The given faces that have not been rolled yet.
    pub fn dice_left(&self) -> Vec<u8> {
        self.world.resource::<Dice>().given.iter().copied().collect()
    }

    /// A given face that its die does not have. The seed decided that roll instead.
    pub fn take_wrong_face(&mut self) -> Option<WrongFace> {
        self.world.resource_mut::<Dice>().wrong_face.take()
    }
}
