//! Sound through `kira`.

use kira::backend::Backend;
use kira::effect::compressor::CompressorBuilder;
use kira::effect::distortion::{DistortionBuilder, DistortionKind};
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame, Panning, Tween};
use strum::IntoEnumIterator;

use crate::sound::{Output, Placed, RATE, Sound, samples};

#[cfg(target_os = "linux")]
pub type Speaker = Kira<super::pulse::Pulse>;
#[cfg(not(target_os = "linux"))]
pub type Speaker = Kira<kira::DefaultBackend>;

pub struct Kira<B: Backend> {
    pub manager: AudioManager<B>,
    voices: Vec<StaticSoundData>,
    call: Option<StaticSoundHandle>,
}

impl<B: Backend<Settings: Default> + Send + 'static> Output for Kira<B> {
    fn open() -> Option<Self> {
        // The compressor rides a battle's level, and the soft curve keeps any peak under full scale.
        let main_track_builder = MainTrackBuilder::new()
            .with_effect(CompressorBuilder::new().threshold(-12.0).ratio(4.0))
            .with_effect(DistortionBuilder::new().kind(DistortionKind::SoftClip));
        let settings = AudioManagerSettings { main_track_builder, ..Default::default() };
        let manager = AudioManager::new(settings).ok()?;
        let voice = |sound| StaticSoundData {
            sample_rate: RATE,
            frames: samples(sound).into_iter().map(Frame::from_mono).collect(),
            settings: StaticSoundSettings::default(),
            slice: None,
        };
        Some(Self { manager, voices: Sound::iter().map(voice).collect(), call: None })
    }

    fn set_level(&mut self, decibels: f32) {
        let level = Decibels(decibels.max(Decibels::SILENCE.0));
        self.manager.main_track().set_volume(level, Tween::default());
    }

    fn play(&mut self, &Placed { sound, pan, decibels, pitch }: &Placed) {
        let voice = self.voices[sound as usize].panning(Panning(pan)).volume(Decibels(decibels));
        let handle = self.manager.play(voice.playback_rate(pitch)).ok();
        if sound.is_call() {
            self.call = handle;
        }
    }

    fn is_calling(&self) -> bool {
        self.call.as_ref().is_some_and(|call| call.state() == PlaybackState::Playing)
    }

    fn hush(&mut self) {
        if let Some(mut call) = self.call.take() {
            call.stop(Tween::default());
        }
    }
}
