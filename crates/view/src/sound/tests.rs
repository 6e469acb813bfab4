use kira::backend::{Backend, Renderer};
use skedaddle_chart::{Area, Point};
use strum::IntoEnumIterator;

use super::cues::{Cue, Sound};
use super::mixer::Mixer;
use super::synth::RATE;
use crate::platform::desktop::Kira;

/// A device whose samples are asked for by the test.
struct Tape(Option<Renderer>);

impl Backend for Tape {
    type Settings = ();
    type Error = ();

    fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
        Ok((Self(None), RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

const BOARD: Area = Area { min: Point { x: 0.0, y: 0.0 }, max: Point { x: 800.0, y: 600.0 } };

/// The left and right peaks of the next three seconds.
fn peaks(mixer: &mut Mixer<Kira<Tape>>) -> [f32; 2] {
    let renderer = mixer.output.manager.backend_mut().0.as_mut().unwrap();
    let mut samples = vec![0.0; RATE as usize * 6];
    renderer.on_start_processing();
    renderer.process(&mut samples, 2);
    [0, 1].map(|side| {
        samples.iter().skip(side).step_by(2).fold(0.0, |most, sample: &f32| sample.abs().max(most))
    })
}

#[test]
fn every_sound_is_heard_and_a_din_of_them_all_does_not_clip() {
    let mut mixer = Mixer::<Kira<Tape>>::open().unwrap();
    for sound in Sound::iter() {
        mixer.play(&Cue { sound, at: None }, BOARD, 0.0);
        assert!(peaks(&mut mixer)[0] > 0.1, "{sound:?}");
        mixer.hush();
    }
    for (sound, second) in Sound::iter().cycle().zip(100..220u8) {
        mixer.play(&Cue { sound, at: Some(BOARD.min) }, BOARD, second.into());
    }
    assert!(peaks(&mut mixer).into_iter().all(|peak| peak < 0.97));
}

#[test]
fn a_sound_comes_from_its_side_of_the_board_and_follows_the_volume() {
    let mut mixer = Mixer::<Kira<Tape>>::open().unwrap();
    let mut now = 0.0;
    let mut bell = |volume, x| {
        now += 10.0;
        mixer.set_volume(volume);
        peaks(&mut mixer);
        mixer.play(&Cue { sound: Sound::Bell, at: Some(Point { x, y: 300.0 }) }, BOARD, now);
        peaks(&mut mixer)
    };
    let [west, east, distant] = [0.0, 800.0, 3000.0].map(|x| bell(1.0, x));
    assert!(west[0] > west[1] * 2.0 && east[1] > east[0] * 2.0 && east[1] > distant[1] * 2.0);
    assert!(bell(0.4, 0.0)[0] < west[0] / 2.0);
    assert!(bell(0.0, 0.0)[0] <= 0.0);
}
