//! Bugle calls. A note is the harmonic that is blown, and its length in sixteenths.

use std::f32::consts::TAU;

use super::synth::Track;

type Call = &'static [(u8, u8)];

/// The bugle's fundamental in hertz: a B flat.
const FUNDAMENTAL: f32 = 116.54;

#[rustfmt::skip]
pub const ASSEMBLY: Call = &[
    (3, 3), (3, 1), (4, 3), (3, 1), (4, 3), (5, 1), (4, 4), (4, 3), (4, 1), (5, 3), (4, 1), (5, 3), (6, 1),
    (5, 4), (4, 3), (5, 1), (6, 4), (5, 3), (4, 1), (3, 4), (3, 3), (3, 1), (4, 4), (4, 3), (4, 1), (4, 8),
];

/// Its first strain.
#[rustfmt::skip]
pub const REVEILLE: Call = &[
    (3, 2), (4, 2), (5, 1), (4, 1), (3, 2), (5, 2), (4, 2), (5, 1), (4, 1), (3, 2), (5, 2),
    (4, 2), (5, 1), (4, 1), (3, 2), (4, 2), (5, 4), (4, 2), (3, 2),
    (4, 2), (5, 1), (4, 1), (3, 2), (5, 2), (4, 2), (5, 1), (4, 1), (3, 2), (5, 2),
    (4, 2), (5, 1), (4, 1), (3, 2), (3, 2), (4, 6),
];

#[rustfmt::skip]
pub const TAPS: Call = &[
    (3, 3), (3, 1), (4, 10), (3, 3), (4, 1), (5, 10), (3, 2), (4, 2), (5, 4), (3, 2), (4, 2), (5, 4),
    (3, 2), (4, 2), (5, 10), (4, 3), (5, 1), (6, 8), (5, 4), (4, 4), (3, 10), (3, 3), (3, 1), (4, 12),
];

/// A call, at so many crotchets a minute.
pub fn sound(call: Call, tempo: f32) -> Vec<f32> {
    let seconds = |sixteenths: u8| f32::from(sixteenths) * 15.0 / tempo;
    let mut track =
        Track::lasting(call.iter().map(|&(_, length)| seconds(length)).sum::<f32>() + 0.7);
    let mut start = 0.0;
    for &(harmonic, length) in call {
        let held = seconds(length) - 0.015;
        track.add(start, held, |time| {
            let breath = (time / 0.02).min((held - time) / 0.04).min(1.0)
                * (0.8 + 0.2 * (-time * 6.0).exp());
            // The lips come up to the note, and brass is brighter the harder it is blown.
            let turn =
                TAU * FUNDAMENTAL * f32::from(harmonic) * (time + 0.0006 * (-time * 50.0).exp());
            (turn + breath * 1.3 * (turn + breath * turn.sin() * 0.8).sin()).sin() * breath
        });
        start += seconds(length);
    }
    track.finish(0.25, 0.24)
}
