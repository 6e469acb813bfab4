//! Sound through the browser's own mixer, which plays on however long a frame takes.

use super::host;
use crate::sound::{Output, Placed, RATE, samples};

pub struct Speaker;

impl Output for Speaker {
    fn open() -> Option<Self> {
        Some(Self)
    }

    fn set_level(&mut self, decibels: f32) {
        host::set_level(decibels);
    }

    /// A sound is made when it is first wanted, which spares the start.
    fn play(&mut self, &Placed { sound, pan, decibels, pitch }: &Placed) {
        if !host::knows(sound as usize) {
            host::learn(sound as usize, &samples(sound), RATE);
        }
        host::play(sound as usize, pan, decibels, pitch, sound.is_call());
    }

    fn is_calling(&self) -> bool {
        host::is_calling()
    }

    fn hush(&mut self) {
        host::hush();
    }
}
