//! How the player's wishes become orders and standing orders.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use skedaddle_ai::{Given, StandingOrders};
use skedaddle_files::{Assignment, Command};
use skedaddle_online::Ask;
use skedaddle_rules::{Order, Position, Refusal, Task, UnitId, Verb};

use super::army::{self, Army};
use super::autopilot::{Autopilot, Finish};
use super::boats::{self, Effect};
use super::choices::Choices;
use super::game::Battle;
use super::guide::Guide;
use super::recap::setbacks;
use super::selection::Selection;
use crate::app::frame::Redraw;
use crate::app::lessons::Lesson;
use crate::app::words::sentence;
use crate::online::Held;

/// The game, and what changes with it when the player gives an order.
#[derive(SystemParam)]
pub struct Player<'w> {
    pub battle: ResMut<'w, Battle>,
    pub selection: ResMut<'w, Selection>,
    pub choices: ResMut<'w, Choices>,
    pub army: ResMut<'w, Army>,
    pub autopilot: ResMut<'w, Autopilot>,
    pub held: ResMut<'w, Held<super::commands::Command>>,
    pub lesson: Option<ResMut<'w, Lesson>>,
    pub guide: Option<ResMut<'w, Guide>>,
}

/// The selected unit, if it is the player's to order now.
pub fn in_hand(battle: &Battle, selection: &Selection, autopilot: &Autopilot) -> Option<UnitId> {
    let position = battle.position();
    let unit = selection.first().ok()?;
    let own = position.scenario()[unit].side == position.clock().side;
    (own && autopilot.awaits_player(battle) && position.decision().is_none()).then_some(unit)
}

pub fn catch_up(mut player: Player, mut redraw: ResMut<Redraw>) {
    if player.battle.changed {
        player.catch_up();
        redraw.request();
    }
}

