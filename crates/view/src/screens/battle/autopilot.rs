//! The orders that are given for the player: standing orders, his staff's, and running on.

use bevy::prelude::*;
use skedaddle_ai::{Commander, StandingOrders, Veteran};
use skedaddle_rules::{Clock, Event, Order, Position, UnitId};

use super::choices::Choices;
use super::game::Battle;
use super::standing::Standing;
use crate::frame::Redraw;
use crate::lessons::Lesson;
use crate::navigation::Notice;
use crate::playback::Playback;
use crate::settings::Settings;

/// How the player's half is brought to its end. Standing orders are carried out in each case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Finish {
    Now,
    /// A veteran staff orders the units that have no orders.
    ByStaff,
    /// Turn after turn, until dawn or contact.
    RunOn,
    /// The staff commands, and decides, for the rest of the battle.
    ToTheEnd,
}

#[derive(Resource, Default)]
pub struct Autopilot {
    /// What is finishing the player's half, and which half that is.
    finishing: Option<(Clock, Finisher)>,
    /// While running on: how much of the record has been looked through for contact.
    running: Option<usize>,
    pub to_the_end: bool,
    /// The player does not want to watch the staff play it out.
    pub hurried: bool,
    /// The half in which he was last warned of units in danger.
    pub warned: Option<Clock>,
}

enum Finisher {
    Standing(Box<StandingOrders>),
    Staff(Box<Veteran>),
}

impl Autopilot {
    /// Whether it is giving the player's orders. Decisions are still the player's, unless he has left it all to the staff.
    pub fn is_flying(&self, position: &Position) -> bool {
        self.to_the_end || (position.decision().is_none() && self.is_finishing(position))
    }

    fn is_finishing(&self, position: &Position) -> bool {
        self.finishing.as_ref().is_some_and(|(half, _)| *half == position.clock())
    }

    /// Whether the game is waiting for a person.
    pub fn awaits_player(&self, battle: &Battle) -> bool {
        battle.has_say() && !self.is_flying(battle.position())
    }

    pub fn stop_running(&mut self) {
        (self.running, self.to_the_end, self.hurried) = (None, false, false);
    }

    pub fn finish_half(&mut self, finish: Finish, battle: &Battle, standing: &Standing) {
        let position = battle.position();
        let finisher = match finish {
            Finish::ByStaff | Finish::ToTheEnd => {
                Finisher::Staff(Box::new(Veteran::respecting(standing.list())))
            }
            Finish::Now | Finish::RunOn => {
                Finisher::Standing(Box::new(StandingOrders::new(position, &standing.list())))
            }
        };
        self.finishing = Some((position.clock(), finisher));
        self.to_the_end = finish == Finish::ToTheEnd;
        self.running = (finish == Finish::RunOn).then_some(battle.record().entries().len());
    }

    fn next_order(&mut self, position: &Position) -> Option<Order> {
        match self.finishing.as_mut().filter(|(half, _)| *half == position.clock())? {
            (_, Finisher::Standing(orders)) => orders.next_order(position).or(Some(Order::End)),
            (_, Finisher::Staff(staff)) => Some(staff.order(position)),
        }
    }
}

/// Gives orders for the player until he is needed, or it is the other side's turn.
pub fn fly(
    mut autopilot: ResMut<Autopilot>,
    mut battle: ResMut<Battle>,
    settings: Res<Settings>,
    lesson: Option<Res<Lesson>>,
    standing: Res<Standing>,
    playback: Res<Playback>,
    mut notice: ResMut<Notice>,
) {
    while battle.has_say() {
        let position = battle.position();
        if autopilot.to_the_end
            && position.decision().is_none()
            && !autopilot.is_finishing(position)
        {
            // It keeps to the pace of the picture, so that the player can take over where he is looking.
            if playback.is_behind(battle.record()) || battle.changed {
                return;
            }
            autopilot.finish_half(Finish::ToTheEnd, &battle, &standing);
        }
        let order = if position.decision().is_some() {
            let unasked = settings.auto_retreat && lesson.is_none() && battle.changed;
            let choices = (unasked || autopilot.to_the_end).then(|| Choices::of(position));
            let choices =
                choices.filter(|choices| autopilot.to_the_end || choices.is_indifferent());
            choices.map(|choices| match choices.route().and(choices.order()) {
                Some(retreat) => retreat.clone(),
                None => Veteran::default().order(position),
            })
        } else {
            autopilot.next_order(position)
        };
        let Some(order) = order else { return };
        if let Err(cause) = battle.give(&order, Vec::new()) {
            *autopilot = Autopilot::default();
            notice.0 = Some(cause);
            return;
        }
    }
}

/// While running on, ends each half as it comes, unless there is news.
pub fn run_on(
    mut autopilot: ResMut<Autopilot>,
    battle: Res<Battle>,
    standing: Res<Standing>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
) {
    if autopilot.awaits_player(&battle)
        && let Some(entry) = autopilot.running.take()
        && battle.position().decision().is_none()
    {
        match news_since(&battle, entry) {
            None => autopilot.finish_half(Finish::RunOn, &battle, &standing),
            Some(news) => notice.0 = Some(news.into()),
        }
        redraw.request();
    }
}

/// Why running on should stop here, if it should.
fn news_since(battle: &Battle, entry: usize) -> Option<&'static str> {
    let position = battle.position();
    let side = battle.viewer();
    let calendar = &position.scenario().calendar;
    let before = battle.record().position(entry);
    let own = |id: &UnitId| position.scenario()[*id].side == side;
    let events = battle.record().entries()[entry..].iter().flat_map(|entry| &entry.events);
    let sighted = events
        .clone()
        .any(|event| matches!(event, Event::Sighted { .. } | Event::RuseFound { .. }));
    let fought = events.into_iter().any(|event| {
        matches!(event, Event::Lost { .. } | Event::Surrendered { .. })
            && event.units().iter().any(own)
    });
    let met = position.on_map(side).any(|id| {
        position.threatened(side, position[id].hex()) && !before.threatened(side, before[id].hex())
    });
    let dawn = !position.is_night()
        && calendar.is_night(position.clock().turn - 1)
        && position.clock().turn > 1;
    (fought || met)
        .then_some("Contact with the enemy.")
        .or(sighted.then_some("There is news of the enemy."))
        .or(dawn.then_some("It is dawn."))
}
