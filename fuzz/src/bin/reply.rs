#![no_main]

use skedaddle_files::read_reply;
use skedaddle_fuzz::SAMPLE;
use skedaddle_rules::Position;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(order) = read_reply(bytes, &SAMPLE.scenario) {
        _ = Position::opening(SAMPLE.scenario.clone()).check(&order);
        order.write(&SAMPLE.scenario);
    }
});