impl Player<'_> {
    pub fn position(&self) -> &Position {
        self.battle.position()
    }

    pub fn in_hand(&self) -> Option<UnitId> {
        in_hand(&self.battle, &self.selection, &self.autopilot)
    }

    /// Whether a decision is waiting for him.
    pub fn is_deciding(&self) -> bool {
        self.position().decision().is_some() && self.autopilot.awaits_player(&self.battle)
    }

    /// Brings up to date all that is worked out from the record.
    pub fn catch_up(&mut self) {
        if !std::mem::take(&mut self.battle.changed) {
            return;
        }
        let position = self.battle.position();
        self.selection.units.retain(|&id| position[id].on_map());
        self.selection.preview = None;
        *self.choices = Choices::of(position);
        self.army.read(&self.battle);
    }

    pub fn may_order(&self) -> Result<(), String> {
        let remote = self.battle.remote();
        match self.battle.to_act() {
            None => Err(sentence(Refusal::GameOver)),
            _ if remote.is_some_and(|own| !own.plays) => {
                Err("Only the players give orders here.".into())
            }
            _ if remote.is_some_and(|own| own.is_cut_off && own.is_waiting()) => {
                Err("Your last order has yet to reach the server.".into())
            }
            Some(_) if self.autopilot.awaits_player(&self.battle) => Ok(()),
            Some(side) => Err(format!("The {side} side is still giving its orders.")),
        }
    }

    /// Refuses something the first time that it is asked for, with a warning.
    fn heed(&mut self, warning: Option<String>) -> Result<(), String> {
        let Some(warning) = warning.filter(|_| self.lesson.is_none()) else { return Ok(()) };
        let given = Some((self.position().clock(), warning.clone()));
        let before =
            std::mem::replace(&mut self.autopilot.of_mut(&self.battle).warned, given.clone());
        if before == given {
            Ok(())
        } else {
            Err(format!("{warning} To go ahead all the same, press again."))
        }
    }

    /// Gives the player's own order.
    pub fn order(&mut self, order: &Order) -> Result<(), String> {
        self.may_order()?;
        self.position().check(order).map_err(sentence)?;
        if let Some(lesson) = &self.lesson {
            lesson.allows(order, self.position().scenario())?;
        }
        if let Some(effect) = Effect::of_order(self.position(), order) {
            let effects: Vec<_> = order.units().iter().map(|&unit| (unit, effect)).collect();
            self.heed(boats::warning(&self.battle, &self.army, &effects))?;
        }
        self.battle.ask(order.clone())?;
        self.turn_page();
        self.catch_up();
        Ok(())
    }

    /// Goes on to a lesson's next page.
    pub fn turn_page(&mut self) {
        if let Some(lesson) = self.lesson.as_mut().filter(|lesson| !lesson.is_last_page()) {
            lesson.page += 1;
            self.selection.select([]);
            self.battle.play_script(lesson.open_page());
        }
    }

    pub fn post_or_break_off(&mut self) -> Result<(), String> {
        let posted = self.position()[self.selection.first()?].posted();
        let verb = if posted { Order::BreakOff } else { Order::Rearguard };
        let units = self.selection.units.clone();
        units.into_iter().map(|unit| self.order(&verb(unit))).reduce(Result::or).unwrap_or(Ok(()))
    }

    pub fn finish_half(&mut self, finish: Finish) -> Result<(), String> {
        self.may_order()?;
        if self.lesson.is_some()
            || (self.position().decision().is_some() && finish != Finish::ToTheEnd)
        {
            return self.order(&Order::End);
        }
        let exposed = army::in_danger(&self.battle);
        if matches!(finish, Finish::Now | Finish::RunOn) && !exposed.is_empty() {
            let who = match exposed.len() {
                ..=4 => self.position().scenario().names(&exposed),
                count => format!("{count} units"),
            };
            self.heed(Some(sentence(format!("In the enemy's reach, with no orders: {who}"))))?;
        }
        // A server's staff goes on even if he closes the window.
        match (self.battle.remote_mut(), finish) {
            (Some(remote), Finish::ByStaff) => remote.ask(Ask::Staff),
            (Some(remote), Finish::ToTheEnd) => remote.ask(Ask::Leave(true)),
            _ => self.autopilot.of_mut(&self.battle).finish_half(finish, &self.battle),
        }
        self.selection.select([]);
        Ok(())
    }

    /// Gives each selected unit a standing order, and has it do what it can of it at once.
    pub fn stand(
        &mut self,
        tasks_for: impl Fn(&Self, UnitId) -> Result<Vec<Task>, String>,
    ) -> Result<(), String> {
        self.may_order()?;
        let (first, body) = (self.selection.first()?, self.selection.units.len() > 1);
        if self.in_hand().is_none() {
            // The rules have the words for why no order can be given.
            return self.position().check(&Order::Exit(first)).map_err(sentence);
        } else if self.lesson.is_some() {
            let orders = vec![(first, tasks_for(self, first)?)];
            let mut staff = StandingOrders::of(self.position(), orders, Given::Earlier, default());
            let order = staff.next_order(self.position());
            return self.order(&order.ok_or("That unit can do no more in this half.")?);
        }
        let (mut assignments, mut news) = (Vec::<Assignment>::new(), Vec::new());
        for &unit in &self.selection.units {
            let Ok(mut tasks) = tasks_for(self, unit).map_err(|cause| news.push(cause)) else {
                continue;
            };
            if !body && self.position()[unit].posted() && !tasks.iter().all(Task::stays) {
                tasks.insert(0, Task::Do(Verb::BreakOff));
            }
            match assignments.iter_mut().find(|assignment| assignment.tasks == tasks) {
                Some(assignment) => assignment.units.push(unit),
                None => {
                    assignments.push(Assignment { units: vec![unit], tasks, body, ..default() });
                }
            }
        }
        let position = self.battle.position();
        let effects = assignments
            .iter()
            .flat_map(|one| {
                let effect = Effect::of_tasks(position, &one.tasks);
                let goes = move |unit: &&UnitId| !(body && position[**unit].posted());
                one.units.iter().filter(goes).filter_map(move |&unit| Some((unit, effect?)))
            })
            .collect::<Vec<_>>();
        self.heed(boats::warning(&self.battle, &self.army, &effects))?;
        news.extend(
            assignments.into_iter().filter_map(|one| self.battle.ask(Command::Assign(one)).err()),
        );
        news.extend(setbacks(self.battle.take_notices(), self.position()));
        if news.is_empty() { Ok(()) } else { Err(news.join("\n")) }
    }

    /// Takes away the selected units' standing orders and answers. For the whole army that is all.
    pub fn cancel_orders(&mut self) -> Result<(), String> {
        self.may_order()?;
        self.selection.first()?;
        let (side, mut units) = (self.battle.viewer(), self.selection.units.clone());
        if self.position().on_map(side).all(|unit| units.contains(&unit)) {
            units.clear();
        }
        self.battle.ask(Command::Cancel { side, units })
    }
}
