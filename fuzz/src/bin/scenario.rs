#![no_main]

use skedaddle_files::{Playable, Source};
use skedaddle_rules::{Game, dots};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Playable::alone(Source::new("fuzz", &String::from_utf8_lossy(bytes)), &[]) {
        Ok(Playable::Battle(file)) => skedaddle_fuzz::play_on(Game::new(file.scenario, 1)),
        Ok(Playable::Dots(file)) => skedaddle_fuzz::march_on(dots::Position::opening(file.theatre)),
        Err(_) => {}
    }
});
