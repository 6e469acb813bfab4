//! Orders as players post them.

use proptest::prelude::*;
use skedaddle_files::{Players, Record, ScenarioFile, Sitting, Source};

fn flagship() -> Record {
    Record::begin(&ScenarioFile::open("change-of-base", &[]).unwrap(), 1, Players::default())
}

/// How each order was read, or all that is wrong.
fn read(record: &mut Record, post: &str) -> Result<Vec<String>, String> {
    let sat = Sitting::default()
        .hold(record, &[Source::new("post", post)])
        .map_err(|problems| problems.to_string())?;
    let lines = sat.json(record, None)["read"].as_array().unwrap().clone();
    Ok(lines.iter().map(|line| line["meaning"].as_str().unwrap().into()).collect())
}

#[test]
fn the_same_order_is_read_alike_however_it_is_put() {
    let wordings = [
        "Kearny moves to Malvern Hill.",
        "3) move kearny's division to MALVERN HILL",
        "- **Kearny** → Malvern Hill",
        "[*] Gen. Kearny will proceed to Malvern Hill!",
        "Kearny:\n  • march to 1111",
        "Hooker:\n## Kearny\n- march to 1111",
        "Hooker:\nMove Kearny to 1111",
        "[quote][b]Kearny[/b]\nmarch to 1111[/quote]",
        "III Corps (less Hooker and De Russy): 1111",
        "Union orders, turn 1: Kearny to Malvern Hill (1111)",
        "Hi all,\nKearny heads south to Malvern Hill at once.\nThanks, good luck!",
        "Move Kearny down the road to Malvern Hill",
        "Kearny marches to Malvern Hill by road",
    ];
    for wording in wordings {
        assert_eq!(
            read(&mut flagship(), wording),
            Ok(vec!["Kearny: march to Malvern Hill (1111)".into()]),
            "{wording}"
        );
    }
}

#[test]
fn the_rearguard_is_whoever_is_posted() {
    let mut record = flagship();
    let order = "The rearguard breaks off.";
    assert!(read(&mut record, order).unwrap_err().contains("no rearguard was posted"));
    assert_eq!(
        read(&mut flagship(), "If trapped, the rearguard surrenders"),
        read(&mut flagship(), "Surrender if trapped")
    );
    read(&mut record, "Rearguard: Richardson\nend\nend").unwrap();
    assert_eq!(read(&mut record, order), Ok(vec!["Richardson: break off".into()]));
}

#[test]
fn every_fault_comes_at_once_with_its_candidates_and_nothing_is_done() {
    let mut record = flagship();
    let post = "Kearny holds.\nKearney to Glendale\nHooker moves to Glendale unless pressed\nend\nHill moves to 0506";
    let faults = read(&mut record, post).unwrap_err();
    for cause in
        ["line 2", "Kearny", "line 3: `unless`", "line 5: `Hill` could be A. P. Hill or D. H. Hill"]
    {
        assert!(faults.contains(cause), "{cause}: {faults}");
    }
    assert!(record.entries().is_empty());
}

#[test]
fn a_long_march_goes_on_in_later_sittings_by_way_of_the_record() {
    let mut record = flagship();
    read(&mut record, "Couch marches to Harrison's Landing via 1215, then embarks.\nend\nend")
        .unwrap();
    let couch =
        record.scenario().units().find(|&unit| record.scenario()[unit].id == "couch").unwrap();
    assert!(!record.last().units[couch.index()].queued());
    for _ in 0..2 {
        let mut bytes = Vec::new();
        record.write(&mut bytes).unwrap();
        record = Record::read("game", &bytes[..]).unwrap();
        read(&mut record, "end\nend").unwrap();
    }
    assert!(record.last().units[couch.index()].queued());
    record.verify("game").unwrap();
}

#[test]
fn an_order_that_events_overtake_lapses_and_a_quoted_one_is_not_guessed_at() {
    let mut yorktown =
        Record::begin(&ScenarioFile::open("yorktown", &[]).unwrap(), 1, Players::default());
    read(&mut yorktown, "Longstreet leaves a ruse, then marches to Williamsburg\nend").unwrap();
    let before = yorktown.orders();
    read(&mut yorktown, "Hooker attacks Longstreet").unwrap();
    assert_eq!(yorktown.orders(), before + 1, "he marches up, and finds nobody");
    read(&mut flagship(), "McCall to Glendale\nend\nLongstreet attacks McCall").unwrap();
    assert!(read(&mut flagship(), "end\nLongstreet attacks Peck").is_err());
    assert!(
        read(&mut flagship(), "> Hooker to 1111\nKearny holds")
            .unwrap_err()
            .contains("line 1: this is quoted")
    );
}

const WORDS: &str = "Kearny|McCall|V Corps|Longstreet|all|Glendale|Malvern Hill|the port|0908|1012|9999|moves|march|hold|attack|\
    retreats|embark|skedaddle|place|correct|lose|men|400|to|toward|via|then|and|with|without equipment|if|attacked|trapped|end|\
    Union|turn|,|.|:|→|(|)|#|\n|\n|\n|forced|division|’s|1.";

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_words_are_carried_out_or_refused_whole(words in prop::collection::vec(prop::sample::select(WORDS.split('|').collect::<Vec<_>>()), 1..9)) {
        let mut record = flagship();
        match read(&mut record, &words.join(" ")) {
            Ok(_) => prop_assert!(record.verify("game").is_ok()),
            Err(_) => prop_assert!(record.entries().is_empty()),
        }
    }
}
