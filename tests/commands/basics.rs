//! Each command's ordinary work.

use std::path::Path;

use serde_json::json;

use crate::shell::{json_of, read, run, write};

const SURROUNDED: &str =
    "retreat tests/cases/licking-run-surrounded.toml --from 2712 --attacker 2612";
const WHARF: &str = "adjudicate tests/samples/scenario-1.toml tests/samples/orders.txt";

#[test]
fn retreat_gives_every_route_and_checks_the_umpires_own() {
    let folder = tempfile::tempdir().unwrap();
    let williams = &json_of(&format!("{SURROUNDED} --route 2713,2714"), folder.path())["units"][0];
    assert_eq!(
        [&williams["outcome"], &williams["override"], &williams["chosen"]["hexes"]],
        [&json!("retreats"), &json!(true), &json!(["2713", "2714"])]
    );
    assert!(
        williams["routes"]
            .as_array()
            .unwrap()
            .contains(&json!({ "hexes": ["2713", "2714"], "loss": 1000 }))
    );
    let (status, _, error) = run(&format!("{SURROUNDED} --route 2811,2712"), folder.path());
    assert!(
        status == 1 && error.contains("step 2, to 2712, is barred: no hex may be entered twice"),
        "{error}"
    );
    assert!(
        run(&format!("{SURROUNDED} --rout"), folder.path()).1.lines().count() < 50,
        "hundreds of routes are grouped"
    );
}

#[test]
fn adjudicate_reports_the_position_and_goes_on_from_its_record() {
    let folder = tempfile::tempdir().unwrap();
    let end = json_of(&format!("{WHARF} --dice 6,4 --record DIR/week-1.jsonl"), folder.path());
    for (key, value) in json!({ "status": "sailed", "hex": null, "men": 1850, "left_at": "1862-07-01 17:00", "port": "Alexandria", "refit_turns": 0 }).as_object().unwrap() {
        assert_eq!(end["units"][0][key], *value, "{key}");
    }
    assert_eq!(
        [&end["units"][1]["state"], &end["units"][1]["gun_morale"]],
        ["disordered", "green"]
    );

    std::fs::write(folder.path().join("more.txt"), "lose second 100\n\nmarch foot 0202\n").unwrap();
    let (status, _, error) =
        run("adjudicate DIR/week-1.jsonl DIR/more.txt --record DIR/week-1.jsonl", folder.path());
    assert!(
        status == 1 && error.contains("more.txt, line 3: refused: it is the Union half"),
        "{error}"
    );
    assert!(
        run("verify DIR/week-1.jsonl", folder.path()).1.contains("verified, 8 orders"),
        "a refused run leaves the record as it was"
    );
    assert!(run(&format!("{WHARF} --dice 7"), folder.path()).2.contains("cannot show 7"));
}

#[test]
fn verify_says_the_same_of_many_records_on_any_number_of_threads_as_of_each_alone() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    // The second has the first's text and another rule, so that one's scenario will not do for it.
    for (name, flags) in [("a", ""), ("b", "--set march.road=1"), ("c", "--set fog=true")] {
        let sim = format!("sim balls-bluff --games 3 --records DIR/{name} {flags}");
        assert_eq!(run(&sim, here).0, 0);
    }
    let game = read(here, "a/game-000002.jsonl");
    write(here, "bad.jsonl", &game.replacen("\"seed\":2", "\"seed\":3", 1));
    let good = ["a", "b", "c", "a"]
        .map(|name| [1, 2, 3].map(|n| format!("DIR/{name}/game-00000{n}.jsonl")));
    let good = good.as_flattened();
    let alone: String = good.iter().map(|path| run(&format!("verify {path}"), here).1).collect();
    assert_eq!(alone.matches("verified").count(), 12);
    let (_, _, fault) = run("verify DIR/bad.jsonl", here);
    assert!(fault.contains("bad.jsonl, line"), "{fault}");

    let all = good.join(" ");
    for threads in ["", "--threads 1", "--threads 5"] {
        assert_eq!(
            run(&format!("verify {all} {threads}"), here),
            (0, alone.clone(), String::new())
        );
        let stopped =
            run(&format!("verify {all} DIR/bad.jsonl DIR/none.jsonl {all} {threads}"), here);
        assert_eq!(stopped, (1, alone.clone(), fault.clone()));
    }
    // Nobody writes to this pipe, so to open it would be to wait for ever.
    if cfg!(unix) {
        assert!(
            std::process::Command::new("mkfifo").arg(here.join("pipe")).status().unwrap().success()
        );
        assert_eq!(run("verify DIR/bad.jsonl DIR/pipe", here), (1, String::new(), fault));
    }
}

