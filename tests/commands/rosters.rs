//! A roster means what its keeper meant, and keeps it from game to game.

use std::path::Path;

use serde_json::Value;

use crate::shell::{json_of, read, refused, write};

const PINNED: &str = "pursue DIR/a.csv --withdrawing union --pinned --dice 4 --out DIR/a.csv";
const SHIPPED: &str = "evacuate DIR/a.csv --start 1862-07-01 --ports 1";

/// What a command makes of some rows, which ` / ` parts.
fn settle(rows: &str, line: &str, here: &Path) -> Value {
    write(here, "a.csv", &rows.replace(" / ", "\n"));
    json_of(line, here)
}

#[test]
fn only_the_unions_units_sail_however_the_sheet_says_which_they_are() {
    let folder = tempfile::tempdir().unwrap();
    for rows in [
        "name,arm,Army,men / A,inf,Union,400 / B,inf,Confederate,300",
        "name,arm,army,men / A,inf,Army of the Potomac,400 / B,inf,ANV,300",
        "name,arm,men, / A,inf,400,USA / B,inf,300,CSA",
        "Unit,Type,Figs / UNION,, / A,inf,20 / Confedrate forces (pursuing the Union),, / B,inf,15",
        "name,arm,men,notes / Confederates,,, / B,inf,300, / Union,,, / Reserve,,,faces the Rebels / A,inf,400,",
        "name,arm,men / A,inf,150 / Total Abstinence Rifles,inf,250 / Subtotal,inf,400",
        "type,state,regiment,men / inf,Ohio,31st,400",
    ] {
        assert_eq!(settle(rows, SHIPPED, folder.path())["totals"]["men_sailed"], 400, "{rows}");
    }
    for (rows, cause) in [
        ("name,arm,army,men / A,inf,Pope,400 / B,inf,Lee,300", "add a column `side`"),
        ("name,arm,men / A,inf,400 / Enemy,, / B,inf,300", "line 3: this heading could be"),
        (
            "name,arm,men / A,inf,400 / Captured Confederate guns,, / B,art,90",
            "this heading could be",
        ),
        ("name,arm,men / A,inf,400 / B,inf,300 / Iron Brigade,inf,700", "the sum of the rows"),
        ("name,arm,men / Rearguard,, / A,inf,400", "add a column `rearguard`"),
        ("name,arm,Figs / A,inf,20 / B,inf,#REF!", "line 3: `castings` must be"),
    ] {
        write(folder.path(), "a.csv", &rows.replace(" / ", "\n"));
        refused(SHIPPED, folder.path(), cause);
    }
}

#[test]
fn a_regiment_is_one_whether_it_is_given_in_men_or_in_castings() {
    let folder = tempfile::tempdir().unwrap();
    for (row, castings, hour) in [
        ("5th NH,inf,400,", 4, "07:00"),
        ("\"69th NY, Irish Brigade\",inf,,40", 4, "07:00"),
        ("Iron Brigade,inf,900,", 16, "10:00"),
        ("Kearny,inf,6000,", 48, "18:00"),
    ] {
        let rows = format!("name,arm,men,castings,Rear gaurd{}", format!(" / {row},yes").repeat(4));
        let result = settle(&rows, PINNED, folder.path());
        assert!(
            result["units"][0]["castings_captured"] == castings
                && result["units"][0]["taken_for"].is_string(),
            "{row}"
        );
        assert_eq!(
            settle(&rows, SHIPPED, folder.path())["totals"]["last_sailing"],
            format!("1862-07-01 {hour}")
        );
    }
}

#[test]
fn a_roster_that_is_used_again_keeps_its_losses_its_refits_and_its_captures() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let rows = "name,side,arm,castings,guns,rearguard / A,Union,inf,20,,yes / B,Union,art,6,2,yes / C,CSA,art,4,0,";
    settle(rows, PINNED, here);
    json_of(
        "evacuate DIR/a.csv --start 1862-07-01 --ports 0 --beaches 1 --dice 5,5 --out DIR/a.csv",
        here,
    );
    let sailed = read(here, "a.csv");
    assert!(
        sailed.contains(
            "A,Union,inf,16,,no,routed,sailed without equipment,80,,,,Alexandria,5,skedaddled"
        ),
        "{sailed}"
    );
    for line in ["pursue DIR/a.csv --withdrawing union", SHIPPED] {
        let result = json_of(&format!("{line} --out DIR/a.csv"), here);
        assert!(result["units"][0]["fate"] == "refitting" && result["units"][2]["guns"] == 2);
        assert!(read(here, "a.csv").lines().take(3).eq(sailed.lines().take(3)));
    }
}

#[test]
fn totals_stay_true_and_the_clubs_own_cells_stay_as_they_are() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    for (rows, castings) in [
        (
            "A;inf;20;x / B;inf;20; / Total;;40; / C;inf;40; / Total;;40; / Grand total;;80;",
            "16 20 36 40 40 76",
        ),
        (
            "1st Brigade;;40; / A;inf;20;x / B;inf;20; / 2nd Brigade;;40; / C;inf;40;",
            "36 16 20 40 40",
        ),
        ("A;inf;20;x / B;cav;20; / Total infantry;;20; / Total last week;;40;", "16 20 16 40"),
    ] {
        settle(&format!("name;arm;castings;rearguard / {rows}"), PINNED, here);
        let written = read(here, "a.csv");
        let column: Vec<&str> =
            written.lines().skip(1).map(|row| row.split(';').nth(2).unwrap()).collect();
        assert_eq!(column.join(" "), castings);
    }
    let own = "-1,5;+2;-;-10%;-1.234,5";
    settle(
        &format!("name;arm;men;rearguard;a;b;c;d;e;f;g / A;inf;400;x;{own};=A1;-A1"),
        PINNED,
        here,
    );
    assert!(read(here, "a.csv").contains(&format!("{own};'=A1;'-A1")));
}

