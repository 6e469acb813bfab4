//! The record being replayed, and the ways of moving through it.

use bevy::prelude::*;
use skedaddle_files::dots::Record;
use skedaddle_rules::Side;
use skedaddle_rules::dots::DotId;

use crate::app::actions::Action;
use crate::app::frame::Redraw;
use crate::app::navigation::Dialog;
use crate::board::Look;
use crate::input::{Pressed, Trace};
use crate::playback::marches::{Marches, Projector};

#[derive(Resource)]
pub struct Replay {
    pub record: Record,
    /// Under fog, whose eyes it is seen through.
    pub side: Option<Side>,
    /// It is not over, so its player may see no more than his own side does.
    pub is_locked: bool,
    /// It has two such players, and has yet to be told which is looking.
    pub is_curtained: bool,
    pub is_playing: bool,
    /// The one whose units are listed.
    pub dot: Option<DotId>,
}

impl Replay {
    pub fn new(record: Record, asked: Option<Side>) -> Self {
        let kept = record.kept_from();
        Self {
            side: asked.or(kept.first().copied()).filter(|_| record.theatre().roll.fog),
            is_locked: !kept.is_empty(),
            is_curtained: asked.is_none() && kept.len() > 1,
            is_playing: false,
            dot: None,
            record,
        }
    }
}

#[derive(Message, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Transport {
    /// Plays, or pauses if it already is.
    Play,
    Step {
        forward: bool,
    },
    /// To the next or the previous battle.
    Battle {
        forward: bool,
    },
    /// To the end of so many passages.
    Seek(usize),
    /// The same, and plays on.
    PlayFrom(usize),
    WithBattles(bool),
    SeeAs(Option<Side>),
    Select(Option<DotId>),
}

pub fn listen(
    mut pressed: MessageReader<Pressed>,
    mut traces: MessageReader<Trace>,
    marches: Res<Marches>,
    mut transport: MessageWriter<Transport>,
) {
    transport.write_batch(pressed.read().filter_map(|&Pressed(action)| match action {
        Action::Play => Some(Transport::Play),
        Action::StepOn | Action::StepBack => {
            Some(Transport::Step { forward: action == Action::StepOn })
        }
        Action::Next | Action::Previous => {
            Some(Transport::Battle { forward: action == Action::Next })
        }
        Action::Cancel => Some(Transport::Select(None)),
        _ => None,
    }));
    transport.write_batch(traces.read().filter_map(|trace| match *trace {
        Trace::Touch(point) if marches.battle().is_none() => {
            Some(Transport::Select(marches.chart.pick(point)))
        }
        _ => None,
    }));
}

pub fn obey(
    mut messages: MessageReader<Transport>,
    mut replay: ResMut<Replay>,
    mut marches: ResMut<Marches>,
    mut look: MessageWriter<Look>,
    mut redraw: ResMut<Redraw>,
) {
    for &message in messages.read() {
        redraw.request();
        let (shown, passages) = (marches.shown(), marches.passages());
        // A half in which there was nothing to see is stepped over.
        let is_seen = |&place: &usize| passages[place].beat.length() > 0.0;
        let is_battle = |&place: &usize| passages[place].battle.is_some();
        let (to, plays) = match message {
            Transport::SeeAs(side) if replay.is_curtained || !replay.is_locked => {
                let with_battles = marches.with_battles;
                look.write_batch(marches.seek(shown));
                *marches = Marches::new(marches.chart.clone(), &replay.record, 0..usize::MAX, side);
                (marches.with_battles, replay.side, replay.is_curtained) =
                    (with_battles, side, false);
                (Some(shown), false)
            }
            Transport::SeeAs(_) => continue,
            _ if replay.is_curtained => continue,
            Transport::Play => ((!marches.is_behind()).then_some(0), !replay.is_playing),
            Transport::Step { forward: true } => (
                Some((shown..passages.len()).find(is_seen).map_or(usize::MAX, |next| next + 1)),
                false,
            ),
            Transport::Step { forward: false } => (
                Some((0..shown.saturating_sub(1)).rfind(is_seen).map_or(0, |last| last + 1)),
                false,
            ),
            Transport::Battle { forward: true } => {
                ((shown + 1..passages.len()).find(is_battle), false)
            }
            Transport::Battle { forward: false } => ((0..shown).rfind(is_battle), false),
            Transport::Seek(to) => (Some(to), false),
            Transport::PlayFrom(to) => (Some(to), true),
            Transport::WithBattles(wanted) => {
                marches.with_battles = wanted;
                (Some(shown), replay.is_playing)
            }
            Transport::Select(dot) => {
                replay.dot = dot;
                continue;
            }
        };
        look.write_batch(to.and_then(|to| marches.seek(to)));
        replay.is_playing = plays;
    }
}

pub fn play(
    mut replay: ResMut<Replay>,
    mut marches: ResMut<Marches>,
    dialog: Res<State<Dialog>>,
    mut projector: Projector,
) {
    replay.is_playing &= marches.is_behind() && *dialog.get() != Dialog::Export;
    if replay.is_playing {
        projector.run(&mut marches);
    }
}
