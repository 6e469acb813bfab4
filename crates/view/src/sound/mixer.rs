//! Decides which cues are heard, and from which side of the board.

use skedaddle_chart::Area;
use strum::IntoEnumIterator;

use super::cues::{Cue, Sound};

/// A sound as it is to be heard.
pub struct Placed {
    pub sound: Sound,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
    pub decibels: f32,
    pub pitch: f64,
}

/// What makes the noise.
pub trait Output: Sized + Send + 'static {
    /// None if there is no device.
    fn open() -> Option<Self>;

    fn set_level(&mut self, decibels: f32);

    fn play(&mut self, placed: &Placed);

    /// Whether a bugle call is sounding.
    fn is_calling(&self) -> bool;

    /// Cuts a bugle call short.
    fn hush(&mut self);
}

pub struct Mixer<O> {
    pub output: O,
    /// For each sound, the time at which it may next begin.
    free: Vec<f32>,
    volume: f32,
}

impl<O: Output> Mixer<O> {
    pub fn open() -> Option<Self> {
        Some(Self { output: O::open()?, free: Sound::iter().map(|_| 0.0).collect(), volume: 1.0 })
    }

    /// From 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        if std::mem::replace(&mut self.volume, volume).total_cmp(&volume).is_ne() {
            self.output.set_level(30.0 * volume.log10());
        }
    }

    /// `seen` is the part of the chart that is on the board, and `now` is in seconds.
    pub fn play(&mut self, &Cue { sound, at }: &Cue, seen: Area, now: f32) {
        let free = &mut self.free[sound as usize];
        if now < *free
            || self.volume <= 0.0
            || (sound == Sound::Assembly && self.output.is_calling())
        {
            return;
        }
        *free = now + sound.rest();
        let offset = (at.unwrap_or(seen.middle()) - seen.middle()) * (2.0 / seen.size().x.max(1.0));
        let faint = ((offset.length() - 1.0) * 9.0).clamp(0.0, 15.0);
        // No two volleys are alike, but a bugle keeps its pitch.
        let pitch = if sound.is_call() || sound == Sound::Bell {
            1.0
        } else {
            rand::random_range(0.92..1.08)
        };
        // There is one bugler.
        if sound.is_call() {
            self.hush();
        }
        self.output.play(&Placed {
            sound,
            pan: offset.x.clamp(-1.0, 1.0) * 0.8,
            decibels: -faint,
            pitch,
        });
    }

    pub fn hush(&mut self) {
        self.output.hush();
    }
}