#[test]
fn blank_columns_are_no_part_of_a_roster() {
    let folder = tempfile::tempdir().unwrap();
    let blanks = ",".repeat(16_381);
    let rows = format!("name,arm,men{blanks}{}", format!(" / A,inf,400{blanks}").repeat(150));
    let line = format!("{SHIPPED} --out DIR/a.csv");
    assert_eq!(settle(&rows, &line, folder.path())["totals"]["men_sailed"], 60_000);
    assert!(read(folder.path(), "a.csv").starts_with("name,arm,men,fate,"));
}

#[test]
fn a_workbook_gives_what_its_csv_does_and_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let units = |kind| {
        json_of(&format!("muster tests/samples/roster.{kind} --turns 0"), here)["units"].take()
    };
    assert!(units("csv") == units("xlsx") && units("csv") == units("ods"));
    std::fs::copy("tests/samples/roster.xlsx", here.join("a.xlsx")).unwrap();
    refused("muster DIR/a.xlsx --turns 1 --out DIR/a.xlsx --force", here, "name a .csv file");
    refused("muster DIR/a.xlsx --turns 1 --set sheet=Navy", here, "“Notes”, “Armies”");
    json_of("muster tests/samples/roster.ods --turns 1 --out DIR/b.csv", here);
    assert_eq!(json_of("muster DIR/b.csv --turns 0", here)["units"], units("csv"));
    write(here, "c.xlsx", "PK\x03\x04 and no more");
    refused("muster DIR/c.xlsx --turns 1", here, "cannot be read as an .xlsx or .ods");
}

#[test]
fn a_doubtful_column_is_asked_about_once() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    write(
        here,
        "a.csv",
        "Regt,Type,State,Strength,Morale\nFoster,General,,1,\n19th,Inf,Indiana,24,Crack (2)",
    );
    refused("muster DIR/a.csv --turns 1", here, "Is “Strength” one of those?");
    json_of("muster DIR/a.csv --turns 1 --set column.strength=castings --out DIR/a.csv", here);
    let unit = json_of("muster DIR/a.csv --turns 1", here)["units"][0].take();
    assert!(unit["name"] == "19th Indiana" && unit["men"] == 480 && unit["morale"] == "elite");
    write(here, "a.csv", "name,arm,men,morale\nA,inf,400,3");
    refused("muster DIR/a.csv --turns 1", here, "rules differ on which is best");
    let shaken =
        settle("name,arm,men,morale / A,inf,400,Shaken", "muster DIR/a.csv --turns 0", here);
    assert_eq!(shaken["units"][0]["state"], "disordered");
}

#[test]
fn time_brings_back_stragglers_and_guns_however_it_is_counted() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let rows = "name,side,arm,castings,guns,rearguard,state / A,Union,art,12,4,yes, / B,Union,inf,9,,,routed / C,CSA,inf,20,,,";
    let pursuit = settle(rows, PINNED, here);
    assert_eq!(pursuit["units"][2]["guns"], 4, "infantry serves them");
    let at_once = json_of("muster DIR/a.csv --turns 5", here)["units"].take();
    for turn in 1..=5 {
        let units = json_of("muster DIR/a.csv --turns 1 --out DIR/a.csv", here)["units"].take();
        assert!(units[0]["refit_turns"] == 5 - turn && units[0]["available"] == (turn == 5));
        assert_eq!(units[1]["state"], if turn == 1 { "disordered" } else { "good" });
        assert!(turn < 5 || units == at_once);
    }
    assert!(
        at_once[0]["guns"] == 4 && at_once[0]["men_lost"] == 80 && at_once[0]["state"] == "good"
    );

    settle(&rows.replace("CSA,inf", "CSA,cav"), PINNED, here);
    let more = read(here, "a.csv") + "D,CSA,art,3\n";
    let units = settle(&more, "muster DIR/a.csv --turns 1", here)["units"].take();
    assert!(units[3]["guns"] == 3 && units[2]["spare_guns"] == 1);
}

#[test]
fn a_deadline_sends_by_the_beach_whoever_would_block_the_port() {
    let folder = tempfile::tempdir().unwrap();
    let rows = "name,arm,men,brigades / A,cav,1000,1 / B,inf,2000,1 / C,inf,2000,1 / D,inf,2000,1";
    let line =
        "evacuate DIR/a.csv --start '1862-07-01 06:00' --ports 1 --beaches 1 --deadline 08:00";
    assert_eq!(settle(rows, line, folder.path())["totals"]["men_sailed"], 7000);
}

#[test]
fn the_wait_for_stragglers_outlasts_a_voyage() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    json_of(
        "pursue tests/samples/roster.csv --withdrawing union --pinned --dice 2 --out DIR/1.csv",
        here,
    );
    json_of("evacuate DIR/1.csv --start 1862-07-01 --ports 1 --out DIR/2.csv", here);
    for roster in [1, 2] {
        let unit = &json_of(&format!("muster DIR/{roster}.csv --turns 2"), here)["units"][0];
        assert_eq!(
            (unit["refit_turns"].as_u64(), unit["available"].as_bool()),
            (Some(3), Some(false))
        );
    }
}