#[test]
fn sim_gives_the_same_digest_on_any_number_of_threads_and_records_that_verify() {
    let folder = tempfile::tempdir().unwrap();
    let one = json_of("sim change-of-base --games 12 --threads 1", folder.path());
    assert_eq!(
        one,
        json_of(
            "sim change-of-base --games 12 --threads 5 --records DIR --csv DIR/games.csv",
            folder.path()
        )
    );
    let rows = std::fs::read_to_string(folder.path().join("games.csv")).unwrap();
    assert!(
        rows.starts_with("seed,winner,score,") && rows.lines().nth(12).unwrap().starts_with("12,")
    );
    assert!(
        ["saved", "captured", "killed_and_wounded"]
            .iter()
            .all(|key| one[key].as_f64().unwrap() > 0.03)
    );
    assert_eq!(run("verify DIR/game-000001.jsonl DIR/game-000012.jsonl", folder.path()).0, 0);
}

/// A change that alters how games go shows here. If it is to the rules, raise `RULES_VERSION` too.
#[test]
fn pictures_are_exported_with_no_display_and_a_failure_spoils_nothing() {
    let folder = tempfile::tempdir().unwrap();
    run(&format!("{WHARF} --dice 6,4 --record DIR/game.jsonl --set name=<b>&"), folder.path());
    let exports = [
        ("replay DIR/game.jsonl", "a.gif", &b"GIF89a"[..]),
        ("replay DIR/game.jsonl --retreat 1", "b.png", b"\x89PNG"),
        ("replay DIR/game.jsonl --turns 1 --tracks", "c.svg", b"<svg"),
        ("view change-of-base", "d.svg", b"<svg"),
        (SURROUNDED, "e.gif", b"GIF89a"),
    ];
    for (line, name, start) in exports {
        assert_eq!(run(&format!("{line} --export DIR/{name}"), folder.path()).0, 0, "{line}");
        assert!(std::fs::read(folder.path().join(name)).unwrap().starts_with(start), "{line}");
    }
    let svg = std::fs::read_to_string(folder.path().join("c.svg")).unwrap();
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>"));
    assert_eq!(run("replay DIR/game.jsonl --retreat 9 --export DIR/c.svg", folder.path()).0, 1);
    assert_eq!(std::fs::read_to_string(folder.path().join("c.svg")).unwrap(), svg);
}

#[test]
fn a_wrong_call_is_status_2_and_a_refusal_is_status_1() {
    let here = Path::new(".");
    assert_eq!(run("sim change-of-base --union napoleon", here).0, 2);
    assert_eq!(run("sim change-of-bass", here), (1, String::new(), "error: change-of-bass: no such file or built-in scenario; did you mean `change-of-base`?\n".into()));
    assert_eq!(run("verify Cargo.toml", here).0, 1);
}

#[test]
fn a_generated_battle_is_in_order() {
    let folder = tempfile::tempdir().unwrap();
    for flags in ["--units 4", "--units 250", "--inland --withdrawing confederate"] {
        std::fs::write(
            folder.path().join("a.toml"),
            run(&format!("generate {flags}"), folder.path()).1,
        )
        .unwrap();
        let (status, _, warnings) = run("check DIR/a.toml", folder.path());
        assert_eq!((status, warnings.as_str()), (0, ""), "{flags}");
    }
}

#[test]
fn every_built_in_scenario_is_listed_and_in_order() {
    let (_, list, _) = run("scenarios", Path::new("."));
    assert!(list.starts_with("change-of-base "));
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        let (status, _, warnings) = run(&format!("check {name}"), Path::new("."));
        assert_eq!((status, warnings.as_str()), (0, ""));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_window_says_in_one_line_what_to_do() {
    let (status, _, error) = run("play", tempfile::tempdir().unwrap().path());
    assert!(status == 1 && error.lines().count() == 1 && error.contains("--export"), "{error}");
    assert!(!error.contains(".rs") && !error.contains("Error"), "a library's innards: {error}");
}
