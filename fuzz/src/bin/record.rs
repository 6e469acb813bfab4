#![no_main]

use skedaddle_campaign::Campaign;
use skedaddle_files::Record;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(record) = Record::read("fuzz", bytes) else { return };
    _ = record.verify("fuzz");
    for event in record.events().concat() {
        event.dispatch(record.scenario());
    }
    _ = Campaign::of(&record).map(|campaign| campaign.next_battle());
    skedaddle_fuzz::play_on(record.branch(usize::MAX, record.players().clone()).game());
});
