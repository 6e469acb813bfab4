//! Plays cues through `kira`, each from its own side of the board.

use kira::backend::Backend;
use kira::effect::compressor::CompressorBuilder;
use kira::effect::distortion::{DistortionBuilder, DistortionKind};
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame, Panning, Tween};
use skedaddle_chart::Area;
use strum::IntoEnumIterator;

use super::cues::{Cue, Sound};
use super::synth::RATE;
use super::voices;

pub struct Mixer<B: Backend> {
    pub manager: AudioManager<B>,
    /// For each sound, its samples and the time at which it may next begin.
    voices: Vec<(StaticSoundData, f32)>,
    /// There is one bugler.
    call: Option<StaticSoundHandle>,
    volume: f32,
}

impl<B: Backend<Settings: Default>> Mixer<B> {
    /// None if there is no device.
    pub fn open() -> Option<Self> {
        // The compressor rides a battle's level, and the soft curve keeps any peak under full scale.
        let main_track_builder = MainTrackBuilder::new()
            .with_effect(CompressorBuilder::new().threshold(-12.0).ratio(4.0))
            .with_effect(DistortionBuilder::new().kind(DistortionKind::SoftClip));
        let settings = AudioManagerSettings { main_track_builder, ..Default::default() };
        let manager = AudioManager::new(settings).ok()?;
        let voice = |sound| StaticSoundData {
            sample_rate: RATE,
            frames: voices::of(sound).into_iter().map(Frame::from_mono).collect(),
            settings: StaticSoundSettings::default(),
            slice: None,
        };
        let voices = Sound::iter().map(|sound| (voice(sound), 0.0)).collect();
        Some(Self { manager, voices, call: None, volume: 1.0 })
    }

    /// From 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        if std::mem::replace(&mut self.volume, volume).total_cmp(&volume).is_ne() {
            let level = Decibels((30.0 * volume.log10()).max(Decibels::SILENCE.0));
            self.manager.main_track().set_volume(level, Tween::default());
        }
    }

    /// `seen` is the part of the chart that is on the board, and `now` is in seconds.
    pub fn play(&mut self, &Cue { sound, at }: &Cue, seen: Area, now: f32) {
        let calling = self.call.as_ref().is_some_and(|call| call.state() == PlaybackState::Playing);
        let (voice, free) = &mut self.voices[sound as usize];
        if now < *free || self.volume <= 0.0 || (sound == Sound::Assembly && calling) {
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
        let placed = voice
            .panning(Panning(offset.x.clamp(-1.0, 1.0) * 0.8))
            .volume(Decibels(-faint))
            .playback_rate(pitch);
        let handle = self.manager.play(placed).ok();
        if sound.is_call() {
            self.hush();
            self.call = handle;
        }
    }

    /// Cuts a bugle call short.
    pub fn hush(&mut self) {
        if let Some(mut call) = self.call.take() {
            call.stop(Tween::default());
        }
    }
}
