//! The computer's commanders, which think while the window goes on.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use skedaddle_ai::{Commander, Gambit, Role, Skill, own_seed};
use skedaddle_files::{Command, Record};
use skedaddle_rules::{Game, Order, Side, UnitId};

use super::game::Battle;
use crate::app::frame::Redraw;
use crate::app::navigation::Notice;
use crate::jobs::{Job, JobHandle, Jobs};

#[derive(Resource)]
pub struct Opponent {
    /// Tells this battle's commanders from those of an earlier one.
    commission: u32,
    headquarters: Headquarters,
    thinking: Option<JobHandle<Thought>>,
}

impl Default for Opponent {
    fn default() -> Self {
        Self { commission: rand::random(), headquarters: default(), thinking: None }
    }
}

/// Each side's commander, with his commission. He keeps his plans from one thought to the next.
type Headquarters = Arc<Mutex<[Option<(u32, Box<dyn Commander>)>; 2]>>;

/// A commander cannot be posted to a worker, so it has headquarters of its own.
fn workers_headquarters() -> Headquarters {
    static OWN: LazyLock<Headquarters> = LazyLock::new(default);
    OWN.clone()
}

#[derive(Serialize, Deserialize)]
pub struct Think {
    moment: Record,
    side: Side,
    gambit: Gambit,
    commission: u32,
    #[serde(skip, default = "workers_headquarters")]
    headquarters: Headquarters,
}

/// Orders, each with the roles that go with it.
type Thought = Vec<(Order, Vec<(UnitId, Role)>)>;

/// Sets a commander thinking when it is his turn to speak.
pub fn think(battle: Res<Battle>, jobs: Res<Jobs>, mut opponent: ResMut<Opponent>) {
    let side = battle.to_act().filter(|&side| !battle.is_human(side));
    let Some(side) = side.filter(|_| opponent.thinking.is_none()) else { return };
    let job = Think {
        moment: battle.truth().moment(usize::MAX),
        side,
        gambit: battle.gambit(side),
        commission: opponent.commission,
        headquarters: opponent.headquarters.clone(),
    };
    opponent.thinking = Some(jobs.send(job));
}

impl Job for Think {
    const NAME: &str = "think";
    type Reply = Thought;

    /// He plays on in a game of his own until the real dice are needed.
    fn run(self, _: &dyn Fn(usize)) -> Thought {
        let Self { moment, side, gambit, commission, headquarters } = self;
        let mut headquarters = headquarters.lock().unwrap_or_else(PoisonError::into_inner);
        let post = &mut headquarters[side as usize];
        post.take_if(|(given, _)| *given != commission);
        let (_, commander) = post.get_or_insert_with(|| {
            let skill = moment.players().of(side).and_then(|name| name.parse().ok());
            (
                commission,
                skill
                    .unwrap_or(Skill::Veteran)
                    .commander_with(own_seed(moment.seed(), side), gambit),
            )
        });
        let mut game = Game::from_position(moment.position(0), 0);
        let mut orders = Vec::new();
        while game.position().to_act() == Some(side) && !game.rolled() {
            let view = game.view();
            let order = Some(commander.order(view)).filter(|order| view.check(order).is_ok());
            let order = order.unwrap_or_else(|| view.default_order());
            let done = game.apply(&order);
            orders.push((order, commander.new_roles()));
            if done.is_err() {
                break;
            }
        }
        orders
    }
}

pub fn take_orders(
    mut opponent: ResMut<Opponent>,
    mut battle: ResMut<Battle>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
) {
    let Some(orders) = opponent.thinking.as_ref().and_then(JobHandle::result) else { return };
    opponent.thinking = None;
    let Some(side) = battle.to_act() else { return };
    // He does not go by orders that a player left, before he took over.
    let cancel = battle.ask_as(side, Command::Cancel { side, units: Vec::new() });
    let given = cancel.and_then(|()| {
        orders.into_iter().try_for_each(|(order, roles)| {
            battle.note_roles(roles);
            battle.ask_as(side, order)
        })
    });
    if let Err(cause) = given {
        // His plans rest on orders that were not carried out.
        *opponent = Opponent::default();
        notice.0 = Some(cause);
    }
    redraw.request();
}
