//! A campaign being played: a `World` and its schedules, with no `App`.

use bevy_ecs::prelude::*;

use super::rulebook::{self, Journal};
use super::schedule::{self, Agenda, Look, Refresh, Step};
use super::{Order, Position, Refusal, Snapshot, Witnessed, world};
use crate::engine::prelude::{Dice, Resolve};
use crate::engine::steps::Steps;

/// A campaign in progress. Making one costs far more than [`Game::restore`], so keep it.
pub struct Game {
    world: World,
    steps: Steps,
}

impl Game {
    /// One that goes on from a position.
    pub fn new(position: Position, seed: u64) -> Self {
        let mut steps = Steps::default();
        steps.add::<Refresh, _>(Resolve, world::refresh);
        rulebook::plugin(&mut steps, position.hides());
        let mut game = Self { world: world::load(position), steps };
        game.steps.install(&mut game.world);
        game.reseed(seed);
        game
    }

    /// How things stand. Under fog this is the truth, which is for no player's eyes.
    pub fn position(&self) -> &Position {
        self.world.resource()
    }

    /// Carries out an order, up to the next battle. A refused order changes nothing.
    pub fn apply(&mut self, order: &Order) -> Result<(), Refusal> {
        self.position().check(order)?;
        self.world.resource_mut::<Journal>().clear();
        self.world.resource_mut::<Dice>().rolled = 0;
        order.clone().carry_out(self);
        while let Some(step) = self.next_step() {
            match step {
                Step::Tramp(step) => self.run(step),
                Step::Meet(step) => self.run(step),
                Step::MakeRoom(step) => self.run(step),
                Step::Withdraw(step) => self.run(step),
                Step::PushAside(step) => self.run(step),
                Step::MarchOn => self.run(schedule::MarchOn),
                Step::Engage => self.run(schedule::Engage),
                Step::CloseHalf => self.run(schedule::CloseHalf),
                Step::EndTurn => self.run(schedule::EndTurn),
                Step::OpenHalf => self.run(schedule::OpenHalf),
                Step::EndGame => self.run(schedule::EndGame),
                Step::Battle(_) => {}
            }
        }
        self.publish_agenda();
        Ok(())
    }

    pub(super) fn agenda(&mut self) -> Mut<'_, Agenda> {
        self.world.resource_mut()
    }

    /// The next step, unless there is none or it is a battle.
    fn next_step(&mut self) -> Option<Step> {
        self.agenda().0.pop_if(|step| !matches!(step, Step::Battle(_)))
    }

    pub(super) fn run(&mut self, step: impl Send + Sync + 'static) {
        self.steps.run(step, &mut self.world);
        self.steps.run(Refresh, &mut self.world);
        if self.steps.has::<Look>() {
            self.steps.run(Look, &mut self.world);
            self.steps.run(Refresh, &mut self.world);
        }
    }

    fn publish_agenda(&mut self) {
        let agenda = self.agenda().clone();
        self.world.resource_mut::<Position>().snapshot.agenda = agenda;
    }

    /// Goes back, or forward, to a snapshot of the same theatre.
    #[expect(clippy::missing_panics_doc, reason = "the system's parameters are all there at load")]
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.world.run_system_cached_with(world::restore, snapshot).expect("restoring cannot fail");
        self.world.resource_mut::<Journal>().clear();
        self.steps.run(Refresh, &mut self.world);
        self.publish_agenda();
    }

    /// What the last order caused, each with who saw it.
    pub fn events(&self) -> &[Witnessed] {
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
}
