//! Every command that writes, against every file that it must spare.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Stdio;

use crate::shell::{command, read, refused, run, write};

/// Each writer, with `OUT` for its file, and a name that it will take.
const WRITERS: [(&str, &str); 22] = [
    ("sim DIR/battle.toml --games 1 --csv OUT", "out.csv"),
    ("sim DIR/battle.toml --games 1 --report OUT", "out.html"),
    ("sim DIR/battle.toml --games 1 --state DIR/new.state --csv OUT", "out.csv"),
    ("sim DIR/battle.toml --games 1 --records DIR", "game-000001.jsonl"),
    ("sweep DIR/battle.toml --games 1 --vary fog=true --csv OUT", "out.csv"),
    ("merge DIR/1.state --csv OUT", "out.csv"),
    ("merge DIR/1.state --report OUT", "out.html"),
    ("view DIR/battle.toml --export OUT", "out.png"),
    ("replay DIR/week.jsonl --export OUT", "out.gif"),
    ("retreat DIR/battle.toml --from 0302 --attacker 0401 --export OUT", "out.svg"),
    ("adjudicate DIR/battle.toml DIR/end.txt --record OUT", "out.jsonl"),
    ("adjudicate DIR/week.jsonl DIR/end.txt --record OUT", "out.jsonl"),
    ("adjudicate DIR/week.jsonl DIR/end.txt --draft OUT", "out.txt"),
    ("adjudicate DIR/week.jsonl DIR/end.txt --post DIR", "union.txt"),
    ("replay DIR/week.jsonl --export OUT", "copy.jsonl"),
    ("sim DIR/dots.toml --games 1 --records DIR", "game-000001.jsonl"),
    ("view DIR/dots.toml --export OUT", "out.png"),
    ("adjudicate DIR/dots.toml DIR/end.txt --record OUT", "out.jsonl"),
    ("adjudicate DIR/dots.toml DIR/end.txt --post DIR", "union.txt"),
    ("muster DIR/club.csv --turns 1 --out OUT", "out.csv"),
    ("evacuate DIR/club.csv --start 1862-07-01 --ports 1 --out OUT", "out.csv"),
    ("pursue DIR/club.csv --withdrawing union --pinned --dice 2 --out OUT", "out.csv"),
];

/// A folder with a scenario that names three files, a roster, a week's game and a finished run.
fn desk() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    for entry in samples.join("imports").read_dir().unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), here.join(entry.file_name())).unwrap();
    }
    fs::copy(samples.join("roster.csv"), here.join("club.csv")).unwrap();
    write(here, "battle.toml", &(read(here, "battle.toml") + "\n[victory]\npar = 50\n"));
    fs::copy(samples.join("dots-1.toml"), here.join("dots.toml")).unwrap();
    write(here, "end.txt", "end");
    succeeds("adjudicate DIR/battle.toml DIR/end.txt --record DIR/week.jsonl", here);
    succeeds("sim DIR/battle.toml --games 2 --state DIR/1.state --csv DIR/1.csv", here);
    folder
}

#[track_caller]
fn succeeds(line: &str, here: &Path) {
    let (status, _, error) = run(line, here);
    assert_eq!(status, 0, "{line}: {error}");
}

#[test]
fn every_writer_spares_what_cannot_be_made_again_unless_it_is_forced() {
    let folder = desk();
    let here = folder.path();
    succeeds(
        "pursue tests/samples/roster.csv --withdrawing union --pinned --dice 2 --out DIR/theirs.csv",
        here,
    );
    succeeds("adjudicate balls-bluff DIR/end.txt --record DIR/theirs.jsonl", here);
    let theirs = read(here, "theirs.csv").replace("Minnesota", "Ohio").into_bytes();
    let own = ["map.png", "1.state", "theirs.jsonl"].map(|name| fs::read(here.join(name)).unwrap());
    let precious =
        [&own[..], &[theirs, b"<!DOCTYPE html>mine".into(), b"seed,notes\n1,mine".into()]].concat();

    for (line, name) in WRITERS {
        if line.contains("--csv") {
            refused(&line.replace("OUT", "DIR/1.csv"), here, "not written over");
        }
        let (line, path) = (line.replace("OUT", &format!("DIR/{name}")), here.join(name));
        for bytes in &precious {
            fs::write(&path, bytes).unwrap();
            refused(&line, here, "give --force");
            assert!(fs::read(&path).unwrap() == *bytes, "{line}");
        }
        succeeds(&format!("{line} --force"), here);
        succeeds(&line, here);

        // What has been changed by hand is no longer ours.
        let edited = [fs::read(&path).unwrap(), b"my own note\n".into()].concat();
        fs::write(&path, &edited).unwrap();
        if !line.contains("--records") {
            refused(&line, here, "not written over");
            assert!(fs::read(&path).unwrap() == edited, "{line}");
        }
        _ = fs::remove_file(here.join("new.state"));
    }
}

