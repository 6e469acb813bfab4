//! Play changes only on purpose. After a change that is meant, `BLESS=1 cargo test golden` writes
//! the files in `tests/golden` afresh. If the same orders now give another game, raise
//! `RULES_VERSION` too.

use std::fmt::Write;
use std::path::Path;

use crate::shell::{json_of, read, run};

#[track_caller]
fn compare(name: &str, now: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden").join(name);
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(&path, now).unwrap();
    }
    let golden = std::fs::read_to_string(path).unwrap();
    for (number, (golden, now)) in (1..).zip(golden.lines().zip(now.lines())) {
        assert_eq!(now, golden, "{name}, line {number}");
    }
    assert_eq!(now.lines().count(), golden.lines().count(), "{name}");
}

#[test]
fn every_battle_and_commander_gives_the_same_digest() {
    let mut digests = String::new();
    for battle in skedaddle_files::built_in() {
        for (skill, flags) in [
            ("random", "--games 10"),
            ("recruit", "--games 10"),
            ("veteran", "--games 10"),
            ("general", "--games 1 --set clock.turns=2 --set victory.aims=[]"),
        ] {
            // A campaign's battles are all listed alone too.
            if skill == "general" && battle == "james-to-bull-run" {
                continue;
            }
            let line = format!("sim {battle} --union {skill} --confederate {skill} {flags}");
            let digest = json_of(&line, Path::new("."))["digest"].take();
            writeln!(digests, "{battle} {skill} {}", digest.as_str().unwrap()).unwrap();
        }
    }
    for name in skedaddle_files::dots::built_in() {
        for skill in ["random", "recruit", "veteran"] {
            let line = format!("sim {name} --union {skill} --confederate {skill} --games 10");
            let digest = json_of(&line, Path::new("."))["digest"].take();
            writeln!(digests, "{name} {skill} {}", digest.as_str().unwrap()).unwrap();
        }
    }
    compare("digests.txt", &digests);
}

/// A record shows where play has parted from what it was, which a digest cannot.
#[test]
fn whole_games_are_recorded_line_for_line_as_they_were() {
    for (battle, skill) in [("balls-bluff", "random"), ("falling-waters", "veteran")] {
        let folder = tempfile::tempdir().unwrap();
        let line =
            format!("sim {battle} --union {skill} --confederate {skill} --games 1 --records DIR");
        assert_eq!(run(&line, folder.path()).0, 0);
        compare(&format!("{battle}.jsonl"), &read(folder.path(), "game-000001.jsonl"));
    }
}
