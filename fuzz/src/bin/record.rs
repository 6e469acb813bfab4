#![no_main]

use skedaddle_campaign::Campaign;
use skedaddle_files::Recorded;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let record = match Recorded::read("fuzz", bytes) {
        Ok(Recorded::Battle(record)) => record,
        Ok(Recorded::Dots(record)) => return skedaddle_fuzz::march_on(record.position(usize::MAX)),
        Err(_) => return,
    };
    _ = record.verify("fuzz");
    for event in record.events().concat() {
        event.dispatch(record.scenario());
    }
    _ = Campaign::of(&record).map(|campaign| campaign.next_battle());
    skedaddle_fuzz::play_on(record.branch(usize::MAX, record.players().clone()).game());
});
