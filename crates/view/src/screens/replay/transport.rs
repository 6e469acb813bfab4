//! The record being replayed, and the ways of moving through it.

use std::ops::Range;

use bevy::prelude::*;
use skedaddle_files::Record;

use skedaddle_rules::Side;

use super::outlook::Outlook;
use crate::actions::Action;
use crate::board::Look;
use crate::frame::{Redraw, frame_time};
use crate::input::Pressed;
use crate::panels::report::Recorded;
use crate::playback::{Playback, reel};
use crate::settings::Settings;

#[derive(Resource)]
pub struct Replay {
    pub outlook: Outlook,
    /// 1 forward, -1 backward, 0 paused.
    pub direction: i8,
    pub tracks: bool,
    pub roles: bool,
    pub retreats: Vec<Range<usize>>,
}

impl Recorded for Replay {
    fn record(&self) -> &Record {
        self.outlook.truth()
    }
}

#[derive(Message, Debug, Clone, Copy, PartialEq, Eq)]
pub enum Transport {
    /// Plays in a direction, or pauses if it already is.
    Play(i8),
    Step {
        forward: bool,
    },
    Retreat {
        forward: bool,
    },
    Seek(usize),
    Tracks(bool),
    Roles(bool),
    /// Under fog: to a side's view, or to the truth.
    SeeAs(Option<Side>),
}

impl Replay {
    pub fn new(outlook: Outlook) -> Self {
        let retreats = reel(outlook.record()).retreats();
        Self { outlook, direction: 0, tracks: false, roles: false, retreats }
    }

    /// The record on show.
    pub fn record(&self) -> &Record {
        self.outlook.record()
    }

    /// The retreat that is showing, or else the last one shown.
    pub fn retreat_at(&self, shown: usize) -> Option<usize> {
        self.retreats.iter().rposition(|retreat| retreat.start <= shown)
    }
}

pub fn keys(mut pressed: MessageReader<Pressed>, mut transport: MessageWriter<Transport>) {
    transport.write_batch(pressed.read().filter_map(|&Pressed(action)| match action {
        Action::Play => Some(Transport::Play(1)),
        Action::StepOn | Action::StepBack => {
            Some(Transport::Step { forward: action == Action::StepOn })
        }
        Action::Next | Action::Previous => {
            Some(Transport::Retreat { forward: action == Action::Next })
        }
        _ => None,
    }));
}

pub fn obey(
    mut messages: MessageReader<Transport>,
    mut replay: ResMut<Replay>,
    mut playback: ResMut<Playback>,
    mut look: MessageWriter<Look>,
) {
    for &message in messages.read() {
        match message {
            Transport::Tracks(on) => replay.tracks = on,
            Transport::Roles(on) => replay.roles = on,
            Transport::SeeAs(side) => {
                let shown = replay.outlook.switch(side, playback.shown());
                let retreats = reel(replay.record()).retreats();
                replay.retreats = retreats;
                *playback = Playback::new(replay.record(), shown);
            }
            Transport::Play(direction) => {
                if direction > 0 && !playback.is_behind(replay.record()) {
                    *playback = Playback::new(replay.record(), 0);
                }
                replay.direction = if replay.direction == direction { 0 } else { direction };
            }
            Transport::Seek(entries) => *playback = Playback::new(replay.record(), entries),
            Transport::Step { forward } => {
                replay.direction = 0;
                playback.step(replay.record(), forward);
            }
            Transport::Retreat { forward } => {
                // It stops on the retreat's first step, where the choice can be studied.
                let mut falls = replay.retreats.iter().map(|retreat| retreat.end - 1);
                let found = if forward {
                    falls.find(|&entry| entry > playback.shown())
                } else {
                    falls.rfind(|&entry| entry < playback.shown())
                };
                let Some(entry) = found else { continue };
                *playback = Playback::new(replay.record(), entry);
                playback.step(replay.record(), true);
                look.write_batch(
                    playback
                        .playing()
                        .and_then(|(animation, _)| animation.area())
                        .map(Look::Follow),
                );
            }
        }
    }
}

pub fn play(
    mut replay: ResMut<Replay>,
    mut playback: ResMut<Playback>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut redraw: ResMut<Redraw>,
) {
    let seconds = frame_time(&time) * settings.speed;
    let goes_on = match replay.direction {
        0 => return,
        1.. => {
            playback.advance(replay.record(), seconds);
            playback.is_behind(replay.record())
        }
        _ => {
            playback.rewind(replay.record(), seconds);
            playback.shown() > 0 || playback.playing().is_some_and(|(_, time)| time > 0.0)
        }
    };
    replay.direction *= i8::from(goes_on);
    redraw.request();
}
