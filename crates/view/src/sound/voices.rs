//! Each sound, synthesised.

use std::f32::consts::{PI, TAU};

use super::bugle;
use super::cues::Sound;
use super::synth::{RATE, Track};

pub fn of(sound: Sound) -> Vec<f32> {
    match sound {
        Sound::Musketry => musketry(),
        Sound::Guns => guns(),
        Sound::Marching => marching(),
        Sound::Hooves => hooves(),
        Sound::Wagons => wagons(),
        Sound::Bell => bell(),
        Sound::Rout => rout(),
        Sound::Fire => fire(),
        Sound::Assembly => bugle::sound(bugle::ASSEMBLY, 200.0),
        Sound::Reveille => bugle::sound(bugle::REVEILLE, 140.0),
        Sound::Taps => bugle::sound(bugle::TAPS, 76.0),
    }
}

fn shots(track: &mut Track, count: u32, start: f32, spread: f32) {
    for _ in 0..count {
        let time = start + track.any(0.0..1.0).powi(2) * spread;
        let (pitch, level) = (track.any(1200.0..4200.0), track.any(0.2..1.0));
        track.burst(time, 0.012, pitch, level);
        track.burst(time, 0.05, 330.0, level * 0.5);
    }
}

/// A volley, the reply, and the stragglers' shots, timed to the flashes on the board.
fn musketry() -> Vec<f32> {
    let mut track = Track::lasting(2.0);
    for (count, start, spread) in [(26, 0.06, 0.25), (22, 0.38, 0.3), (12, 0.6, 0.8)] {
        shots(&mut track, count, start, spread);
    }
    track.finish(0.25, 0.8)
}

/// Two guns, and the shell's burst.
fn guns() -> Vec<f32> {
    let mut track = Track::lasting(2.4);
    for (start, level) in [(0.0, 1.0), (0.13, 0.7), (0.4, 0.45)] {
        track.burst(start, 0.02, 1800.0, level * 0.8);
        track.burst(start, 0.3, 170.0, level);
        track.ring(start, 0.12, 62.0, level * 0.7);
    }
    track.finish(0.3, 0.9)
}

fn marching() -> Vec<f32> {
    let mut track = Track::lasting(1.3);
    for pace in [0.0, 0.33, 0.66] {
        for _ in 0..14 {
            let (time, pitch, level) =
                (track.any(0.0..0.08), track.any(300.0..1300.0), track.any(0.3..1.0));
            track.burst(pace + time, 0.018, pitch, level);
        }
        // Canteens and cups.
        let (time, pitch) = (track.any(0.05..0.2), track.any(2400.0..3400.0));
        track.ring(pace + time, 0.02, pitch, 0.08);
    }
    track.finish(0.1, 0.26)
}

fn hooves() -> Vec<f32> {
    let mut track = Track::lasting(1.3);
    for _ in 0..3 {
        let (lead, pitch) = (track.any(0.0..0.12), track.any(380.0..620.0));
        for stride in [0.0, 0.32, 0.64] {
            for (beat, level) in [(0.0, 0.6), (0.07, 0.7), (0.15, 1.0)] {
                track.ring(lead + stride + beat, 0.009, pitch, level);
                track.burst(lead + stride + beat, 0.016, 500.0, level);
            }
        }
    }
    track.finish(0.1, 0.26)
}

/// A rumble, the knock of wheels in ruts, and a dry axle.
fn wagons() -> Vec<f32> {
    let mut track = Track::lasting(1.4);
    for _ in 0..26 {
        let (time, pitch, level) =
            (track.any(0.0..1.0), track.any(170.0..520.0), track.any(0.2..1.0));
        track.burst(time, 0.09, 150.0, 0.4);
        track.ring(time, 0.012, pitch, level);
    }
    for start in [0.15, 0.7] {
        track.add(start, 0.22, |time| {
            let turn = TAU * time * (820.0 + 700.0 * time);
            (turn.sin() + (turn * 2.0).sin() * 0.5) * (time / 0.22 * PI).sin() * 0.09
        });
    }
    track.finish(0.1, 0.26)
}

/// Two bells.
fn bell() -> Vec<f32> {
    let mut track = Track::lasting(2.4);
    let partials = [
        (0.5, 0.9, 0.3),
        (1.0, 0.7, 1.0),
        (1.19, 0.5, 0.5),
        (2.0, 0.35, 0.6),
        (2.74, 0.2, 0.35),
        (4.1, 0.08, 0.25),
    ];
    for start in [0.0, 0.36] {
        for (ratio, decay, level) in partials {
            track.ring(start, decay, 880.0 * ratio, level);
        }
    }
    track.finish(0.15, 0.4)
}

/// Shouts, running feet and a few shots after them.
fn rout() -> Vec<f32> {
    let mut track = Track::lasting(3.0);
    for _ in 0..18 {
        let (start, length) = (track.any(0.0..1.7), track.any(0.35..0.9));
        let (pitch, vowel) = (track.any(170.0..340.0), track.any(650.0..1000.0));
        let overtones: Vec<(f32, f32)> = (1..8u8)
            .map(f32::from)
            .map(|number| (number, 0.1 / (1.0 + ((number * pitch - vowel) / 220.0).powi(2))))
            .collect();
        let mut turn = 0.0;
        track.add(start, length, |time| {
            let swell = (time / length * PI).sin();
            turn += TAU * pitch * (0.85 + 0.25 * swell + 0.02 * (time * 47.0).sin()) / RATE as f32;
            overtones.iter().map(|(number, level)| (turn * number).sin() * level).sum::<f32>()
                * swell
        });
    }
    for _ in 0..90 {
        let (time, pitch) = (track.any(0.0..2.4), track.any(300.0..900.0));
        track.burst(time, 0.015, pitch, 0.35 * (1.0 - time / 3.0));
    }
    shots(&mut track, 5, 0.1, 1.8);
    track.finish(0.25, 0.6)
}

fn fire() -> Vec<f32> {
    let mut track = Track::lasting(1.8);
    for _ in 0..50 {
        let (time, level) = (track.any(0.0..1.4), track.any(0.1..1.0));
        track.burst(time, 0.002, 5000.0, level);
        track.burst(time, 0.15, 240.0, 0.08);
    }
    track.finish(0.1, 0.35)
}
