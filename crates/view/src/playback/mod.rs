//! Plays a record's entries as animation. A battle's playback chases the end of its record, and
//! a replay's goes wherever it is sent.
pub mod export;
pub mod forecast;
pub mod marches;
pub mod review;

use bevy::prelude::*;
use skedaddle_chart::{Animation, Layers, Scene};
use skedaddle_files::Record;
use skedaddle_rules::Position;
use skedaddle_story::reel;

use crate::sound::Cue;

#[derive(Resource)]
pub struct Playback {
    /// How many entries have been shown in full.
    shown: usize,
    /// The position after them.
    position: Position,
    /// The animation that follows, and the entry after its last.
    animation: Option<(Animation, usize)>,
    /// How far into that animation it is, in seconds.
    time: f32,
}

impl Playback {
    pub fn new(record: &Record, shown: usize) -> Self {
        let shown = shown.min(record.entries().len());
        Self { shown, position: record.position(shown), animation: None, time: 0.0 }
    }

    pub fn shown(&self) -> usize {
        self.shown
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The animation that is playing, and how far into it.
    pub fn playing(&self) -> Option<(&Animation, f32)> {
        self.animation.as_ref().map(|(animation, _)| (animation, self.time))
    }

    /// The share of the usual speed at which it should run now.
    pub fn pace(&self, figures: bool) -> f32 {
        self.playing()
            .filter(|_| figures)
            .map_or(1.0, |(animation, time)| animation.pace_of_figures(time))
    }

    pub fn is_behind(&self, record: &Record) -> bool {
        self.shown < record.entries().len()
    }

    /// Runs forward, and stops at the end of the record. It gives the sounds of what has begun.
    pub fn advance(&mut self, record: &Record, mut seconds: f32) -> Vec<Cue> {
        let mut cues = Vec::new();
        while self.is_behind(record) {
            let (animation, end) = self
                .animation
                .get_or_insert_with(|| reel(record).take(self.shown, record.entries().len()));
            let left = animation.length() - self.time;
            let until = if seconds < left { self.time + seconds } else { f32::INFINITY };
            cues.extend(
                animation
                    .beginning(self.time..until)
                    .filter_map(|event| Cue::of(&self.position, event)),
            );
            if seconds < left {
                self.time = until;
                break;
            }
            seconds -= left;
            *self = Self::new(record, *end);
        }
        cues
    }

    /// Paused where one of an entry's events is best seen.
    pub fn at_event(record: &Record, (entry, event): (usize, usize)) -> Self {
        let (animation, end) = reel(record).take(entry, entry + 1);
        let time = animation.moment_of(&record.entries()[entry].events[event]).unwrap_or_default();
        Self { animation: Some((animation, end)), time, ..Self::new(record, entry) }
    }

    /// How far it has got, for comparing.
    pub fn moment(&self) -> (usize, f32) {
        (self.shown, self.time)
    }

    /// Runs backward, and stops at the start.
    pub fn rewind(&mut self, record: &Record, mut seconds: f32) {
        while seconds > self.time && self.shown > 0 {
            seconds -= self.time;
            let end = self.shown;
            let marches = record.entries()[..end]
                .iter()
                .rev()
                .take(24)
                .take_while(|entry| Animation::is_march(&entry.events))
                .count();
            *self = Self::new(record, end - marches.max(1));
            let animation = reel(record).take(self.shown, end);
            self.time = animation.0.length();
            self.animation = Some(animation);
        }
        self.time = (self.time - seconds).max(0.0);
    }

    /// Goes to the next or the previous stop: the end of an order, or a step of a retreat.
    pub fn step(&mut self, record: &Record, forward: bool) {
        let mut stops = (self.shown..record.entries().len())
            .map(|entry| (entry, reel(record).take(entry, entry + 1).0));
        if forward {
            // Orders that change nothing to be seen are passed over.
            let Some((entry, animation)) = stops.find(|(_, animation)| animation.length() > 0.0)
            else {
                return *self = Self::new(record, usize::MAX);
            };
            let after = if entry == self.shown { self.time } else { 0.0 };
            let stop = animation.stops().into_iter().find(|&stop| stop > after + 0.01);
            return self.stop_at(record, entry, animation, stop);
        }
        let mut earlier = (0..(self.shown + 1).min(record.entries().len()))
            .rev()
            .map(|entry| (entry, reel(record).take(entry, entry + 1).0));
        let begun = |(entry, animation): &(usize, Animation)| {
            animation.length() > 0.0 && (*entry < self.shown || self.time > 0.0)
        };
        let Some((entry, animation)) = earlier.find(begun) else {
            return *self = Self::new(record, 0);
        };
        let before = if entry == self.shown { self.time } else { animation.length() };
        let stop = animation.stops().into_iter().rfind(|&stop| stop < before - 0.01);
        self.stop_at(record, entry, animation, stop.or(Some(0.0)));
    }

    fn stop_at(&mut self, record: &Record, entry: usize, animation: Animation, stop: Option<f32>) {
        match stop.filter(|&stop| stop < animation.length()) {
            None => *self = Self::new(record, entry + 1),
            Some(time) => {
                *self = Self {
                    time,
                    animation: (time > 0.0).then_some((animation, entry + 1)),
                    ..Self::new(record, entry)
                }
            }
        }
    }

    pub fn scene(&self, layers: Layers) -> Scene {
        self.playing().map_or_else(
            || Scene::still(&self.position, layers),
            |(animation, time)| animation.scene(time, layers),
        )
    }
}
