//! The computer's commanders, which think while the window goes on.

use std::sync::Mutex;

use bevy::prelude::*;
use skedaddle_ai::{Commander, Skill};
use skedaddle_rules::{Game, Order, Position, Side};

use super::game::Battle;
use crate::frame::Redraw;
use crate::jobs::{Job, Jobs};
use crate::navigation::Notice;
use crate::task::{NewTasks, Task};

#[derive(Resource, Default)]
pub struct Opponent {
    /// Each side's commander, while it is not away thinking.
    commanders: [Mutex<Option<Box<dyn Commander>>>; 2],
    thinking: Option<Job<Thought>>,
}

struct Thought {
    side: Side,
    commander: Box<dyn Commander>,
    orders: Vec<(Order, NewTasks)>,
}

/// Sets a commander thinking when it is his turn to speak.
pub fn think(battle: Res<Battle>, jobs: Res<Jobs>, mut opponent: ResMut<Opponent>) {
    let side = battle.to_act().filter(|&side| !battle.is_human(side));
    let Some(side) = side.filter(|_| opponent.thinking.is_none()) else { return };
    let kept = opponent.commanders[side as usize].get_mut().ok().and_then(Option::take);
    let skill = battle.truth().players().of(side).and_then(|name| name.parse().ok());
    let commander =
        kept.unwrap_or_else(|| skill.unwrap_or(Skill::Veteran).commander(rand::random()));
    let position = battle.truth().position(usize::MAX);
    opponent.thinking = Some(jobs.spawn(move || plan(side, commander, position)));
}

/// He plays on in a game of his own until the real dice are needed.
fn plan(side: Side, mut commander: Box<dyn Commander>, position: Position) -> Thought {
    let mut game = Game::from_position(position, 0);
    let mut orders = Vec::new();
    while game.position().to_act() == Some(side) && !game.rolled() {
        let view = game.view();
        let order = Some(commander.order(view)).filter(|order| view.check(order).is_ok());
        let order = order.unwrap_or_else(|| view.default_order());
        let done = game.apply(&order);
        let roles = commander.new_roles().into_iter();
        orders.push((order, roles.map(|(unit, role)| (unit, Some(Task::Planned(role)))).collect()));
        if done.is_err() {
            break;
        }
    }
    Thought { side, commander, orders }
}

pub fn take_orders(
    mut opponent: ResMut<Opponent>,
    mut battle: ResMut<Battle>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
) {
    let Some(Thought { side, commander, orders }) =
        opponent.thinking.as_ref().and_then(Job::result)
    else {
        return;
    };
    opponent.thinking = None;
    match orders.into_iter().try_for_each(|(order, tasks)| battle.give(&order, tasks)) {
        Ok(()) => opponent.commanders[side as usize] = Some(commander).into(),
        Err(cause) => notice.0 = Some(cause),
    }
    redraw.request();
}
