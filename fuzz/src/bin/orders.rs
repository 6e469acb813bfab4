#![no_main]

use skedaddle_desk::Desk;
use skedaddle_files::{Markup, Players, Record, Source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut record = Record::begin(&skedaddle_fuzz::SAMPLE, 1, Players::default());
    let orders = Source::new("fuzz", &String::from_utf8_lossy(bytes));
    let desk = Desk { dice: vec![6, 4], ..Desk::default() };
    if let Ok(adjudication) = desk.adjudicate(&mut record, &[orders]) {
        adjudication.report(&record).render(Markup::Markdown);
        record.verify("fuzz").unwrap();
    }
});
