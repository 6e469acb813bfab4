//! The commands on a campaign on dots.

use crate::shell::{json_of, read, refused, run, write};

const SAMPLE: &str = "tests/samples/dots-1.toml";

#[test]
fn a_study_counts_battles_and_roads_and_its_records_verify_and_replay() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let plain = json_of(&format!("sim {SAMPLE} --games 6 --threads 1"), here);
    let kept =
        json_of(&format!("sim {SAMPLE} --games 6 --records DIR --report DIR/study.html"), here);
    assert_eq!(plain["digest"], kept["digest"]);
    assert!(
        kept["battles"].as_f64().unwrap() > 0.0 && kept["roads"][1]["men"].as_f64().unwrap() > 0.0
    );
    assert!(read(here, "study.html").contains("<svg"));
    assert!(run("verify DIR/game-000001.jsonl", here).1.contains("to the end of the campaign"));
    for picture in ["whole.gif", "roads.png --tracks", "battle.svg --battle 1"] {
        let (status, _, error) =
            run(&format!("replay DIR/game-000001.jsonl --export DIR/{picture}"), here);
        assert_eq!(status, 0, "{error}");
    }
    refused("replay DIR/game-000001.jsonl --battle 99 --export DIR/none.png", here, "no battle 99");
    let swept =
        json_of(&format!("sweep {SAMPLE} --games 4 --vary campaign.train=3,12"), here).to_string();
    assert!(swept.contains("campaign.train"));
}

#[test]
fn an_umpire_takes_posts_to_a_table_and_back() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    write(here, "union.txt", "The wagons march to Gap.\nAble forms the rearguard.");
    write(here, "rebel.txt", "Van and Main attack Camp.");
    let first = format!(
        "adjudicate {SAMPLE} DIR/union.txt DIR/rebel.txt --ask --record DIR/game.jsonl --post DIR/week"
    );
    let position = json_of(&first, here);
    assert_eq!(
        (&position["units"][0]["dot"], &position["units"][1]["deployed"]),
        (&"Mill".into(), &true.into())
    );

    write(here, "result.csv", &read(here, "week/battle-1.csv").replace("1600", "1400"));
    let second =
        "adjudicate DIR/game.jsonl --result DIR/result.csv --beaten union --record DIR/game.jsonl";
    let baker = json_of(second, here)["units"][2].take();
    assert_eq!((&baker["men"], &baker["dot"]), (&1400.into(), &"Mill".into()));
    assert_eq!(run("verify DIR/game.jsonl", here).0, 0);
    refused(second, here, "no battle is waiting");
}

#[test]
fn generals_in_one_study_do_not_wait_for_each_other() {
    let line =
        format!("sim {SAMPLE} --games 5 --threads 2 --set days=2 --set campaign.battle_turns=1");
    assert_eq!(json_of(&format!("{line} --union general"), ".".as_ref())["games"], 5);
}
