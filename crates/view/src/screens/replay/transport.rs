//! The record being replayed, and the ways of moving through it.

use bevy::prelude::*;
use skedaddle_chart::{Episode, Format};
use skedaddle_coach::Half;
use skedaddle_files::Record;
use skedaddle_rules::Side;
use skedaddle_story::reel;

use super::outlook::Outlook;
use crate::app::actions::Action;
use crate::app::frame::{Redraw, frame_time};
use crate::app::honours::soloist;
use crate::app::navigation::Notice;
use crate::app::settings::Settings;
use crate::board::{Closeness, Look};
use crate::input::Pressed;
use crate::panels::report::Recorded;
use crate::playback::Playback;
use crate::playback::export::{Export, Subject};
use crate::playback::review::Reviewing;
use crate::sound::Cue;

#[derive(Resource)]
pub struct Replay {
    pub outlook: Outlook,
    /// 1 forward, -1 backward, 0 paused.
    pub direction: i8,
    pub tracks: bool,
    pub roles: bool,
    /// The kind of moment that is stepped to.
    pub episode: Episode,
    /// What is wrong with the record, if anything is.
    pub damage: Option<String>,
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
    /// To the next or the previous moment of the chosen kind.
    Episode {
        forward: bool,
    },
    Choose(Episode),
    Seek(usize),
    /// To the start of a chapter, and plays it.
    Chapter(usize),
    Tracks(bool),
    Roles(bool),
    /// Under fog: to a side's view, or to the truth.
    SeeAs(Option<Side>),
}

impl Replay {
    pub fn new(outlook: Outlook) -> Self {
        // Its cause may tell of what a side could not see.
        let tell = |problem: skedaddle_files::Problem| {
            if outlook.locked {
                "an order does not lead to what is recorded".into()
            } else {
                problem.to_string()
            }
        };
        let damage = outlook.truth().damage().map(tell);
        Self {
            outlook,
            direction: 0,
            tracks: false,
            roles: false,
            episode: Episode::Retreat,
            damage,
        }
    }

    /// The record on show.
    pub fn record(&self) -> &Record {
        self.outlook.record()
    }

    /// A picture of the view on show.
    pub fn export(&self, subject: Subject, format: Format, settings: &Settings) -> Export {
        Export::new(
            self.outlook.truth().clone(),
            self.record().side(),
            subject,
            format,
            settings.figures,
        )
    }

    /// The side that whoever is looking is for.
    pub fn eyes(&self) -> Side {
        let record = self.record();
        record.side().or(soloist(record)).unwrap_or(record.scenario().withdrawing)
    }

    /// What the coach has to say of the moment on show, with its place among his lessons.
    pub fn lesson<'a>(
        &self,
        reviewing: &'a Reviewing,
        playback: &Playback,
    ) -> Option<(usize, &'a Half)> {
        let review = reviewing
            .review
            .as_ref()
            .filter(|review| self.record().side() != Some(review.side.enemy()))?;
        let is_now =
            |(_, half): &(usize, &Half)| self.outlook.within(half.start) == playback.shown();
        review
            .lessons()
            .iter()
            .enumerate()
            .find(is_now)
            .filter(|_| self.direction == 0 && playback.playing().is_none())
    }

    /// Each moment of a kind, as its entry and its place among that entry's events.
    pub fn episodes(&self, kind: Episode) -> Vec<(usize, usize)> {
        reel(self.record()).episodes(kind)
    }

    /// The number of the one that is showing, or else of the last that was shown.
    pub fn episode_at(&self, kind: Episode, playback: &Playback) -> Option<usize> {
        let is_past = |episode: &(usize, usize)| self.compare(*episode, playback).is_le();
        self.episodes(kind).iter().rposition(is_past)
    }

    fn compare(&self, episode: (usize, usize), playback: &Playback) -> std::cmp::Ordering {
        let (shown, time) = playback.moment();
        episode
            .0
            .cmp(&shown)
            .then_with(|| Playback::at_event(self.record(), episode).moment().1.total_cmp(&time))
    }
}

pub fn keys(mut pressed: MessageReader<Pressed>, mut transport: MessageWriter<Transport>) {
    transport.write_batch(pressed.read().filter_map(|&Pressed(action)| match action {
        Action::Play => Some(Transport::Play(1)),
        Action::StepOn | Action::StepBack => {
            Some(Transport::Step { forward: action == Action::StepOn })
        }
        Action::Next | Action::Previous => {
            Some(Transport::Episode { forward: action == Action::Next })
        }
        _ => None,
    }));
}

pub fn obey(
    mut messages: MessageReader<Transport>,
    mut replay: ResMut<Replay>,
    mut playback: ResMut<Playback>,
    mut notice: ResMut<Notice>,
    mut look: MessageWriter<Look>,
) {
    for &message in messages.read() {
        notice.0 = None;
        match message {
            Transport::Choose(kind) => replay.episode = kind,
            Transport::Tracks(on) => replay.tracks = on,
            Transport::Roles(on) => replay.roles = on,
            Transport::SeeAs(side) => {
                let shown = replay.outlook.switch(side, playback.shown());

                *playback = Playback::new(replay.record(), shown);
            }
            Transport::Play(direction) => {
                if direction > 0 && !playback.is_behind(replay.record()) {
                    *playback = Playback::new(replay.record(), 0);
                }
                replay.direction = if replay.direction == direction { 0 } else { direction };
            }
            Transport::Seek(entries) => *playback = Playback::new(replay.record(), entries),
            Transport::Chapter(start) => {
                *playback = Playback::new(replay.record(), start);
                replay.direction = 1;
            }
            Transport::Step { forward } => {
                replay.direction = 0;
                playback.step(replay.record(), forward);
            }
            Transport::Episode { forward } => {
                let mut all = replay.episodes(replay.episode).into_iter();
                let found = if forward {
                    all.find(|&episode| replay.compare(episode, &playback).is_gt())
                } else {
                    all.rfind(|&episode| replay.compare(episode, &playback).is_lt())
                };
                let Some(episode) = found else {
                    let way = if forward { "later" } else { "earlier" };
                    notice.0 = Some(format!("There is no {way} {}.", replay.episode.name()));
                    continue;
                };
                *playback = Playback::at_event(replay.record(), episode);
                replay.direction = 0;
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
    closeness: Closeness,
    time: Res<Time<Real>>,
    mut redraw: ResMut<Redraw>,
    mut cues: MessageWriter<Cue>,
) {
    let seconds = frame_time(&time) * settings.speed * playback.pace(closeness.has_figures());
    let goes_on = match replay.direction {
        0 => return,
        1.. => {
            cues.write_batch(playback.advance(replay.record(), seconds));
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
