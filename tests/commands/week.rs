//! An umpire's week in one command, and what he can have of the record afterwards.

use std::path::Path;

use crate::shell::{json_of, read, refused, run, write};

const UNION: &str = "Hi Dave,\nOld Phil is Kearny\nOld Phil - Malvern Hill\nIf pressed, McCall falls back to Glendale\nCheers, Bob";
const CONFEDERATE: &str = "Longstreet advances to contact toward Glendale.";

#[track_caller]
fn printed(line: &str, here: &Path) -> String {
    let (status, out, error) = run(line, here);
    assert_eq!(status, 0, "{line}: {error}");
    out
}

/// One week of a game under fog.
fn played() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    write(here, "u.txt", UNION);
    write(here, "c.txt", CONFEDERATE);
    printed(
        "adjudicate change-of-base DIR/u.txt DIR/c.txt --set fog=true --seed 918273645 --record DIR/game.jsonl --post DIR/week",
        here,
    );
    folder
}

#[test]
fn each_reader_has_his_own_report_and_pictures_and_can_have_the_report_again() {
    let folder = played();
    let here = folder.path();
    let readers =
        [("union", "--side union"), ("confederate", "--side confederate"), ("umpire", "")];
    let [union, confederate, umpire] =
        readers.map(|(name, _)| read(here, &format!("week/{name}.txt")));
    assert!(union.contains("Old Phil") && !union.contains("to contact"));
    assert!(confederate.contains("to contact") && !confederate.contains("Old Phil"));
    assert!(umpire.contains("Old Phil") && umpire.contains("to contact"));
    assert!(confederate.contains("Play waits for the other side"));
    for kind in ["png", "gif"] {
        let [a, b, c] = readers
            .map(|(name, _)| std::fs::read(here.join(format!("week/{name}.{kind}"))).unwrap());
        assert!(a != b && b != c && a != c);
    }

    write(here, "u.txt", "Old Phil to Shirley");
    write(here, "c.txt", "Longstreet attacks McCall");
    printed(
        "adjudicate DIR/game.jsonl DIR/u.txt DIR/c.txt --record DIR/game.jsonl --post DIR/week",
        here,
    );
    assert!(read(here, "week/union.txt").contains("Shirley"));
    for ((_, side), first) in readers.into_iter().zip([union, confederate, umpire]) {
        assert_eq!(printed(&format!("report DIR/game.jsonl --turn 1 {side}"), here), first);
    }
    refused("report DIR/game.jsonl --turn 9", here, "there is no turn 9");
}

#[test]
fn a_copy_for_readers_has_no_seed_and_nothing_that_its_side_has_not_seen() {
    let folder = played();
    let here = folder.path();
    printed("replay DIR/game.jsonl --export DIR/all.jsonl", here);
    printed("replay DIR/game.jsonl --side union --export DIR/union.jsonl", here);
    let [game, all, union] =
        ["game", "all", "union"].map(|name| read(here, &format!("{name}.jsonl")));
    for secret in ["918273645", "Old Phil"] {
        assert!(
            game.contains(secret) && !all.contains(secret) && !union.contains(secret),
            "{secret}"
        );
    }
    let seen = json_of("report DIR/game.jsonl --side union", here)["units"].to_string();
    let truth = json_of("report DIR/game.jsonl", here);
    let ids = truth["units"].as_array().unwrap().iter().map(|unit| unit["id"].to_string());
    let unseen: Vec<String> = ids.filter(|id| !seen.contains(id)).collect();
    assert!(!unseen.is_empty());
    for id in unseen {
        let key = format!("id = \\\"{}\\\"", id.trim_matches('"'));
        assert!(all.contains(&key) && !union.contains(&key), "{id}");
    }
    for copy in ["all", "union"] {
        printed(&format!("replay DIR/{copy}.jsonl --export DIR/{copy}.png"), here);
        refused(&format!("adjudicate DIR/{copy}.jsonl DIR/u.txt"), here, "copy for readers");
    }
}

#[test]
fn a_draft_carries_out_nothing_and_marks_what_is_to_be_mended() {
    let folder = played();
    let here = folder.path();
    let before = read(here, "game.jsonl");
    write(here, "u.txt", "Old Phil to Shirley\nHooker sashays to Shirley");
    let told = json_of("adjudicate DIR/game.jsonl DIR/u.txt DIR/c.txt --draft DIR/draft.txt", here);
    assert_eq!((told["not_understood"].as_u64(), read(here, "game.jsonl")), (Some(1), before));
    write(
        here,
        "draft.txt",
        &read(here, "draft.txt").replace("# ? Hooker sashays", "Hooker marches"),
    );
    let done = json_of("adjudicate DIR/game.jsonl DIR/draft.txt", here);
    assert_eq!(done["clock"]["turn"], 3);
    assert!(done["read"].to_string().contains("Hooker: march to Shirley"));
}

#[test]
fn a_campaign_goes_on_to_its_next_battle() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    write(here, "end.txt", "end");
    let mut report =
        printed("adjudicate tests/samples/campaign-1.toml DIR/end.txt --record DIR/1.jsonl", here);
    while !report.contains("The next battle is") {
        report = printed("adjudicate DIR/1.jsonl DIR/end.txt --record DIR/1.jsonl", here);
    }
    refused(
        "adjudicate DIR/1.jsonl DIR/end.txt --record DIR/1.jsonl",
        here,
        "holds the battle before",
    );
    let next = json_of("adjudicate DIR/1.jsonl DIR/end.txt --record DIR/2.jsonl", here);
    assert_eq!(next["clock"]["turn"], 1);
    assert!(read(here, "2.jsonl").contains("\"fought\":[{"));
}

#[test]
fn a_stored_week_and_its_copy_for_readers_still_open() {
    let here = Path::new(".");
    let report = printed("report tests/samples/record-posts.jsonl --turn 1 --side union", here);
    assert!(report.contains("Old Phil") && report.contains("whenever"), "{report}");
    printed("verify tests/samples/record-posts.jsonl", here);
    assert_eq!(json_of("report tests/samples/record-readers.jsonl", here)["clock"]["turn"], 2);
}
