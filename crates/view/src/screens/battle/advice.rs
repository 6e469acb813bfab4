//! The general's plan for the player's half, when he asks for it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use skedaddle_coach::{Plan, Puzzle};
use skedaddle_rules::{Clock, Event, Order, Position, UnitId};

use super::game::Battle;
use crate::app::frame::Redraw;
use crate::board::Look;
use crate::jobs::{Job, JobHandle, Jobs};

#[derive(Resource, Default)]
pub struct Advice {
    /// The half that it is for, and the entries that it takes as given.
    half: Option<(Clock, usize)>,
    job: Option<JobHandle<Advised>>,
    pub given: Option<Advised>,
}

#[derive(Serialize, Deserialize)]
pub struct Advised {
    pub plan: Plan,
    /// Each with its units.
    pub sentences: Vec<(Vec<UnitId>, String)>,
}

/// It has only the player's view.
#[derive(Serialize, Deserialize)]
pub struct Advise {
    view: Position,
    /// A puzzle's, while none of it has been played.
    solution: Option<Vec<String>>,
}

impl Job for Advise {
    const NAME: &str = "advise";
    type Reply = Advised;

    fn run(self, _: &dyn Fn(usize)) -> Advised {
        let view = &self.view;
        let plan = self
            .solution
            .map_or_else(|| Plan::of_general(view), |lines| Plan::of_lines(view, &lines));
        Advised { sentences: plan.advice(view), plan }
    }
}

impl Advice {
    pub fn ask(&mut self, battle: &mut Battle, jobs: &Jobs) {
        battle.mark_assisted();
        let view = battle.position().clone();
        let puzzle =
            Puzzle::of(battle.truth()).filter(|_| *view.snapshot() == battle.record().snapshot(0));
        let solution = puzzle.map(|(_, puzzle)| puzzle.solution.clone());
        *self = Self {
            half: Some((view.clock(), battle.record().entries().len())),
            job: Some(jobs.send(Advise { view, solution })),
            given: None,
        };
    }

    /// Gives the plan's orders, and is then done with it. It stops at a decision, and can go on after
    /// that. The error says what did not go to plan.
    pub fn carry_out(&mut self, battle: &mut Battle) -> Result<(), String> {
        let Some(Advised { plan, .. }) = &self.given else { return Ok(()) };
        let length = battle.record().entries().len();
        for order in plan.0.iter().map(|given| &given.order).filter(|order| !order.is_answer()) {
            let position = battle.position();
            let is_new = match *order {
                Order::March { unit, .. } => plan.halt(position, unit) != position[unit].hex(),
                Order::Embark { unit, mode, .. } => {
                    position[unit].passage.berth.is_none_or(|berth| berth.mode != mode)
                }
                _ => true,
            };
            if is_new && battle.has_say() && position.check(order).is_ok() {
                battle.ask(order.clone())?;
            }
        }
        if battle.position().decision().is_some() {
            return Ok(());
        }
        let news = shortfall(plan, battle, length);
        *self = Self::default();
        if news.is_empty() { Ok(()) } else { Err(news.join(" ")) }
    }

    pub fn is_asked(&self) -> bool {
        self.half.is_some()
    }
}

/// The leaders who were slow since so many entries, and the units that fell short of their halts.
fn shortfall(plan: &Plan, battle: &Battle, entries: usize) -> Vec<String> {
    let (position, scenario) = (battle.position(), battle.position().scenario());
    let events = battle.record().entries()[entries..].iter().flat_map(|entry| &entry.events);
    let slow = events.filter(|event| matches!(event, Event::Urged { late: true, .. }));
    let mut news: Vec<String> = slow.map(|event| event.dispatch(scenario)).collect();
    // One that has fought may have gone on from there.
    let is_short = |&unit: &UnitId| {
        plan.halt(position, unit) != position[unit].hex()
            && plan.orders(unit).all(|order| order.target().is_none())
    };
    let short: Vec<UnitId> = position.on_map(battle.viewer()).filter(is_short).collect();
    if !short.is_empty() {
        news.push(format!(
            "Short of the plan: {}. Ask again for a new one.",
            scenario.names(&short)
        ));
    }
    news
}

/// It lapses with its half, or when an order that it builds on is undone.
pub fn follow(
    mut advice: ResMut<Advice>,
    battle: Res<Battle>,
    mut redraw: ResMut<Redraw>,
    mut look: MessageWriter<Look>,
) {
    let has_lapsed = |(half, entries)| {
        half != battle.position().clock() || battle.record().entries().len() < entries
    };
    if advice.half.is_some_and(has_lapsed) {
        *advice = Advice::default();
    } else if let Some(given) = advice.job.as_ref().and_then(JobHandle::result) {
        (advice.given, advice.job) = (Some(given), None);
        // A puzzle is all in view already.
        let action = Look::to_action(battle.position(), battle.viewer());
        look.write_batch(action.filter(|_| Puzzle::of(battle.truth()).is_none()));
        redraw.request();
    }
}