#[cfg(unix)]
#[test]
fn no_writer_replaces_what_it_reads_even_when_forced() {
    let folder = desk();
    let here = folder.path();
    for (line, name) in WRITERS {
        let inputs: &[&str] = match line.split([' ', '/']).nth(2).unwrap() {
            "battle.toml" => &["battle.toml", "army.csv", "map.png", "ground.tmx", "ground.tsx"],
            "dots.toml" => &["dots.toml"],
            "1.state" => &["1.state"],
            "week.jsonl" if line.contains("end.txt") => &["end.txt"],
            "week.jsonl" => &["week.jsonl"],
            _ => &[],
        };
        for input in inputs {
            let before = fs::read(here.join(input)).unwrap();
            std::os::unix::fs::symlink(input, here.join(name)).unwrap();
            let line = line.replace("OUT", &format!("DIR/{name}")) + " --force";
            refused(&line, here, "is read by this run");
            assert!(fs::read(here.join(input)).unwrap() == before, "{line}");
            fs::remove_file(here.join(name)).unwrap();
        }
    }
}

#[test]
fn no_flag_that_writes_is_missing_from_those() {
    let here = Path::new(".");
    let commands = run("--help", here).1;
    let commands = commands.split("Commands:").nth(1).unwrap().split("\n\n").next().unwrap();
    let mut flags = BTreeSet::new();
    for name in commands.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next()) {
        let help = run(&format!("help {name}"), here).1;
        let words: Vec<&str> = help.split_whitespace().collect();
        let paths = words.windows(2).filter(|pair| ["<FILE>", "<DIR>"].contains(&pair[1]));
        flags.extend(paths.map(|pair| pair[0].to_owned()));
    }
    flags.retain(|flag| WRITERS.iter().all(|(line, _)| !line.split(' ').any(|word| word == flag)));
    assert_eq!(
        Vec::from_iter(flags),
        ["--allow-folder", "--result", "--site", "--umpire"],
        "these only read"
    );
}

#[test]
fn a_resumed_run_cuts_no_longer_file_short() {
    let folder = desk();
    let here = folder.path();
    succeeds("sim DIR/battle.toml --games 5 --csv DIR/long.csv", here);
    let line = "sim DIR/battle.toml --games 2 --state DIR/1.state --csv DIR/long.csv";
    refused(line, here, "has more in it");
    assert_eq!(read(here, "long.csv").lines().count(), 6);
}

#[test]
fn of_two_runs_on_one_record_neither_loses_its_orders() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    write(here, "none.txt", "");
    succeeds("adjudicate change-of-base DIR/none.txt --record DIR/game.jsonl", here);
    let units = ["kearny", "hooker", "couch", "peck", "slocum", "mccall"];
    let runs = units.map(|unit| {
        write(here, unit, &format!("lose {unit} 7"));
        let line = format!("adjudicate DIR/game.jsonl DIR/{unit} --record DIR/game.jsonl");
        command(&line, here).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    });
    let succeeded = runs.map(|mut run| run.wait().unwrap().success());
    let record = read(here, "game.jsonl");
    assert_eq!(units.map(|unit| record.contains(&format!("lose {unit} 7"))), succeeded);
    assert!(succeeded.contains(&true));
}

#[test]
fn a_game_keeps_its_history_across_a_change_of_rules_and_past_damage() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    write(here, "end.txt", "end");
    let old = include_str!("../samples/release-1/unfinished.jsonl");
    let damaged = include_str!("../samples/record-rules-3.jsonl").replacen(
        "\"order\":\"end",
        "\"order\":\"ned",
        1,
    );
    let two_rules = include_str!("../samples/record-two-rules.jsonl");
    for (text, verified) in [(&*damaged, 1), (old, 0), (two_rules, 0)] {
        write(here, "game.jsonl", text);
        succeeds("adjudicate DIR/game.jsonl DIR/end.txt --record DIR/game.jsonl", here);
        let added = read(here, "game.jsonl").strip_prefix(text).unwrap().to_owned();
        assert!(added.contains("\"order\":\"end\""));
        assert_eq!(run("verify DIR/game.jsonl", here).0, verified);
        succeeds("replay DIR/game.jsonl --turns 1 --export DIR/first.svg", here);
    }
    let (status, said, _) = run("verify DIR/game.jsonl", here);
    assert!(status == 0 && said.contains("For the first 10 the rules are older"), "{said}");
}
