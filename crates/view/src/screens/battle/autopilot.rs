//! The orders that are given for the player: his staff's, and running on.

use bevy::prelude::*;
use skedaddle_ai::{Commander, Veteran};
use skedaddle_referee::Request;
use skedaddle_rules::{Clock, Event, Order, Position, Side, UnitId};

use super::choices::Choices;
use super::game::Battle;
use crate::app::frame::Redraw;
use crate::app::lessons::Lesson;
use crate::app::navigation::Notice;
use crate::app::settings::Settings;
use crate::playback::Playback;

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

/// Each side has its own, so that in hot-seat neither player's gives orders for the other.
#[derive(Resource, Default)]
pub struct Autopilot([Pilot; 2]);

#[derive(Default)]
pub struct Pilot {
    /// What is finishing the player's half, and which half that is.
    finishing: Option<(Clock, Finisher)>,
    /// While running on: how much of his record has been looked through for contact.
    running: Option<usize>,
    pub to_the_end: bool,
    /// The player does not want to watch the staff play it out.
    pub hurried: bool,
    /// What he was last warned of, and in which half.
    pub warned: Option<(Clock, String)>,
}

enum Finisher {
    /// Ending the half is enough, since that carries out the standing orders.
    End,
    /// They are carried out first, so that the staff can plan round them.
    Staff { veteran: Box<Veteran>, has_begun: bool },
}

impl Autopilot {
    /// That of the player who is looking.
    pub fn of(&self, battle: &Battle) -> &Pilot {
        &self.0[battle.viewer() as usize]
    }

    pub fn of_mut(&mut self, battle: &Battle) -> &mut Pilot {
        &mut self.0[battle.viewer() as usize]
    }

    /// The other side, if its player has left it to his staff. With no fog there is no hand-over
    /// at which he could take it back.
    pub fn left_to_staff(&self, battle: &Battle) -> Option<Side> {
        let other = battle.viewer().enemy();
        (self.0[other as usize].to_the_end && !battle.position().scenario().fog).then_some(other)
    }

    /// Whether a side's halves go by without its player.
    pub fn is_left(&self, side: Side) -> bool {
        let pilot = &self.0[side as usize];
        pilot.to_the_end || pilot.running.is_some()
    }

    pub fn stop(&mut self, side: Side) {
        let pilot = &mut self.0[side as usize];
        (pilot.running, pilot.to_the_end, pilot.hurried) = (None, false, false);
    }

    /// Whether the game is waiting for a person.
    pub fn awaits_player(&self, battle: &Battle) -> bool {
        battle.has_say() && !self.of(battle).is_flying(battle.position())
    }
}

impl Pilot {
    /// Whether it is giving the player's orders. Decisions are still the player's, unless he has left it all to the staff.
    pub fn is_flying(&self, position: &Position) -> bool {
        self.to_the_end || (position.decision().is_none() && self.is_finishing(position))
    }

    fn is_finishing(&self, position: &Position) -> bool {
        self.finishing.as_ref().is_some_and(|(half, _)| *half == position.clock())
    }

    pub fn finish_half(&mut self, finish: Finish, battle: &Battle) {
        let position = battle.position();
        let finisher = match finish {
            Finish::ByStaff | Finish::ToTheEnd => {
                let veteran = Veteran::respecting(&battle.client().standing().orders);
                let veteran = veteran.with(battle.gambit(battle.viewer())).into();
                Finisher::Staff { veteran, has_begun: false }
            }
            Finish::Now | Finish::RunOn => Finisher::End,
        };
        self.finishing = Some((position.clock(), finisher));
        self.to_the_end = finish == Finish::ToTheEnd;
        self.running = (finish == Finish::RunOn).then_some(battle.record().entries().len());
    }

    fn next_request(&mut self, position: &Position) -> Option<Request> {
        match self.finishing.as_mut().filter(|(half, _)| *half == position.clock())? {
            (_, Finisher::End) => Some(Order::End.into()),
            (_, Finisher::Staff { veteran, has_begun }) => {
                Some(if std::mem::replace(has_begun, true) {
                    veteran.order(position).into()
                } else {
                    Request::CarryOn
                })
            }
        }
    }
}

/// Gives orders for the player until he is needed, or it is the other side's turn.
pub fn fly(
    mut autopilot: ResMut<Autopilot>,
    mut battle: ResMut<Battle>,
    choices: Res<Choices>,
    settings: Res<Settings>,
    lesson: Option<Res<Lesson>>,
    playback: Res<Playback>,
    mut notice: ResMut<Notice>,
) {
    while battle.has_say() && !battle.is_waiting() {
        let (position, pilot) = (battle.position(), autopilot.of_mut(&battle));
        if pilot.to_the_end && position.decision().is_none() && !pilot.is_finishing(position) {
            // It keeps to the pace of the picture, so that the player can take over where he is looking.
            if playback.is_behind(battle.record()) || battle.changed {
                return;
            }
            pilot.finish_half(Finish::ToTheEnd, &battle);
        }
        let request = if position.decision().is_some() {
            let fresh = battle.changed.then(|| Choices::of(position));
            let choices = fresh.as_ref().unwrap_or(&choices);
            let is_routine = (settings.auto_retreat && choices.is_indifferent())
                || (settings.free_retreat && choices.is_free());
            let is_unasked = pilot.to_the_end || (is_routine && lesson.is_none());
            is_unasked.then(|| match choices.route().and(choices.order()) {
                Some(retreat) => retreat.clone().into(),
                None => Veteran::default().order(position).into(),
            })
        } else {
            pilot.next_request(position)
        };
        let Some(request) = request else { return };
        if let Err(cause) = battle.ask(request) {
            *autopilot.of_mut(&battle) = Pilot::default();
            notice.0 = Some(cause);
            return;
        }
    }
}

/// While running on, ends each half as it comes, unless there is news.
pub fn run_on(
    mut autopilot: ResMut<Autopilot>,
    battle: Res<Battle>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
) {
    if autopilot.awaits_player(&battle)
        && !battle.is_waiting()
        && let Some(entry) = autopilot.of_mut(&battle).running.take()
        && battle.position().decision().is_none()
    {
        match news_since(&battle, entry) {
            None => autopilot.of_mut(&battle).finish_half(Finish::RunOn, &battle),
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
