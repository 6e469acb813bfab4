//! A club's evening, with a roster and no map.

use serde_json::Value;

use crate::shell::{json_of, read, refused, run, write};

const ROSTER: &str = include_str!("../samples/roster.csv");

fn column(result: &Value, key: &str) -> Vec<Value> {
    result["units"].as_array().unwrap().iter().map(|unit| unit[key].clone()).collect()
}

#[test]
fn a_pinned_rearguard_loses_a_dies_worth_of_castings_and_the_roster_is_ready_again() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let result = json_of(
        "pursue tests/samples/roster.csv --withdrawing union --pinned --dice 4 --out DIR/next.csv",
        here,
    );
    assert_eq!(column(&result, "castings_captured"), [4, 3, 0, 4, 0, 0]);
    assert_eq!(column(&result, "guns_taken"), [0, 0, 0, 6, 0, 0]);
    assert!(read(here, "next.csv").contains("1st Minnesota,Union,infantry,20,,,II,,no,'=1+1"));
    let next = json_of("evacuate DIR/next.csv --start 1862-07-02 --ports 1", here);
    assert_eq!(column(&next, "men")[..4], [400, 0, 6000, 40]);
}

#[test]
fn a_pursuit_is_played_out_and_accounts_for_every_man() {
    let mut outcomes = std::collections::BTreeSet::new();
    let folder = tempfile::tempdir().unwrap();
    for roster in [
        ROSTER.into(),
        ROSTER.replace("Stuart,Confederate,cavalry,,1500,,,,,\n", "").replace(",4000,", ",300,"),
    ] {
        write(folder.path(), "a.csv", &roster);
        let result = json_of("pursue DIR/a.csv --withdrawing union --seed 5", folder.path());
        let first = &result["units"][0];
        assert_eq!(
            ["men", "captured", "killed_and_wounded"]
                .map(|key| first[key].as_u64().unwrap())
                .iter()
                .sum::<u64>(),
            480
        );
        outcomes.insert(result["outcome"].to_string());
    }
    assert_eq!(outcomes.into_iter().collect::<Vec<_>>(), ["\"holds\"", "\"pinned\""]);
}

#[test]
fn the_timetable_follows_the_rates_and_a_deadline_leaves_units_behind() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    write(
        here,
        "a.csv",
        "name,arm,men,brigades\nA,infantry,6000,3\nB,infantry,2000,1\nC,infantry,6000,3",
    );
    let line = "evacuate DIR/a.csv --start '1862-07-01 06:00' --ports 1";
    assert_eq!(
        column(&json_of(line, here), "left_at"),
        ["1862-07-01 09:00", "1862-07-01 10:00", "1862-07-01 13:00"]
    );
    let (_, report, _) = run(&format!("{line} --deadline 11:00"), here);
    assert!(
        report.contains("C, with 6,000 men: there is no time")
            && report.contains("6,000 more men would get away"),
        "{report}"
    );
    let light = json_of(&format!("{line} --without-equipment --dice 2,5,3"), here);
    assert_eq!(column(&light, "refit_turns"), [2, 5, 3]);
}

#[test]
fn a_roster_reads_the_same_however_it_was_saved_or_says_what_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let line = "evacuate DIR/a.csv --start 1862-07-01 --ports 2";
    write(here, "a.csv", ROSTER);
    let clean = column(&json_of(line, here), "left_at");
    for saved in [
        ROSTER.replace(',', ";"),
        ROSTER.replace(',', "\t").to_uppercase(),
        format!("\u{feff}Our army,,\r\n\r\n{ROSTER},,,\n"),
    ] {
        write(here, "a.csv", &saved);
        assert_eq!(column(&json_of(line, here), "left_at"), clean);
    }
    write(here, "a.csv", &ROSTER.replace("brigades", "brigdes"));
    assert_eq!(column(&json_of(line, here), "left_at"), clean);
    write(here, "other.csv", &ROSTER.replace("Stuart,Confederate", "Stuart,"));
    refused(&line.replace("a.csv", "other.csv"), here, "line 7: `side` is blank");
    write(here, "other.csv", ROSTER);
    refused(&format!("{line} --out DIR/other.csv"), here, "not written over");
    write(here, "a.csv", &ROSTER.replace("cavalry", "calvary").replace("6000", "6.000"));
    refused(line, here, "line 4: `men` must be");
    refused(line, here, "line 7: `arm` cannot be `calvary`; did you mean `cavalry`?");
}
